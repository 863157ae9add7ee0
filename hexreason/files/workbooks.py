"""Records from an xlsx workbook."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import IO, Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import range_boundaries

from hexreason.errors import InputError
from hexreason.files.raw_record import HeaderTest, RawRecord
from hexreason.files.tables import NoHeader, TableRow, find_header, records_under
from hexreason.limits import MAX_FILE_BYTES

_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_ESCAPED = re.compile(r"_x(000[9AD])_", re.I)
_LAST_ROW = 1_048_576


def workbook_records(file: IO[bytes], is_header: HeaderTest, name: str) -> Iterator[RawRecord]:
    """The records of the one visible sheet that has the header."""
    try:
        reader = _open(file, name)
        with closing(reader.wb):
            yield from _records(reader, is_header, name)
    except (InputError, NoHeader):
        raise
    except Exception:  # openpyxl passes on whatever zipfile, zlib or the XML parser raises
        raise InputError(f"{name} is not an xlsx workbook, or is damaged") from None


def _open(file: IO[bytes], name: str) -> Any:
    with zipfile.ZipFile(file) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_FILE_BYTES:
            raise InputError(f"{name} unpacks to over the size limit of {MAX_FILE_BYTES >> 20} MB")
    with warnings.catch_warnings(action="ignore"):
        reader = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
        reader.read()
    return reader


def _records(reader: Any, is_header: HeaderTest, name: str) -> Iterator[RawRecord]:
    found, misses = {}, [NoHeader()]
    parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    for sheet in (sheet for sheet in reader.wb.worksheets if sheet.sheet_state == "visible"):
        rows = _rows(sheet, _merged(reader.archive, parts[sheet.title]))
        try:
            found[sheet.title] = records_under(find_header(rows, is_header), rows)
        except NoHeader as miss:
            misses.append(miss)
    if len(found) > 1:
        raise InputError(
            f"{name} has {len(found)} sheets to read ({', '.join(found)}): hide all but one"
        )
    if not found:
        raise max(misses, key=lambda miss: len(miss.headings))
    return found.popitem()[1]


def _rows(sheet: Any, merged: dict[int, list[tuple[int, int]]]) -> Iterator[TableRow]:
    """A cell that is merged down a column stands in each of its rows."""
    carried: dict[int, tuple[int, str]] = {}
    sheet.reset_dimensions()  # some programs state a wrong size
    rows = sheet.iter_rows(values_only=True)
    for number in range(1, _LAST_ROW + 1):
        with warnings.catch_warnings(action="ignore"):
            if (values := next(rows, None)) is None:
                return
        cells = [_text(value) for value in values]
        if any(cells):
            for column, (last, text) in carried.items():
                if number <= last:
                    cells += [""] * (column - len(cells))
                    cells[column - 1] = text
            for column, last in merged.get(number, ()):
                carried[column] = last, cells[column - 1] if column <= len(cells) else ""
            yield TableRow(number, cells)


def _merged(archive: zipfile.ZipFile, part: str) -> dict[int, list[tuple[int, int]]]:
    """For each row, the column and the last row of the merged cells that start in it."""
    spans: dict[int, list[tuple[int, int]]] = {}
    # A streamed sheet does not list its merged cells, which come last in its XML.
    with archive.open(part) as source:
        tail = b""
        while block := source.read(1 << 20):
            for span in _MERGED.findall(tail + block):
                column, first, _, last = range_boundaries(span.decode())
                if column and first and last and last > first:
                    spans.setdefault(first, []).append((column, last))
            tail = block[-48:]
    return spans


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else _ESCAPED.sub(lambda code: chr(int(code[1], 16)), str(value))
