"""The chat model as the Planner: one call gives a goal and a path for every position."""

from pydantic import BaseModel, Field

from hexreason.agents.case import Case, Plan
from hexreason.agents.method import Setup
from hexreason.agents.paper.brief import Brief
from hexreason.agents.paper.chain import chain_length
from hexreason.agents.paper.scope import positions_to_solve
from hexreason.agents.paper.structurer import Letter
from hexreason.agents.paper.wording import sections
from hexreason.hexagon.positions import Position
from hexreason.llm.failures import FailedCall

LONG_CHAIN = 6
"""With this many rules to chain, `auto` does not plan."""


class Route(BaseModel):
    position: Letter
    goal: str
    path: list[str] = Field(max_length=12)


class Routes(BaseModel):
    plans: list[Route] = Field(max_length=6)


class ModelPlanner:
    def __init__(self, setup: Setup) -> None:
        self._setup, self._chat, self._config = setup, setup.model, setup.config

    def worthwhile(self, case: Case) -> bool:
        brief = Brief(case, self._config)
        if not (brief.worded or brief.formal):
            return False
        if self._config.planning == "always" or case.translation is None:
            return True
        return chain_length(case.translation) < LONG_CHAIN

    def plan(self, case: Case) -> dict[Position, Plan]:
        """A position that the reply leaves out, or all if the call fails, is solved unplanned."""
        brief = Brief(case, self._config)
        positions = positions_to_solve(case.stance(), self._setup)
        user = sections(brief.opening(), *(f"Claim {p}: {brief.claim(p)}" for p in positions))
        try:
            reply = self._chat.ask("planner", self._chat.prompt("planner"), user, Routes)
        except FailedCall:
            return {}
        plans = {Position(r.position): Plan(goal=r.goal, path=tuple(r.path)) for r in reply.plans}
        return {position: plans[position] for position in positions if position in plans}
