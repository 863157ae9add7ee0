"""The user's changes to a question, and the formulas that outlast them."""

from collections.abc import Sequence

from hexreason.agents.translators.abilities import is_typed
from hexreason.agents.translators.typed import typed_sentence
from hexreason.graph.state import Kept
from hexreason.graph.trace import Trace
from hexreason.logic.parser import parse
from hexreason.records.question import Given, Question


def corrected(question: Question, sentence: str, formula: str) -> Question:
    """With no formula, the correction is taken back."""
    corrections = {text: own for text, own in question.corrections.items() if text != sentence}
    if formula:
        parse(formula)
        corrections[sentence] = formula
    return question.model_copy(update={"corrections": corrections})


def ruled_on(question: Question, guesses: Sequence[str], *, accept: bool) -> Question:
    accepted, refused = (
        tuple(text for text in texts if text not in guesses) + tuple(guesses) * chosen
        for texts, chosen in ((question.accepted, accept), (question.refused, not accept))
    )
    return question.model_copy(update={"accepted": accepted, "refused": refused})


def extended(question: Question, facts: Sequence[str]) -> Question:
    """Each fact also joins any formulas that came with the question. Recorded verdicts lapse."""
    translations = tuple(
        Given(
            premises=(*given.premises, *facts),
            statement=given.statement,
            sentences=given.sentences and (*given.sentences, *facts),
        )
        for given in question.translations
    )
    premises = (*question.premises, *facts)
    return question.model_copy(
        update={"premises": premises, "translations": translations, "judgements": ()}
    )


def reworded(question: Question, words: Question) -> Question:
    """With other sentences. The user's rulings stay, but not what came with the old sentences."""
    texts = {*words.premises, words.statement}
    corrections = {text: own for text, own in question.corrections.items() if text in texts}
    same = (words.premises, words.statement) == (question.premises, question.statement)
    rulings = {"accepted": question.accepted, "refused": question.refused}
    return question if same else words.model_copy(update=rulings | {"corrections": corrections})


def kept(before: Trace, question: Question) -> Kept | None:
    """A model's formulas with the user's own among them, unless some sentence would have none.

    Asked again, a model might change what the user did not. Other translators are run again.
    """
    translation, old = before.translation, before.question
    if not translation or translation.source != "model":
        return None
    if tuple(sentence.text for sentence in translation.premises) != old.premises:
        return None
    # The formulas embody the user's earlier rulings, which could not be taken out of them again.
    if {*old.accepted} - {*question.accepted} or {*old.refused} - {*question.refused}:
        return None
    written = dict(enumerate(translation.premises)) | {-1: translation.statement}
    sentences = []
    for place, text in (*enumerate(question.premises), (-1, question.statement)):
        if is_typed(question, text):
            sentences.append(typed_sentence(text, question.corrections.get(text, text)))
        elif place in written and written[place].text == text and not is_typed(old, text):
            sentences.append(written[place])
        else:
            return None
    changed = translation.model_copy(
        update={"premises": tuple(sentences[:-1]), "statement": sentences[-1]}
    )
    if changed != translation:
        # What the model expected, or stood by, was a view of other formulas.
        changed = changed.model_copy(update={"expected": None, "contradictory": False})
    calls = (call for step in before.steps if step.node == "translate" for call in step.calls)
    return Kept(sample=translation.sample, translation=changed, calls=tuple(calls))
