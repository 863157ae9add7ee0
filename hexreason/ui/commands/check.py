"""`hexreason check`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hexreason.errors import ServerError
from hexreason.ui.options import add_options, reasoner_from

if TYPE_CHECKING:
    from hexreason.benchmarks.expectations import Expectation
    from hexreason.graph.trace import Trace
    from hexreason.ui.terminal.sheet import Sheet

REPORT_VERSION = 1
_FIELDS = {"verdict", "status", "used", "unread", "unknown_words", "assumptions", "notes"}
_MOST_UNREAD = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rulebook", type=Path, help="a file made by 'hexreason compile'")
    parser.add_argument(
        "cases",
        type=Path,
        nargs="+",
        help="a file as for bench, with statement, answer, and maybe premises and status",
    )
    parser.add_argument("--json", action="store_true", help="print the results as one object")
    add_options(parser)
    parser.epilog = "The exit status is 1 if an answer is not the expected one."


def run(args: argparse.Namespace) -> int:
    from hexreason.benchmarks.expectations import read_expectations
    from hexreason.logic.verdict import Status
    from hexreason.ui.terminal.outputs import print_json
    from hexreason.ui.terminal.sheet import Sheet

    cases = [case for path in args.cases for case in read_expectations(path)]
    pipeline, sheet = reasoner_from(args).pipeline, Sheet()
    rows, misses = [], 0
    for case in cases:
        trace = pipeline.run(case.question)
        if trace.status is Status.ERROR:
            raise ServerError(f"{case.place} could not be run: {' '.join(trace.notes)}")
        misses += not case.met_by(trace)
        if args.json:
            rows.append(_row(case, trace))
        elif not case.met_by(trace):
            _draw_miss(sheet, case, trace)
    if args.json:
        print_json({"version": REPORT_VERSION, "ok": not misses, "missed": misses, "cases": rows})
    else:
        missed = f", {misses} missed" if misses else ""
        sheet.line(f"{len(cases) - misses} of {len(cases)} as expected{missed}.")
    return int(bool(misses))


def _row(case: "Expectation", trace: "Trace") -> dict[str, Any]:
    return {
        "place": case.place,
        "id": case.id,
        "statement": case.question.statement,
        "expected": {"verdict": case.verdict, "status": case.status},
        "ok": case.met_by(trace),
        **trace.model_dump(mode="json", include=_FIELDS),
    }


def _draw_miss(sheet: "Sheet", case: "Expectation", trace: "Trace") -> None:
    sheet.line(("Miss: ", "bold red"), case.place, f" ({case.id})" if case.id else "")
    details = {
        "premise": case.question.premises,
        "statement": (case.question.statement,),
        "expected": (f"{case.verdict} ({case.status})",),
        "answered": (f"{trace.verdict} ({trace.status})",),
        "used": trace.used,
        "assumed": tuple(assumption.text for assumption in trace.assumptions),
        "not read": trace.unread[-_MOST_UNREAD:],
        "note": trace.notes,
    }
    for label, lines in details.items():
        for line in lines:
            sheet.line(line, lead=f"  {label:<11}")
    sheet.gap()
