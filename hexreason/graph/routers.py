"""Where the work goes after each node."""

from typing import Final, Literal, TypeAlias

from hexreason.agents.case import Outcome, Request
from hexreason.agents.roles import Team
from hexreason.agents.syllogism import is_two_valued_syllogism
from hexreason.graph.state import State, Work

END: Final = "__end__"
AfterReflection: TypeAlias = Literal[
    "translate", "quick_reflection", "deep_reflection", "z3_tiebreak", "__end__"
]


class Routers:
    def __init__(self, team: Team) -> None:
        self._team = team

    def after_structure(self, state: State) -> Literal["translate", "plan", "solve", "__end__"]:
        work = state["work"]
        if _answered(work):
            return END
        return "translate" if self._team.translator else self._towards_solving(work)

    def after_translate(self, state: State) -> Literal["plan", "solve", "z3_tiebreak", "__end__"]:
        work = state["work"]
        if _answered(work):
            return END
        shortcut = self._team.syllogisms_to_prover and not work.case.requests
        if work.next == "z3_tiebreak" or (shortcut and is_two_valued_syllogism(work.case)):
            return "z3_tiebreak"
        return self._towards_solving(work)

    def after_plan(self, state: State) -> Literal["solve", "__end__"]:
        return END if _answered(state["work"]) else "solve"

    def after_solve(self, state: State) -> Literal["direct_resolution", "__end__"]:
        return END if _answered(state["work"]) else "direct_resolution"

    def after_reflection(self, state: State) -> AfterReflection:
        then = state["work"].next
        if isinstance(then, Outcome):
            return END
        if isinstance(then, Request):
            return "translate" if self._team.translator else "z3_tiebreak"
        return then or "z3_tiebreak"

    def _towards_solving(self, work: Work) -> Literal["plan", "solve"]:
        planner = self._team.planner
        return "plan" if planner and planner.worthwhile(work.case) else "solve"


def _answered(work: Work) -> bool:
    return isinstance(work.next, Outcome)
