"""A model's verdict on the English alone, with no formulas and no hexagon."""

from typing import TYPE_CHECKING, Literal

from hexreason.agents.case import Opinion, Reason
from hexreason.agents.paper.citations import reasons_in
from hexreason.agents.paper.wording import conventions, numbered, one_line, sections
from hexreason.hexagon.positions import Position
from hexreason.llm.failures import FailedCall
from hexreason.logic.verdict import Verdict
from hexreason.records.config import Config
from hexreason.records.question import Question

if TYPE_CHECKING:
    from hexreason.llm.chat import Chat


class Judge:
    """`cot` reasons step by step first, and `direct` answers at once. Each is a prompt's name."""

    def __init__(
        self, chat: "Chat", config: Config, manner: Literal["cot", "direct"] = "cot"
    ) -> None:
        self._chat, self._config, self._manner = chat, config, manner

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
        user = sections(
            numbered(map(one_line, question.premises)),
            conventions(config.logic, config.existential_import, subject),
            f"Statement: {one_line(question.statement)}",
        )
        try:
            word, text = self._chat.ask_verdict(
                agent, self._chat.prompt(self._manner), user, sample=sample, temperature=temperature
            )
        except FailedCall as failure:
            return no_opinion(position, agent, failure)
        reasons = reasons_in(text, len(question.premises))
        return Opinion(position=position, verdict=Verdict(word), reasons=reasons, by=agent)


def no_opinion(position: Position, agent: str, failure: FailedCall) -> Opinion:
    return Opinion(position=position, verdict=None, reasons=(Reason(text=str(failure)),), by=agent)
