"""LoCM, the logical complexity of a question (arXiv 2601.02902)."""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt

from hexreason.logic.formula import And, Exists, ForAll, Iff, Implies, Not, Or, Xor
from hexreason.logic.parser import parse
from hexreason.logic.walk import predicates, subformulas

WEIGHTS: dict[type, float] = {
    And: 1,
    Or: 1,
    Not: 2,
    ForAll: 2,
    Exists: 2,
    Implies: 3,
    Iff: 3,
    Xor: 3.5,
}
HOP_WEIGHT = 2

_Predicates = frozenset[tuple[str, int]]


def locm(premises: Sequence[str], statement: str, hops: int | None = None) -> float:
    """√(Σ weight × count of each operator + 2 × hops), over formulas given as text.

    Unless `hops` is known, it is how many rules deep the premises reach from the statement. A
    proof's length would not do: a missed proof has none, so hard questions would look easy.
    """
    measured = [_measure(text) for text in (*premises, statement)]
    if hops is None:
        hops = _reach([named for _, named in measured[:-1]], measured[-1][1])
    return sqrt(sum(weight for weight, _ in measured) + HOP_WEIGHT * hops)


@lru_cache(maxsize=4096)
def _measure(text: str) -> tuple[float, _Predicates]:
    formula = parse(text)
    weight = sum(
        WEIGHTS.get(type(part), 0) * (len(part.parts) - 1 if isinstance(part, (And, Or)) else 1)
        for part in subformulas(formula)
    )
    return weight, frozenset(predicates(formula))


def _reach(premises: Sequence[_Predicates], statement: _Predicates) -> int:
    naming: dict[tuple[str, int], list[_Predicates]] = {}
    for premise in premises:
        for predicate in premise:
            naming.setdefault(predicate, []).append(premise)
    seen, frontier, hops = set(statement), set(statement), 0
    while frontier := {p for f in frontier for rule in naming.get(f, ()) for p in rule} - seen:
        seen |= frontier
        hops += 1
    return hops
