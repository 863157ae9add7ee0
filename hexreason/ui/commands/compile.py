"""`hexreason compile`."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from hexreason.ui.options import add_config_option, add_model_options, settings_from
from hexreason.ui.overwriting import check_outputs, settings_files

if TYPE_CHECKING:
    from hexreason.rulebooks.compiler import Compiled

_MOST_SHOWN = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("policy", type=Path, help="a text file of rules; a line that starts with # is skipped")
    add("-o", "--out", type=Path, metavar="FILE", help="default: POLICY.rules.toml")
    add(
        "--distinct-names",
        action=argparse.BooleanOptionalAction,
        help="declare that different names are different things",
    )
    add(
        "--false-unless-stated",
        action="append",
        default=[],
        metavar="PREDICATE",
        help="declare a predicate false of whatever it is not stated or derived of",
    )
    add("--check", action="store_true", help="write nothing; exit 1 if the rulebook is out of date")
    add("--again", action="store_true", help="replace a model's formulas too, if uncorrected")
    add(
        "--translator",
        choices=("english", "model", "given"),
        help="source of formulas (default: model if one is configured, or else english)",
    )
    add_model_options(parser)
    add_config_option(parser)


def run(args: argparse.Namespace) -> int:
    from hexreason.rulebooks.compiler import compile_file
    from hexreason.ui.terminal.sheet import Sheet

    settings = settings_from(args).connected()
    if not args.check:
        check_outputs([("--out", args.out)], [args.policy, *settings_files(args, settings)])
    compiled = compile_file(
        args.policy,
        args.out,
        settings.config,
        settings.chat,
        again=args.again,
        distinct_names=args.distinct_names,
        false_unless_stated=[n.strip() for ns in args.false_unless_stated for n in ns.split(",")],
    )
    if args.check:
        state = "is out of date: compile it again" if compiled.changed else "is up to date"
        Sheet().line(f"{compiled.path} {state}.")
        return int(compiled.changed)
    compiled.save()
    _report(compiled)
    return 0


def _report(compiled: "Compiled") -> None:
    from hexreason.records.translation import Sentence, Translation
    from hexreason.ui.terminal.sentences import draw_sentences
    from hexreason.ui.terminal.sheet import Sheet

    sheet, book, previous = Sheet(), compiled.book, compiled.previous
    before = {(s.text, s.formula) for s in previous.sentences} if previous else None
    counts = {
        "new or changed": sum((s.text, s.formula) not in before for s in book.sentences)
        if before
        else 0,
        "corrected by you": sum(rule.corrected for rule in book.rules),
        "not read": len(book.unread),
    }
    parts = [f"{len(book.rules)} rule{'s' * (len(book.rules) != 1)}"]
    parts += [f"{count} {what}" for what, count in counts.items() if count]
    verb = "Wrote" if compiled.changed else "No change to"
    sheet.line(f"{verb} {compiled.path}: {', '.join(parts)}.")
    if book.unread:
        sheet.heading("Not read", "reword these, or write their formulas in the rulebook")
        whole = Translation(premises=book.sentences, statement=Sentence(text=""), source="rulebook")
        draw_sentences(sheet, whole, book.unread[:_MOST_SHOWN])
        if (more := len(book.unread) - _MOST_SHOWN) > 0:
            sheet.line(f"({more} more: 'hexreason lint' lists them all.)", lead="  ")
    if book.retired:
        sheet.heading("Retired", "your edits to sentences that are gone; kept, but not used")
        for rule in book.retired:
            sheet.line(rule.sentence.text, lead="  - ")
