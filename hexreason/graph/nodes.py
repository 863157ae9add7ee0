"""The nodes. Each calls one agent, and notes the visit."""

import time
from collections.abc import Callable
from typing import Any

from hexreason.agents.case import Case, Outcome, Progress, Request
from hexreason.agents.roles import Team
from hexreason.graph.state import Asked, State, Work
from hexreason.graph.trace import Node, Step, Trace
from hexreason.llm.failures import FailedCall, Unavailable
from hexreason.llm.usage import recording
from hexreason.logic.verdict import Status, Verdict
from hexreason.records.config import Config

Change = tuple[dict[str, Any], Progress]
"""Fields of the case to replace, and the rest of what a visit did."""


class Nodes:
    def __init__(self, team: Team, config: Config) -> None:
        self._team, self._config = team, config

    def structure(self, state: Asked) -> State:
        def act(case: Case) -> Change:
            structurer = self._team.structurer
            found = structurer.structure(case.question) if structurer else None
            note = f"anchor {found.anchor}" if found else "left to the statement's formula"
            return {"structure": found}, Progress(note=note)

        return self._visit("structure", Work(case=Case(question=state.question)), act)

    def translate(self, state: State) -> State:
        asked, translator = state["work"].next, self._team.translator

        def act(case: Case) -> Change:
            assert translator is not None
            again = isinstance(asked, Request)
            request = asked if isinstance(asked, Request) else Request()
            requests = (*case.requests, request) if again else ()
            translation = translator.translate(case, request)
            if translation is None:
                if not again:
                    raise FailedCall("the Translator gave no translation")
                return {"requests": requests}, Progress(
                    note="no more to be had", next="z3_tiebreak"
                )
            total = len(translation.sentences)
            note = (
                f"{translation.source}: {total - len(translation.unread)} of {total} sentences read"
            )
            change = {"translations": (*case.translations, translation), "requests": requests}
            return change, Progress(note=note)

        return self._visit("translate", state["work"], act)

    def plan(self, state: State) -> State:
        def act(case: Case) -> Change:
            assert self._team.planner is not None
            plans = self._team.planner.plan(case)
            return {"plans": plans}, Progress(note=f"planned {', '.join(plans) or 'nothing'}")

        return self._visit("plan", state["work"], act)

    def solve(self, state: State) -> State:
        return self._consult("solve", state, self._team.solver.solve)

    def direct_resolution(self, state: State) -> State:
        return self._consult("direct_resolution", state, self._team.reflector.resolve)

    def quick_reflection(self, state: State) -> State:
        return self._consult("quick_reflection", state, self._team.reflector.reflect_quickly)

    def deep_reflection(self, state: State) -> State:
        return self._consult("deep_reflection", state, self._team.reflector.reflect_deeply)

    def z3_tiebreak(self, state: State) -> State:
        return self._consult("z3_tiebreak", state, self._team.reflector.break_tie)

    def _consult(self, node: Node, state: State, agent: Callable[[Case], Progress]) -> State:
        def act(case: Case) -> Change:
            progress = agent(case)
            change = {
                "verdicts": case.verdicts if progress.verdicts is None else progress.verdicts,
                "findings": case.findings + progress.findings,
                "opinions": case.opinions + progress.opinions,
            }
            return change, progress

        return self._visit(node, state["work"], act)

    def _visit(self, node: Node, work: Work, act: Callable[[Case], Change]) -> State:
        started = time.perf_counter()
        with recording() as calls:
            try:
                change, progress = act(work.case)
            except (Unavailable, FailedCall) as failure:
                outcome = Outcome(verdict=None, status=Status.ERROR, notes=(str(failure),))
                change, progress = {}, Progress(note=str(failure), next=outcome)
        step = Step(
            node=node,
            note=progress.note,
            verdicts=progress.verdicts,
            calls=tuple(calls),
            seconds=round(time.perf_counter() - started, 6),
        )
        case, steps, then = work.case.model_copy(update=change), (*work.steps, step), progress.next
        if len(steps) >= most_steps(self._config) and not isinstance(then, Outcome):
            reason = f"Reflection did not settle the question in {len(steps)} steps."
            then = Outcome(verdict=Verdict.UNKNOWN, status=Status.UNDECIDED, notes=(reason,))
        update: State = {"work": Work(case=case, steps=steps, next=then)}
        if isinstance(then, Outcome):
            update["trace"] = Trace.of(case, then, self._config, steps)
        return update


def most_steps(config: Config) -> int:
    """The bound on every loop: each sample may be revised twice, at six visits a round."""
    return 18 * config.samples + 12
