"""A simulation of what reflection can mend, with a Solver that errs at random. No model runs.

The graph, the routing, the Reflector and Z3 are the real ones. Run it with
`python -m hexreason.benchmarks.simulation`.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from random import Random

from hexreason.agents.case import Case, Opinion, Progress
from hexreason.agents.method import Setup, nobody
from hexreason.agents.methods import built_in
from hexreason.agents.paper.reflector import PaperReflector
from hexreason.agents.paper.scope import positions_to_solve
from hexreason.agents.paper.solver import solved
from hexreason.api.reasoner import Reasoner
from hexreason.api.settings import Settings
from hexreason.assumptions.examine import examine
from hexreason.benchmarks.generator import generate
from hexreason.benchmarks.phrases import NAMES, NOUNS, TRAITS, Speaker
from hexreason.errors import InputError
from hexreason.hexagon.positions import A, E, Position, Y
from hexreason.logic.printer import show
from hexreason.logic.verdict import Status, Verdict
from hexreason.records.config import Config
from hexreason.records.finding import Verdicts
from hexreason.records.question import Given, Question
from hexreason.records.translation import Translation

ERROR_RATES = (0.05, 0.10, 0.20)
UNSIMULATED = ("english", "formulas", "planner")
"""Switches that change only what a model is shown, to which the simulated Solver is blind."""
SETUPS = {
    "no reflection": Config.of(method="paper", translator="given", without=("hexagon", "tiebreak")),
    "square": Config.of(method="square", translator="given"),
    "hexagon": Config.of(method="paper", translator="given", without=("tiebreak",)),
    "hexagon and Z3": Config.of(method="paper", translator="given"),
}

Labelled = tuple[Question, Verdict]


class SimulatedModel:
    """Gives Z3's verdict, or with probability `error` one of the other two, each as likely.

    A second look is a fresh draw at the same rate, blind to the arguments and the conflict. If
    `stubborn`, it repeats the first verdict instead. A draw depends only on the seed, the
    question, the position and the stage, so every configuration meets the same errors.
    """

    def __init__(self, setup: Setup, error: float, seed: int, stubborn: bool) -> None:
        self._setup, self._error, self._seed, self._stubborn = setup, error, seed, stubborn

    def solve(self, case: Case) -> Progress:
        positions = positions_to_solve(case, self._setup)
        return solved([self._draw(case, position, "solver") for position in positions])

    def compare(self, case: Case) -> Opinion:
        return self._draw(case, case.stance()[0], "reflector.quick")

    def reexamine(self, case: Case, positions: Sequence[Position]) -> Sequence[Opinion]:
        return [self._draw(case, position, "reflector.deep") for position in positions]

    def _draw(self, case: Case, position: Position, stage: str) -> Opinion:
        assert case.translation is not None
        config, question = self._setup.config, case.question
        plain = Config.of(logic=config.logic, existential_import=config.existential_import)
        verdict = _truth(case.translation.model_dump_json(), plain)[position]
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
    method = method.variant(
        method.name,
        structurer=nobody,
        planner=nobody,
        solver=model,
        reflector=lambda setup: PaperReflector(setup, model(setup)),
    )
    return replace(settings, method=method)


def quantified(count: int, seed: int) -> Iterator[Labelled]:
    return ((item.question, item.answer) for item in generate(count, seed))


def individual(count: int, seed: int) -> Iterator[Labelled]:
    """A rule, a member of its class, and a claim about that member: a third of each verdict."""
    for index in range(count):
        random = Random(f"{seed} individual {index}")
        say, name = Speaker(random), random.choice(NAMES)
        noun, trait, affirmed = random.choice(NOUNS), random.choice(TRAITS), index % 2 == 0
        rule, verdict = ((A, Verdict.TRUE), (E, Verdict.FALSE), (Y, Verdict.UNKNOWN))[index % 3]
        premises = (say.position(rule, noun, trait), say.fact(name, noun))
        statement = say.fact(name, trait, affirmed)
        formulas = tuple(show(premise.formula) for premise in premises)
        question = Question(
            premises=tuple(premise.text for premise in premises),
            statement=statement.text,
            translations=(Given(premises=formulas, statement=show(statement.formula)),),
        )
        yield question, verdict if affirmed else verdict.opposite


@dataclass(frozen=True, slots=True)
class SimulationScore:
    accuracy: float
    """The share of questions answered rightly. A tie is wrong even if the label is Unknown."""
    draws: float
    """Verdicts asked of the simulated model, a question: what would be model calls."""


def simulate(
    questions: Sequence[Labelled],
    errors: Sequence[float] = ERROR_RATES,
    seed: int = 0,
    stubborn: bool = False,
) -> dict[tuple[float, str], SimulationScore]:
    """The score of every setup at every error rate."""
    pipelines = {
        (error, name): Reasoner(
            simulated(Settings(config, built_in(config.method)), error, seed, stubborn)
        ).pipeline
        for error in errors
        for name, config in SETUPS.items()
    }
    right, draws = Counter[tuple[float, str]](), Counter[tuple[float, str]]()
    for question, answer in questions:
        for key, pipeline in pipelines.items():
            trace = pipeline.run(question)
            right[key] += trace.verdict is answer and trace.status is not Status.UNDECIDED
            draws[key] += len(trace.opinions)
    count = len(questions)
    return {key: SimulationScore(right[key] / count, draws[key] / count) for key in pipelines}


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m hexreason.benchmarks.simulation",
        description="Simulate reflection on a Solver that errs at random. No model runs.",
    )
    add = parser.add_argument
    add("--questions", type=int, default=840, metavar="N", help="of each kind (default 840)")
    add("--errors", type=float, nargs="+", default=ERROR_RATES, metavar="RATE", help="from 0 to 1")
    add("--seed", type=int, default=0)
    add("--stubborn", action="store_true", help="a second look repeats the first verdict")
    args = parser.parse_args(argv)
    rows = [["statements", "error rate", *SETUPS], ["---"] * (2 + len(SETUPS))]
    try:
        for kind in (quantified, individual):
            questions = list(kind(args.questions, args.seed))
            scores = simulate(questions, args.errors, args.seed, args.stubborn)
            for error in args.errors:
                row = (scores[error, name] for name in SETUPS)
                cells = (f"{100 * score.accuracy:.1f} ({score.draws:.1f})" for score in row)
                rows.append([kind.__name__, f"{100 * error:g}%", *cells])
    except InputError as fault:
        parser.error(str(fault))
    print(
        f"Simulated accuracy in % (verdicts drawn a question), {args.questions} questions a row\n"
    )
    print("\n".join(f"| {' | '.join(row)} |" for row in rows))


if __name__ == "__main__":
    main()
