"""Open a saved answer: a file from `ask --json`, or any question of a run."""

import argparse
import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hexreason.errors import InputError
from hexreason.files.text import name_of, read_text
from hexreason.ui.overwriting import RUN_FILES, check_outputs
from hexreason.ui.terminal.outputs import (
    add_output_options,
    output_files,
    print_trace,
    write_files,
)

if TYPE_CHECKING:
    from hexreason.api.multiple_choice import ChoiceTrace
    from hexreason.benchmarks.runs import Row, Run
    from hexreason.explain.explanation import Explanation
    from hexreason.graph.trace import Trace
    from hexreason.ui.terminal.sheet import Sheet

Stored = dict[str, Any]
_NOT_SPACE = re.compile(r"\S")
_FOR_EVER = 1e9


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "source",
        metavar="FILE_OR_RUN",
        help="output of ask --json (- for standard input), a run, or a folder of runs",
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
    add("--option", type=str.upper, metavar="LETTER", help="of multiple choice, open this option")
    add("--sentences", action="store_true", help="also show every sentence with its formula")
    add("--calls", action="store_true", help="also show every prompt and reply")
    add_output_options(parser)


def run(args: argparse.Namespace) -> int:
    runs = _runs(args.source)
    inputs = [args.source, *(run.info.data.path for run in runs)]
    check_outputs(output_files(args), inputs, [run.folder for run in runs])
    if not runs:
        _open(args, _saved(args.source, args.index))
    elif args.index is None:
        _list(args, runs)
    else:
        _open_in_each(args, runs)
    return 0


def _runs(source: str) -> "list[Run]":
    """There are none if the source is a file of saved answers."""
    path = Path(source)
    if not (path.is_dir() or (path.name in RUN_FILES and path.with_name(RUN_FILES[0]).is_file())):
        return []
    from hexreason.benchmarks.runs import find_runs

    return find_runs(path)


def _saved(source: str, index: int | None) -> Stored:
    name, text, decoder = name_of(source), read_text(source), json.JSONDecoder()
    count = end = 0
    while start := _NOT_SPACE.search(text, end):
        try:
            stored, end = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            raise InputError(f"{name} is not a saved answer: {error}") from None
        if not isinstance(stored, dict):
            raise InputError(f"{name} is not a saved answer: it is no JSON object")
        if index is None and _NOT_SPACE.search(text, end):
            raise InputError(f"{name} holds several answers: give the INDEX of one")
        if index is None or stored.get("index", count) == index:
            return stored
        count += 1
    if index is None:
        raise InputError(f"{name} is empty")
    raise InputError(f"{name} has no question {index}: it holds {count}, counted from 0")


def saved_trace(source: str, index: int | None) -> "Trace":
    """The one answer that a file, or a run and an index, name."""
    from hexreason.api.multiple_choice import load_trace

    if not (runs := _runs(source)):
        return _checked(load_trace(_saved(source, index)))
    if index is None:
        raise InputError(f"{source} is a run: give the INDEX of one question")
    (run, row), *others = _holding(runs, source, index)
    if others:
        raise InputError(f"{source} holds several runs: name one, such as {run.folder}")
    return _checked(run.marked(row).trace)


def _holding(runs: "list[Run]", source: str, index: int) -> "list[tuple[Run, Row]]":
    found = [(run, next((row for row in run.rows() if row.index == index), None)) for run in runs]
    if held := [(run, row) for run, row in found if row]:
        return held
    most = max(sum(1 for _ in run.rows()) for run in runs)
    raise InputError(f"{source} has no question {index}: it holds {most}, counted from 0")


def _open_in_each(args: argparse.Namespace, runs: "list[Run]") -> None:
    held = _holding(runs, args.source, args.index)
    if held[1:] and (args.html or args.smtlib):
        raise InputError(
            f"{len(held)} runs in {args.source} have a question {args.index}, and a file holds one "
            f"answer: name one run, such as {held[0][0].folder}"
        )
    for run, row in held:
        _open(args, run.marked(row).stored, f" of {run.folder}" if runs[1:] else "")


def _open(args: argparse.Namespace, stored: Stored, where: str = "") -> None:
    from hexreason.api.multiple_choice import ChoiceTrace, load_trace
    from hexreason.explain.explain import explain
    from hexreason.ui.terminal.sheet import Sheet

    trace = whole = load_trace(stored)
    if args.option:
        if not isinstance(whole, ChoiceTrace) or args.option not in whole.options:
            raise InputError(f"this question has no option {args.option}")
        trace = whole.options[args.option]
    _checked(trace)
    explanation = explain(trace) if args.explain or args.html or not args.json else None
    if args.json:
        as_stored = trace if args.option else type(whole).load(stored)
        print_trace(as_stored, explanation if args.explain else None)
    else:
        assert explanation is not None
        sheet = Sheet()
        if "index" in stored:
            sheet.heading(f"Question {stored['index']}{where}", _scored(stored))
        if isinstance(whole, ChoiceTrace):
            _draw_options(sheet, whole)
        _show(args, sheet, trace, explanation)
        if where:
            sheet.gap()
    write_files(args, trace, explanation)


def _draw_options(sheet: "Sheet", trace: "ChoiceTrace") -> None:
    from hexreason.ui.terminal.sheet import verdict_style

    sheet.line(trace.instruction, " ", (trace.summary, "bold"))
    for letter, option in trace.options.items():
        answer = (option.headline, verdict_style(option.verdict))
        sheet.line(option.question.statement, "  ", answer, lead=f"  {letter}) ")
    sheet.gap()


def _checked(trace: "Trace") -> "Trace":
    count = len(trace.translation.premises if trace.translation else trace.question.premises)
    if not all(0 <= place < count for place in trace.used_places):
        raise InputError("this trace is damaged: it uses a premise that it does not have")
    return trace


def _show(
    args: argparse.Namespace, sheet: "Sheet", trace: "Trace", explanation: "Explanation"
) -> None:
    from hexreason.explain.explain import explain_position
    from hexreason.hexagon.positions import Position
    from hexreason.ui.terminal.answer import draw_answer, draw_position
    from hexreason.ui.terminal.route import draw_calls, draw_step
    from hexreason.ui.terminal.sentences import draw_sentences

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
    if not (label := stored.get("label")):
        return ""
    return f"labelled {label}: {'right' if stored.get('correct') else 'wrong'}"


def _list(args: argparse.Namespace, runs: "list[Run]") -> None:
    from hexreason.ui.terminal.sheet import Sheet

    if args.json or args.smtlib or args.position:
        raise InputError("give the INDEX of one question of the run")
    if args.html:
        from hexreason.ui.html.page import EXPLAINING_SECONDS, write_run_page

        write_run_page(runs, args.html, _FOR_EVER if args.explain else EXPLAINING_SECONDS)
    sheet = Sheet()
    for run in runs:
        if runs[1:]:
            sheet.heading(str(run.folder))
        if run.info.simulation:
            sheet.line((run.info.simulation, "yellow"))
        rows = (row for row in run.rows() if not args.wrong or row.right is False)
        listed = [cells for _, cells in sorted((row.index, _cells(row)) for row in rows)]
        labels = max([10, *(len(cells[3]) for cells in listed)])
        _draw_row(sheet, ("index", "verdict", "status", "label", "statement"), labels, "bold")
        for cells in listed:
            _draw_row(sheet, cells, labels, "")


def _cells(row: "Row") -> tuple[str, ...]:
    from hexreason.benchmarks.runs import Decider

    verdict = f"{row.answer or 'none'}{', if' if row.decider is Decider.GUESS else ''}"
    label = f"{row.label or ''}{' x' if row.right is False else ''}"
    return str(row.index), verdict, row.status, label, row.asked


def _draw_row(sheet: "Sheet", cells: tuple[str, ...], labels: int, style: str) -> None:
    line = sheet.text(("{:>5}  {:<9} {:<12} {:<{width}} {}".format(*cells, width=labels), style))
    if line.cell_len > sheet.width:
        line.truncate(sheet.width - 3)
        line.append("...")
    sheet.write([line])
