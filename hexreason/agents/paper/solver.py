"""The chat model as the Solver: one call a position, none of which sees another's answer."""

from collections.abc import Sequence
from functools import partial

from hexreason.agents.case import Case, Opinion, Plan, Progress
from hexreason.agents.method import Setup
from hexreason.agents.paper.argument import ask_opinion
from hexreason.agents.paper.brief import Brief
from hexreason.agents.paper.scope import positions_to_solve
from hexreason.agents.paper.wording import one_line
from hexreason.hexagon.positions import Position
from hexreason.hexagon.states import spell


class ModelSolver:
    def __init__(self, setup: Setup) -> None:
        self._setup, self._chat, self._config = setup, setup.model, setup.config

    def solve(self, case: Case) -> Progress:
        brief = Brief(case, self._config)
        if not (brief.worded or brief.formal):
            return Progress(note="the statement has no formula, and the English is switched off")

        def argue(position: Position) -> Opinion:
            advice = _advice(case.plans.get(position))
            return ask_opinion(self._chat, "solver", brief, position, advice)

        positions = positions_to_solve(case.stance(), self._setup)
        return solved(self._chat.gather(partial(argue, position) for position in positions))


def solved(opinions: Sequence[Opinion]) -> Progress:
    """What one opinion on each position adds to a case."""
    verdicts = {opinion.position: opinion.verdict for opinion in opinions}
    failed = ", ".join(position for position, verdict in verdicts.items() if verdict is None)
    note = f"the model gives {spell(verdicts)}" + (f"; no verdict on {failed}" if failed else "")
    return Progress(note=note, verdicts=verdicts, opinions=tuple(opinions))


def _advice(plan: Plan | None) -> str:
    if plan is None:
        return ""
    steps = (f"- {one_line(step)}" for step in plan.path)
    return "\n".join([f"Suggested plan: {one_line(plan.goal)}", *steps])
