"""Shortcuts from the signs with which predicates occur. Both take linear time.

A predicate that occurs with one sign only is *pure*: it can be made true everywhere (or false) at
no cost to any formula. A formula that is then true whatever else holds cannot take part in a
contradiction, and removing it may make further predicates pure.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hexreason.logic.formula import And, Atom, Formula, Iff, Implies, Not, Or, Xor
from hexreason.logic.walk import children

Signed = tuple[str, int, bool]
"""A predicate's name and arity, and whether it is affirmed."""


class _Signs(NamedTuple):
    harms: frozenset[Signed]
    """Setting one of these everywhere might make the formula false."""
    satisfies: frozenset[Signed]
    """Setting one of these everywhere makes the formula true."""


@lru_cache(maxsize=32_768)
def _signs(formula: Formula) -> _Signs:
    return _signed(formula, True)


def _signed(formula: Formula, affirmed: bool) -> _Signs:
    if isinstance(formula, Atom):
        name, arity = formula.name, len(formula.args)
        return _Signs(
            frozenset({(name, arity, not affirmed)}), frozenset({(name, arity, affirmed)})
        )
    parts = children(formula)
    if not parts:
        return _Signs(frozenset(), frozenset())
    if isinstance(formula, (Iff, Xor)):
        both = [signed for part in parts for signed in _signed(part, True).harms]
        harms = frozenset((name, arity, sign) for name, arity, _ in both for sign in (True, False))
        return _Signs(harms, frozenset())
    flipped = isinstance(formula, (Not, Implies))
    found = [_signed(part, affirmed != (flipped and not i)) for i, part in enumerate(parts)]
    any_will_do = isinstance(formula, (Or, Implies) if affirmed else And)
    combine = frozenset.union if any_will_do else frozenset.intersection
    return _Signs(
        frozenset.union(*[signs.harms for signs in found]),
        combine(*[signs.satisfies for signs in found]),
    )


def _satisfied_by(signs: Sequence[_Signs]) -> dict[Signed, list[int]]:
    places = defaultdict(list)
    for place, own in enumerate(signs):
        for signed in own.satisfies:
            places[signed].append(place)
    return places


def dispensable(formulas: Sequence[Formula]) -> set[int]:
    """Places of formulas whose removal changes the satisfiability of no subset."""
    signs = [*map(_signs, formulas)]
    objections = Counter([signed for own in signs for signed in own.harms])
    satisfied = _satisfied_by(signs)
    pure = [signed for signed in satisfied if signed not in objections]
    removed: set[int] = set()
    while pure:
        for place in satisfied.get(pure.pop(), ()):
            if place not in removed:
                removed.add(place)
                for signed in signs[place].harms:
                    objections[signed] -= 1
                    if not objections[signed]:
                        pure.append(signed)
    return removed


def each_needed(premises: Sequence[Formula], background: Sequence[Formula]) -> bool:
    """True only if, without any one premise, the rest and the background are satisfiable.

    That is so when each premise holds all the rest in place, as the links of a chain do. False
    means only that this test cannot tell.
    """
    signs = [*map(_signs, premises), *map(_signs, background)]
    objections = Counter([signed for own in signs for signed in own.harms])
    satisfied = _satisfied_by(signs)
    frees: list[list[int]] = [[] for _ in signs]
    freed_by: list[list[int]] = [[] for _ in signs]
    for place, own in enumerate(signs):
        for signed in own.harms:
            if objections[signed] == 1:
                for other in satisfied.get(signed, ()):
                    frees[place].append(other)
                    freed_by[other].append(place)
    return len(_reached(frees)) == len(signs) and _reached(freed_by) >= set(range(len(premises)))


def _reached(neighbours: list[list[int]]) -> set[int]:
    reached, frontier = {0}, [0]
    while frontier:
        fresh = set(neighbours[frontier.pop()]) - reached
        reached |= fresh
        frontier += fresh
    return reached
