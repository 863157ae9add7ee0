"""A trace's sentences and assumptions, as a page lists them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from hexreason.english.paraphrase import Paraphraser
from hexreason.errors import InputError
from hexreason.explain.wording import paraphraser
from hexreason.graph.trace import Trace
from hexreason.logic.parser import looks_like_formula
from hexreason.records.assumption import IMPORT, Assumption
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
    corrected: bool
    """Whether its formula is the user's."""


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
        last, own = place == len(sentences) - 1, sentence.text in question.corrections
        own = own and translation is not None
        found.append(ListedSentence(place, sentence, english, last, unread, place in used, own))
    return found


def assumed(trace: Trace) -> list[Assumption]:
    """The trace's assumptions, with existential import put in the question's own words."""
    return [
        a.model_copy(update={"text": _words(trace).sentence(a.formula)})
        if a.kind == IMPORT and a.formula
        else a
        for a in trace.assumptions
    ]


class OtherReading(NamedTuple):
    """A translation that the answer does not rest on."""

    finding: Finding
    departures: list[ListedSentence]
    """The sentences that it read differently from the answer's own."""
    stands: bool
    """Whether it is the last word of its sample, and so counts towards agreement."""


def other_readings(trace: Trace) -> list[OtherReading]:
    own = trace.translation
    read = {(s.text, s.formula) for s in own.sentences} if own else set()
    last = {finding.translation.sample: finding for finding in trace.other_findings}
    readings = []
    for finding in trace.other_findings:
        translation, sample = finding.translation, finding.translation.sample
        other = trace.model_copy(update={"translation": translation, "used_places": finding.used})
        places = [n for n, s in enumerate(translation.sentences) if (s.text, s.formula) not in read]
        stands = last[sample] is finding and not (own and own.sample == sample)
        readings.append(OtherReading(finding, entries(other, places), stands))
    return readings


def _words(trace: Trace) -> Paraphraser:
    return paraphraser(trace.translation) if trace.translation else Paraphraser()
