"""`hexreason claims`."""

import argparse
import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from hexreason.errors import InputError, ServerError
from hexreason.files.text import read_text
from hexreason.ui.facts import add_facts_option, facts_from, stated
from hexreason.ui.options import add_options, reasoner_from
from hexreason.ui.terminal.inputs import add_premise_options, premises_from, typed

if TYPE_CHECKING:
    from hexreason.api.answer import Answer
    from hexreason.ui.terminal.sheet import Sheet

REPORT_VERSION = 1
_FILE_NAME = re.compile(r"\S*(?:/\S+|\.[A-Za-z]{2,4})")
_LEAD, _MOST_LISTED = 9, 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paragraph", help="the text itself, a file that holds it, or - for standard input")
    add_premise_options(parser)
    add_facts_option(parser)
    add("-q", "--question", default="", metavar="TEXT", help="the message that this replies to")
    add("--json", action="store_true", help="print the summary and each trace as one object")
    add("--expect", metavar="VERDICT", help="exit 1 unless every claim has this verdict")
    add("--fail-on", metavar="VERDICT", help="exit 1 only if some claim has this verdict")
    add_options(parser, rulebook=True)


def run(args: argparse.Namespace) -> int:
    from hexreason.api.claims import answer_claims, claims_of
    from hexreason.api.exchange import Exchange
    from hexreason.files.labels import read_label
    from hexreason.ui.terminal.outputs import print_json
    from hexreason.ui.terminal.sheet import Sheet

    expected, failing = read_label(args.expect), read_label(args.fail_on)
    if [args.paragraph, args.question, *args.file, *args.facts].count("-") > 1:
        raise InputError("standard input can be read only once")
    exchange = Exchange.of(_paragraph(args.paragraph), _paragraph(args.question))
    premises, facts, reasoner = premises_from(args), facts_from(args), reasoner_from(args)
    sheet, answers = Sheet(), []
    claims = claims_of((), exchange, reasoner.rulebook)
    for answer in answer_claims(reasoner.pipeline, exchange, premises + stated(facts, reasoner)):
        answers.append(answer)
        if not args.json:
            _draw(sheet, answer, claims.unread_rules)
    claims = replace(claims, answers=tuple(answers))
    if args.json:
        print_json(
            {
                "version": REPORT_VERSION,
                "summary": claims.summary,
                "counts": Counter(str(answer.verdict or "error") for answer in claims),
                "passed_over": claims.passed_over,
                "unread_rules": claims.unread_rules,
                "claims": [
                    {"statement": a.statement, **a.trace.model_dump(mode="json")} for a in claims
                ],
            }
        )
    else:
        _draw_list(sheet, "Passed over", "these claim nothing", claims.passed_over)
        _draw_list(sheet, "Not read", "no claim was held to these rules", claims.unread_rules)
        sheet.line((claims.summary, "bold"))
    if failed := [answer for answer in claims if answer.verdict is None]:
        raise ServerError(" ".join(failed[0].notes))
    verdicts = {answer.verdict for answer in claims}
    return int(failing in verdicts or (expected is not None and bool(verdicts - {expected})))


def _paragraph(word: str) -> str:
    if word == "-" or os.path.exists(word) or _FILE_NAME.fullmatch(word):
        return read_text(word)
    return typed(word)


def _draw_list(sheet: "Sheet", title: str, remark: str, texts: Sequence[str]) -> None:
    if texts:
        sheet.heading(title, remark)
    for text in texts[:_MOST_LISTED]:
        sheet.line(text, lead="  - ")
    if len(texts) > _MOST_LISTED:
        sheet.line(f"({len(texts) - _MOST_LISTED} more: --json lists them all.)", lead="  ")
    sheet.gap()


def _draw(sheet: "Sheet", answer: "Answer", unread_rules: Sequence[str]) -> None:
    from hexreason.ui.terminal.sheet import verdict_style

    trace = answer.trace
    lead = (f"{answer.verdict or 'Error':<{_LEAD}}", f"bold {verdict_style(answer.verdict)}")
    if answer.guesses:
        rest = trace.headline.removeprefix(str(answer.verdict))
        sheet.line((str(answer.verdict), lead[1]), f"{rest}: ", answer.statement, hang=" " * _LEAD)
    else:
        sheet.line(answer.statement, (f" ({answer.status})", "dim"), lead=lead)
    sentences = trace.translation.sentences if trace.translation else ()
    lost = [s for s in sentences if s.formula is None and s.text not in unread_rules]
    unread = [f"{sentence.text} ({sentence.problem})" for sentence in lost]
    assumed = [text for text in answer.assumptions if text not in answer.guesses]
    details = {
        "conflict" if answer.status == "inconsistent" else "because": answer.used,
        "assuming": assumed if answer.status != "open" else (),
        "not read": unread[-3:],
        "note": answer.notes,
    }
    for label, lines in details.items():
        for number, line in enumerate(lines):
            sheet.line(line, lead=(f"{' ' * _LEAD}{'' if number else label:<10}", "dim"))
    sheet.gap()
