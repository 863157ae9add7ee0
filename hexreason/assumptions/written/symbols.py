"""A translation's symbols, where each is used, and the English that stands beside each use."""

from functools import cached_property
from typing import NamedTuple

from hexreason.assumptions.written.words import FUNCTION_WORDS, cased_words, key, stems, words
from hexreason.logic.formula import Atom, ForAll, Formula, Term, Var
from hexreason.logic.parser import looks_like_formula
from hexreason.logic.walk import (
    Predicate,
    constants,
    free_variables,
    predicate,
    predicates,
    signed_atoms,
)
from hexreason.records.assumption import Assumption, Grade
from hexreason.records.question import Question
from hexreason.records.translation import Translation


class Use(NamedTuple):
    place: int
    atom: Atom
    asserted: bool
    """False in a condition or under a negation. The statement counts as denied."""


class Symbols:
    def __init__(self, question: Question, translation: Translation) -> None:
        self.question, self.translation = question, translation
        self.statement_place = len(translation.premises)
        self.formulas = {
            place: sentence.formula
            for place, sentence in enumerate(translation.sentences)
            if sentence.formula is not None
        }
        self.uses: dict[Predicate, list[Use]] = {}
        self.constants: dict[str, list[int]] = {}
        for place, formula in self.formulas.items():
            for atom, asserted in signed_atoms(formula, place != self.statement_place):
                self.uses.setdefault(predicate(atom), []).append(Use(place, atom, asserted))
            for name in constants(formula):
                self.constants.setdefault(name, []).append(place)

    @cached_property
    def prose(self) -> list[str]:
        """The question's English sentences, the statement last."""
        question = self.question
        texts = (*question.premises, question.statement)
        return [t for t in texts if t not in question.corrections and not looks_like_formula(t)]

    @cached_property
    def english(self) -> dict[int, str]:
        """What each formula translates. A formula that the user typed translates nothing."""
        question, found = self.question, {}
        typed = {*question.premises, question.statement, *question.corrections} - {*self.prose}
        for place, formula in self.formulas.items():
            text = self.translation.sentences[place].text
            if text not in typed and (text := self._source(text, formula)):
                found[place] = text
        return found

    def _source(self, text: str, formula: Formula) -> str:
        """Where formulas and sentences were not paired, the sentences that share most words."""
        if not looks_like_formula(text):
            return text
        named = symbol_stems(formula)
        shared = {s: len(named & set(stems(s))) for s in self.prose if s != self.question.statement}
        most = max(shared.values(), default=0)
        return next((s for s, count in shared.items() if count == most), "") if most else ""

    def places(self, symbol: Predicate | str) -> list[int]:
        if isinstance(symbol, str):
            return self.constants[symbol]
        return list(dict.fromkeys(use.place for use in self.uses[symbol]))

    def sources(self, symbol: Predicate | str) -> list[str]:
        """The English behind a symbol, or nothing if it is in typed formulas alone."""
        if not key(symbol if isinstance(symbol, str) else symbol[0]):
            return []
        return [self.english[place] for place in self.places(symbol) if place in self.english]

    def is_proper(self, constant: str) -> bool:
        """Whether the English writes it as a name, and never in lower case or the plural."""
        own = set(key(constant)) - FUNCTION_WORDS
        seen = [w for text in self.prose for w in cased_words(text) if key(w)[0] in own]
        spelled = {*words(constant), *own}
        return bool(seen) and all(
            w[0].isupper() and w.lower() in spelled for w in seen if w.isalpha()
        )


def symbol_stems(formula: Formula) -> set[str]:
    names = [*(name for name, _ in predicates(formula)), *constants(formula)]
    return {word for name in names for word in stems(name)} - FUNCTION_WORDS


def variables(count: int) -> tuple[Term, ...]:
    return tuple(Var("xyz"[place] if count <= 3 else f"x{place + 1}") for place in range(count))


def mend(kind: str, text: str, formula: Formula, grade: Grade = Grade.GUESS) -> Assumption:
    """The assumption that the formula holds, whatever its free variables stand for."""
    for variable in sorted(free_variables(formula), reverse=True):
        formula = ForAll(variable, formula)
    return Assumption(kind=kind, text=text, formula=formula, grade=grade)
