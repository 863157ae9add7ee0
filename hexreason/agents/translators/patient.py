"""Going on when the Translator's call fails."""

from typing import Any

from hexreason.agents.case import Case, Request
from hexreason.agents.roles import Translator
from hexreason.agents.translators.abilities import is_typed
from hexreason.agents.translators.typed import typed_sentence
from hexreason.llm.failures import FailedCall
from hexreason.records.translation import Sentence, Translation


class Patient:
    """A Translator whose failure leaves every English sentence unread, with the cause.

    No other reader stands in, so that a run's formulas all have the source that it names.
    """

    def __init__(self, translator: Translator, source: str) -> None:
        self._translator, self._source = translator, source

    def __getattr__(self, name: str) -> Any:
        return getattr(self._translator, name)

    def translate(self, case: Case, request: Request) -> Translation | None:
        try:
            return self._translator.translate(case, request)
        except FailedCall as failure:
            if request.base:
                return None
            question, cause = case.question, str(failure)

        def sentence(text: str) -> Sentence:
            if is_typed(question, text):
                return typed_sentence(text, question.corrections.get(text, text))
            return Sentence(text=text, problem=cause)

        return Translation(
            premises=tuple(map(sentence, question.premises)),
            statement=sentence(question.statement),
            source=self._source,
        )
