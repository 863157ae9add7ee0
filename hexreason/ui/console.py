"""The terminal, on which users' and models' text stays text."""

import re
from typing import TYPE_CHECKING

from hexreason.files.text import CONTROL

if TYPE_CHECKING:
    from rich.console import Console


def plain(text: str, *, lines: bool = False) -> str:
    """Text with control characters spelled out. Line breaks become spaces unless `lines`."""

    def spelled(match: re.Match[str]) -> str:
        character = match.group()
        if character in "\n\t":
            return character if lines else " "
        return character.encode("unicode_escape").decode()

    return CONTROL.sub(spelled, text)


def make_console(*, stderr: bool = False) -> "Console":
    """A Rich console that reads no markup in strings. Pass outside text through `plain` too."""
    from rich.console import Console

    class PipedConsole(Console):
        def on_broken_pipe(self) -> None:
            # Rich would exit with status 1, which here means that an expectation failed.
            raise BrokenPipeError

    return PipedConsole(stderr=stderr, markup=False, emoji=False, highlight=False)
