"""`hexreason compile`."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from hexreason.ui.batches import add_batch_options, batch_outputs, batched, send_out, take_in
from hexreason.ui.options import add_config_option, add_model_options, settings_from
from hexreason.ui.overwriting import check_outputs, settings_files
from hexreason.ui.plurals import counted

if TYPE_CHECKING:
    from hexreason.rulebooks.compiler import Compiled

_MOST_SHOWN = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("policy", type=Path, help="Markdown (.md), or plain text with a rule in each sentence")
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
    add(
        "--title",
        action="append",
        default=[],
        metavar="HEADING",
        help="declare that a heading or lead-in limits no rule; '*' is every heading",
    )
    add("--check", action="store_true", help="write nothing; exit 1 if the rulebook is out of date")
    add("--again", action="store_true", help="replace a model's formulas too, if uncorrected")
    add(
        "--translator",
        choices=("english", "model", "given"),
        help="source of formulas (default: model if one is configured, or else english)",
    )
    add("--samples", type=int, metavar="K", help="1: draw no second translation for 'review'")
    add_batch_options(parser)
    add_model_options(parser)
    add_config_option(parser)


def run(args: argparse.Namespace) -> int:
    from hexreason.llm.failures import Pending
    from hexreason.rulebooks.compiler import NeedsModel, compile_file, rulebook_path
    from hexreason.ui.terminal.sheet import Sheet

    settings = settings_from(args)
    settings = replace(settings, model=batched(settings.model, args)).connected()
    path, closed = rulebook_path(args.policy, args.out), args.false_unless_stated
    check_outputs(
        [("--out", None if args.check else args.out), *batch_outputs(args)],
        [args.policy, *(args.batch_in or ()), *settings_files(args, settings)],
    )
    check_outputs(batch_outputs(args), [path])
    take_in(settings.model, args)
    try:
        compiled = compile_file(
            args.policy,
            path,
            settings.config,
            settings.chat,
            again=args.again,
            checking=args.check,
            distinct_names=args.distinct_names,
            false_unless_stated=[name.strip() for names in closed for name in names.split(",")],
            titles=args.title,
        )
    except Pending:
        send_out(settings.model, args)
        return int(args.check)
    except NeedsModel:
        if not args.check:
            raise
        compiled = None
    if args.check:
        stale = compiled is None or compiled.changed
        Sheet().line(f"{path} {'is out of date: compile it again' if stale else 'is up to date'}.")
        return int(stale)
    assert compiled is not None
    compiled.save()
    send_out(settings.model, args)
    _report(compiled)
    return 0


def _report(compiled: "Compiled") -> None:
    from hexreason.records.translation import Sentence, Translation
    from hexreason.ui.terminal.sentences import draw_sentences
    from hexreason.ui.terminal.sheet import Sheet

    sheet, book, previous = Sheet(), compiled.book, compiled.previous
    before = {(r.sentence.text, r.digest) for r in (previous or book).rules}
    counts = {
        "new or changed": sum((r.sentence.text, r.digest) not in before for r in book.rules),
        "corrected by you": sum(rule.corrected for rule in book.rules),
        "set aside": sum(bool(rule.aside) for rule in book.rules),
        "not read": len(book.unread),
    }
    parts = [counted(len(book.rules), "rule")]
    parts += [f"{count} {what}" for what, count in counts.items() if count]
    verb = "Wrote" if compiled.changed else "No change to"
    sheet.line(f"{verb} {compiled.path}: {', '.join(parts)}.")
    if book.unread:
        sheet.heading("Not read", "reword these, or write their formulas in the rulebook")
        whole = Translation(premises=book.sentences, statement=Sentence(text=""), source="rulebook")
        draw_sentences(sheet, whole, book.unread[:_MOST_SHOWN])
        if (more := len(book.unread) - _MOST_SHOWN) > 0:
            sheet.line(f"({more} more: 'hexreason review' lists them all.)", lead="  ")
    lists = (
        ("Check again", "your corrections in sections that have changed", compiled.exposed),
        ("Retired", "your edits to sentences that are gone; kept, but not used", book.retired),
    )
    for title, remark, rules in lists:
        if rules:
            sheet.heading(title, remark)
        for rule in rules:
            sheet.line(rule.sentence.text, lead="  - ")
