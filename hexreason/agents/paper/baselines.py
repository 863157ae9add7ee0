"""The baselines with no formulas and no hexagon: a direct answer, a chain of thought, a vote."""

from collections import Counter
from functools import partial
from typing import TYPE_CHECKING

from hexreason.agents.case import Case, Opinion, Outcome, Progress
from hexreason.agents.paper.judge import Judge, no_opinion
from hexreason.agents.paper.outcomes import judged, unanswered
from hexreason.hexagon.positions import A
from hexreason.llm.failures import FailedCall
from hexreason.logic.verdict import Status, Verdict
from hexreason.records.config import Config

if TYPE_CHECKING:
    from hexreason.llm.chat import Chat

_VOTE_TEMPERATURE = 0.7
_RECORDED = "solver.recorded"


class Voters:
    """Draws one opinion on the statement, or `samples` of them under `vote`."""

    def __init__(self, chat: "Chat", config: Config) -> None:
        self._chat = chat
        self._judge = Judge(chat, config, "direct" if config.method == "direct" else "cot")
        self._votes = _votes(config)

    def solve(self, case: Case) -> Progress:
        temperature = _VOTE_TEMPERATURE if self._votes > 1 else None
        draw = partial(self._judge.judge, case.question, temperature=temperature)
        return _cast(self._chat.gather(partial(draw, sample) for sample in range(self._votes)))


class RecordedVoters:
    """Replays the chain-of-thought verdicts that come with a question."""

    def __init__(self, config: Config) -> None:
        self._votes = _votes(config)

    def solve(self, case: Case) -> Progress:
        lacking = no_opinion(A, _RECORDED, FailedCall("no verdict was recorded for this question"))
        recorded = case.question.judgements[: self._votes] or (None,)
        return _cast(
            [Opinion(position=A, verdict=v, by=_RECORDED) if v else lacking for v in recorded]
        )


class Tally:
    """Answers with the commonest verdict. It reflects on nothing, so every node is the same."""

    def __init__(self, config: Config) -> None:
        self._config = config

    def resolve(self, case: Case) -> Progress:
        ranked = _count(case.opinions).most_common(2)
        if not ranked:
            return Progress(note="there is no verdict to resolve", next=unanswered(case))
        verdict, votes = ranked[0]
        if len(ranked) == 2 and ranked[1][1] == votes:
            tie = f"The vote is tied: {_describe(case.opinions)}."
            outcome = Outcome(verdict=Verdict.UNKNOWN, status=Status.UNDECIDED, notes=(tie,))
            return Progress(note="the vote is tied", next=outcome)
        notes = [f"Votes: {_describe(case.opinions)}."] if len(case.opinions) > 1 else []
        outcome = judged(case, {A: verdict}, self._config, *notes)
        return Progress(note="the model's verdict stands", verdicts={A: verdict}, next=outcome)

    reflect_quickly = reflect_deeply = break_tie = resolve


def _votes(config: Config) -> int:
    return config.samples if config.method == "vote" else 1


def _cast(opinions: list[Opinion]) -> Progress:
    return Progress(note=f"the model gives {_describe(tuple(opinions))}", opinions=tuple(opinions))


def _count(opinions: tuple[Opinion, ...]) -> Counter[Verdict]:
    return Counter(opinion.verdict for opinion in opinions if opinion.verdict is not None)


def _describe(opinions: tuple[Opinion, ...]) -> str:
    counts = Counter(opinion.verdict or "missing" for opinion in opinions)
    return ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common())
