"""A model's verdict on the English alone, with no formulas and no hexagon."""

from typing import Literal

from hexreason.agents.case import Opinion, Reason
from hexreason.agents.method import Setup
from hexreason.agents.paper.citations import reasons_in
from hexreason.agents.paper.wording import conventions, numbered, one_line, sections
from hexreason.hexagon.positions import Position
from hexreason.llm.failures import FailedCall
from hexreason.logic.verdict import Verdict
from hexreason.records.question import Question

_RECORDED = "solver.recorded"


class Judge:
    """`cot` reasons step by step first, and `direct` answers at once. Each is a prompt's name."""

    def __init__(self, setup: Setup, manner: Literal["cot", "direct"] = "cot") -> None:
        self._chat, self._config, self._manner = setup.model, setup.config, manner

    def judge(
        self,
        question: Question,
        sample: int = 0,
        position: Position = Position.A,
        temperature: float | None = None,
    ) -> Opinion:
        """An opinion on the statement, filed under `position`, which should be its anchor.

        A failed call gives no verdict, and its cause as the only reason.
        """
        config, agent = self._config, f"solver.{self._manner}"
        subject = "the class that the statement is about, if any,"
        *premises, statement = (
            one_line(question.corrections.get(text, text))
            for text in (*question.premises, question.statement)
        )
        user = sections(numbered(premises), conventions(config, subject), f"Statement: {statement}")
        try:
            word, text = self._chat.ask_verdict(
                agent, self._chat.prompt(self._manner), user, sample=sample, temperature=temperature
            )
        except FailedCall as failure:
            return no_opinion(position, agent, failure)
        reasons = reasons_in(text, len(question.premises))
        return Opinion(position=position, verdict=Verdict(word), reasons=reasons, by=agent)


def recorded_opinions(question: Question, position: Position, most: int) -> list[Opinion]:
    """The judgements that come with a question, in place of a live model's."""
    lacking = no_opinion(position, _RECORDED, FailedCall("no verdict was recorded"))
    return [
        Opinion(position=position, verdict=verdict, by=_RECORDED) if verdict else lacking
        for verdict in question.judgements[:most]
    ]


def no_opinion(position: Position, agent: str, failure: FailedCall) -> Opinion:
    return Opinion(position=position, verdict=None, reasons=(Reason(text=str(failure)),), by=agent)
