"""The baselines with no formulas and no hexagon: a direct answer, a chain of thought, a vote."""

from functools import partial
from typing import Literal

from hexreason.agents.case import Case, Progress
from hexreason.agents.method import Method, Setup, UsualCall, nobody
from hexreason.agents.paper.judge import Judge, no_opinion, recorded_opinions
from hexreason.agents.vote import Vote, count_of
from hexreason.errors import InputError
from hexreason.hexagon.positions import A
from hexreason.llm.failures import FailedCall

_VOTE_TEMPERATURE = 0.7


class Voters:
    """Draws opinions on the statement. With no model, it replays those that were recorded."""

    def __init__(self, setup: Setup, manner: Literal["cot", "direct"], votes: int = 1) -> None:
        if setup.config.strict:
            raise InputError(
                f"--strict accepts only proofs, and method {setup.method.name} proves nothing"
            )
        replays = setup.chat is None and manner == "cot" and setup.config.translator == "given"
        self._setup, self._votes = setup, votes
        self._judge = None if replays else Judge(setup, manner)

    def solve(self, case: Case) -> Progress:
        if self._judge:
            temperature = _VOTE_TEMPERATURE if self._votes > 1 else None
            draw = partial(self._judge.judge, case.question, temperature=temperature)
            opinions = self._setup.model.gather(partial(draw, n) for n in range(self._votes))
        else:
            lacking = FailedCall("no verdict was recorded for this question")
            opinions = recorded_opinions(case.question, A, self._votes)
            opinions = opinions or [no_opinion(A, "solver.recorded", lacking)]
        note = f"the model gives {count_of(opinion.verdict for opinion in opinions)}"
        return Progress(note=note, opinions=tuple(opinions))


COT = Method(
    name="cot",
    translator=nobody,
    solver=lambda setup: Voters(setup, "cot"),
    reflector=Vote,
    usual_calls=lambda setup: [UsualCall("cot", 1.1, 1)],
)
DIRECT = COT.variant(
    "direct",
    solver=lambda setup: Voters(setup, "direct"),
    usual_calls=lambda setup: [UsualCall("direct", 1.1, 0.02)],
)
VOTE = COT.variant(
    "vote",
    solver=lambda setup: Voters(setup, "cot", setup.config.samples),
    usual_calls=lambda setup: [UsualCall("cot", 1.1, 1, setup.config.samples)],
)
