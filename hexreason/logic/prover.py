"""What follows from premises: entailment, minimal sets of premises, and worlds.

Every result is three-valued. None means that the prover ran out of time, and never "no".
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction

from hexreason.logic import forward
from hexreason.logic.engine import Engine, load
from hexreason.logic.formula import FALSE, Formula, negate
from hexreason.logic.relevance import Relevance, each_needed
from hexreason.logic.smt_writer import Symbol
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


@dataclass(frozen=True, slots=True)
class _Problem:
    formulas: list[Formula]
    premises: range
    denials: dict[Formula, int]
    """For each goal, the place of the formula that says it fails."""
    axioms: range
    kept: Sequence[int]
    """The places of the formulas that Z3 is given."""


class Prover:
    """Answers questions about fixed premises and goals within one time limit. See `prover`."""

    def __init__(self, engine: Engine, problem: _Problem, deadline: float) -> None:
        self._engine, self._problem, self._deadline = engine, problem, deadline
        self._premises = problem.premises
        self._loaded = {place: index for index, place in enumerate(problem.kept)}
        self._cores: dict[Formula, tuple[Sequence[int], list[int]]] = {}

    @property
    def remaining(self) -> float:
        return self._deadline - time.monotonic()

    def _proves(self, goal: Formula, among: Sequence[int], seconds: float) -> bool | None:
        loaded, problem = self._loaded, self._problem
        places = (*among, problem.denials[goal], *problem.axioms)
        indices = [loaded[place] for place in places if place in loaded]
        satisfiable = self._engine.satisfiable(indices, min(seconds, self.remaining))
        if satisfiable is False:
            core = [problem.kept[index] for index in self._engine.core()]
            self._cores[goal] = (among, [place for place in core if place in self._premises])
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
        known = goal in self._cores and self._cores[goal][0] == among
        if not known and not self._patiently(goal, among, self.remaining):
            return Support(tuple(among), minimal=False)
        untested, needed, minimal = list(self._cores[goal][1]), list[int](), True
        formulas = self._problem.formulas
        others = (self._problem.denials[goal], *self._problem.axioms)
        background = [formulas[place] for place in others if place in self._loaded]
        if not untested or each_needed([formulas[place] for place in untested], background):
            return Support(tuple(untested), minimal=True)
        seconds = self.remaining / 8
        while untested and self.remaining > 0:
            candidate = untested.pop()
            result = self._patiently(goal, untested + needed, seconds)
            if result:
                core = set(self._cores[goal][1])
                untested = [place for place in untested if place in core]
            else:
                needed.append(candidate)
                minimal &= result is not None
        return Support(tuple(sorted(untested + needed)), minimal and not untested)

    def numbers(self) -> dict[Symbol, Fraction] | None:
        """After a goal was found not to follow: the amounts without arguments that showed it."""
        return self._engine.numbers()

    def world_against(self, goal: Formula, among: Sequence[int] | None = None) -> World | None:
        """A world in which the premises hold and the goal fails: classical, and not pruned."""
        return self._engine.world() if self.proves(goal, among) is False else None


@contextmanager
def prover(
    premises: Sequence[Formula],
    goals: Sequence[Formula],
    *,
    logic: Logic = "classical",
    timeout: float = DEFAULT_TIMEOUT,
    prune: bool = False,
) -> Iterator[Prover]:
    """Load closed premises and every goal to be asked about.

    `FALSE` is always a goal: it follows exactly when the premises are inconsistent. `prune`
    leaves out premises that can be part of no proof. No verdict changes, but worlds ignore them.
    """
    deadline = time.monotonic() + timeout
    goals = list(dict.fromkeys([*goals, FALSE]))
    formulas = forward.rewritten(premises, goals, logic)
    first_axiom = len(formulas)
    formulas += forward.exclusions(formulas) if logic == "forward" else ()
    problem = _Problem(
        formulas,
        premises=range(len(premises)),
        denials={goal: place for place, goal in enumerate(goals, len(premises))},
        axioms=range(first_axiom, len(formulas)),
        kept=Relevance(formulas).rules_for((), ()) if prune else range(len(formulas)),
    )
    with load(encode([formulas[place] for place in problem.kept], expand=True)) as engine:
        yield Prover(engine, problem, deadline)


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
        if session.proves(FALSE, among) is False:
            # The statement uses a number as an individual, and the premises allow no such one.
            return Decision(Verdict.UNKNOWN, Status.UNDECIDED)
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
    goals = [statement, negate(statement)]
    with prover(premises, goals, logic=logic, timeout=timeout, prune=True) as session:
        return settle(session, statement)


def entails(
    premises: Sequence[Formula],
    goal: Formula,
    *,
    logic: Logic = "classical",
    timeout: float = DEFAULT_TIMEOUT,
) -> bool | None:
    with prover(premises, [goal], logic=logic, timeout=timeout, prune=True) as session:
        return session.proves(goal)
