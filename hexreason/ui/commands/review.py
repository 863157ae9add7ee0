"""`hexreason review`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from hexreason.files.text import read_text
from hexreason.ui.options import add_config_option, settings_from
from hexreason.ui.overwriting import check_outputs, settings_files
from hexreason.ui.plurals import counted

if TYPE_CHECKING:
    from hexreason.rulebooks.review import Review, ReviewedRule
    from hexreason.ui.terminal.sheet import Piece, Sheet

_POLICIES = (".md", ".markdown", ".txt")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("rulebook", type=Path, help="a file made by 'hexreason compile'")
    add("--policy", type=Path, metavar="FILE", help="default: NAME.md or NAME.txt beside it")
    add("--html", type=Path, metavar="FILE", help="write a self-contained page instead")
    add("--timeout", type=float, metavar="SECONDS", help="proving time a rule (default 10)")
    add_config_option(parser)


def run(args: argparse.Namespace) -> int:
    from hexreason.files.writing import write_text
    from hexreason.rulebooks.policy import is_markdown
    from hexreason.rulebooks.review import Review
    from hexreason.rulebooks.storage import SUFFIX, load
    from hexreason.ui.terminal.sheet import Sheet

    settings, book, sheet = settings_from(args), load(args.rulebook), Sheet()
    name = args.rulebook.name.removesuffix(SUFFIX)
    beside = (args.rulebook.with_name(name + ending) for ending in _POLICIES)
    policy = args.policy or next((path for path in beside if path.is_file()), None)
    check_outputs([("--html", args.html)], [policy, *settings_files(args, settings)])
    text = read_text(policy) if policy else None
    review = Review.of(book, text, bool(policy and is_markdown(policy)), settings.config.timeout)
    counts = f"{counted(len(review.rules), 'rule')}, {len(review.uncovered)} not covered"
    summary = f"{counts}, {counted(len(review.cases), 'disagreement')}."
    if args.html:
        from hexreason.ui.html.rendering import document

        styles = ("theme.css", "page.css", "review.css")
        page = document("review.html", styles, (), review=review, name=name, summary=summary)
        write_text(args.html, page)
    else:
        _draw(sheet, review)
    if policy is None:
        sheet.line("The policy is not beside the rulebook: --policy FILE shows its lines.")
    sheet.line((f"Wrote {args.html}: {summary}" if args.html else summary, "bold"))
    return 0


def _draw(sheet: "Sheet", review: "Review") -> None:
    if review.book.vocabulary:
        sheet.heading("Vocabulary")
    for term in review.book.vocabulary:
        sheet.line(term.described(), lead="  ", hang="      ")
    under = None
    for each in review.rules:
        if each.under != under:
            sheet.heading(" › ".join(under := each.under) or "Rules")
        _draw_rule(sheet, each)
    if review.uncovered:
        sheet.heading("Not covered", "no answer rests on these")
    for gap in review.uncovered:
        sheet.line(gap.text, (f" ({gap.where})", "dim"), lead="  - ")
        _field(sheet, gap.kind, gap.reason)
    sheet.heading("Disagreements", review.compared)
    for case in review.cases:
        sheet.line(case.sentence, lead=(f"  Rule {case.number}: ", "bold"), hang="    ")
        for fact in case.facts:
            _field(sheet, "given", fact)
        _field(sheet, "is it so?", case.statement)
        _field(sheet, "rulebook", (case.verdicts[0], "bold"))
        _field(sheet, "second", (case.verdicts[1], "bold"), ", with ", (case.second, "cyan"))
        sheet.gap()
    sheet.gap()


def _draw_rule(sheet: "Sheet", each: "ReviewedRule") -> None:
    rule = each.rule
    sheet.line(rule.sentence.text, lead=(f"  Rule {each.number}: ", "bold"), hang="    ")
    for number, line in each.source:
        quoted = line.strip() != rule.sentence.text
        _field(sheet, f"line {number}", (line.strip() if quoted else "as above", "dim"))
    parts = (("says", each.says, rule.sentence.formula), ("duty", each.requires, rule.duty))
    for label, sentences, formula in parts:
        for sentence in sentences:
            _field(sheet, label, sentence)
        if sentences and formula:
            _field(sheet, "", (sheet.formula(formula), "cyan"))
    for label, remark in each.remarks:
        _field(sheet, label, remark)
    sheet.gap()


def _field(sheet: "Sheet", label: str, *pieces: "Piece") -> None:
    sheet.line(*pieces, lead=(f"    {label:<13}", "dim"))
