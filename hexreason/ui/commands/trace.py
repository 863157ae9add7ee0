"""Open a saved answer: a file from `ask --json`, or any question of a run."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hexreason.errors import InputError
from hexreason.files.text import name_of, read_text
from hexreason.ui.overwriting import check_outputs
from hexreason.ui.terminal.outputs import (
    add_output_options,
    output_files,
    print_trace,
    write_files,
)

if TYPE_CHECKING:
    from hexreason.explain.explanation import Explanation
    from hexreason.graph.trace import Trace
    from hexreason.ui.terminal.sheet import Sheet

Stored = dict[str, Any]
_RUN_FILES = ("run.json", "results.jsonl")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "source",
        metavar="FILE_OR_RUN",
        help="output of ask --json (- for standard input), or a run",
    )
    add(
        "index",
        metavar="INDEX",
        nargs="?",
        type=int,
        help="a run's question; leave out to list them",
    )
    add("--wrong", action="store_true", help="list only the questions that miss their label")
    add("--position", type=str.upper, choices=tuple("AEIOUY"), help="explain this position instead")
    add("--sentences", action="store_true", help="also show every sentence with its formula")
    add("--calls", action="store_true", help="also show every prompt and reply")
    add_output_options(parser)


def run(args: argparse.Namespace) -> int:
    check_outputs(output_files(args), [args.source])
    rows = _rows(args.source)
    if args.index is None and _is_run(args.source):
        if args.json or args.smtlib or args.position:
            raise InputError("give the INDEX of one question of the run")
        _list(args, rows)
        return 0
    stored = _chosen(rows, args.index, args.source)

    from hexreason.explain.explain import explain
    from hexreason.graph.trace import Trace

    trace = Trace.load(stored)
    _check(trace)
    explanation = explain(trace) if args.explain or args.html or not args.json else None
    if args.json:
        print_trace(trace, explanation if args.explain else None)
    else:
        assert explanation is not None
        _show(args, trace, explanation, stored)
    write_files(args, trace, explanation)
    return 0


def _is_run(source: str) -> bool:
    path = Path(source)
    return path.is_dir() or (path.name in _RUN_FILES and path.with_name("run.json").is_file())


def _rows(source: str) -> Iterator[Stored]:
    if _is_run(source):
        from hexreason.benchmarks.runs import Run

        yield from (row.stored for row in Run.open(source).rows())
        return
    text, decoder = read_text(source), json.JSONDecoder()
    while text := text.lstrip():
        try:
            stored, end = decoder.raw_decode(text)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{name_of(source)} is not a saved answer: {error}") from None
        if not isinstance(stored, dict):
            raise InputError(f"{name_of(source)} is not a saved answer: it is no JSON object")
        yield stored
        text = text[end:]


def _chosen(rows: Iterator[Stored], index: int | None, source: str) -> Stored:
    count = 0
    for count, stored in enumerate(rows, 1):
        if index is None and next(rows, None) is not None:
            raise InputError(f"{name_of(source)} holds several answers: give the INDEX of one")
        if index is None or stored.get("index", count - 1) == index:
            return stored
    if index is None:
        raise InputError(f"{name_of(source)} is empty")
    raise InputError(f"{name_of(source)} has no question {index}: it holds {count}, counted from 0")


def _check(trace: "Trace") -> None:
    count = len(trace.translation.premises if trace.translation else trace.question.premises)
    if not all(0 <= place < count for place in trace.used_places):
        raise InputError("this trace is damaged: it uses a premise that it does not have")


def _show(
    args: argparse.Namespace, trace: "Trace", explanation: "Explanation", stored: Stored
) -> None:
    from hexreason.explain.explain import explain_position
    from hexreason.hexagon.positions import Position
    from hexreason.ui.terminal.answer import draw_answer, draw_position
    from hexreason.ui.terminal.route import draw_calls, draw_step
    from hexreason.ui.terminal.sentences import draw_sentences
    from hexreason.ui.terminal.sheet import Sheet

    sheet = Sheet()
    if "index" in stored:
        sheet.heading(f"Question {stored['index']}", _scored(stored))
    for step in trace.steps:
        draw_step(sheet, step)
    if args.position:
        position = Position(args.position)
        draw_position(sheet, trace, position, explain_position(trace, position))
    else:
        draw_answer(sheet, trace, explanation)
    if args.sentences and trace.translation:
        sheet.heading("Sentences")
        places = range(len(trace.translation.sentences))
        draw_sentences(sheet, trace.translation, places, paraphrased=True)
    if args.calls:
        draw_calls(sheet, trace)


def _scored(stored: Stored) -> str:
    if not stored.get("label"):
        return ""
    return f"labelled {stored['label']}: {'wrong' if _misses(stored) else 'right'}"


def _misses(stored: Stored) -> bool:
    return bool(stored.get("label")) and stored["label"] != stored.get("verdict")


def _list(args: argparse.Namespace, rows: Iterator[Stored]) -> None:
    from hexreason.ui.terminal.sheet import Sheet

    sheet = Sheet()
    lines = {row["index"]: _cells(row) for row in rows if not args.wrong or _misses(row)}
    _draw_row(sheet, ("index", "verdict", "status", "label", "statement"), "bold")
    for index in sorted(lines):
        _draw_row(sheet, lines[index], "")
    if args.html:
        from hexreason.benchmarks.runs import Run
        from hexreason.ui.html.page import EXPLAINING_SECONDS, write_run_page

        write_run_page(
            [Run.open(args.source)], args.html, 1e9 if args.explain else EXPLAINING_SECONDS
        )


def _cells(row: Stored) -> tuple[str, ...]:
    question = row.get("question")
    statement = question.get("statement", "") if isinstance(question, dict) else ""
    label = f"{row.get('label') or ''}{' x' if _misses(row) else ''}"
    return str(row["index"]), row["verdict"] or "none", row["status"], label, str(statement)


def _draw_row(sheet: "Sheet", cells: tuple[str, ...], style: str) -> None:
    line = sheet.text(("{:>5}  {:<8} {:<13} {:<10} {}".format(*cells), style))
    if line.cell_len > sheet.width:
        line.truncate(sheet.width - 3)
        line.append("...")
    sheet.write([line])
