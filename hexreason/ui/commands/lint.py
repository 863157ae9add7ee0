"""`hexreason lint`."""

import argparse
from pathlib import Path

from hexreason.ui.options import add_config_option, settings_from

REPORT_VERSION = 1
KINDS = (
    "unread",
    "declaration",
    "contradiction",
    "conflict",
    "never-fires",
    "redundant",
    "near-twins",
    "retired",
    "undecided",
)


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
    parser.epilog = "The exit status is 1 if a fault is found."


def run(args: argparse.Namespace) -> int:
    from hexreason.rulebooks.lint import lint
    from hexreason.rulebooks.storage import load
    from hexreason.ui.terminal.outputs import print_json
    from hexreason.ui.terminal.sheet import Sheet

    config, _ = settings_from(args)
    book = load(args.rulebook)
    faults = [f for f in lint(book, config.logic, config.timeout) if f.kind not in args.ignore]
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
        print_json({"version": REPORT_VERSION, "ok": not faults, "faults": rows})
        return int(bool(faults))
    sheet = Sheet()
    for fault in faults:
        sheet.line((f"{fault.kind}: ", "bold yellow"), fault.message)
        for place in fault.rules:
            sheet.line(book.sentences[place].text, lead=f"  {place + 1:>3}. ")
        sheet.gap()
    found = {0: "no faults", 1: "1 fault"}.get(len(faults), f"{len(faults)} faults")
    sheet.line(f"{len(book.rules)} rule{'s' * (len(book.rules) != 1)}, {found}.")
    return int(bool(faults))
