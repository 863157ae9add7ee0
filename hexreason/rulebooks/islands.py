"""Groups of rules that share no predicate or function with the others.

Selection by signs keeps every rule about amounts. But a group that a question does not touch can
be left out if it is satisfiable and names nothing. Where no formula counts individuals, a world
of that group and a world of the rest make one world of both, whose individuals are pairs.
"""

from collections.abc import Sequence
from functools import cache

from hexreason.logic.domain import Bearing, bearing
from hexreason.logic.formula import FALSE, Formula
from hexreason.logic.links import linked_groups, symbols, users_of
from hexreason.logic.prover import entails
from hexreason.logic.walk import constants

_SECONDS_A_GROUP = 1.0


class Islands:
    def __init__(self, rules: Sequence[Formula]) -> None:
        self._rules = rules
        self._counts = any(Bearing.COUNTS in bearing(rule) for rule in rules)
        self._members = [*linked_groups(rules)]
        self._island = {p: island for island, places in enumerate(self._members) for p in places}
        self._by_symbol = {s: self._island[places[0]] for s, places in users_of(rules).items()}
        self._is_harmless = cache(self._harmless)

    def within_reach(self, places: Sequence[int], question: Sequence[Formula]) -> Sequence[int]:
        """Those of these rules that can matter to a question's facts and goals."""
        if self._counts or any(Bearing.COUNTS in bearing(formula) for formula in question):
            return places
        touched = {self._by_symbol.get(s) for formula in question for s in symbols(formula)}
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
