"""`hexreason lint`."""

import argparse
from pathlib import Path
from typing import get_args

from hexreason.rulebooks.faults import Kind
from hexreason.ui.options import add_config_option, settings_from

REPORT_VERSION = 1
KINDS = get_args(Kind)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("rulebook", type=Path, help="a file made by 'hexreason compile'")
    add(
        "--ignore",
        action="append",
        default=[],
        choices=KINDS,
        metavar="KIND",
        help=f"leave out one of: {', '.join(KINDS)}",
    )
    add("--json", action="store_true", help="print the faults as one object")
    add("--logic", choices=("classical", "forward"), help="forward: rules fire one way only")
    add("--timeout", type=float, metavar="SECONDS", help="proving time a check (default 10)")
    add_config_option(parser)
    parser.epilog = "The exit status is 1 if a fault is found. An overlap is only a warning."


def run(args: argparse.Namespace) -> int:
    from hexreason.rulebooks.lint import lint
    from hexreason.rulebooks.storage import load
    from hexreason.ui.terminal.outputs import print_json
    from hexreason.ui.terminal.sheet import Sheet

    config = settings_from(args).config
    book = load(args.rulebook)
    faults = [f for f in lint(book, config.logic, config.timeout) if f.kind not in args.ignore]
    warnings = sum(fault.advisory for fault in faults)
    errors = len(faults) - warnings
    if args.json:
        rows = [
            {
                "kind": fault.kind,
                "message": fault.message,
                "rules": [
                    {"number": p + 1, "sentence": book.sentences[p].text} for p in fault.rules
                ],
            }
            for fault in faults
        ]
        print_json({"version": REPORT_VERSION, "ok": not errors, "faults": rows})
        return int(bool(errors))
    sheet = Sheet()
    for fault in faults:
        sheet.line(
            (f"{fault.kind}: ", "bold yellow" if fault.advisory else "bold red"), fault.message
        )
        for place in fault.rules:
            sheet.line(book.sentences[place].text, lead=f"  {place + 1:>3}. ")
        sheet.gap()
    counts = [_counted(len(book.rules), "rule"), _counted(errors, "fault")]
    counts += [_counted(warnings, "warning")] if warnings else []
    sheet.line(f"{', '.join(counts)}.")
    return int(bool(errors))


def _counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'s' * (count != 1)}"
