"""`hexreason claims`."""

import argparse
import os
import re
from collections import Counter
from typing import TYPE_CHECKING

from hexreason.errors import InputError, ServerError
from hexreason.files.text import read_text
from hexreason.ui.options import add_options, reasoner_from
from hexreason.ui.terminal.inputs import add_premise_options, premises_from, typed

if TYPE_CHECKING:
    from hexreason.api.answer import Answer
    from hexreason.ui.terminal.sheet import Sheet

REPORT_VERSION = 1
_FILE_NAME = re.compile(r"\S*(?:/\S+|\.[A-Za-z]{2,4})")
_LEAD = 9


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paragraph", help="the text itself, a file that holds it, or - for standard input")
    add_premise_options(parser)
    add("--json", action="store_true", help="print the summary and each trace as one object")
    add("--expect", metavar="VERDICT", help="exit 1 unless every claim has this verdict")
    add_options(parser, rulebook=True)


def run(args: argparse.Namespace) -> int:
    from hexreason.api.claims import Claims, answer_claims
    from hexreason.files.labels import read_label
    from hexreason.ui.terminal.outputs import print_json
    from hexreason.ui.terminal.sheet import Sheet

    expected = read_label(args.expect)
    if args.paragraph == "-" and "-" in args.file:
        raise InputError("standard input can be read only once")
    paragraph, premises = _paragraph(args.paragraph), premises_from(args)
    sheet, answers = Sheet(), []
    for answer in answer_claims(reasoner_from(args).pipeline, paragraph, premises):
        answers.append(answer)
        if not args.json:
            _draw(sheet, answer)
    claims = Claims(tuple(answers))
    if args.json:
        print_json(
            {
                "version": REPORT_VERSION,
                "summary": claims.summary,
                "counts": Counter(str(answer.verdict or "error") for answer in claims),
                "claims": [
                    {"statement": a.statement, **a.trace.model_dump(mode="json")} for a in claims
                ],
            }
        )
    else:
        sheet.line((claims.summary, "bold"))
    if failed := [answer for answer in claims if answer.verdict is None]:
        raise ServerError(" ".join(failed[0].notes))
    return int(expected is not None and any(answer.verdict is not expected for answer in claims))


def _paragraph(word: str) -> str:
    if word == "-" or os.path.exists(word) or _FILE_NAME.fullmatch(word):
        return read_text(word)
    return typed(word)


def _draw(sheet: "Sheet", answer: "Answer") -> None:
    from hexreason.ui.terminal.sheet import verdict_style

    trace = answer.trace
    lead = (f"{answer.verdict or 'Error':<{_LEAD}}", f"bold {verdict_style(answer.verdict)}")
    if answer.guesses:
        rest = trace.headline.removeprefix(str(answer.verdict))
        sheet.line((str(answer.verdict), lead[1]), f"{rest}: ", answer.statement, hang=" " * _LEAD)
    else:
        sheet.line(answer.statement, (f" ({answer.status})", "dim"), lead=lead)
    sentences = trace.translation.sentences if trace.translation else ()
    unread = [f"{s.text} ({s.problem})" for s in sentences if s.formula is None]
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
