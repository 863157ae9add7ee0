"""The nodes. Each calls one agent if the work is bound for it, and notes the visit."""

import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from typing import Any, NamedTuple, Protocol

from hexreason.agents.case import DEEP, QUICK, TIEBREAK, Case, Outcome, Progress, Request
from hexreason.agents.method import Node, Setup
from hexreason.agents.prover import ProverSolver
from hexreason.graph.state import Asked, Kept, Next, State, Work
from hexreason.graph.trace import Step, Trace
from hexreason.llm.failures import FailedCall, Unavailable
from hexreason.llm.usage import pass_on, recording
from hexreason.logic.verdict import Status, Verdict


class _Visit(NamedTuple):
    changes: dict[str, Any]
    """Fields of the case to replace."""
    note: str
    next: Next


class _Runner(Protocol):
    def __call__(self, state: State) -> State: ...


class Nodes:
    def __init__(self, setup: Setup) -> None:
        method, self.setup = setup.method, setup
        self._solver, self._reflector = method.solver(setup), method.reflector(setup)
        self._structurer, self._planner = method.structurer(setup), method.planner(setup)
        self._translator = setup.translator
        self.added = [node for node in method.nodes if setup.uses(node.name)]
        self.only_forward = getattr(self._reflector, "only_forward", False)
        """Whether the Reflector promises that its tiebreak always answers."""

    def structure(self, state: Asked) -> State:
        def act(case: Case) -> _Visit:
            found = self._structurer.structure(case.question) if self._structurer else None
            note = f"anchor {found.anchor}" if found else "left to the statement's formula"
            then = Request() if self._translator else self._towards_solving(case)
            return _Visit({"structure": found}, note, then)

        return self._visit(
            "structure", Work(case=Case(question=state.question), next=Request()), act
        )

    def translate(self, state: State) -> State:
        work = state["work"]
        if not isinstance(asked := work.next, Request):
            return {}
        return self._visit("translate", work, lambda case: self._translated(case, asked))

    def plan(self, state: State) -> State:
        def act(case: Case) -> _Visit:
            plans = self._planner.plan(case) if self._planner else {}
            return _Visit({"plans": plans}, f"planned {', '.join(plans) or 'nothing'}", "solve")

        return self._visit("plan", state["work"], act) if state["work"].next == "plan" else {}

    def solve(self, state: State) -> State:
        return self._consult("solve", state, self._solver.solve, "direct_resolution")

    def direct_resolution(self, state: State) -> State:
        return self._consult("direct_resolution", state, self._reflector.resolve, TIEBREAK)

    def quick_reflection(self, state: State) -> State:
        agent = getattr(self._reflector, "reflect_quickly", _no_reflection)
        return self._consult(QUICK, state, agent, TIEBREAK)

    def deep_reflection(self, state: State) -> State:
        agent = getattr(self._reflector, "reflect_deeply", _no_reflection)
        return self._consult(DEEP, state, agent, TIEBREAK)

    def z3_tiebreak(self, state: State) -> State:
        agent = getattr(self._reflector, "break_tie", ProverSolver(self.setup).break_tie)
        return self._consult(TIEBREAK, state, agent, TIEBREAK)

    def runner(self, node: Node) -> _Runner:
        """A method's own node."""

        def run(state: State) -> State:
            work = state["work"]
            if work.bound_for != node.before:
                return {}
            return self._consulted(node.name, work, lambda c: node.run(c, self.setup), work.next)

        return run

    def _translated(self, case: Case, asked: Request) -> _Visit:
        requests, request, translation = [], asked, None
        if isinstance(asked, Kept):
            translation = asked.translation
            pass_on([*asked.calls])
        while self._translator and not translation:
            requests.append(request)
            # Once there is a translation, a failed call only means that there is no other.
            with suppress(FailedCall) if case.translations else nullcontext():
                translation = self._translator.translate(case, request)
            if translation or not request.instead:
                break
            request = request.instead
        if not case.translations and self._translator and translation is None:
            raise FailedCall("the Translator gave no translation")
        changes: dict[str, Any] = (
            {"requests": (*case.requests, *requests)} if case.translations else {}
        )
        if translation is None:
            return _Visit(changes, "no more to be had", TIEBREAK)
        if translation.sample != request.sample:
            translation = translation.model_copy(update={"sample": request.sample})
        changes["translations"] = (*case.translations, translation)
        total, after = len(translation.sentences), case.model_copy(update=changes)
        note = f"{translation.source}: {total - len(translation.unread)} of {total} sentences read"
        note += ", kept from before the user's change" * isinstance(asked, Kept)
        if not case.translations and self.setup.method.straight_to_prover(after, self.setup):
            return _Visit(changes, note, TIEBREAK)
        return _Visit(changes, note, self._towards_solving(after))

    def _towards_solving(self, case: Case) -> Next:
        return "plan" if self._planner and self._planner.worthwhile(case) else "solve"

    def _consult(
        self, node: str, state: State, agent: Callable[[Case], Progress], otherwise: Next
    ) -> State:
        work = state["work"]
        return self._consulted(node, work, agent, otherwise) if work.next == node else {}

    def _consulted(
        self, node: str, work: Work, agent: Callable[[Case], Progress], otherwise: Next
    ) -> State:
        def act(case: Case) -> _Visit:
            progress = agent(case)
            changes: dict[str, Any] = {
                "findings": case.findings + progress.findings,
                "opinions": case.opinions + progress.opinions,
            }
            if progress.verdicts is not None:
                changes["verdicts"] = progress.verdicts
            # Only an answer takes a Solver's verdicts past direct resolution.
            heeded = node != "solve" or isinstance(progress.next, Outcome)
            return _Visit(changes, progress.note, (heeded and progress.next) or otherwise)

        return self._visit(node, work, act)

    def _visit(self, node: str, work: Work, act: Callable[[Case], _Visit]) -> State:
        started = time.perf_counter()
        with recording() as calls:
            try:
                changes, note, then = act(work.case)
            except (Unavailable, FailedCall) as failure:
                changes, note = {}, str(failure)
                then = Outcome(verdict=None, status=Status.ERROR, notes=(note,))
        step = Step(
            node=node,
            note=note,
            verdicts=changes.get("verdicts"),
            calls=tuple(calls),
            seconds=round(time.perf_counter() - started, 6),
        )
        case, steps = work.case.model_copy(update=changes), (*work.steps, step)
        if len(steps) >= most_steps(self.setup) and not isinstance(then, Outcome):
            reason = f"Reflection did not settle the question in {len(steps)} steps."
            then = Outcome(verdict=Verdict.UNKNOWN, status=Status.UNDECIDED, notes=(reason,))
        if isinstance(then, Outcome) and any(step.by_hand for step in steps):
            then = _unless_unproved(case, then)
        update: State = {"work": Work(case=case, steps=steps, next=then)}
        if isinstance(then, Outcome):
            update["trace"] = Trace.of(case, then, self.setup.config, steps)
        return update


def _unless_unproved(case: Case, outcome: Outcome) -> Outcome:
    """A user's Reflector may take the verdicts for Z3's, which after an override they are not."""
    claim = (outcome.status, outcome.verdict, outcome.translation or case.translation)
    found = [(finding.status, finding.verdict, finding.translation) for finding in case.findings]
    if outcome.status is not Status.PROVED or claim in found:
        return outcome
    return outcome.model_copy(update={"status": Status.JUDGED})


def _no_reflection(case: Case) -> Progress:
    return Progress(note="this method does not reflect")


def most_steps(setup: Setup) -> int:
    """The bound on every loop: each sample may be revised twice, with a round of visits each."""
    return (6 + len(setup.method.nodes)) * (3 * setup.config.samples + 2)
