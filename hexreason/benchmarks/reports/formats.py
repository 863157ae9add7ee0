"""Tables as Markdown and CSV. Names and sentences from outside stay text in each."""

import re
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from hexreason.benchmarks.reports.table import Figure, Indices, Table, TableCell
from hexreason.files.text import CONTROL
from hexreason.files.writing import csv_text

_MARKUP = re.compile(r"[\\`*\[\]<>|~&$]|(?<![^\W_])_|_(?![^\W_])|^[#+=-](?=[\s#=-])")


def one_line(text: str) -> str:
    return CONTROL.sub(" ", text)


def markdown(tables: Iterable[Table]) -> str:
    shown = map(Table.condensed, tables)
    return "\n".join(f"## {_escaped(table.title)}\n\n{markdown_body(table)}" for table in shown)


def markdown_body(table: Table) -> str:
    """A table and its notes, with no heading."""

    def line(cells: Iterable[str], bold: Iterable[bool] = ()) -> str:
        pairs = zip_longest(map(_escaped, cells), bold)
        return f"| {' | '.join(f'**{cell}**' if strong else cell for cell, strong in pairs)} |\n"

    rule = "|".join("---:" if table.numeric(n) else "---" for n in range(len(table.columns)))
    notes = "".join(f"\n{_escaped(note)}\n" for note in table.notes)
    lead = "".join(f"{_escaped(sentence)}\n\n" for sentence in table.lead)
    body = "".join(map(line, table.texts(), table.bold()))
    return f"{lead}{line(table.columns)}|{rule}|\n{body}{notes}"


def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda match: f"\\{match.group()}", one_line(text))


def csv_rows(table: Table) -> Iterator[list[object]]:
    """A header and rows of plain numbers. A figure's interval and Z3's share get more columns."""
    rows = [[_fields(cell) for cell in row] for row in table.rows]
    headers = [
        (n, end)
        for n in range(len(table.columns))
        for end in dict.fromkeys(["", *(end for row in rows for end in row[n])])
    ]
    yield [table.columns[n] + end for n, end in headers]
    yield from ([row[n].get(end) for n, end in headers] for row in rows)


def _fields(cell: TableCell) -> dict[str, object]:
    """By the ending of their column's name."""
    if isinstance(cell, Figure):
        numbers = dict(
            zip(("", " low", " high"), (cell.value, *(cell.interval or ())), strict=False)
        )
        numbers |= {" Z3 %": cell.by_z3.value} if cell.by_z3 else {}
        numbers |= {} if cell.deviation is None else {" sd": cell.deviation}
        return {end: float(f"{number:.8g}") for end, number in numbers.items()}
    if isinstance(cell, Indices):
        return {"": " ".join(map(str, cell.places))}
    return {"": one_line(cell) if isinstance(cell, str) else cell}


def comma_separated(table: Table) -> str:
    return csv_text(csv_rows(table))
