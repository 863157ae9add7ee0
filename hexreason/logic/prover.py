"""What follows from premises: entailment, minimal sets of premises, and worlds.

Every result is three-valued. None means that the prover ran out of time, and never "no".
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from hexreason.logic import forward
from hexreason.logic.engine import Engine, load
from hexreason.logic.formula import FALSE, Formula, Not, negate
from hexreason.logic.smtlib import encode
from hexreason.logic.verdict import Logic, Status, Verdict
from hexreason.logic.world import World

DEFAULT_TIMEOUT = 10.0
_QUICK_SECONDS = 0.25

Results = Sequence[bool | None]


@dataclass(frozen=True, slots=True)
class Support:
    """Premises, by place, that are enough for a goal."""

    premises: tuple[int, ...]
    minimal: bool
    """False if time ran out before each was shown to be needed."""


class Prover:
    """Answers questions about fixed premises and goals within one time limit. See `prover`."""

    def __init__(
        self, engine: Engine, premises: int, goals: Sequence[Formula], axioms: int, deadline: float
    ) -> None:
        self._engine, self._deadline = engine, deadline
        self._premises = range(premises)
        self._axioms = range(premises + len(goals), premises + len(goals) + axioms)
        self._denials = {goal: premises + place for place, goal in enumerate(goals)}

    @property
    def remaining(self) -> float:
        return self._deadline - time.monotonic()

    def _proves(self, goal: Formula, among: Sequence[int], seconds: float) -> bool | None:
        places = [*among, self._denials[goal], *self._axioms]
        satisfiable = self._engine.satisfiable(places, min(seconds, self.remaining))
        return None if satisfiable is None else not satisfiable

    def _patiently(self, goal: Formula, among: Sequence[int], seconds: float) -> bool | None:
        result = self._proves(goal, among, min(seconds, _QUICK_SECONDS))
        if result is None and seconds > _QUICK_SECONDS:
            return self._proves(goal, among, seconds)
        return result

    def proves(self, goal: Formula, among: Sequence[int] | None = None) -> bool | None:
        """Whether the goal follows from the premises, or from those at the places `among`."""
        return self._patiently(goal, self._premises if among is None else among, self.remaining)

    def proves_each(
        self,
        goals: Sequence[Formula],
        among: Sequence[int] | None = None,
        settled: Callable[[Results], bool] = any,
    ) -> list[bool | None]:
        """Try goals in rounds of growing length, so that a hard one does not starve the rest.

        The last, long round is skipped once the results so far are `settled`. It leaves a fifth
        of the time for finding the premises used.
        """
        among = self._premises if among is None else among
        quick = min(_QUICK_SECONDS, self.remaining / (2 * len(goals)))
        results = [self._proves(goal, among, quick) for goal in goals]
        for share in (0.15, 0.8):
            waiting = [place for place, result in enumerate(results) if result is None]
            seconds = self.remaining * share / max(len(waiting), 1)
            for place in waiting:
                if share < 0.5 or not settled(results):
                    results[place] = self._proves(goals[place], among, seconds)
        return results

    def support(self, goal: Formula, among: Sequence[int] | None = None) -> Support:
        """A minimal set of premises for a goal that is known to follow.

        Later premises are dropped first, so put assumptions last.
        """
        among = self._premises if among is None else among
        if not self._patiently(goal, among, self.remaining):
            return Support(tuple(among), minimal=False)
        untested, needed, minimal = self._premises_in_core(), list[int](), True
        seconds = self.remaining / 8
        while untested and self.remaining > 0:
            candidate = untested.pop()
            result = self._patiently(goal, untested + needed, seconds)
            if result:
                core = set(self._premises_in_core())
                untested = [place for place in untested if place in core]
            else:
                needed.append(candidate)
                minimal &= result is not None
        return Support(tuple(sorted(untested + needed)), minimal and not untested)

    def _premises_in_core(self) -> list[int]:
        return [place for place in self._engine.core() if place in self._premises]

    def world_against(self, goal: Formula, among: Sequence[int] | None = None) -> World | None:
        """A world in which the premises hold and the goal fails. For the classical logic."""
        return self._engine.world() if self.proves(goal, among) is False else None


@contextmanager
def prover(
    premises: Sequence[Formula],
    goals: Sequence[Formula],
    *,
    logic: Logic = "classical",
    timeout: float = DEFAULT_TIMEOUT,
) -> Iterator[Prover]:
    """Load closed premises and every goal to be asked about.

    `FALSE` is always a goal: it follows exactly when the premises are inconsistent.
    """
    deadline = time.monotonic() + timeout
    goals = list(dict.fromkeys([*goals, FALSE]))
    if logic == "forward":
        formulas = [*map(forward.asserted, premises)]
        formulas += [Not(forward.established(goal)) for goal in goals]
        axioms = forward.exclusions(formulas)
    else:
        formulas, axioms = [*premises, *map(negate, goals)], []
    with load(encode(formulas + axioms, expand=True)) as engine:
        yield Prover(engine, len(premises), goals, len(axioms), deadline)


@dataclass(frozen=True, slots=True)
class Decision:
    verdict: Verdict
    status: Status
    """`proved`, `open`, `inconsistent` or `undecided`."""
    support: Support = Support((), minimal=True)
    """The premises behind a proof, or those in conflict."""
    consistent: bool = True
    """False if the premises could not be shown to be consistent in time."""


def settle(session: Prover, statement: Formula, among: Sequence[int] | None = None) -> Decision:
    """Decide a statement that was loaded as a goal, with its negation."""
    denial = negate(statement)
    follows, refuted = session.proves_each([statement, denial], among)
    if follows and refuted:
        return Decision(Verdict.UNKNOWN, Status.INCONSISTENT, session.support(FALSE, among))
    if follows or refuted:
        verdict, goal = (Verdict.TRUE, statement) if follows else (Verdict.FALSE, denial)
        consistent = None not in (follows, refuted)
        return Decision(verdict, Status.PROVED, session.support(goal, among), consistent)
    status = Status.UNDECIDED if None in (follows, refuted) else Status.OPEN
    return Decision(Verdict.UNKNOWN, status)


def decide(
    premises: Sequence[Formula],
    statement: Formula,
    *,
    logic: Logic = "classical",
    timeout: float = DEFAULT_TIMEOUT,
) -> Decision:
    """Entailment both ways, with no existential import."""
    with prover(premises, [statement, negate(statement)], logic=logic, timeout=timeout) as session:
        return settle(session, statement)


def entails(
    premises: Sequence[Formula],
    goal: Formula,
    *,
    logic: Logic = "classical",
    timeout: float = DEFAULT_TIMEOUT,
) -> bool | None:
    with prover(premises, [goal], logic=logic, timeout=timeout) as session:
        return session.proves(goal)


def worlds(
    premises: Sequence[Formula], statement: Formula, *, timeout: float = DEFAULT_TIMEOUT
) -> tuple[World | None, World | None]:
    """Worlds that fit the premises: one where the statement holds, and one where it fails."""
    with prover(premises, [statement, negate(statement)], timeout=timeout) as session:
        return session.world_against(negate(statement)), session.world_against(statement)
