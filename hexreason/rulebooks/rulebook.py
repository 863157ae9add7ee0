"""A policy's sentences beside their formulas, and what its owner has declared."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Self

from hexreason.errors import InputError
from hexreason.logic.formula import TRUE, Formula
from hexreason.logic.printer import show
from hexreason.logic.walk import Predicate
from hexreason.records.translation import Sentence
from hexreason.rulebooks.symbols import SymbolIndex
from hexreason.rulebooks.typecheck import TypeChecker
from hexreason.rulebooks.vocabulary import TypedTerm, inferred_terms, squeezed


@dataclass(frozen=True, slots=True)
class PolicyRule:
    sentence: Sentence
    by: str | None = None
    """What compiled it: `english`, `model` or `given`. None for a rule added to the file."""
    checksum: str = ""
    """Of the rule as it was compiled, which is how a correction is told."""
    comments: tuple[str, ...] = ()
    under: tuple[str, ...] = ()
    """The headings and lead-ins that were taken into account."""
    includes: tuple[str, ...] = ()
    """Other sentences, such as exceptions, that were taken into account."""
    duty: Formula | None = None
    """What holds if the rule is obeyed. It is never a premise, as a duty can be broken."""
    aside: str = ""
    """Why the sentence is no rule."""
    second: tuple[Formula, Formula | None] | None = None
    """The formula and the duty that an independent translation gave."""

    @property
    def digest(self) -> str:
        guesses = (guess.text for guess in self.sentence.assumptions)
        text = "\n".join([*map(show, self.formulas), *guesses])
        return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:8]

    @property
    def corrected(self) -> bool:
        read = self.sentence.formula is not None
        return self.by is not None and read and self.digest != self.checksum

    @property
    def formulas(self) -> list[Formula]:
        return [*filter(None, (self.sentence.formula, self.duty, *self.sentence.readings))]

    def sealed(self) -> Self:
        """As just compiled."""
        return replace(self, checksum=self.digest)


@dataclass(frozen=True)
class Rulebook:
    rules: tuple[PolicyRule, ...] = ()
    distinct_names: bool = False
    false_unless_stated: tuple[str, ...] = ()
    """Predicates as the user wrote them. See `closed`."""
    titles: tuple[str, ...] = ()
    """The headings and lead-ins that limit no rule."""
    terms: tuple[TypedTerm, ...] = ()
    """The declared vocabulary, which a model writes."""
    glossary: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    retired: tuple[PolicyRule, ...] = ()
    """Corrections whose sentence has left the policy. They take no part in any answer."""
    comments: tuple[str, ...] = ()
    first_format: bool = False
    """Whether it was stored by the first release, whose reader named some things otherwise."""

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        """Every question's first premises: the rules, and then what the types say."""
        axioms = filter(None, (term.axiom() for term in self.terms))
        return (*map(_with_sources, self.rules), *axioms)

    @cached_property
    def formulas(self) -> tuple[Formula, ...]:
        """One for each sentence. An unread one says nothing."""
        return tuple(sentence.formula or TRUE for sentence in self.sentences)

    @cached_property
    def unread(self) -> tuple[int, ...]:
        return tuple(i for i, sentence in enumerate(self.sentences) if sentence.formula is None)

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """Where each sentence stands."""
        places: dict[str, list[int]] = {}
        for place, sentence in enumerate(self.sentences):
            places.setdefault(sentence.text, []).append(place)
        return places

    @cached_property
    def symbols(self) -> SymbolIndex:
        return SymbolIndex([rule.formulas for rule in self.rules], self.wordings)

    @cached_property
    def vocabulary(self) -> tuple[TypedTerm, ...]:
        """The declared terms, and then the others that the rules use."""
        declared = {term.name for term in self.terms}
        formulas = chain.from_iterable(rule.formulas for rule in self.rules)
        others = inferred_terms(formulas, self.glossary)
        return (*self.terms, *(term for term in others if term.name not in declared))

    @cached_property
    def spellings(self) -> dict[str, list[TypedTerm]]:
        """The vocabulary by its names, without case or underscores."""
        spellings: dict[str, list[TypedTerm]] = {}
        for term in self.vocabulary:
            spellings.setdefault(squeezed(term.name), []).append(term)
        return spellings

    @cached_property
    def types(self) -> TypeChecker:
        return TypeChecker(self.terms)

    @cached_property
    def wordings(self) -> dict[str, tuple[str, str]]:
        """The English of each predicate and function."""
        said = ((term.symbol, term.wording()) for term in self.terms)
        return {**self.glossary, **{f"{s.name}/{s.arity}": own for s, own in said if own}}

    @cached_property
    def name_wordings(self) -> dict[str, str]:
        """The English of each constant, among them an attribute of nothing, such as `today`."""
        named = (term for term in self.terms if term.symbol.kind == "name")
        return {**self.names, **{term.name: _lowered(term.means or term.name) for term in named}}

    @cached_property
    def closed(self) -> frozenset[Predicate]:
        """The predicates that are false unless stated."""
        closed: set[Predicate] = set()
        for written in self.false_unless_stated:
            if not (found := self.symbols.named(written)):
                close = self.symbols.suggestions(written)
                hint = f"; did you mean {' or '.join(close)}?" if close else ""
                raise InputError(f"false_unless_stated has {written!r}, which no rule uses{hint}")
            closed.update(found)
        return frozenset(closed)


def _with_sources(rule: PolicyRule) -> Sentence:
    """A formula may say what its sentence alone does not, so an answer shows where that is from."""
    if not (rule.under or rule.includes) or rule.sentence.formula is None:
        return rule.sentence
    notes = [f"under {' › '.join(rule.under)}"] if rule.under else []
    notes += [f"read with “{text}”" for text in rule.includes]
    return rule.sentence.model_copy(update={"notes": (*rule.sentence.notes, *notes)})


def _lowered(text: str) -> str:
    return text[:1].lower() + text[1:]
