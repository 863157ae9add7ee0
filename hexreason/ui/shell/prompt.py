"""Reading lines from a person, with history and completion."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.shortcuts import CompleteStyle

from hexreason.hexagon.positions import Position
from hexreason.ui.console import plain
from hexreason.ui.shell.commands import SETTINGS, Commands


def typed_lines(commands: Commands, history: Path | None) -> Iterator[str]:
    """Until Ctrl-D. Ctrl-C clears the line, and pasted lines come one at a time."""
    prompt: PromptSession[str] = PromptSession(
        history=_history(history),
        completer=ShellCompleter(commands),
        complete_style=CompleteStyle.READLINE_LIKE,
    )
    while True:
        try:
            yield from prompt.prompt(commands.prompt).strip().split("\n")
        except KeyboardInterrupt:
            continue
        except EOFError:
            return


def _history(path: Path | None) -> History:
    """A file that only its owner can read, since premises may be private."""
    if path is None:
        return InMemoryHistory()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)


class ShellCompleter(Completer):
    def __init__(self, commands: Commands) -> None:
        self._commands = commands

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterable[Completion]:
        *before, word = document.text_before_cursor.lstrip().split(" ")
        if before and before[0] in ("load", "save"):
            path = Document(" ".join([*before[1:], word]))
            return PathCompleter(expanduser=True).get_completions(path, complete_event)
        choices = [choice for choice in self._choices(before) if choice.startswith(word)]
        return [Completion(choice, -len(word)) for choice in choices]

    def _choices(self, before: list[str]) -> Iterable[str]:
        commands, session = self._commands, self._commands.session
        match before:
            case []:
                return commands.table
            case ["off"]:
                return commands.parts
            case ["on"]:
                return session.config.without
            case ["set"]:
                return SETTINGS
            case ["set", "logic"]:
                return ("classical", "forward")
            case ["why" | "override"]:
                return map(str, Position)
            case ["override", _]:
                return ("true", "false", "unknown", "none")
        words = (word.strip(".,;:?!") for text in session.premises for word in plain(text).split())
        return sorted(set(words))
