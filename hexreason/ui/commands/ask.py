"""Answer one question, and show why."""

import argparse
import sys
from typing import TYPE_CHECKING

from hexreason.errors import InputError, ServerError
from hexreason.files.labels import verdict_named
from hexreason.logic.verdict import Status, Verdict
from hexreason.ui.facts import add_facts_option, facts_from, stated
from hexreason.ui.options import add_options, reasoner_from
from hexreason.ui.overwriting import check_outputs, settings_files
from hexreason.ui.terminal.inputs import (
    add_premise_options,
    premises_from,
    question_of,
    shield_negations,
    typed,
)
from hexreason.ui.terminal.outputs import (
    add_output_options,
    output_files,
    print_trace,
    write_files,
)

if TYPE_CHECKING:
    from hexreason.explain.explanation import Explanation
    from hexreason.graph.pipeline import Pipeline
    from hexreason.graph.trace import Trace
    from hexreason.records.question import Question

EXPECTATION_FAILED = 1

prepare = shield_negations


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "statement",
        metavar="STATEMENT",
        help="a sentence or a formula; with a rulebook, also an attribute to find, such as fee(c1)",
    )
    add_premise_options(parser)
    add_facts_option(parser)
    parser.add_argument(
        "--expect",
        metavar="VERDICT",
        help="exit with 1 unless it is True, False or Unknown as given",
    )
    parser.add_argument(
        "--accept",
        action="append",
        default=[],
        metavar="GUESS",
        help="make a guess your own premise, in the words that an answer gave it; may be repeated",
    )
    add_output_options(parser)
    add_options(parser, rulebook=True)


def run(args: argparse.Namespace) -> int:
    expected = _expected(args.expect)
    check_outputs(output_files(args), [*args.file, *args.facts])
    if not (statement := typed(args.statement)):
        raise InputError("the statement is empty")
    premises, facts = premises_from(args), facts_from(args)
    question = question_of(premises, statement, accepted=args.accept)
    reasoner = reasoner_from(args)
    if facts:
        premises += stated(facts, reasoner)
        question = question_of(premises, statement, accepted=args.accept)
    pipeline, model = reasoner.pipeline, reasoner.settings.model
    check_outputs(output_files(args), settings_files(args, reasoner.settings))
    if args.json:
        trace = _answer_a_program(args, pipeline, question)
    else:
        trace = _answer_a_person(args, pipeline, question, slow=model is not None)
    if trace.status is Status.ERROR:
        raise (ServerError if model else InputError)(" ".join(trace.notes))
    if expected and trace.verdict is not expected:
        sys.stdout.flush()
        found = trace.headline
        print(f"hexreason: expected {expected}, but the answer is {found}", file=sys.stderr)
        return EXPECTATION_FAILED
    return 0


def _expected(word: str | None) -> Verdict | None:
    if word is not None and verdict_named(word) is None:
        raise InputError(f"--expect takes True, False or Unknown, not {word[:40]!r}")
    return verdict_named(word)


def _answer_a_program(
    args: argparse.Namespace, pipeline: "Pipeline", question: "Question"
) -> "Trace":
    from hexreason.graph.trace import Trace

    try:
        trace = pipeline.run(question)
    except ServerError as error:
        print_trace(Trace.failed(question, pipeline.config, str(error)))
        raise
    explanation = None
    if args.explain or args.html:
        from hexreason.explain.explain import explain

        explanation = explain(trace)
    print_trace(trace, explanation if args.explain else None)
    _keep(args, trace, explanation)
    return trace


def _answer_a_person(
    args: argparse.Namespace, pipeline: "Pipeline", question: "Question", *, slow: bool
) -> "Trace":
    from hexreason.explain.explain import explain
    from hexreason.ui.terminal.answer import draw_answer
    from hexreason.ui.terminal.route import follow
    from hexreason.ui.terminal.sheet import Sheet

    sheet = Sheet()
    trace = follow(sheet, pipeline, question, slow=slow)
    explanation = explain(trace)
    draw_answer(sheet, trace, explanation)
    _keep(args, trace, explanation)
    return trace


def _keep(args: argparse.Namespace, trace: "Trace", explanation: "Explanation | None") -> None:
    """A question that could not be run has no formulas to export, and a cause of its own."""
    if trace.status is Status.ERROR:
        args.smtlib = None
    write_files(args, trace, explanation)
