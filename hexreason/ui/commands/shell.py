"""Explore premises and questions interactively, or run a script of the same commands."""

import argparse
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from hexreason.errors import HexreasonError, InputError, ServerError
from hexreason.files.text import tidy
from hexreason.llm.failures import FailedCall, Unavailable
from hexreason.ui.console import plain
from hexreason.ui.main import BAD_INPUT, SERVER_FAILED
from hexreason.ui.options import add_options, reasoner_from
from hexreason.ui.terminal.inputs import add_premise_options, premises_from, shield_negations

if TYPE_CHECKING:
    from hexreason.ui.shell.commands import Commands
    from hexreason.ui.terminal.sheet import Sheet

prepare = shield_negations


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_premise_options(parser)
    parser.add_argument("--no-history", action="store_true", help="keep no lines between sessions")
    add_options(parser, rulebook=True)


def run(args: argparse.Namespace) -> int:
    """A failed command does not end the session. Through a pipe, it sets the exit status."""
    if "-" in args.file or sys.stdin is None:
        raise InputError("the shell needs standard input for its commands")
    premises = premises_from(args)
    reasoner = reasoner_from(args)

    from hexreason.ui.shell.commands import Commands
    from hexreason.ui.shell.session import Session
    from hexreason.ui.terminal.sheet import Sheet

    session, sheet = Session(reasoner), Sheet()
    if reasoner.rulebook:
        session.ruled = len(session.translation().premises)
    session.add(premises)
    commands = Commands(session, sheet, slow=reasoner.settings.model is not None)
    interactive = sys.stdin.isatty() and sys.stdout.isatty()
    if interactive:
        from hexreason.ui.shell.prompt import typed_lines

        sheet.line("Type premises, then 'ask STATEMENT', then 'why'. 'help' lists the commands.")
        lines = typed_lines(commands, None if args.no_history else _history_file())
    else:
        lines = _piped_lines(commands, sheet)
    status = 0
    for line in lines:
        status = max(status, _attempt(commands, tidy(line), interactive=interactive))
        sheet.gap()
        if commands.finished:
            break
    return 0 if interactive else status


def _attempt(commands: "Commands", line: str, *, interactive: bool) -> int:
    try:
        commands.run(line)
    except (ServerError, Unavailable, FailedCall) as error:
        return _complain(str(error), SERVER_FAILED)
    except HexreasonError as error:
        return _complain(str(error), BAD_INPUT)
    except BrokenPipeError:
        raise
    except OSError as error:
        return _complain(f"{error.filename or ''}: {error.strerror}".lstrip(": "), BAD_INPUT)
    except KeyboardInterrupt:
        if not interactive:
            raise
        _complain("interrupted", 0)
    return 0


def _complain(message: str, status: int) -> int:
    print(f"error: {plain(message)}", file=sys.stderr)
    return status


def _piped_lines(commands: "Commands", sheet: "Sheet") -> Iterator[str]:
    """Each line is echoed after a prompt, so that the output reads as a transcript."""
    if hasattr(sys.stdin, "reconfigure"):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    for line in sys.stdin:
        if line.strip() or commands.stepping:
            sheet.line(line.strip(), lead=(commands.prompt, "bold"))
            yield line


def _history_file() -> Path:
    state = os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state")
    return Path(state) / "hexreason" / "history"
