"""A ¬ that stands where the English has none."""

import re
from functools import partial

from hexreason.assumptions.written.symbols import Symbols, symbol_stems
from hexreason.assumptions.written.words import (
    FUNCTION_WORDS,
    NEGATIONS,
    stems,
    words,
)
from hexreason.english.lexicon import word_set
from hexreason.logic.formula import Equal, ForAll, Formula, Implies, Not, Xor, negate
from hexreason.logic.printer import show
from hexreason.logic.walk import subformulas
from hexreason.records.assumption import Assumption
from hexreason.records.config import Config
from hexreason.records.question import Question
from hexreason.records.translation import Sentence, Translation

KIND = "stray-negations"
_DENIALS = NEGATIONS | word_set(
    "false untrue incorrect wrong impossible unable fail lack refuse deny avoid only unless except "
    "free hardly rarely seldom but either less few fewer other different instead off out "
    "absent missing away former stop quit cease bar ban prohibit forbid exempt exclude"
)


def without_stray_negations(
    question: Question, translation: Translation, config: Config
) -> Translation | None:
    """The translation with negations where its English has them, if any was misplaced.

    A model that has worked out the answer tends to write that down in place of the statement.
    """
    if not config.uses(KIND):
        return None
    symbols, corrected = Symbols(question, translation), translation
    for place, english in symbols.english.items():
        formula = symbols.formulas[place]
        paired = english == translation.sentences[place].text
        if place == symbols.statement_place and _is_stray(symbols, formula, english):
            text = (
                "the ¬ before the statement's formula is a slip, since the English denies nothing"
            )
            corrected = corrected.changed([place], partial(_meant, negate(formula), text))
        elif paired and (meant := _none_for_not_all(formula, english)):
            text = f"{show(formula)}, which says 'not all', was meant as 'none'"
            corrected = corrected.changed([place], partial(_meant, meant, text))
    return None if corrected is translation else corrected


def _meant(formula: Formula, text: str, old: Sentence) -> Sentence:
    written = old.written or (old.formula and show(old.formula))
    assumptions = (*old.assumptions, Assumption(kind=KIND, text=text))
    return old.model_copy(
        update={"formula": formula, "written": written, "assumptions": assumptions}
    )


def _is_stray(symbols: Symbols, formula: Formula, english: str) -> bool:
    """Whether every word of the sentence is accounted for, and none of them can be a denial."""
    spoken = set(stems(english)) - FUNCTION_WORDS
    if not isinstance(formula, Not) or _DENIALS & {*spoken, *words(english)}:
        return False
    if isinstance(formula.body, Equal) or any(map(_denies, subformulas(formula.body))):
        return False
    named = symbol_stems(formula)
    harmless = set(named)
    for place, other in symbols.formulas.items():
        harmless |= symbol_stems(other)
        if not any(map(_denies, subformulas(other))):
            harmless |= set(stems(symbols.english.get(place, "")))
    return named <= spoken <= harmless


def _denies(formula: Formula) -> bool:
    return isinstance(formula, (Not, Xor))


def _none_for_not_all(formula: Formula, english: str) -> Formula | None:
    match formula:
        case Not(ForAll(variable, Implies(subject, trait))) if re.match(r"No\s", english):
            if not any(map(_denies, subformulas(trait))):
                return ForAll(variable, Implies(subject, Not(trait)))
    return None
