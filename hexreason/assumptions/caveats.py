"""Proving from formulas that their Translator has reservations about.

A formula may embody a guess, as when "usually" is written as "always", and a sentence may have
other readings. A verdict is proved only if it stands without the guess, and under every reading.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain

from hexreason.assumptions.offer import Offers
from hexreason.logic.formula import Formula, Iff, Or
from hexreason.logic.printer import show
from hexreason.logic.verdict import Status
from hexreason.records.assumption import Assumption
from hexreason.records.finding import Finding
from hexreason.records.question import Question
from hexreason.records.translation import Sentence, Translation

READING = "reading"


def examine_with_caveats(
    translation: Translation,
    examine: Callable[[Translation, float], Finding],
    question: Question,
    seconds: float,
) -> Finding:
    started = time.monotonic()

    def attempt(formulas: Translation) -> Finding:
        return examine(formulas, started + seconds - time.monotonic())

    doubted = [p for p, s in enumerate(translation.sentences) if s.assumptions or s.readings]
    if not doubted:
        return attempt(translation)
    finding = attempt(translation.changed(doubted, partial(as_the_user_decided, question)))
    while finding.status is Status.INCONSISTENT:
        premises = finding.translation.premises
        blamed = [p for p in finding.used if _guesses(premises[p]) or premises[p].readings]
        if not blamed:
            break
        finding = attempt(finding.translation.changed(blamed, _without_doubt))
    if finding.verdict.decisive:
        finding = _under_every_reading(_without_guesses(finding, attempt), attempt)
    return finding.model_copy(update={"seconds": time.monotonic() - started})


def with_own_guesses(offers: Offers, translation: Translation) -> Offers:
    """The offers, and also the Translator's links and other readings."""
    own = [*translation.links, *_second_readings(translation)]
    return lambda grade: chain(offers(grade), (guess for guess in own if guess.grade is grade))


def _second_readings(translation: Translation) -> Iterator[Assumption]:
    for sentence in translation.sentences:
        for reading in sentence.readings if sentence.formula else ():
            assert sentence.formula is not None
            formula = (
                Iff(sentence.formula, reading) if sentence is translation.statement else reading
            )
            yield Assumption(kind=READING, text=means(sentence, reading), formula=formula)


def means(sentence: Sentence, formula: Formula) -> str:
    return f"“{sentence.text}” means {show(formula)}"


def _guesses(sentence: Sentence) -> list[Assumption]:
    return [guess for guess in sentence.assumptions if sentence.formula and not guess.grade.proves]


def as_the_user_decided(question: Question, sentence: Sentence) -> Sentence:
    if sentence.formula is None:
        return sentence
    readings, made = [sentence.formula, *sentence.readings], list(sentence.assumptions)
    if sentence.readings:
        readings = [r for r in readings if means(sentence, r) not in question.refused]
        if chosen := [r for r in readings if means(sentence, r) in question.accepted][:1]:
            readings = chosen
            made.append(Assumption(kind=READING, text=means(sentence, chosen[0])))
    if not readings or any(guess.text in question.refused for guess in made):
        return sentence.unread("its formula rests on a guess that was refused")
    assumptions = tuple(a.declared() if a.text in question.accepted else a for a in made)
    changes = {"formula": readings[0], "readings": tuple(readings[1:]), "assumptions": assumptions}
    return sentence.model_copy(update=changes)


def _without_doubt(sentence: Sentence) -> Sentence:
    """What is left of a premise for certain."""
    if guesses := _guesses(sentence):
        return sentence.unread(f"its formula holds only if {guesses[0].text}")
    return _in_some_reading(sentence)


def _in_some_reading(sentence: Sentence) -> Sentence:
    if sentence.formula is None or not sentence.readings:
        return sentence
    either = Or((sentence.formula, *sentence.readings))
    notes = (*sentence.notes, "only what holds in each of its readings is used")
    return sentence.model_copy(update={"formula": either, "readings": (), "notes": notes})


def _without_guesses(finding: Finding, attempt: Callable[[Translation], Finding]) -> Finding:
    """A proof from the other premises, if there is one."""
    translation = finding.translation
    guessed = [place for place, premise in enumerate(translation.premises) if _guesses(premise)]
    if {*guessed}.isdisjoint(finding.used):
        return finding
    sure = attempt(translation.changed(guessed, _without_doubt))
    if (sure.verdict, sure.status) != (finding.verdict, Status.PROVED):
        return finding
    return sure.model_copy(update={"translation": translation})


def _under_every_reading(finding: Finding, attempt: Callable[[Translation], Finding]) -> Finding:
    """The finding, with a guess for each sentence whose reading decides it."""
    translation, last = finding.translation, len(finding.translation.premises)
    sentences = translation.sentences

    def stands(places: Sequence[int]) -> bool:
        weakest = translation.changed([p for p in places if p != last], _in_some_reading)
        readings = sentences[last].readings if last in places else ()
        statements = (sentences[last].model_copy(update={"formula": r}) for r in readings)
        others = (weakest.model_copy(update={"statement": other}) for other in statements)
        found = map(attempt, (weakest, *others))
        return all(f.verdict is finding.verdict and f.status in allowed for f in found)

    allowed = (Status.PROVED, finding.status)
    used = [place for place in (*finding.used, last) if sentences[place].readings]
    unused = [
        p for p, premise in enumerate(translation.premises) if premise.readings and p not in used
    ]
    if not used or stands([*used, *unused]):
        return finding
    deciding = [place for place in used if not stands([place, *unused])] or used
    guesses = (
        Assumption(kind=READING, text=means(sentences[place], formula))
        for place in deciding
        if (formula := sentences[place].formula)
    )
    return finding.resting_on(*guesses)
