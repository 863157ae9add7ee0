"""Tables as Markdown, CSV and LaTeX. Names and sentences from outside stay text in each."""

import re
from collections.abc import Iterable, Iterator, Sequence

from hexreason.benchmarks.reports.table import Figure, Indices, Table, TableCell
from hexreason.files.text import CONTROL
from hexreason.files.writing import csv_text

_MARKUP = re.compile(r"[\\`*\[\]<>|~&$]|(?<![^\W_])_|_(?![^\W_])|^[#+=-](?=[\s#=-])")
_TEX = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        # After a row's closing \\, these would be read as that command's options.
        "[": "{[}",
        "]": "{]}",
        "*": "{*}",
        "–": "--",
        "…": r"\ldots{}",
    }
)


def one_line(text: str) -> str:
    return CONTROL.sub(" ", text)


def markdown(tables: Iterable[Table]) -> str:
    shown = map(Table.condensed, tables)
    return "\n".join(f"## {_escaped(table.title)}\n\n{markdown_body(table)}" for table in shown)


def markdown_body(table: Table) -> str:
    """A table and its notes, with no heading."""

    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(map(_escaped, cells))} |\n"

    rule = "|".join("---:" if table.numeric(n) else "---" for n in range(len(table.columns)))
    notes = "".join(f"\n{_escaped(note)}\n" for note in table.notes)
    return f"{line(table.columns)}|{rule}|\n{''.join(map(line, table.texts()))}{notes}"


def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda match: f"\\{match.group()}", one_line(text))


def csv_rows(table: Table) -> Iterator[list[object]]:
    """A header and rows of plain numbers. A figure's interval gets two further columns."""
    widths = [
        max((len(_fields(row[n])) for row in table.rows), default=1)
        for n in range(len(table.columns))
    ]
    yield [
        name + end
        for name, width in zip(table.columns, widths, strict=True)
        for end in ("", " low", " high")[:width]
    ]
    for row in table.rows:
        yield [
            field
            for cell, width in zip(row, widths, strict=True)
            for field in (*_fields(cell), None, None)[:width]
        ]


def _fields(cell: TableCell) -> Sequence[object]:
    if isinstance(cell, Figure):
        return [float(f"{number:.8g}") for number in (cell.value, *(cell.interval or ()))]
    if isinstance(cell, Indices):
        return [" ".join(map(str, cell.places))]
    return [one_line(cell) if isinstance(cell, str) else cell]


def comma_separated(table: Table) -> str:
    return csv_text(csv_rows(table))


def latex(tables: Iterable[Table]) -> str:
    return "% Needs \\usepackage{booktabs}.\n\n" + "\n".join(
        _tabular(t.condensed()) for t in tables
    )


def _tabular(table: Table) -> str:
    def line(cells: Iterable[str]) -> str:
        return f"    {' & '.join(map(_tex, cells))} \\\\"

    alignment = "".join("r" if table.numeric(n) else "l" for n in range(len(table.columns)))
    lines = [
        r"\begin{table}[htbp]",
        r"  \centering\footnotesize",
        rf"  \caption{{{_tex(' '.join([f'{table.title}.', *table.notes]))}}}",
        rf"  \label{{tab:{table.key}}}",
        rf"  \begin{{tabular}}{{{alignment}}}",
        r"    \toprule",
        line(table.columns),
        r"    \midrule",
        *map(line, table.texts()),
        r"    \bottomrule",
        r"  \end{tabular}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"


def _tex(text: str) -> str:
    return one_line(text).translate(_TEX)
