"""Reading formulas as models write them. A fault is repaired only where it has one reading."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from hexreason.limits import MAX_SENTENCE_CHARS
from hexreason.logic.formula import Formula
from hexreason.logic.lenient_brackets import balance
from hexreason.logic.lenient_spelling import plain_notation, whole_names
from hexreason.logic.parser import parse
from hexreason.logic.tokens import FormulaError


class Fix(NamedTuple):
    kind: str
    """`notation`, `name` or `bracket`."""
    text: str


@dataclass(frozen=True, slots=True)
class Salvage:
    formula: Formula
    """Its variables may be free: see `lenient_variables`."""
    fixes: tuple[Fix, ...] = ()


@lru_cache(maxsize=16_384)
def salvage(text: str) -> Salvage:
    """Read a formula, or raise the strict parser's `FormulaError` about the text as written."""
    try:
        return Salvage(parse(text, free=True))
    except FormulaError:
        if len(text) > MAX_SENTENCE_CHARS or (found := _repaired(text)) is None:
            raise
        return found


def _repaired(text: str) -> Salvage | None:
    text, changes = plain_notation(text)
    fixes = [Fix("notation", change) for change in changes]
    text, changes = whole_names(text)
    fixes += [Fix("name", change) for change in changes]
    try:
        return Salvage(parse(text, free=True), tuple(fixes))
    except FormulaError:
        found = balance(text)
    return found and Salvage(found[0], (*fixes, Fix("bracket", found[1])))
