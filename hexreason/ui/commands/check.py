"""`hexreason check`."""

import argparse
import json
import sys
from contextlib import redirect_stdout
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hexreason.errors import ServerError
from hexreason.logic.printer import show
from hexreason.logic.verdict import Status
from hexreason.ui.batches import add_batch_options, batch_outputs, batched, send_out, take_in
from hexreason.ui.options import add_options, settings_from
from hexreason.ui.overwriting import check_outputs, settings_files
from hexreason.ui.run_options import add_legend_options

if TYPE_CHECKING:
    from hexreason.api.reasoner import Reasoner
    from hexreason.benchmarks.expectations import Expectation
    from hexreason.ui.terminal.sheet import Sheet

REPORT_VERSION = 1
_FIELDS = {
    "verdict",
    "status",
    "value",
    "broken",
    "used",
    "unread",
    "unknown_words",
    "assumptions",
    "notes",
}
_MOST_UNREAD = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rulebook", type=Path, help="a file made by 'hexreason compile'")
    parser.add_argument(
        "cases",
        type=Path,
        nargs="+",
        help="as for bench: statement, answer or value, and maybe premises, facts, broken, status",
    )
    parser.add_argument("--json", action="store_true", help="print the results as one object")
    parser.add_argument("--out", type=Path, metavar="FILE", help="also write that object to a file")
    add_legend_options(parser)
    add_batch_options(parser)
    add_options(parser)
    parser.epilog = "The exit status is 1 if an answer is not the expected one."


def run(args: argparse.Namespace) -> int:
    from hexreason.api.reasoner import Reasoner
    from hexreason.benchmarks.expectations import read_expectations
    from hexreason.benchmarks.legend import Legend
    from hexreason.files.writing import write_text
    from hexreason.llm.failures import Pending
    from hexreason.ui.terminal.outputs import print_json
    from hexreason.ui.terminal.sheet import Sheet

    settings = settings_from(args)
    reasoner = Reasoner(replace(settings, model=batched(settings.model, args)))
    settings = reasoner.settings
    check_outputs(
        [("--out", args.out), *batch_outputs(args)],
        [*args.cases, *(args.batch_in or ()), *settings_files(args, settings)],
    )
    book, legend = reasoner.rulebook, Legend.from_flags(args.column, args.label)
    cases = [case for path in args.cases for case in read_expectations(path, book, legend)]
    jobs = [partial(_answer, reasoner, case) for case in cases]
    with redirect_stdout(sys.stderr if args.json else sys.stdout):
        take_in(settings.model, args)
        try:
            rows = settings.chat.gather(jobs) if settings.chat else [job() for job in jobs]
        except Pending:
            rows = None
        send_out(settings.model, args)
    if rows is None:
        return 0
    misses = [(case, row) for case, row in zip(cases, rows, strict=True) if not row["ok"]]
    report = {"version": REPORT_VERSION, "ok": not misses, "missed": len(misses), "cases": rows}
    if args.out:
        write_text(args.out, json.dumps(report, ensure_ascii=False, indent=1))
    if args.json:
        print_json(report)
    else:
        sheet, missed = Sheet(), f", {len(misses)} missed" if misses else ""
        for case, row in misses:
            _draw_miss(sheet, case, row)
        sheet.line(f"{len(cases) - len(misses)} of {len(cases)} as expected{missed}.")
    return int(bool(misses))


def _answer(reasoner: "Reasoner", case: "Expectation") -> dict[str, Any]:
    """The report's row. A trace holds the whole rulebook, so none is kept."""
    trace = reasoner.pipeline.run(case.question)
    if trace.status is Status.ERROR:
        raise ServerError(f"{case.place} could not be run: {' '.join(trace.notes)}")
    own = (
        trace.translation.sentences[-1 - len(case.question.premises) :] if trace.translation else ()
    )
    more = {"value": case.value, "broken": case.broken}
    expected = {"verdict": case.label, "status": case.status}
    return {
        "place": case.place,
        "id": case.id,
        "statement": case.question.statement,
        "expected": expected | {key: each for key, each in more.items() if each is not None},
        "ok": case.met_by(trace),
        "answer": trace.headline,
        "formulas": {s.text: show(s.formula) for s in own if s.formula is not None},
        **trace.model_dump(mode="json", include=_FIELDS),
    }


def _draw_miss(sheet: "Sheet", case: "Expectation", row: dict[str, Any]) -> None:
    sheet.line(("Miss: ", "bold red"), case.place, f" ({case.id})" if case.id else "")
    details = {
        "premise": case.question.premises,
        "statement": (case.question.statement,),
        "expected": (str(case),),
        "answered": (row["answer"],),
        "used": row["used"],
        "assumed": [assumption["text"] for assumption in row["assumptions"]],
        "not read": row["unread"][-_MOST_UNREAD:],
        "note": row["notes"],
    }
    for label, lines in details.items():
        for line in lines:
            sheet.line(line, lead=f"  {label:<11}")
    sheet.gap()
