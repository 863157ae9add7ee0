"""Records from a table: the rows under its header, whatever its delimiter."""

import csv
import re
import reprlib
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple, Self, TextIO

from hexreason.files.raw_record import MAX_RECORD_CHARS, TOO_LONG, HeaderTest, RawRecord
from hexreason.files.text import tidy
from hexreason.files.writing import without_guard
from hexreason.limits import MAX_LINES

_ROWS_ABOVE_HEADER = 50
_MOST_COLUMNS = 16_384
"""In one row, or above the header."""
_RULE = re.compile(r"[\s:=-]*")

csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD_CHARS))


class NoHeader(Exception):
    """Its text, if any, tells what the table has instead."""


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
    raise max(misses, key=lambda miss: str(miss).count("', '"))


def find_header(rows: Iterator[TableRow], is_header: HeaderTest) -> list[str]:
    """Read up to the header, past a title and blank rows."""
    widest: list[str] = []
    top = islice(rows, MAX_LINES)
    for row in islice((row for row in top if row.error or _filled(row)), _ROWS_ABOVE_HEADER):
        cells = [tidy(cell).strip() for cell in row.cells]
        if is_header(cells):
            return cells
        widest = max(widest, [cell for cell in cells if cell], key=len)
    raise NoHeader(f"; it has {', '.join(map(reprlib.repr, widest[:8]))}" if widest else "")


def records_under(header: list[str], rows: Iterator[TableRow]) -> Iterator[RawRecord]:
    names = _distinct(header)
    width = max(place for place, name in enumerate(header) if name) + 1
    for row in rows:
        if row.error:
            yield RawRecord(row.line, {}, row.error)
            continue
        cells = [without_guard(tidy(cell).strip()) for cell in row.cells]
        if all(map(_RULE.fullmatch, cells)) or cells == header or _is_comment(cells):
            continue
        if any(cells[len(header) :]):
            fault = f"the row has {len(cells)} cells under {width} headings"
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


class _Lines:
    """The lines of a stream, which remembers those of the current row so as to give them back."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._returned: deque[str] = deque()
        self.held: list[str] = []
        self._size = 0

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> str:
        line = self._returned.popleft() if self._returned else self._read()
        if not line:
            raise StopIteration
        self.held.append(line)
        self._size += len(line)
        if self._size > MAX_RECORD_CHARS:
            raise OverflowError(TOO_LONG)
        if len(self.held) > MAX_LINES:
            raise OverflowError(f"the row has more than {MAX_LINES:,} lines")
        return line

    def _read(self) -> str:
        line = rest = self._stream.readline(MAX_RECORD_CHARS + 1)
        while len(line) > MAX_RECORD_CHARS and rest and not rest.endswith("\n"):
            rest = self._stream.readline(1 << 20)
        return line.replace("\x1a", " ")

    def release(self, count: int) -> None:
        """Finish with the first lines of the row. The others will be read again."""
        self._returned.extendleft(reversed(self.held[count:]))
        self.held, self._size = [], 0


def _delimited_rows(stream: TextIO, delimiter: str) -> Iterator[TableRow]:
    """A quote that is never closed costs its own line, not the lines that it would swallow."""
    lines, number = _Lines(stream), 1
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        try:
            row, used = TableRow(number, next(reader)), len(lines.held)
        except StopIteration:
            return
        except (csv.Error, OverflowError) as error:
            first, used = lines.held[0], 1
            if first.count('"') % 2:
                row = TableRow(number, (), "a quoted cell is not closed")
            elif isinstance(error, OverflowError):
                row = TableRow(number, (), str(error))
            else:
                lenient = csv.reader([first], delimiter=delimiter, skipinitialspace=True)
                row = TableRow(number, next(lenient))
        if len(row.cells) > _MOST_COLUMNS:
            row = TableRow(number, (), f"the row has more than {_MOST_COLUMNS:,} cells")
        lines.release(used)
        number += used
        yield row
