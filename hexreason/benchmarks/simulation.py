"""A simulation of what reflection can mend, with a Solver that errs at random. No model runs.

The graph, the routing, the Reflector and Z3 are the real ones.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from random import Random

from hexreason.agents.case import Case, Opinion, Progress
from hexreason.agents.method import Setup, nobody
from hexreason.agents.paper.reviewer import Reviewing
from hexreason.agents.paper.scope import nearest_states, positions_to_solve
from hexreason.agents.paper.solver import solved
from hexreason.agents.roles import Reflector
from hexreason.api.settings import Settings
from hexreason.assumptions.examine import examine
from hexreason.errors import InputError
from hexreason.hexagon.positions import Position
from hexreason.hexagon.relations import contradictory
from hexreason.logic.verdict import Verdict
from hexreason.records.config import Config
from hexreason.records.finding import Verdicts
from hexreason.records.translation import Translation

UNSIMULATED = ("english", "formulas", "planner")
"""Switches that change only what a model is shown, to which the simulated Solver is blind."""


class SimulatedModel:
    """Gives Z3's verdict, or with probability `error` one of the other two, each as likely.

    A second look is a fresh draw at the same rate, blind to the arguments and the conflict. If
    `stubborn`, it repeats the first verdict instead. A draw depends only on the seed, the
    question, the position and the stage, so every configuration meets the same errors.
    """

    def __init__(self, setup: Setup, error: float, seed: int, stubborn: bool) -> None:
        self._setup, self._error, self._seed, self._stubborn = setup, error, seed, stubborn

    def solve(self, case: Case) -> Progress:
        positions = positions_to_solve(case.stance(), self._setup)
        return solved([self._draw(case, position, "solver") for position in positions])

    def compare(self, case: Case) -> Opinion:
        return self._draw(case, case.stance()[0], "reflector.quick")

    def reexamine(self, case: Case, positions: Sequence[Position]) -> Sequence[Opinion]:
        return [self._draw(case, position, "reflector.deep") for position in positions]

    def refute(self, case: Case) -> Iterator[Opinion]:
        """With the best contrary there could be: one that is true whenever the statement is not."""
        anchor, _ = case.stance()
        for position, refuting in ((contradictory(anchor), Verdict.TRUE), (anchor, Verdict.FALSE)):
            drawn = self._draw(case, position, "solver.contrary")
            verdict = Verdict.FALSE if drawn.verdict is refuting else Verdict.UNKNOWN
            yield Opinion(position=anchor, verdict=verdict, by=drawn.by)

    def _draw(self, case: Case, position: Position, stage: str) -> Opinion:
        assert case.translation is not None
        config, question = self._setup.config, case.question
        plain = Config.of(logic=config.logic, existential_import=config.existential_import)
        truth, (anchor, collapsed) = (
            _truth(case.translation.model_dump_json(), plain),
            case.stance(),
        )
        if collapsed:
            truth = dict(nearest_states(case, {anchor: truth[anchor]}, self._setup)[0])
        verdict = truth[position]
        draw = "solver" if self._stubborn else stage
        random = Random(f"{self._seed} {question.premises} {question.statement} {position} {draw}")
        if random.random() < self._error:
            verdict = random.choice([other for other in Verdict if other is not verdict])
        return Opinion(position=position, verdict=verdict, by=stage)


@lru_cache(maxsize=64)
def _truth(translation: str, config: Config) -> Verdicts:
    return examine(Translation.model_validate_json(translation), config).verdicts


def simulated(settings: Settings, error: float, seed: int = 0, stubborn: bool = False) -> Settings:
    """The method with no model, for questions that come with formulas."""
    method, config = settings.method, settings.config
    if method.proving or method.translator is nobody:
        raise InputError("only a method in which a model solves the positions can be simulated")
    if config.planning != "auto":
        raise InputError("the simulated Solver is blind to planning")
    if blind := [part for part in UNSIMULATED if not config.uses(part)]:
        raise InputError(f"the simulated Solver is blind to {blind[0]}, so it cannot be ablated")
    if not 0 <= error <= 1:
        raise InputError(f"the error rate must be from 0 to 1, not {error:g}")
    model = partial(SimulatedModel, error=error, seed=seed, stubborn=stubborn)

    def reflector(setup: Setup) -> Reflector:
        made = method.reflector(setup)
        if isinstance(made, Reviewing):
            made.reviewer = model(setup)
        return made

    agents = {"structurer": nobody, "planner": nobody, "solver": model, "reflector": reflector}
    return replace(settings, method=method.variant(method.name, **agents))
