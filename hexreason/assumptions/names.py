"""The declaration that different names are different things."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import combinations

from hexreason.assumptions.written.words import words
from hexreason.english.sentences import TITLES
from hexreason.logic.domain import is_numeric
from hexreason.logic.formula import Apply, Const, Equal, Formula, Not, Number, conjoin
from hexreason.logic.walk import constants, subformulas
from hexreason.records.assumption import DISTINCT, Assumption

_MOST_PAIRED = 24


def distinctions(formulas: Sequence[Formula], wordings: Mapping[str, str]) -> list[Assumption]:
    """That the proper names in these formulas differ. Without an equation it cannot matter.

    A description, such as "the manager", may well be another way to speak of someone named.
    """
    if not any(_equates(part) for formula in formulas for part in subformulas(formula)):
        return []
    found = dict.fromkeys(name for formula in formulas for name in constants(formula))
    names = [name for name in found if _proper(wordings.get(name))]
    if len(names) > _MOST_PAIRED:
        numbered = (
            Equal(Apply("number of name", (Const(name),)), Number(Decimal(place)))
            for place, name in enumerate(names)
        )
        text = "different names are different things"
        return [Assumption(kind=DISTINCT, text=text, formula=conjoin(numbered))]
    return [
        Assumption(
            kind=DISTINCT,
            text=f"{wordings.get(a, a)} is not {wordings.get(b, b)}, since their names differ",
            formula=Not(Equal(Const(a), Const(b))),
        )
        for a, b in combinations(names, 2)
    ]


def namesakes(formulas: Iterable[Formula]) -> list[Assumption]:
    """That "Dana" or "Ms Smith" is "Dana Smith", as a possibility that must be allowed for."""
    found = dict.fromkeys(name for formula in formulas for name in constants(formula))
    parts = {name: frozenset(words(name)) - TITLES for name in found}
    holders: dict[str, list[str]] = {}
    for name, own in parts.items():
        for word in own:
            holders.setdefault(word, []).append(name)
    return [
        Assumption(kind="name", text=f"{short} is {long}", formula=Equal(Const(short), Const(long)))
        for short, own in parts.items()
        if own and not any(word.isdigit() for word in own)
        for long in holders[min(own)]
        if long != short and own <= parts[long]
    ]


def _equates(formula: Formula) -> bool:
    return isinstance(formula, Equal) and not (
        is_numeric(formula.left) or is_numeric(formula.right)
    )


def _proper(wording: str | None) -> bool:
    """Whether a constant was written as a name: "Dana" or "the Marlin", not "Dana's boss"."""
    if wording is None:
        return True
    first = wording.removeprefix("the ").removeprefix("The ")[:1]
    return not first.islower() and not any(mark in wording for mark in ("'s ", "’s ", "s' "))
