"""The rules that can matter to a question, found in time that does not grow with the others.

Nothing is estimated. First, every predicate that no fact or waking rule can affirm is taken to be
false of everything, and the rules that this satisfies are left out. Then every predicate that
nothing left can deny is taken to be true of everything, likewise. A world that fits the rules kept
thus becomes one that fits them all, so proofs, worlds and contradictions are the same for both.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

from hexreason.logic import forward
from hexreason.logic.formula import (
    And,
    Atom,
    Exists,
    ForAll,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Truth,
    Var,
    Xor,
    negate,
)
from hexreason.logic.verdict import Logic
from hexreason.logic.walk import Predicate, predicate, signed_atoms, subformulas

_MOST_CLAUSES = 64
_NOTHING: frozenset[Predicate] = frozenset()


class _Clause(NamedTuple):
    """Predicates of a disjunction, with arguments, equations and comparisons left out."""

    denied: frozenset[Predicate] = _NOTHING
    affirmed: frozenset[Predicate] = _NOTHING


class _Shape(NamedTuple):
    clauses: frozenset[_Clause]
    denied: frozenset[Predicate]
    affirmed: frozenset[Predicate]


class Relevance:
    def __init__(self, rules: Sequence[Formula], logic: Logic = "classical") -> None:
        self._forward = logic == "forward"
        self._shapes = [_shape(self._asserted(rule)) for rule in rules]
        self._by_denied: dict[Predicate, list[tuple[int, frozenset[Predicate]]]] = {}
        self._by_affirmed: dict[Predicate, list[tuple[int, frozenset[Predicate]]]] = {}
        self._constraints: set[int] = set()
        unconditional = set()
        for place, shape in enumerate(self._shapes):
            for denied, affirmed in shape.clauses:
                for key in denied:
                    self._by_denied.setdefault(key, []).append((place, denied))
                for key in affirmed:
                    self._by_affirmed.setdefault(key, []).append((place, affirmed))
                if not denied:
                    unconditional.add(place)
                if not affirmed:
                    self._constraints.add(place)
        self._awake: set[int] = unconditional
        self._possible: set[Predicate] = set()
        start = [key for place in unconditional for key in self._shapes[place].affirmed]
        self._wake(start, self._awake, self._possible)

    def rules_for(
        self, facts: Iterable[Formula], goals: Iterable[Formula], without: Collection[int] = ()
    ) -> list[int]:
        """Places of the rules that suffice for any of these facts, and for any goal."""
        denials = [Not(forward.established(g)) if self._forward else negate(g) for g in goals]
        shapes = [*map(_shape, map(self._asserted, facts)), *map(_shape, denials)]
        awake, possible = set(self._awake), set(self._possible)
        self._wake([key for shape in shapes for key in shape.affirmed], awake, possible)
        awake.difference_update(without)

        kept = awake & self._constraints
        shapes += [self._shapes[place] for place in kept]
        if self._forward:
            shapes += map(_shape, forward.exclusions(map(_atom, possible)))
        waiting = [key for shape in shapes for key in shape.denied]
        deniable: set[Predicate] = set()
        while waiting:
            if (key := waiting.pop()) not in deniable:
                deniable.add(key)
                for place, affirmed in self._by_affirmed.get(key, ()):
                    if place in awake and place not in kept and affirmed <= deniable:
                        kept.add(place)
                        waiting += self._shapes[place].denied
        return sorted(kept)

    def _asserted(self, formula: Formula) -> Formula:
        return forward.asserted(formula) if self._forward else formula

    def _wake(self, waiting: list[Predicate], awake: set[int], possible: set[Predicate]) -> None:
        while waiting:
            if (key := waiting.pop()) not in possible:
                possible.add(key)
                for place, denied in self._by_denied.get(key, ()):
                    if denied <= possible and place not in awake:
                        awake.add(place)
                        waiting += self._shapes[place].affirmed


@lru_cache(maxsize=4096)
def _shape(formula: Formula) -> _Shape:
    signed = {(predicate(atom), sign) for atom, sign in signed_atoms(formula)}
    return _Shape(
        _clauses(formula, True),
        frozenset(key for key, sign in signed if not sign),
        frozenset(key for key, sign in signed if sign),
    )


def _clauses(formula: Formula, sign: bool) -> frozenset[_Clause]:
    """The formula holds if each clause has a denied predicate that is empty or an affirmed full."""
    match formula:
        case Atom():
            key = frozenset([predicate(formula)])
            return frozenset([_Clause(affirmed=key) if sign else _Clause(denied=key)])
        case Truth(value) if value == sign:
            return frozenset()
        case Not(body):
            return _clauses(body, not sign)
        case ForAll(_, body) | Exists(_, body):
            return _clauses(body, sign)
        case Implies(left, right):
            return _clauses(Or((Not(left), right)), sign)
        case Iff(left, right) | Xor(left, right) if _small(formula):
            other = right if isinstance(formula, Iff) == sign else Not(right)
            return _clauses(And((Implies(left, other), Implies(other, left))), True)
        case And(parts) | Or(parts):
            groups = [_clauses(part, sign) for part in parts]
            if isinstance(formula, And) == sign:
                return frozenset().union(*groups)
            if prod(map(len, groups)) <= _MOST_CLAUSES:
                return frozenset(
                    _Clause(*(_NOTHING.union(*side) for side in zip(*choice, strict=True)))
                    for choice in product(*groups)
                )
    return frozenset([_Clause()])


def _small(formula: Formula) -> bool:
    """Each ↔ or ⊕ doubles the work, so a formula with many is simply always kept."""
    return sum(isinstance(part, (Iff, Xor)) for part in subformulas(formula)) <= 5


def _atom(key: Predicate) -> Atom:
    return Atom(key[0], (Var("x"),) * key[1])
