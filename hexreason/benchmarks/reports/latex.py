"""Tables as LaTeX that pdfLaTeX compiles, alone or as an `\\input`, whatever text they hold."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, zip_longest
from textwrap import wrap

from hexreason.benchmarks.reports.formats import one_line
from hexreason.benchmarks.reports.table import BY_Z3_ROW, Table

_OPENING = r"""% Compile this alone, or \input it into a document that has \usepackage{booktabs}.
% With \usepackage{graphicx} too, a table that is too wide is scaled to fit.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\hexreasonend{}
\else
  \documentclass{article}
  \usepackage{booktabs,graphicx}
  \usepackage[margin=2cm]{geometry}
  \def\hexreasonend{\end{document}}
  \begin{document}
\fi
\providecommand{\hexreasonfit}[1]{\sbox0{#1}%
  \ifdefined\resizebox\ifdim\wd0>\linewidth\sbox0{\resizebox{\linewidth}{!}{#1}}\fi\fi\usebox0}
"""
_SYMBOLS = {
    "∀": "forall", "∃": "exists", "¬": "neg", "∧": "wedge", "∨": "vee", "⊕": "oplus",
    "→": "rightarrow", "↔": "leftrightarrow", "⟹": "Longrightarrow", "≠": "neq", "≤": "leq",
    "≥": "geq", "⊤": "top", "⊥": "bot", "±": "pm", "×": "times", "·": "cdot",
}  # fmt: skip
_ESCAPES = (
    {character: f"\\{character}" for character in "&%$#_{}"}
    | {symbol: f"$\\{name}$" for symbol, name in _SYMBOLS.items()}
    # After a row's closing \\, these would be read as that command's options.
    | {character: f"{{{character}}}" for character in "[]*"}
    | {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "…": r"\ldots{}"}
    | {"–": "--", "—": "---", "“": "``", "”": "''", '"': "''", "‘": "`", "’": "'"}
)
_IN_THE_FONTS = re.compile("[ -~£€°]|(?![ÐÞðþĄąĘęĐđĦħĮįĸĿŀŉŊŋŦŧŲų])[À-ž]")
_WIDTH, _LONGEST_CELL, _LINES_A_PAGE, _FLOATS_AT_ONCE = 110, 32, 44, 16
"""Widths are in characters."""


def latex(tables: Iterable[Table]) -> str:
    floats = [part for table in tables for part in _floats(table.condensed())]
    # LaTeX holds only so many floats that wait for a place.
    for place in range(_FLOATS_AT_ONCE, len(floats), _FLOATS_AT_ONCE):
        floats[place] = f"\\clearpage\n{floats[place]}"
    return "\n".join([_OPENING, *floats, "\\hexreasonend\n"])


def _floats(table: Table) -> Iterator[str]:
    """A float cannot break across pages, so a long table becomes several."""
    rows = [[*map(_spelled, row)] for row in table.texts()]
    widths = [max([1, *(len(row[n]) for row in rows)]) for n in range(len(table.columns))]
    long = [n for n, width in enumerate(widths) if width > _LONGEST_CELL and not table.numeric(n)]
    spare = _WIDTH - sum(width + 3 for n, width in enumerate(widths) if n not in long)
    folds = {n: min(widths[n], max(_LONGEST_CELL, spare // len(long) - 3)) for n in long}
    alignment = "".join(
        f"p{{{folds[n] / 2}em}}" if n in folds else "r" if table.numeric(n) else "l"
        for n in range(len(widths))
    )
    starts, height = [0], 0
    for place, row in enumerate(rows):
        lines = max([1, *(len(wrap(row[n], width)) for n, width in folds.items())])
        if (height := height + lines) > _LINES_A_PAGE and place:
            starts.append(place)
            height = lines
    pages = [replace(table, rows=table.rows[a:b]) for a, b in pairwise([*starts, len(rows)])]
    for page in pages:
        title = _tex(table.title) + ("" if page is pages[0] else ", continued")
        notes = " ".join([*table.lead, *table.notes]) if page is pages[-1] else ""
        yield "\n".join(
            [
                r"\begin{table}[!htbp]",
                r"  \centering\footnotesize",
                rf"  \caption{{{title}}}" + rf"\label{{tab:{table.key}}}" * (page is pages[0]),
                rf"  \smallskip\hexreasonfit{{\begin{{tabular}}{{{alignment}}}",
                r"    \toprule",
                _row(table.columns, folds),
                r"    \midrule",
                *_body(page, folds),
                r"    \bottomrule",
                r"  \end{tabular}}",
                rf"  \par\smallskip\raggedright {_tex(notes)}",
                "\\end{table}\n",
            ]
        )


def _body(table: Table, folds: dict[int, int]) -> Iterator[str]:
    """A rule stands between groups, if any has several rows."""
    rows = table.texts()
    ruled = table.groups and not all(row[0] for row in rows)
    for place, (row, bold) in enumerate(zip(rows, table.bold(), strict=True)):
        if ruled and place and row[0]:
            yield r"    \midrule"
        yield _row(row, folds, bold)


def _row(cells: Sequence[str], folds: dict[int, int], bold: Sequence[bool] = ()) -> str:
    pairs = zip_longest(map(_tex, cells), bold)
    texts = [rf"\textbf{{{text}}}" if strong else text for text, strong in pairs]
    if cells[0] == BY_Z3_ROW:
        texts = [rf"\textit{{{text}}}" for text in (rf"\quad {texts[0]}", *texts[1:])]
    # \raggedright redefines \\, which is why these rows end in \tabularnewline.
    texts = [rf"\raggedright {text}" if n in folds else text for n, text in enumerate(texts)]
    return f"    {' & '.join(texts)} " + (r"\tabularnewline" if folds else r"\\")


def _spelled(text: str) -> str:
    """A character that the standard fonts lack is named by its code point."""
    return "".join(
        c if c in _ESCAPES or _IN_THE_FONTS.match(c) else f"[U+{ord(c):04X}] "
        for c in one_line(text)
    )


def _tex(text: str) -> str:
    return "".join(_ESCAPES.get(character, character) for character in _spelled(text))
