"""Tables as Markdown, CSV and LaTeX. Names and sentences from outside stay text in each."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from hexreason.benchmarks.reports.table import Cell, Figure, Table

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MARKUP = re.compile(r"[\\`*\[\]<>|~&$]|(?<![^\W_])_|_(?![^\W_])|^[#+=-](?=[\s#=-])")
_FORMULA_START = re.compile(r"\s*[=+\-@＝＋－＠]")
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
        "→": r"$\rightarrow$",
        "×": r"$\times$",
    }
)


def one_line(text: str) -> str:
    return _CONTROL.sub(" ", text)


def markdown(tables: Iterable[Table]) -> str:
    return "\n".join(f"## {_escaped(table.title)}\n\n{markdown_body(table)}" for table in tables)


def markdown_body(table: Table) -> str:
    """A table and its notes, with no heading."""

    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(map(_escaped, cells))} |\n"

    rule = "|".join("---:" if table.numeric(n) else "---" for n in range(len(table.columns)))
    notes = "".join(f"\n{_escaped(note)}\n" for note in table.notes)
    return f"{line(table.columns)}|{rule}|\n{''.join(map(line, table.texts()))}{notes}"


def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda match: f"\\{match.group()}", one_line(text))


def comma_separated(table: Table) -> str:
    """One table with plain numbers. A figure's interval gets two further columns."""
    spread = [
        any(isinstance(row[n], Figure) and row[n].interval for row in table.rows)  # type: ignore[union-attr]
        for n in range(len(table.columns))
    ]
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(
        _inert(name + end)
        for name, wide in zip(table.columns, spread, strict=True)
        for end in (("", " low", " high") if wide else ("",))
    )
    for row in table.rows:
        writer.writerow(
            field
            for cell, wide in zip(row, spread, strict=True)
            for field in _fields(cell)[: 3 if wide else 1]
        )
    return output.getvalue()


def _fields(cell: Cell) -> Sequence[str]:
    if isinstance(cell, Figure):
        numbers = [f"{number:.10g}" for number in (cell.value, *(cell.interval or ()))]
        return [*numbers, "", ""]
    return ["" if cell is None else _inert(cell) if isinstance(cell, str) else str(cell), "", ""]


def _inert(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    text = one_line(text)
    return f"'{text}" if _FORMULA_START.match(text) else text


def latex(tables: Iterable[Table]) -> str:
    return "% Needs \\usepackage{booktabs}.\n\n" + "\n".join(map(_tabular, tables))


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
