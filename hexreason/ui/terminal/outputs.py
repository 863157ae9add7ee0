"""An answer for programs and for sharing: JSON, a page, and an SMT-LIB script."""

import argparse
import json
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hexreason.explain.explanation import Explanation
    from hexreason.graph.trace import Trace

_UNSAFE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def add_output_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print the trace as one object, and nothing else")
    add(
        "--explain",
        action="store_true",
        help="with --json: add the explanation; with a run's --html: explain every answer",
    )
    add("--html", type=Path, metavar="FILE", help="also write a self-contained page")
    add("--smtlib", type=Path, metavar="FILE", help="also write a script for any SMT solver")


def output_files(args: argparse.Namespace) -> list[tuple[str, Path | None]]:
    return [("--html", args.html), ("--smtlib", args.smtlib)]


def print_json(value: Any) -> None:
    """One line that is valid JSON in any locale, and that no terminal will act on."""
    unicode = (sys.stdout.encoding or "utf-8").lower().startswith("utf")
    text = json.dumps(value, ensure_ascii=not unicode)
    print(_UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text))


def print_trace(trace: "Trace", explanation: "Explanation | None" = None) -> None:
    added = {"explanation": explanation.model_dump(mode="json")} if explanation else {}
    print_json(trace.model_dump(mode="json") | added)


def write_page(path: Path, trace: "Trace", explanation: "Explanation | None") -> None:
    from hexreason.ui.html.page import write_trace_page

    write_trace_page(trace, path, explanation)


def write_files(
    args: argparse.Namespace, trace: "Trace", explanation: "Explanation | None"
) -> None:
    if args.html:
        write_page(args.html, trace, explanation)
    if args.smtlib:
        from hexreason.api.smtlib import smtlib_of
        from hexreason.files.writing import write_text

        write_text(args.smtlib, smtlib_of(trace))
