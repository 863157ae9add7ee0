"""A trace's sentences and assumptions, as a page lists them."""

from collections.abc import Iterable
from dataclasses import dataclass

from hexreason.english.paraphrase import Paraphraser
from hexreason.errors import InputError
from hexreason.explain.wording import paraphraser
from hexreason.graph.trace import Trace
from hexreason.logic.parser import looks_like_formula
from hexreason.records.assumption import IMPORT
from hexreason.records.finding import Finding
from hexreason.records.translation import Sentence


@dataclass(frozen=True)
class ListedSentence:
    place: int
    sentence: Sentence
    english: str
    """The sentence, or a paraphrase if it was typed as a formula."""
    statement: bool
    unread: bool
    used: bool


def entries(trace: Trace, places: Iterable[int] | None = None) -> list[ListedSentence]:
    """The sentences at these places, where the statement is last. By default, all of them."""
    question, translation, used = trace.question, trace.translation, set(trace.used_places)
    if translation:
        sentences = translation.sentences
    else:
        sentences = tuple(Sentence(text=text) for text in (*question.premises, question.statement))
    words, found = _words(trace), []
    for place in range(len(sentences)) if places is None else places:
        if not 0 <= place < len(sentences):
            raise InputError("this trace is damaged: it uses a premise that it does not have")
        sentence = sentences[place]
        english = sentence.text
        if sentence.formula is not None and looks_like_formula(english):
            english = words.sentence(sentence.formula)
        unread = translation is not None and sentence.formula is None
        found.append(
            ListedSentence(
                place, sentence, english, place == len(sentences) - 1, unread, place in used
            )
        )
    return found


def assumed(trace: Trace) -> list[str]:
    """Each assumption in English."""
    return [
        _words(trace).sentence(a.formula) if a.kind == IMPORT and a.formula else a.text
        for a in trace.assumptions
    ]


def departures(trace: Trace, finding: Finding) -> list[ListedSentence]:
    """The sentences that another translation read differently from the answer's own."""
    own = {(s.text, s.formula) for s in trace.translation.sentences} if trace.translation else set()
    other = trace.model_copy(
        update={"translation": finding.translation, "used_places": finding.used}
    )
    sentences = enumerate(finding.translation.sentences)
    return entries(other, [place for place, s in sentences if (s.text, s.formula) not in own])


def _words(trace: Trace) -> Paraphraser:
    return paraphraser(trace.translation) if trace.translation else Paraphraser()
