"""Whether an amount or a date tells of one occasion among several.

Who weighs 30 kg weighs nothing else, so a function can give the weight. Who paid $30 may also have
paid $40. Where a problem shows that, the figures stay in words, each with its `Span`, and
assumptions say which of them imply which.
"""

from collections.abc import Iterable, Iterator, Sequence, Set
from decimal import Decimal

from hexreason.english import lexicon, separable
from hexreason.english.meaning.frames import Mark, Span
from hexreason.english.meaning.scene import Clue, Place, Scene
from hexreason.logic.formula import Term
from hexreason.logic.walk import is_ground

Bounds = list[tuple[str, Decimal]]
LOWEST, HIGHEST = (Decimal("-Infinity"), 0), (Decimal("Infinity"), 0)
ADDING = lexicon.word_set("""
    borrow buy claim collect contribute deposit donate expense give invest lend lose order pay
    purchase receive refund repay save sell send spend tip transfer win withdraw""")
"""Verbs whose amounts are each a part of a total, whatever else is said of the occasion."""
REPEATED = separable.STATES | lexicon.word_set("""
    attend audit be call check clean come examine go inspect meet phone review test visit""")
"""What is so often done again that one date says nothing against another."""


def extremes(bounds: Iterable[tuple[str, Decimal]]) -> tuple[Mark, Mark]:
    """The lowest and the highest that the bounds allow."""
    low, high = LOWEST, HIGHEST
    for order, value in bounds:
        if order in "=≥>":
            low = max(low, (value, int(order == ">")))
        if order in "=≤<":
            high = min(high, (value, -int(order == "<")))
    return low, high


def is_told(terms: Sequence[Term], scene: Scene, place: Place) -> bool:
    """Whether a premise says this outright, and of individuals."""
    outright = place.role == "fact" and place.asserted and place.sign > 0
    return outright and not scene.statement and all(map(is_ground, terms))


def tell_figure(kind: str, span: Span, terms: Sequence[Term], scene: Scene) -> None:
    """Figures of one kind that exclude each other make `("several", kind)` a fact."""
    numbers = (*span.low, *span.high)
    scene.tell("figure", kind, f"{span.scale} {terms}", *map(str, numbers))


def several(told: Set[Clue]) -> Iterator[Clue]:
    """The kinds of figure of which a problem has two that no single value fits."""
    shared: dict[Clue, tuple[Mark, Mark]] = {}
    for fact in told:
        if fact[0] == "figure":
            low, high = shared.get(fact[:3], (LOWEST, HIGHEST))
            low = max(low, (Decimal(fact[3]), int(fact[4])))
            high = min(high, (Decimal(fact[5]), int(fact[6])))
            shared[fact[:3]] = low, high
            if low > high:
                yield "several", fact[1]
