"""The option with which a command takes facts as JSON."""

import argparse
import json
from collections import Counter
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from hexreason.errors import InputError
from hexreason.files.text import name_of, read_text
from hexreason.ui.terminal.inputs import typed

if TYPE_CHECKING:
    from hexreason.api.reasoner import Reasoner


def add_facts_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--facts",
        action="append",
        default=[],
        metavar="JSON",
        help="facts in the rulebook's vocabulary: an object, a file, or -; may be repeated",
    )


def facts_from(args: argparse.Namespace) -> list[tuple[str, Any]]:
    """Each object, after the name of its source."""
    found = []
    for word in args.facts:
        inline = word.lstrip().startswith(("{", "["))
        name, text = ("--facts", typed(word)) if inline else (name_of(word), read_text(word))
        try:
            found.append((name, json.loads(text, parse_float=Decimal, object_pairs_hook=_object)))
        except (ValueError, RecursionError) as error:
            raise InputError(f"{name} is not valid JSON: {error}") from None
    return found


def stated(facts: list[tuple[str, Any]], reasoner: "Reasoner") -> list[str]:
    from hexreason.rulebooks.facts import premises_of

    premises = []
    for name, given in facts:
        try:
            premises += premises_of(given, reasoner.rulebook)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    return premises


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would keep the last of two values for one key, and lose the other."""
    if repeated := [key for key, count in Counter(key for key, _ in pairs).items() if count > 1]:
        raise ValueError(f"the key {repeated[0]!r} stands twice in one object")
    return dict(pairs)
