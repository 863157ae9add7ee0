"""Reservations about a model's formulas: those that it states, and those that the English shows."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import groupby

from hexreason.agents.translators.model_reply import FormulaLine, LinkLine
from hexreason.agents.translators.written import written_sentence
from hexreason.assumptions.caveats import READING, means
from hexreason.assumptions.written.symbols import symbol_stems
from hexreason.assumptions.written.words import (
    FUNCTION_WORDS,
    cased_words,
    is_converse,
    is_name,
    stems,
)
from hexreason.limits import MAX_SENTENCE_CHARS
from hexreason.logic.formula import And, Formula, Not, Or, Xor
from hexreason.logic.printer import show
from hexreason.logic.walk import constants, map_children, predicates, variable_names
from hexreason.records.assumption import Assumption
from hexreason.records.translation import Sentence

_QUALIFIED = "qualified"
_OR = re.compile(r"\bor\b", re.I)
_NOT_BOTH = re.compile(
    r"(?:not|never|n['’]t)(?! necessarily| always)(?: \w+){0,4} both\b"
    r"|\b(?:exactly|only|just) one\b|\bexclusive|\bsimultaneous|\bsame time\b",
    re.I,
)


def with_reservations(sentence: Sentence, lines: Iterable[FormulaLine]) -> Sentence:
    """The sentence with the reservations in the lines that were given for it."""
    if (formula := sentence.formula) is None:
        return sentence
    lines = list(lines)
    written = [reading for line in lines for reading in line.readings or () if reading.strip()]
    readings = [written_sentence(sentence.text, text, guess=False)[0].formula for text in written]
    guesses = [
        Assumption(kind="overstated", text=text)
        for line in lines
        if (text := _clause(line.assumes or ""))
    ]
    if None in readings or (readings and len(lines) > 1):
        # A reading that cannot be checked must still keep the verdict from being proved.
        readings, guesses = [], [*guesses, Assumption(kind=READING, text=means(sentence, formula))]
    if _OR.search(sentence.text) and not _NOT_BOTH.search(sentence.text):
        readings.append(_inclusive(formula))
    others = tuple(dict.fromkeys(other for other in readings if other not in (None, formula)))
    changes = {"readings": others, "assumptions": (*sentence.assumptions, *guesses)}
    return sentence.model_copy(update=changes)


def unless_borrowed(statement: Sentence, premises: Iterable[Sentence]) -> Sentence:
    """The statement, marked as a guess if it has the formula of a premise that says otherwise.

    That is a premise whose words it lacks, or whose roles it reverses.
    """
    if (formula := statement.formula) is None:
        return statement
    asked = formula.body if isinstance(formula, Not) else formula
    words = {stem for name, _ in predicates(formula) for stem in stems(name)} - FUNCTION_WORDS
    foreign = bool(words) and words.isdisjoint(stems(statement.text))
    for premise in premises:
        stated = premise.formula.parts if isinstance(premise.formula, And) else (premise.formula,)
        if (premise.formula == asked or asked in stated or Not(asked) in stated) and (
            (foreign and words <= set(stems(premise.text)))
            or is_converse(premise.text, statement.text)
        ):
            return _as_guess(statement, formula)
    return statement


def unless_nameless(sentences: Sequence[Sentence], written: Container[int]) -> list[Sentence]:
    """The sentences, with a guess on each `written` one that has a variable in place of a name.

    A name counts if it opens a sentence or is some formula's individual. Others may only set the
    scene, as in "everyone in Oslo" throughout.
    """
    subjects = (word for s in sentences for word in cased_words(s.text)[:1] if is_name(word))
    individuals = (name for s in sentences if s.formula for name in constants(s.formula))
    known = {stem for name in (*subjects, *individuals) for stem in stems(name)}

    def marked(sentence: Sentence) -> Sentence:
        if (formula := sentence.formula) is None or not variable_names(formula):
            return sentence
        said = set(stems(sentence.text))
        if any(said.isdisjoint(stems(name)) for name in constants(formula)):
            return sentence  # That individual may be the name, spelled otherwise.
        kept = symbol_stems(formula)
        names = (set(stems(" ".join(name))) for name in _names(sentence.text))
        lost = any(name & known and not name & kept for name in names)
        return _as_guess(sentence, formula) if lost else sentence

    return [marked(s) if place in written else s for place, s in enumerate(sentences)]


def unless_qualified(premises: Sequence[Sentence]) -> tuple[Sentence, ...]:
    """The premises, with a guess on each that a sentence without a formula may qualify."""
    reasons: dict[int, str] = {}
    if unread := {place for place, premise in enumerate(premises) if premise.formula is None}:
        from hexreason.english.qualifiers import withheld

        reasons = withheld([premise.text for premise in premises], unread)

    def marked(place: int, premise: Sentence) -> Sentence:
        # A revision may have supplied the formula that was missing.
        guesses = tuple(guess for guess in premise.assumptions if guess.kind != _QUALIFIED)
        if place in reasons:
            text = f"no unread sentence limits “{premise.text}”"
            guesses += (Assumption(kind=_QUALIFIED, text=text),)
        same = guesses == premise.assumptions
        return premise if same else premise.model_copy(update={"assumptions": guesses})

    return tuple(marked(place, premise) for place, premise in enumerate(premises))


def links_of(lines: Iterable[LinkLine]) -> Iterator[Assumption]:
    """A link that cannot be read is left out, which can cost an answer but never make one."""
    for line in lines:
        if formula := written_sentence(line.meaning, line.formula, guess=False)[0].formula:
            text = _clause(line.meaning) or show(formula)
            yield Assumption(kind="link", text=text, formula=formula)


def _as_guess(sentence: Sentence, formula: Formula) -> Sentence:
    guess = Assumption(kind=READING, text=means(sentence, formula))
    assumptions = tuple(dict.fromkeys((*sentence.assumptions, guess)))
    return sentence.model_copy(update={"assumptions": assumptions})


def _names(text: str) -> Iterator[list[str]]:
    """Each run of capitalised words that holds a name."""
    runs = (list(run) for upper, run in groupby(cased_words(text), str.istitle) if upper)
    return (run for run in runs if any(map(is_name, run)))


def _inclusive(formula: Formula) -> Formula:
    formula = map_children(formula, _inclusive)
    return Or((formula.left, formula.right)) if isinstance(formula, Xor) else formula


def _clause(text: str) -> str:
    return " ".join(text[:MAX_SENTENCE_CHARS].split()).rstrip(".")
