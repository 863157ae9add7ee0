"""Facts that would settle an open statement: single ones, or else the smallest set."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from typing import TypeAlias

from hexreason.explain.candidates import candidates
from hexreason.explain.explanation import Settler, Settling
from hexreason.explain.problem import Deadline, OutOfTime
from hexreason.logic.formula import FALSE, Formula, negate
from hexreason.logic.prover import Prover, prover
from hexreason.logic.verdict import Logic, Verdict

MOST_EACH_WAY = 4
_MOST_CANDIDATES = 240
_SECONDS_FOR_A_SET = 1.0

Advisor: TypeAlias = Callable[[Verdict, Sequence[Formula]], Settler | None]
"""Words facts so that adding them gives the verdict, or gives None if no wording does."""


def settlers(
    premises: Sequence[Formula],
    statement: Formula,
    logic: Logic,
    advise: Advisor,
    deadline: Deadline,
) -> tuple[list[Settler], Settling]:
    """Each is consistent with the premises, is enough with them, and is not the statement itself.

    Those nearest to the statement come first. The list is not promised to be complete.
    """
    found: list[Settler] = []
    exhausted = True
    sides = {Verdict.TRUE: (statement, 0.5), Verdict.FALSE: (negate(statement), 1.0)}
    for verdict, (goal, share) in sides.items():
        own, before = deadline.share(share), len(found)
        try:
            facts = list(islice(candidates(premises, goal, logic, own), _MOST_CANDIDATES + 1))
            exhausted &= len(facts) <= _MOST_CANDIDATES
            loaded = [*premises, *facts, goal]
            with prover(loaded, [goal, *facts], logic=logic, timeout=own.remaining) as session:
                search = _Abduction(session, len(premises), facts, goal, own)
                for chosen in search.sets() if facts else ():
                    own.check()
                    found += filter(None, [advise(verdict, chosen)])
                    exhausted = False
                    if len(found) - before == MOST_EACH_WAY:
                        break
                exhausted &= search.certain
        except OutOfTime:
            exhausted = False
    return found, "found" if found else "none" if exhausted else "unfinished"


class _Abduction:
    """The search for facts that give one goal. Facts are known by their places in the session."""

    def __init__(
        self, session: Prover, first: int, facts: list[Formula], goal: Formula, deadline: Deadline
    ) -> None:
        self._session, self._goal, self._deadline = session, goal, deadline
        self._stated, self._facts = range(first), dict(enumerate(facts, first))
        self._supposed = first + len(facts)
        self.certain = True
        """False once the prover has given up on a check."""

    def sets(self) -> Iterator[list[Formula]]:
        """Every fact that is enough alone. If there is none, a smallest set that is."""
        weak, singles = [], 0
        for place, fact in self._facts.items():
            if not self._proves(self._goal, [*self._stated, place]):
                weak.append(place)
            elif self._flaw([place]) is None:
                singles += 1
                yield [fact]
        self._deadline = Deadline(min(self._deadline.remaining, _SECONDS_FOR_A_SET))
        if not singles and (chosen := self._smallest(weak)):
            yield [self._facts[place] for place in chosen]

    def _smallest(self, places: list[int]) -> list[int] | None:
        """A set that is not enough grows into a large one, and the next must go beyond that."""
        needed: list[frozenset[int]] = []
        barred: list[frozenset[int]] = []
        while (chosen := self._fewest(needed, barred)) is not None:
            if not self._proves(self._goal, [*self._stated, *chosen]):
                needed.append(frozenset(places) - self._grown(chosen, places))
            elif (flaw := self._flaw(chosen)) is None:
                return sorted(chosen)
            else:
                barred.append(flaw)
        return None

    def _flaw(self, chosen: Sequence[int]) -> frozenset[int] | None:
        """Those of the facts that contradict the premises, or that only restate the goal."""
        among = [*self._stated, *chosen]
        if (conflict := self._proves(FALSE, among)) is not False:
            cause = self._session.support(FALSE, among).premises if conflict else chosen
            return frozenset(cause).intersection(chosen)
        implied = (self._proves(self._facts[place], [self._supposed]) for place in chosen)
        return frozenset(chosen) if self._proves(self._goal, chosen) and all(implied) else None

    def _grown(self, weak: list[int], more: list[int]) -> set[int]:
        """The weak set, with as many more as still do not give the goal."""
        if not more or not self._proves(self._goal, [*self._stated, *weak, *more]):
            return {*weak, *more}
        if len(more) == 1:
            return set(weak)
        half = len(more) // 2
        return self._grown([*self._grown(weak, more[:half])], more[half:])

    def _fewest(
        self, needed: list[frozenset[int]], barred: list[frozenset[int]]
    ) -> list[int] | None:
        """Fewest facts that have one of each needed set, and the whole of no barred one."""
        cramped = False

        def extended(chosen: frozenset[int], passed: frozenset[int], room: int) -> list[int] | None:
            nonlocal cramped
            self._deadline.check()
            if any(chosen >= flaw for flaw in barred):
                return None
            if not (unmet := [each - passed for each in needed if chosen.isdisjoint(each)]):
                return [*chosen]
            options = min(map(sorted, unmet), key=len)
            cramped |= bool(options) and not room
            for index, place in enumerate(options if room else ()):
                if found := extended(chosen | {place}, passed.union(options[:index]), room - 1):
                    return found
            return None

        for size in count():
            cramped = False
            if (found := extended(frozenset(), frozenset(), size)) is not None or not cramped:
                break
        return found

    def _proves(self, goal: Formula, among: Sequence[int]) -> bool | None:
        self._deadline.check()
        (result,) = self._session.proves_each([goal], among, settled=lambda _: True)
        self.certain &= result is not None
        return result
