"""Signs that a formula does not say what its sentence says."""

import re
from typing import NamedTuple

from hexreason.agents.checked.vocabulary import Vocabulary, rewritten, symbol_stems
from hexreason.agents.checked.words import (
    FUNCTION_WORDS,
    NEGATIONS,
    cased_words,
    key,
    stems,
    word_set,
    words,
)
from hexreason.english.dictionary import lemmas
from hexreason.logic.formula import Equal, Exists, ForAll, Formula, Implies, Not, Xor, negate
from hexreason.logic.printer import show
from hexreason.logic.walk import constants, subformulas
from hexreason.records.assumption import Assumption, Grade
from hexreason.records.finding import Finding
from hexreason.records.translation import Translation

KIND = "stray-negations"
_DENIALS = NEGATIONS | word_set(
    "false untrue incorrect wrong impossible unable fail lack refuse deny avoid only unless except "
    "free hardly rarely seldom but either less few fewer other different instead off out "
    "absent missing away former stop quit cease bar ban prohibit forbid exempt exclude"
)
_OPPOSITES = [
    set(pair.split("/"))
    for pair in word_set(
        "to/from before/after above/below over/under inside/outside with/without for/against"
    )
]


class Doubt(NamedTuple):
    """A pointed question for the Translator, and the sentences that it is about."""

    text: str
    places: tuple[int, ...]


def without_stray_negations(vocabulary: Vocabulary) -> Translation | None:
    """The translation with negations where its English has them, if any was misplaced.

    A model that has worked out the answer tends to write that down in place of the statement.
    """
    changes = []
    for place, english in vocabulary.english.items():
        formula = vocabulary.formulas[place]
        paired = english == vocabulary.translation.sentences[place].text
        if place == vocabulary.statement_place and _is_stray(vocabulary, formula, english):
            text = "the statement denies nothing, so the ¬ before its formula is a slip"
            changes.append(
                (place, negate(formula), Assumption(grade=Grade.ENTAILED, kind=KIND, text=text))
            )
        elif paired and (meant := _none_for_not_all(formula, english)):
            text = f"{show(formula)} says 'not all', and was meant as 'none'"
            changes.append((place, meant, Assumption(grade=Grade.ENTAILED, kind=KIND, text=text)))
    return rewritten(vocabulary.translation, changes)


def _is_stray(vocabulary: Vocabulary, formula: Formula, english: str) -> bool:
    """Whether every word of the sentence is accounted for, and none of them can be a denial."""
    spoken = set(stems(english)) - FUNCTION_WORDS
    if not isinstance(formula, Not) or _DENIALS & {*spoken, *words(english)}:
        return False
    if isinstance(formula.body, Equal) or any(map(_denies, subformulas(formula.body))):
        return False
    named = symbol_stems(formula)
    harmless = set(named)
    for place, other in vocabulary.formulas.items():
        harmless |= symbol_stems(other)
        if not any(map(_denies, subformulas(other))):
            harmless |= set(stems(vocabulary.english.get(place, "")))
    return named <= spoken <= harmless


def _denies(formula: Formula) -> bool:
    return isinstance(formula, (Not, Xor))


def _none_for_not_all(formula: Formula, english: str) -> Formula | None:
    match formula:
        case Not(ForAll(variable, Implies(subject, trait))) if re.match(r"No\s", english):
            if not any(map(_denies, subformulas(trait))):
                return ForAll(variable, Implies(subject, Not(trait)))
    return None


def doubts_about_proof(
    vocabulary: Vocabulary, finding: Finding, corrected: Translation | None
) -> list[Doubt]:
    """Reasons to think that the proof is of something other than the statement."""
    last, doubts = vocabulary.statement_place, []
    for place in (*finding.used, last):
        if corrected and corrected.sentences[place] != finding.translation.sentences[place]:
            text = f"The formula of sentence {place + 1} is negated where the English is not."
            doubts.append(Doubt(text, (place,)))
    if last not in vocabulary.english:
        return doubts
    for place in finding.used:
        if place in vocabulary.english and vocabulary.formulas[place] == vocabulary.formulas[last]:
            if _opposed(vocabulary.english[place], vocabulary.english[last]):
                text = f"The statement differs from sentence {place + 1}, but has the same formula."
                doubts.append(Doubt(text, (place, last)))
            elif _is_invented(vocabulary, place):
                text = f"Formula {place + 1} repeats the statement, and translates no premise."
                doubts.append(Doubt(text, (place,)))
    if name := _lost_subject(vocabulary):
        doubts.append(Doubt(f"The statement is about {name}, but its formula is not.", (last,)))
    return doubts


def _is_invented(vocabulary: Vocabulary, place: int) -> bool:
    """Whether there are more formulas than premises, and no premise has all this one's words."""
    premises = vocabulary.question.premises
    named = symbol_stems(vocabulary.formulas[place])
    surplus = vocabulary.statement_place > len(premises)
    return surplus and not any(named <= set(stems(text)) for text in premises)


def _lost_subject(vocabulary: Vocabulary) -> str | None:
    """The name that opens the statement, if its formula speaks only of something or other."""
    formula = vocabulary.formulas[vocabulary.statement_place]
    name, *_ = *cased_words(vocabulary.english[vocabulary.statement_place]), ""
    if not isinstance(formula, Exists) or constants(formula) or not name.istitle():
        return None
    inside = any(name in cased_words(text)[1:] for text in vocabulary.question.premises)
    is_name = inside and not lemmas(name.lower()) and name.lower() not in FUNCTION_WORDS
    return name if is_name and not set(stems(name)) & symbol_stems(formula) else None


def _opposed(first: str, second: str) -> bool:
    """Whether two sentences are the same but for a denial, or a pair of opposite prepositions."""
    differing = set(key(first)) ^ set(key(second))
    return bool(first and second) and (differing == {"not"} or differing in _OPPOSITES)
