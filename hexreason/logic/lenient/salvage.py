"""A formula out of faulty text. A fault is repaired only where it has one reading."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from hexreason.limits import MAX_SENTENCE_CHARS
from hexreason.logic.formula import REMEMBERED, Arithmetic, Formula
from hexreason.logic.lenient.brackets import balance, balance_as_read
from hexreason.logic.lenient.calls import with_connectives
from hexreason.logic.lenient.spelling import plain_notation, whole_names
from hexreason.logic.parser import parse
from hexreason.logic.tokens import LISTED, FormulaError
from hexreason.logic.walk import terms


class Fix(NamedTuple):
    kind: str
    """`notation`, `name` or `bracket`."""
    text: str


@dataclass(frozen=True, slots=True)
class Salvage:
    formula: Formula
    """Its variables may be free: see `lenient.variables`."""
    fixes: tuple[Fix, ...] = ()
    guess: Fix | None = None
    """A choice that had to be made among several readings."""


@lru_cache(maxsize=REMEMBERED)
def salvage(text: str, *, guess: bool = False) -> Salvage:
    """Read a formula, or raise the strict parser's `FormulaError` about the text as written.

    With `guess`, brackets that can be balanced in several ways are balanced as they are read.
    """
    try:
        found = Salvage(parse(text, free=True))
    except FormulaError:
        if len(text) > MAX_SENTENCE_CHARS or (repaired := _repaired(text, guess)) is None:
            raise
        found = repaired
    else:
        if any(isinstance(term, Arithmetic) for term in terms(found.formula)):
            # What parsed as a subtraction may be a name with a hyphen in it.
            found = _repaired(text, guess, respell=False) or found
    if (formula := with_connectives(found.formula)) != found.formula:
        fix = Fix("notation", "read connectives written as words")
        return Salvage(formula, (*found.fixes, fix), found.guess)
    return found


def _repaired(text: str, guess: bool, respell: bool = True) -> Salvage | None:
    # A repair inside a listed value would make it a different value, so each waits aside.
    values = re.findall(LISTED, text)
    places = iter(range(len(values)))
    text = re.sub(LISTED, lambda _: f"'{next(places)}'", text)
    text, changes = plain_notation(text) if respell else (text, [])
    fixes = [Fix("notation", change) for change in changes]
    text, changes = whole_names(text)
    fixes += [Fix("name", change) for change in changes]
    kept = {f"'{place}'": value for place, value in enumerate(values)}
    text = re.sub(LISTED, lambda value: kept.get(value[0], value[0]), text)
    with suppress(FormulaError):
        return Salvage(parse(text, free=True), tuple(fixes))
    if found := balance(text):
        return Salvage(found[0], (*fixes, Fix("bracket", found[1])))
    if guess and (formula := balance_as_read(text)):
        return Salvage(
            formula, tuple(fixes), Fix("bracket", "unmatched brackets are balanced as read")
        )
    return None
