"""The embedded reader on a question's sentences, after it has learnt a rulebook's words."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import chain

from hexreason.agents.translators.english import sentence_of
from hexreason.assumptions.english import reviewed
from hexreason.assumptions.english.offers import english_offers
from hexreason.assumptions.offer import Offer, Shortfall
from hexreason.assumptions.written.words import words
from hexreason.english.reader import Reading, Rules
from hexreason.logic.formula import TRUE, And, Formula, Not, negate
from hexreason.logic.relevance import Relevance
from hexreason.records.assumption import Assumption, Grade
from hexreason.records.translation import Sentence
from hexreason.rulebooks.nearness import WordIndex
from hexreason.rulebooks.rulebook import PolicyRule, Rulebook
from hexreason.rulebooks.scope import narrowed
from hexreason.rulebooks.symbols import symbols_of

Items = tuple[str | Formula, ...]
"""A question's premises and then its statement."""

MOST_NEAR = 120
_RULES_A_SYMBOL = 3
_BOTH = "as the rulebook has it, and as this version reads it"
_PAIRS = (*reviewed.SYNONYMS, *reviewed.CONVERSES, *reviewed.COMPLEMENTS, *reviewed.CONTRARIES)
_PARTNERS = dict(_PAIRS) | {other: one for one, other in _PAIRS}


class RulebookReader:
    def __init__(self, book: Rulebook) -> None:
        self._book, self._lock = book, threading.Lock()
        self._learnt: tuple[Rules, list[str | Formula]] | None = None
        self.read = lru_cache(maxsize=64)(self._reading)
        self.offers = lru_cache(maxsize=64)(self._offers)

    def _rules(self) -> tuple[Rules, list[str | Formula]]:
        """It learns from each sentence that it reads as the book has it, or else from the formula.

        A corrected rule gives both, since the correction mostly keeps the sentence's words.
        """
        with self._lock:
            if self._learnt is None:
                rules = self._book.rules
                added = [rule.formulas[0] for rule in rules if _is_own(rule) and rule.corrected]
                items: list[str | Formula] = [
                    narrowed(rule.sentence.text, rule.under) if _is_own(rule) else formula
                    for rule, formula in zip(rules, self._book.formulas, strict=False)
                ]
                reader = Rules([*items, *added])
                read = zip(rules, reader.lines, self._book.formulas, items, strict=False)
                kept = [
                    item if rule.corrected or line.formula in _versions(rule) else formula
                    for rule, line, formula, item in read
                ]
                self._learnt = (reader if kept == items else Rules([*kept, *added]), kept)
        return self._learnt

    def _reading(self, items: Items) -> Reading:
        return self._rules()[0].read(items[:-1], items[-1])

    def reread(self, items: Items) -> dict[int, Sentence]:
        """The rules that read otherwise beside this question, as when it makes an exception."""
        (reader, _), rules = self._rules(), self._book.rules
        lines = zip(rules, reader.lines, self.read(items).premises, strict=False)
        return {
            place: sentence_of(rule.sentence.text, line)
            for place, (rule, usual, line) in enumerate(lines)
            if line is not usual and line.formula != usual.formula and not rule.corrected
        }

    def entailed(self, given: Sequence[Formula], statement: Formula) -> list[Assumption]:
        """What the rules' own words entail, as far as it can matter to a question."""
        laws, relevance = self._laws
        first = len(self._book.formulas)
        places = relevance.rules_for(given, [statement, negate(statement)]) if relevance else ()
        return [laws[place - first] for place in places if place >= first]

    @cached_property
    def _laws(self) -> tuple[list[Assumption], Relevance | None]:
        offered = english_offers(self.read((TRUE,)))(Grade.ENTAILED)
        laws = [law for law in offered if isinstance(law, Assumption) and law.formula]
        formulas = [*self._book.formulas, *filter(None, (law.formula for law in laws))]
        return laws, Relevance(formulas) if laws else None

    def _offers(self, items: Items) -> list[Offer]:
        """What the question's words suggest beside those of the rules nearest to them.

        The rules have been reviewed, so no guess links their own symbols to each other.
        """
        reading, count = self.read(items), len(self._book.rules)
        own = (*reading.premises[len(reading.premises) + 1 - len(items) :], reading.statement)
        symbols = {s for line in own if line.formula for s in symbols_of(line.formula)}
        found: list[Offer] = []
        if count > MOST_NEAR:
            known = self._book.symbols.users
            # What links the book's own symbols is in `entailed`, so only new ones are looked up.
            names = [s.name for s in symbols if s.kind != "name" and s not in known]
            users = {place for s in symbols for place in known.get(s, ())[:_RULES_A_SYMBOL]}
            reading = _within(reading, users | (self._near(names) if names else set()), count)
            if crowded := [s.name for s in symbols if s not in known and self._is_crowded(s.name)]:
                reason = f"{min(crowded)} is like over {MOST_NEAR} of the rulebook's wordings"
                found.append(Shortfall(f"{reason}, too many to compare it with."))
        for offer in chain.from_iterable(map(english_offers(reading), Grade)):
            if isinstance(offer, Shortfall) or offer.grade.proves or self._bridges(offer):
                found.append(offer)
        return found

    @cached_property
    def _index(self) -> tuple[WordIndex, list[list[int]]]:
        """The book's predicates and functions, the shortest first, and the rules that use each."""
        users = self._book.symbols.users
        symbols = sorted((s for s in users if s.kind != "name"), key=lambda s: len(s.name))
        return WordIndex([s.name for s in symbols]), [users[s] for s in symbols]

    def _near(self, names: Sequence[str]) -> set[int]:
        index, users = self._index
        near = index.nearest([*names, *_partners(names)], MOST_NEAR)
        return {place for symbol in near for place in users[symbol][:_RULES_A_SYMBOL]}

    def _is_crowded(self, name: str) -> bool:
        return self._index[0].rarest(name) > MOST_NEAR

    def _bridges(self, link: Assumption) -> bool:
        """Whether it has a new symbol. That names differ is for the rulebook alone to declare."""
        symbols = symbols_of(link.formula or TRUE)
        if isinstance(link.formula, (Not, And)) and all(s.kind == "name" for s in symbols):
            return False
        return any(symbol not in self._book.symbols.users for symbol in symbols)


def with_todays_readings(book: Rulebook) -> Rulebook:
    """Each rule that an earlier reader spelt otherwise also says it as questions are now read.

    The stored formula stays, for corrections and for facts that are written in its symbols.
    """
    if not any(map(_is_own, book.rules)):
        return book
    texts = [r.sentence.text if _is_own(r) else r.sentence.formula or TRUE for r in book.rules]
    reading = Rules(texts).read((), TRUE)
    rules = []
    for rule, line in zip(book.rules, reading.premises, strict=True):
        stored, now = rule.sentence.formula, line.formula
        if stored and now and _is_own(rule) and not rule.corrected and _renames(stored, now):
            changes = {"formula": And((stored, now)), "notes": (*rule.sentence.notes, _BOTH)}
            rule = replace(rule, sentence=rule.sentence.model_copy(update=changes)).sealed()
        rules.append(rule)
    glossary, names = {**reading.glossary, **book.glossary}, {**reading.names, **book.names}
    return replace(book, rules=tuple(rules), glossary=glossary, names=names)


def _renames(stored: Formula, now: Formula) -> bool:
    return not set(symbols_of(now)) <= set(symbols_of(stored))


def _versions(rule: PolicyRule) -> tuple[Formula, ...]:
    formula = rule.sentence.formula or TRUE
    return (
        formula.parts if isinstance(formula, And) and _BOTH in rule.sentence.notes else (formula,)
    )


def _is_own(rule: PolicyRule) -> bool:
    return rule.by == "english" and rule.sentence.formula is not None


def _partners(names: Sequence[str]) -> Iterator[str]:
    """The words that the reader links to these names' words, though they are others."""
    for word in (word for name in names for word in words(name)):
        yield from (_PARTNERS.get(word, word), f"un{word}", word.removeprefix("un"))


def _within(reading: Reading, rules: set[int], count: int) -> Reading:
    """The reading with the evidence of these rules alone, and of the question."""
    workings = reading.workings
    kept = [i for i, part in enumerate(workings.parts) if part.item in rules or part.item >= count]
    workings = workings._replace(
        parts=[workings.parts[i] for i in kept], senses=[workings.senses[i] for i in kept]
    )
    return Reading(reading.premises, reading.statement, reading.glossary, reading.names, workings)
