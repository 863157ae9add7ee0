"""Tabulate what reflection can mend, with a Solver that errs at random. No model runs.

python scripts/simulation.py [--questions N] [--error RATE] [--seed N]
"""

import argparse
from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

from hexreason.agents.methods import built_in
from hexreason.api.reasoner import Reasoner
from hexreason.api.settings import Settings
from hexreason.benchmarks.generator import generate
from hexreason.benchmarks.phrases import NAMES, NOUNS, TRAITS, Speaker
from hexreason.benchmarks.simulation import simulated
from hexreason.hexagon.positions import A, E, Y
from hexreason.logic.printer import show
from hexreason.logic.verdict import Status, Verdict
from hexreason.records.config import Config
from hexreason.records.question import Given, Question

SETUPS = {
    "Solver alone": Config(method="paper", without=("hexagon", "tiebreak")),
    "`square`": Config(method="square"),
    "`paper`, no Z3": Config(method="paper", without=("tiebreak",)),
    "the same, all positions": Config(method="paper", without=("tiebreak",), all_positions=True),
    "`paper`": Config(method="paper"),
}
Labelled = tuple[Question, Verdict]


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


def cell(questions: Sequence[Labelled], settings: Settings) -> str:
    """Accuracy, with a tie counted as wrong, and the verdicts drawn a question."""
    pipeline, right, draws = Reasoner(settings).pipeline, 0, 0
    for question, answer in questions:
        trace = pipeline.run(question)
        right += trace.verdict is answer and trace.status is not Status.UNDECIDED
        draws += len(trace.opinions)
    return f"{100 * right / len(questions):.1f} ({draws / len(questions):.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=int, default=840, help="of each kind")
    parser.add_argument("--error", type=float, default=0.2, help="the Solver's rate, from 0 to 1")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    print(f"| statements | second look | {' | '.join(SETUPS)} |")
    print("|---" * (2 + len(SETUPS)) + "|")
    setups = [Settings(c, built_in(c.method)).changed(translator="given") for c in SETUPS.values()]
    for kind, stubborn in product((quantified, individual), (False, True)):
        questions = list(kind(args.questions, args.seed))
        cells = (cell(questions, simulated(s, args.error, args.seed, stubborn)) for s in setups)
        print(f"| {kind.__name__} | {'stubborn' if stubborn else 'fresh'} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
