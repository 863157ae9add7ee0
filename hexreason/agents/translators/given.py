"""Formulas that come with the question: gold, typed by the user, or recorded from a model."""

from hexreason.agents.case import Case, Request
from hexreason.agents.question import Given
from hexreason.agents.translation import Translation
from hexreason.agents.translators.typed import typed_sentence


class GivenTranslator:
    def translate(self, case: Case, request: Request) -> Translation | None:
        question = case.question
        samples = question.translations or (Given(premises=question.premises),)
        if request.base is not None or request.sample >= len(samples):
            return None
        given = samples[request.sample]
        texts = given.sentences or question.premises
        if len(texts) != len(given.premises):
            texts = given.premises
        return Translation(
            premises=tuple(map(typed_sentence, texts, given.premises)),
            statement=typed_sentence(question.statement, given.statement or question.statement),
            source="given",
            sample=request.sample,
        )
