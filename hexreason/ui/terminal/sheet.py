"""Wrapped lines of styled text, in which users' and models' words stay words."""

import os
from collections.abc import Sequence
from io import StringIO
from typing import TypeAlias

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from hexreason.logic.formula import Formula
from hexreason.logic.printer import show, show_ascii
from hexreason.logic.verdict import Verdict
from hexreason.ui.console import make_console, plain

Piece: TypeAlias = str | tuple[str, str]
"""Text, perhaps with a style. A style only ever repeats what the words say."""

PIPE_WIDTH, _NARROWEST, _WIDEST = 80, 30, 110
_VERDICT_STYLES = {Verdict.TRUE: "green", Verdict.FALSE: "red", Verdict.UNKNOWN: "yellow"}
_SIGNS = {
    "∀": "all ", "∃": "exists ", "¬": "-", "∧": "&", "∨": "|", "⊕": "xor", "→": "->", "↔": "<->",
    "≠": "!=", "≤": "<=", "≥": ">=", "⊤": "$true", "⊥": "$false", "‘": "'", "’": "'", "“": '"',
    "”": '"', "–": "-", "—": "-", "…": "...", "│": "|",
}  # fmt: skip
_ASCII = str.maketrans(_SIGNS)


def verdict_style(verdict: Verdict | None) -> str:
    return _VERDICT_STYLES[verdict] if verdict else "magenta"


class Sheet:
    """Writes to a console as it is told, line by line."""

    def __init__(self, console: Console | None = None, width: int | None = None) -> None:
        self.console = console or make_console()
        fitted = self.console.is_terminal or "COLUMNS" in os.environ
        width = width or (min(self.console.width, _WIDEST) if fitted else PIPE_WIDTH)
        self.width = max(width, _NARROWEST)
        self._unicode = self.console.encoding.startswith("utf")
        self._spaced = True

    @classmethod
    def in_memory(cls, width: int = PIPE_WIDTH) -> "Sheet":
        """A sheet with no colour, whose lines are read back with `written`."""
        return cls(Console(file=StringIO(), color_system=None, force_jupyter=False), width)

    def written(self) -> str:
        assert isinstance(self.console.file, StringIO)
        return self.console.file.getvalue()

    def safe(self, text: str) -> str:
        """Text as it will be shown: no control characters, and nothing that cannot be encoded."""
        text = plain(text)
        if self._unicode:
            return text
        encoding = self.console.encoding
        return text.translate(_ASCII).encode(encoding, "backslashreplace").decode(encoding)

    def formula(self, formula: Formula) -> str:
        return show(formula) if self._unicode else show_ascii(formula)

    def text(self, *pieces: Piece) -> Text:
        styled = [(piece, "") if isinstance(piece, str) else piece for piece in pieces]
        return Text.assemble(*[(self.safe(words), style) for words, style in styled])

    def wrap(self, text: Text, width: int) -> list[Text]:
        width = max(width, 10)
        return [text] if text.cell_len <= width else list(text.wrap(self.console, width))

    def line(self, *pieces: Piece, lead: Piece = "", hang: str | None = None) -> None:
        """One paragraph after `lead`. Further lines start with `hang`, or line up under it."""
        self.write(self.paragraph(*pieces, lead=lead, hang=hang))

    def paragraph(self, *pieces: Piece, lead: Piece = "", hang: str | None = None) -> list[Text]:
        first = self.text(lead)
        later = self.text((hang, "dim")) if hang is not None else Text(" " * first.cell_len)
        lines = self.wrap(self.text(*pieces), self.width - max(first.cell_len, later.cell_len))
        return [Text.assemble(later if place else first, line) for place, line in enumerate(lines)]

    def write(self, lines: Sequence[Text]) -> None:
        for line in lines:
            line.rstrip()
        self.console.print(Text("\n").join(lines), soft_wrap=True)
        self._spaced = False

    def gap(self) -> None:
        if not self._spaced:
            self.console.print()
        self._spaced = True

    def heading(self, title: str, remark: str = "") -> None:
        self.gap()
        self.line((title, "bold"), (f"  {remark}" if remark else "", "dim"))

    def pointer(self, text: str, at: int, indent: int) -> None:
        """The stretch of a text around an offset, with a caret under the place."""
        room = self.width - indent
        before, after = self.safe(text[:at]), self.safe(text[at:])
        if cell_len(before + after) >= room:
            keep = max(room * 2 // 3, room - cell_len(after) - 1)
            if cell_len(before) > keep:
                while cell_len(before) > keep - 3:
                    before = before[max(1, len(before) - keep) :]
                before = "..." + before
            if cell_len(before + after) > room:
                after = after[:room]
                while cell_len(before + after) > room - 3:
                    after = after[:-1]
                after += "..."
        caret = Text.assemble(" " * (indent + cell_len(before)), ("^", "bold red"))
        self.write([Text(" " * indent + before + after), caret])
