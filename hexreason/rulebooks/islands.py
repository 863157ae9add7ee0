"""Groups of rules that share no predicate or function with the others.

Selection by signs keeps every rule about amounts. But a group that a question does not touch can
be left out if it is satisfiable and names nothing. Where no formula counts individuals, a world
of that group and a world of the rest make one world of both, whose individuals are pairs.
"""

from collections.abc import Sequence
from functools import cache

from hexreason.logic.domain import Bearing, bearing
from hexreason.logic.formula import FALSE, Formula
from hexreason.logic.links import symbols
from hexreason.logic.prover import entails
from hexreason.logic.walk import constants

_SECONDS_A_GROUP = 1.0


class Islands:
    def __init__(self, rules: Sequence[Formula]) -> None:
        self._rules = rules
        self._counts = any(Bearing.COUNTS in bearing(rule) for rule in rules)
        users: dict[str, list[int]] = {}
        for place, rule in enumerate(rules):
            for symbol in symbols(rule):
                users.setdefault(symbol, []).append(place)
        self._first_user = {symbol: places[0] for symbol, places in users.items()}
        self._island: dict[int, int] = {}
        """Each is known by its first rule."""
        self._members: dict[int, list[int]] = {}
        for first in range(len(rules)):
            if self._island.setdefault(first, first) == first:
                members = self._members[first] = [first]
                for place in members:
                    for other in (o for s in symbols(rules[place]) for o in users.pop(s, ())):
                        if other not in self._island:
                            self._island[other] = first
                            members.append(other)
        self._is_harmless = cache(self._harmless)

    def within_reach(self, places: Sequence[int], question: Sequence[Formula]) -> Sequence[int]:
        """Those of these rules that can matter to a question's facts and goals."""
        if self._counts or any(Bearing.COUNTS in bearing(formula) for formula in question):
            return places
        used = (self._first_user.get(s) for formula in question for s in symbols(formula))
        touched = {self._island[place] for place in used if place is not None}
        return [
            place
            for place in places
            if (island := self._island[place]) in touched or not self._is_harmless(island)
        ]

    def _harmless(self, island: int) -> bool:
        rules = [self._rules[place] for place in self._members[island]]
        if any(constants(rule) or bearing(rule) & ~Bearing.EQUATES for rule in rules):
            return False
        return entails(rules, FALSE, timeout=_SECONDS_A_GROUP) is False
