"""The embedded reader as a Translator. Formulas may stand among the sentences."""

from hexreason.agents.case import Case, Request
from hexreason.agents.translators.typed import typed_sentence
from hexreason.assumptions.english.breaches import breaches
from hexreason.assumptions.english.offers import english_offers
from hexreason.assumptions.offer import Offers
from hexreason.english.duties import duties_of
from hexreason.english.reader import Line, Reading, read
from hexreason.logic.formula import TRUE, Formula
from hexreason.logic.parser import looks_like_formula
from hexreason.logic.walk import atoms
from hexreason.records.question import Question
from hexreason.records.translation import Sentence, Translation


class EnglishTranslator:
    def __init__(self) -> None:
        self._latest: tuple[Question, Reading] | None = None

    def translate(self, case: Case, request: Request) -> Translation | None:
        if case.translations:
            return None
        typed = _typed(case.question)
        reading = _read(case.question, typed)
        self._latest = (case.question, reading)
        texts = (*case.question.premises, case.question.statement)
        *premises, statement = (
            typed.get(text) or sentence_of(text, line)
            for text, line in zip(texts, (*reading.premises, reading.statement), strict=True)
        )
        return Translation(
            premises=tuple(premises),
            statement=statement,
            source="english",
            glossary=dict(reading.glossary),
            names=dict(reading.names),
            broken=tuple(dict.fromkeys(texts[place] for place in breaches(reading))),
        )

    def exhausted(self, case: Case) -> bool:
        return True

    def revisable(self, question: Question, text: str) -> bool:
        return False

    def offers(self, case: Case) -> Offers:
        return english_offers(self._reading(case.question))

    def duties(self, question: Question) -> dict[int, Formula]:
        """What holds if a premise is obeyed, by its place."""
        return duties_of(self._reading(question).workings)

    def _reading(self, question: Question) -> Reading:
        latest = self._latest
        return latest[1] if latest and latest[0] is question else _read(question, _typed(question))


def sentence_of(text: str, line: Line) -> Sentence:
    return Sentence(
        text=text,
        formula=line.formula,
        notes=line.notes,
        problem=line.problem,
        at=line.at,
        hint=line.hint,
    )


def _typed(question: Question) -> dict[str, Sentence]:
    """The sentences that are formulas, or that the user gave a formula for."""
    texts = (*question.premises, question.statement)
    typed = {
        text: typed_sentence(text, question.corrections.get(text, text))
        for text in texts
        if text in question.corrections or looks_like_formula(text)
    }
    # Beside `rain -> wet`, the words `rain` and `not wet` are formulas too.
    formulas = (sentence.formula for sentence in typed.values() if sentence.formula)
    propositions = {atom for formula in formulas for atom in atoms(formula) if not atom.args}
    for text in texts if propositions else ():
        if text not in typed:
            sentence = typed_sentence(text, text)
            if sentence.formula and propositions.issuperset(atoms(sentence.formula)):
                typed[text] = sentence
    return typed


def _read(question: Question, typed: dict[str, Sentence]) -> Reading:
    def item(text: str) -> str | Formula:
        """A malformed formula keeps its place, and tells the reader nothing."""
        return (typed[text].formula or TRUE) if text in typed else text

    return read([*map(item, question.premises)], item(question.statement))
