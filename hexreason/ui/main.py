"""The `hexreason` command. Only the command that was asked for is imported."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from hexreason.errors import HexreasonError, InputError, ServerError
from hexreason.version import __version__

COMMANDS = {
    "ask": "answer one question, and show why",
    "demo": "answer the example questions",
    "translate": "show how each sentence is understood",
    "claims": "answer each sentence of a paragraph",
    "shell": "explore premises and questions interactively",
    "serve": "ask, watch and correct in a browser",
    "bench": "answer a file of questions, or a named data set, and score it",
    "trace": "open a saved answer",
    "report": "tables and plots for runs",
    "compare": "test the difference between runs",
    "ablate": "run a grid of baselines and ablations",
    "study": "run models, methods, seeds and sets, into one table",
    "generate": "make questions that exercise the whole hexagon",
    "compile": "translate a policy into a rulebook",
    "review": "show a rulebook beside its policy",
    "lint": "find faults in a rulebook",
    "check": "run a file of expected verdicts against a rulebook",
    "doctor": "check a model server",
    "mcp": "serve hexreason to an assistant over stdio",
}
BAD_INPUT, SERVER_FAILED, INTERRUPTED, PIPE_CLOSED = 2, 3, 130, 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see '{self.prog} --help')")


def _run(argv: Sequence[str]) -> int:
    if argv and argv[0] in COMMANDS:
        name = argv[0]
        command = import_module(f"hexreason.ui.commands.{name}")
        summary = COMMANDS[name]
        parser = _Parser(
            prog=f"hexreason {name}",
            description=f"{summary[0].upper()}{summary[1:]}.",
            allow_abbrev=False,
        )
        command.add_arguments(parser)
        words = getattr(command, "prepare", list)(argv[1:])
        status: int = command.run(parser.parse_intermixed_args(words))
        return status
    parser = _Parser(
        prog="hexreason",
        description="True, False or Unknown from English premises, with a proof behind the answer.",
        epilog="commands:\n" + "\n".join(f"  {name:<11}{what}" for name, what in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"hexreason {__version__}")
    parser.add_argument("command", metavar="COMMAND", help="one of those below; each has --help")
    unknown = parser.parse_known_args(argv)[0].command
    raise InputError(f"there is no command {unknown!r} (see 'hexreason --help')")


def _fail(message: str, status: int) -> int:
    from hexreason.ui.console import plain

    print(f"hexreason: {plain(message)}", file=sys.stderr)
    return status


def main(argv: Sequence[str] | None = None) -> int:
    # Importing LangGraph makes many objects and no garbage. Collecting less often starts faster.
    gc.set_threshold(100_000, 20, 100)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = _run((sys.argv[1:] if argv is None else argv) or ["--help"])
        sys.stdout.flush()
    except ServerError as error:
        return _fail(str(error), SERVER_FAILED)
    except HexreasonError as error:
        return _fail(str(error), BAD_INPUT)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        return _fail(f"{place}{error.strerror or error}", BAD_INPUT)
    except KeyboardInterrupt:
        return _fail("interrupted", INTERRUPTED)
    return status
