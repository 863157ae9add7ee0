"""A policy's sentences beside their formulas, and what its owner has declared."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from hexreason.errors import InputError
from hexreason.logic.formula import TRUE, Formula
from hexreason.logic.printer import show
from hexreason.logic.walk import Predicate
from hexreason.records.translation import Sentence
from hexreason.rulebooks.vocabulary import Vocabulary


def checksum(formula: Formula | None) -> str:
    text = "" if formula is None else show(formula)
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()[:8]


@dataclass(frozen=True, slots=True)
class Rule:
    sentence: Sentence
    by: str | None = None
    """What compiled it: `english`, `model` or `given`. None for a rule added to the file."""
    checksum: str = ""
    """Of the formula as it was compiled, which is how a correction is told."""
    comments: tuple[str, ...] = ()

    @property
    def corrected(self) -> bool:
        formula = self.sentence.formula
        return self.by is not None and formula is not None and checksum(formula) != self.checksum


@dataclass(frozen=True)
class Rulebook:
    rules: tuple[Rule, ...] = ()
    distinct_names: bool = False
    false_unless_stated: tuple[str, ...] = ()
    """Predicates as the user wrote them. See `closed`."""
    glossary: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    retired: tuple[Rule, ...] = ()
    """Corrections whose sentence has left the policy. They take no part in any answer."""
    comments: tuple[str, ...] = ()

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        return tuple(rule.sentence for rule in self.rules)

    @cached_property
    def formulas(self) -> tuple[Formula, ...]:
        """One for each rule. An unread rule says nothing."""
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
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.formulas, self.glossary)

    @cached_property
    def closed(self) -> frozenset[Predicate]:
        """The predicates that are false unless stated."""
        closed: set[Predicate] = set()
        for written in self.false_unless_stated:
            if not (found := self.vocabulary.named(written)):
                close = self.vocabulary.suggestions(written)
                hint = f"; did you mean {' or '.join(close)}?" if close else ""
                raise InputError(f"false_unless_stated has {written!r}, which no rule uses{hint}")
            closed.update(found)
        return frozenset(closed)
