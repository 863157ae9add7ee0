"""The formulas that can matter to a question, going by the signs of their predicates.

Nothing is estimated. First, every predicate that no fact or waking rule can affirm is taken to be
false of everything, and the rules that this satisfies are left out. Then every predicate that
nothing left can deny is taken to be true of everything, likewise. A world that fits the rules kept
thus becomes one that fits them all, so proofs and contradictions are the same for both.

A rule that is left out may still have made a number an individual. Where that can matter, such
rules are kept too.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache, reduce
from itertools import count
from math import prod
from operator import or_
from typing import NamedTuple, TypeAlias

from hexreason.logic import forward
from hexreason.logic.domain import Bearing, bearing
from hexreason.logic.formula import (
    REMEMBERED,
    And,
    Atom,
    Formula,
    Iff,
    Implies,
    Not,
    Truth,
    Var,
    Xor,
)
from hexreason.logic.verdict import Logic
from hexreason.logic.walk import Predicate, predicate, signed_atoms, signed_children, subformulas

_MOST_CLAUSES = 64
_NOTHING: frozenset[Predicate] = frozenset()


_Clause: TypeAlias = tuple[frozenset[Predicate], frozenset[Predicate]]
"""The denied and the affirmed predicates of a disjunction. All else in it is left out."""
_ALWAYS_KEPT: list[_Clause] = [(_NOTHING, _NOTHING)]


class _Shape(NamedTuple):
    clauses: Collection[_Clause]
    denied: frozenset[Predicate]
    affirmed: frozenset[Predicate]
    bearing: Bearing

    def signed(self, side: int) -> frozenset[Predicate]:
        return self.affirmed if side else self.denied


class Relevance:
    """An index of rules, built once for many questions."""

    def __init__(self, rules: Sequence[Formula], logic: Logic = "classical") -> None:
        self._logic = logic
        self._shapes = [*map(_shape, forward.rewritten(rules, (), logic))]
        # Waking may visit every rule, and is faster on numbers than on predicates.
        self._numbers: dict[Predicate, int] = defaultdict(count().__next__)
        self._by_denied: dict[int, list[tuple[int, frozenset[int]]]] = defaultdict(list)
        self._affirmed = [[self._numbers[key] for key in s.affirmed] for s in self._shapes]
        self._by_affirmed: dict[Predicate, list[tuple[int, frozenset[Predicate]]]] = defaultdict(
            list
        )
        self._constraints: set[int] = set()
        self._awake: set[int] = set()
        for place, shape in enumerate(self._shapes):
            for denied, affirmed in shape.clauses:
                needed = frozenset(map(self._numbers.__getitem__, denied))
                for number in needed:
                    self._by_denied[number].append((place, needed))
                for key in affirmed:
                    self._by_affirmed[key].append((place, affirmed))
                if not denied:
                    self._awake.add(place)
                if not affirmed:
                    self._constraints.add(place)
        self._possible: set[int] = set()
        start = [number for place in self._awake for number in self._affirmed[place]]
        self._wake(start, self._awake, self._possible)

    def rules_for(
        self, facts: Iterable[Formula], goals: Iterable[Formula], without: Collection[int] = ()
    ) -> list[int]:
        """Places of the rules that suffice for any of these facts, and for any goal."""
        shapes = [*map(_shape, forward.rewritten(facts, goals, self._logic))]
        kept = self._kept(shapes, without)
        used = _bearing([*shapes, *(self._shapes[place] for place in kept)])
        if Bearing.COUNTS not in used:
            return sorted(kept)
        adding = {place for place in self._adding if place not in without}
        shapes += [self._shapes[place] for place in adding]
        if adding:
            kept = adding | self._kept(shapes, without)
            used = _bearing([*shapes, *(self._shapes[place] for place in kept)])
        if used & (Bearing.COMPUTES | Bearing.EQUATES):
            return [place for place in range(len(self._shapes)) if place not in without]
        return sorted(kept)

    @cached_property
    def _adding(self) -> list[int]:
        return [i for i, shape in enumerate(self._shapes) if Bearing.ADDS in shape.bearing]

    def _kept(self, given: Sequence[_Shape], without: Collection[int]) -> set[int]:
        shapes = list(given)
        awake, possible = set(self._awake), set(self._possible)
        stated = {key for shape in shapes for key in shape.affirmed}
        self._wake([self._numbers[key] for key in stated if key in self._numbers], awake, possible)
        awake.difference_update(without)

        kept = awake & self._constraints
        shapes += [self._shapes[place] for place in kept]
        if self._logic == "forward":
            stated.update(key for key, number in self._numbers.items() if number in possible)
            shapes += map(_shape, forward.exclusions(map(_atom, stated)))
        waiting = [key for shape in shapes for key in shape.denied]
        deniable: set[Predicate] = set()
        while waiting:
            if (key := waiting.pop()) not in deniable:
                deniable.add(key)
                for place, affirmed in self._by_affirmed.get(key, ()):
                    if place in awake and place not in kept and affirmed <= deniable:
                        kept.add(place)
                        waiting += self._shapes[place].denied
        return kept

    def _wake(self, waiting: list[int], awake: set[int], possible: set[int]) -> None:
        while waiting:
            if (key := waiting.pop()) not in possible:
                possible.add(key)
                for place, denied in self._by_denied.get(key, ()):
                    if denied <= possible and place not in awake:
                        awake.add(place)
                        waiting += self._affirmed[place]


def _bearing(shapes: Iterable[_Shape]) -> Bearing:
    return reduce(or_, {shape.bearing for shape in shapes}, Bearing(0))


def each_needed(premises: Sequence[Formula], background: Sequence[Formula]) -> bool:
    """True only if, without any one premise, the rest and the background are satisfiable.

    That is so for the links of a chain. If one formula alone denies a predicate, then without it
    the predicate can be true of everything, which frees the formulas that this satisfies, and so
    on. False means only that this test cannot tell.
    """
    shapes = [*map(_shape, premises), *map(_shape, background)]
    frees: list[list[int]] = [[] for _ in shapes]
    freed_by: list[list[int]] = [[] for _ in shapes]
    for side in (0, 1):
        uses = [(key, i) for i, shape in enumerate(shapes) for key in shape.signed(1 - side)]
        counts, objector = Counter(key for key, _ in uses), dict(uses)
        for place, shape in enumerate(shapes):
            for key in shape.signed(side):
                if counts[key] == 1 and all(key in clause[side] for clause in shape.clauses):
                    frees[objector[key]].append(place)
                    freed_by[place].append(objector[key])
    return len(_reached(frees)) == len(shapes) and _reached(freed_by) >= set(range(len(premises)))


def _reached(neighbours: list[list[int]]) -> set[int]:
    reached, frontier = {0}, [0]
    while frontier:
        fresh = set(neighbours[frontier.pop()]) - reached
        reached |= fresh
        frontier += fresh
    return reached


@lru_cache(maxsize=REMEMBERED)
def _shape(formula: Formula) -> _Shape:
    signed: tuple[list[Predicate], list[Predicate]] = ([], [])
    for atom, sign in signed_atoms(formula):
        signed[sign].append(predicate(atom))
    return _Shape(
        _clauses(formula, True), frozenset(signed[0]), frozenset(signed[1]), bearing(formula)
    )


def _clauses(formula: Formula, sign: bool) -> list[_Clause]:
    """The formula holds if each clause has a denied predicate that is empty or an affirmed full."""
    match formula:
        case Atom():
            key = frozenset([predicate(formula)])
            return [(_NOTHING, key) if sign else (key, _NOTHING)]
        case Truth(value) if value == sign:
            return []
        case Iff(left, right) | Xor(left, right):
            # Each ↔ or ⊕ doubles the work, so a formula with many is simply always kept.
            if sum(isinstance(part, (Iff, Xor)) for part in subformulas(formula)) > 5:
                return _ALWAYS_KEPT
            other = right if isinstance(formula, Iff) == sign else Not(right)
            return _clauses(And((Implies(left, other), Implies(other, left))), True)
    groups = [_clauses(part, bool(own)) for part, own in signed_children(formula, sign)]
    if len(groups) < 2:
        return groups[0] if groups else _ALWAYS_KEPT
    if isinstance(formula, And) == sign:
        return [clause for group in groups for clause in group]
    if prod(map(len, groups)) > _MOST_CLAUSES:
        return _ALWAYS_KEPT
    clauses = groups[0]
    for group in groups[1:]:
        clauses = [(a | c, b | d) for a, b in clauses for c, d in group]
    return clauses


def _atom(key: Predicate) -> Atom:
    return Atom(key[0], (Var("x"),) * key[1])
