"""Formulas that come with the question: gold, typed by the user, or recorded from a model."""

from hexreason.agents.case import Case, Request
from hexreason.agents.translators.reservations import unless_qualified
from hexreason.agents.translators.typed import typed_sentence
from hexreason.agents.translators.written import Read, arity_repairs, written_sentence
from hexreason.records.question import Given, Question
from hexreason.records.translation import Translation


class GivenTranslator:
    """`lenient` repairs faults that have one reading. `guess` also binds any free variable."""

    def __init__(self, *, lenient: bool = True, guess: bool = True) -> None:
        self._lenient, self._guess = lenient, guess

    def exhausted(self, case: Case) -> bool:
        return len(case.translations) >= len(case.question.translations)

    def revisable(self, question: Question, text: str) -> bool:
        return False

    def translate(self, case: Case, request: Request) -> Translation | None:
        question = case.question
        samples = question.translations or (Given(premises=question.premises),)
        if request.base is not None or request.sample >= len(samples):
            return None
        given = samples[request.sample]
        texts = given.sentences or question.premises
        if len(texts) != len(given.premises):
            texts = given.premises
        statement = question.statement if given.statement is None else given.statement
        pairs = (*zip(texts, given.premises, strict=True), (question.statement, statement))
        reads = [self._read(question, text, written) for text, written in pairs]
        sentences = [sentence for sentence, _ in reads]
        return Translation(
            premises=unless_qualified(sentences[:-1]),
            statement=sentences[-1],
            source="given",
            sample=request.sample,
            repairs=(*(r for _, repairs in reads for r in repairs), *arity_repairs(sentences)),
        )

    def _read(self, question: Question, text: str, written: str) -> Read:
        if text in question.corrections or not self._lenient:
            return typed_sentence(text, question.corrections.get(text, written)), ()
        own = text == written and (text == question.statement or text in question.premises)
        return written_sentence(text, written, guess=self._guess and not own)
