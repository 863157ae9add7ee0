"""Records from a table: the rows under its header, whatever its delimiter."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from statistics import multimode
from typing import NamedTuple, TextIO

from hexreason.files.labels import verdict_named
from hexreason.files.raw_record import MAX_RECORD_CHARS, TOO_LONG, HeaderTest, RawRecord
from hexreason.files.text import tidy
from hexreason.files.writing import without_guard
from hexreason.limits import MAX_LINES

_ROWS_ABOVE_HEADER = 50
_MOST_COLUMNS = 16_384
_NAME = re.compile(r"[^\W\d][\w-]{0,40}(?: [\w-]{1,20})?(?: \(.{0,40}\))?")
_RULE = re.compile(r"[\s:=-]*")

csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARS))


class NoHeader(Exception):
    """A table lacks the columns that are needed. It may have other headings."""

    def __init__(self, headings: Sequence[str] = ()) -> None:
        self.headings = headings


class TableRow(NamedTuple):
    line: int
    cells: Sequence[str]
    error: str | None = None


def delimited_records(stream: TextIO, is_header: HeaderTest) -> Iterator[RawRecord]:
    """The delimiter is the one under which a header appears."""
    misses = []
    for delimiter in ",\t;|":
        stream.seek(0)
        rows = _delimited_rows(stream, delimiter)
        try:
            header = find_header(rows, is_header)
        except NoHeader as miss:
            misses.append(miss)
        else:
            return records_under(header, rows)
    raise max(misses, key=lambda miss: len(miss.headings))


def find_header(rows: Iterator[TableRow], is_header: HeaderTest) -> list[str]:
    """Read up to the header, past a title and blank rows."""
    above = []
    top = islice(rows, MAX_LINES)
    for row in islice((row for row in top if row.error or _filled(row)), _ROWS_ABOVE_HEADER):
        cells = [tidy(cell).strip() for cell in row.cells]
        if is_header(cells):
            return cells
        if cells and not cells[0].startswith(("#", "//")):
            above.append(cells)
    raise NoHeader(_headings(above))


def _headings(rows: list[list[str]]) -> list[str]:
    """The first row that is as wide as most, if it holds names and not data."""
    usual = max(multimode(map(_width, rows)), default=0)
    names = next(([*filter(None, row)] for row in rows if _width(row) >= usual), [])
    are_names = all(_NAME.fullmatch(name) and not verdict_named(name) for name in names)
    return names if are_names and len(names) > 1 else []


def _width(cells: list[str]) -> int:
    return max((place for place, cell in enumerate(cells, 1) if cell), default=0)


def records_under(header: list[str], rows: Iterator[TableRow]) -> Iterator[RawRecord]:
    names = _distinct(header)
    for row in rows:
        if row.error:
            yield RawRecord(row.line, {}, row.error)
            continue
        cells = [without_guard(tidy(cell).strip()) for cell in row.cells]
        if all(map(_RULE.fullmatch, cells)) or cells == header or _is_comment(cells):
            continue
        if any(cells[len(header) :]):
            fault = f"the row has {len(cells)} cells under {_width(header)} headings"
            yield RawRecord(row.line, {}, f"{fault}: put quotes round a cell with a delimiter")
        else:
            cells += [""] * (len(names) - len(cells))
            yield RawRecord(row.line, {n: c for n, c in zip(names, cells, strict=False) if n})


def _distinct(header: list[str]) -> list[str]:
    """Repeated headings get a remark, which keeps their cells apart and their meaning alike."""
    seen: set[str] = set()
    names = []
    for column, name in enumerate(header, 1):
        names.append(f"{name} (column {column})" if name and name in seen else name)
        seen.add(name)
    return names


def _filled(row: TableRow) -> bool:
    return any(cell.strip() for cell in row.cells)


def _is_comment(cells: list[str]) -> bool:
    return cells[0].startswith(("# ", "```")) and not any(cells[1:])


def _delimited_rows(stream: TextIO, delimiter: str) -> Iterator[TableRow]:
    """A quote that is never closed costs its own line, not the lines that it would swallow."""
    lines, number, spare = _lines(stream), 1, ""
    while first := spare or next(lines, ""):
        held, spare = [first], ""
        try:
            rows = [_row(number, _continued(held, lines), delimiter, strict=True)]
        except csv.Error:
            # The line at which the reader failed may be the start of a good row of several lines.
            spare = held.pop() if len(held) > 1 else ""
            rows = [_line_alone(n, line, delimiter) for n, line in enumerate(held, number)]
        number += len(held)
        yield from rows


def _row(number: int, lines: Iterable[str], delimiter: str, strict: bool) -> TableRow:
    cells = next(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict))
    if len(cells) > _MOST_COLUMNS:
        return TableRow(number, (), f"the row has more than {_MOST_COLUMNS:,} cells")
    return TableRow(number, cells)


def _line_alone(number: int, line: str, delimiter: str) -> TableRow:
    if len(line) > MAX_RECORD_CHARS:
        return TableRow(number, (), TOO_LONG)
    if line.count('"') % 2:
        return TableRow(number, (), "a quoted cell is not closed")
    return _row(number, [line], delimiter, strict=False)


def _continued(held: list[str], lines: Iterator[str]) -> Iterator[str]:
    """A row's first line, and as many more as the reader takes, which are added to `held`."""
    size = 0
    while (size := size + len(held[-1])) <= MAX_RECORD_CHARS and len(held) <= MAX_LINES:
        yield held[-1]
        if not (line := next(lines, "")):
            break
        held.append(line)
    raise csv.Error


def _lines(stream: TextIO) -> Iterator[str]:
    """Of a line that is over the limit, only enough to show that it is."""
    while line := (rest := stream.readline(MAX_RECORD_CHARS + 1)):
        while len(line) > MAX_RECORD_CHARS and rest and not rest.endswith("\n"):
            rest = stream.readline(1 << 20)
        yield line.replace("\x1a", " ")
