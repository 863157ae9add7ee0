"""Translating a question's own sentences, and nothing else, into a rulebook's vocabulary."""

import threading
from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import chain
from typing import TYPE_CHECKING

from hexreason.agents.case import Case, Request
from hexreason.agents.roles import Translator
from hexreason.agents.translators.abilities import exhausted, is_typed
from hexreason.agents.translators.choose import choose_translator
from hexreason.agents.translators.typed import typed_sentence
from hexreason.assumptions.declarations import rereading_of
from hexreason.assumptions.names import namesakes
from hexreason.assumptions.offer import Offers
from hexreason.logic.formula import TRUE, And, Formula, Not
from hexreason.records.assumption import Assumption, Grade
from hexreason.records.config import Config
from hexreason.records.question import Question
from hexreason.records.translation import Sentence, Translation
from hexreason.rulebooks.rulebook import Rulebook
from hexreason.rulebooks.vocabulary import stems, terms_of

if TYPE_CHECKING:
    from hexreason.english.reader import Reading, Rules
    from hexreason.llm.chat import Chat

_MOST_NEAR = 120


class RulebookTranslator:
    """Its translations hold every rule as the file has it, and then the question's premises."""

    def __init__(
        self, book: Rulebook, config: Config, chat: "Chat | None", own: Translator | None = None
    ) -> None:
        self._book, self._config, self._chat, self._own = book, config, chat, own
        self._given = choose_translator(config, chat) if own is None else own
        self._english = own is None and config.translator == "english"
        self._glossary, self._names = dict(book.glossary), dict(book.names)
        self._lock = threading.Lock()
        self._reader: Rules | None = None
        self._read = lru_cache(maxsize=64)(self._reading)
        self._linked = lru_cache(maxsize=64)(self._links)

    def translate(self, case: Case, request: Request) -> Translation | None:
        question = case.question
        if self._english:
            own = None if case.translations else self._by_reader(question)
        else:
            drawn = tuple(map(self._own_part, case.translations))
            own = self._translator(question).translate(
                Case(question=question, translations=drawn), request
            )
        if own is None:
            return None
        rules = list(self._book.sentences)
        for place in self.changed(question):
            rules[place] = typed_sentence(
                rules[place].text, question.corrections[rules[place].text]
            )
        vocabulary = self._book.vocabulary
        unknown = vocabulary.unknown(filter(None, (s.formula for s in own.sentences)))
        words = (word for term in unknown for word in vocabulary.unknown_words(term))
        return own.model_copy(
            update={
                "premises": (*rules, *own.premises),
                "glossary": self._glossary | own.glossary,
                "names": self._names | own.names,
                "unknown_words": tuple(dict.fromkeys(words)),
                "expected": None,  # Its Translator never saw the rules.
            }
        )

    def exhausted(self, case: Case) -> bool:
        """A question is translated again only to confirm it, or if it strays from the rules."""
        assert case.translation is not None
        own = self._own_part(case.translation)
        wanted = own.unknown_words or own.unread or self._config.confirm
        return not wanted or exhausted(self._given, case)

    def revisable(self, question: Question, text: str) -> bool:
        return False

    def _own_part(self, translation: Translation) -> Translation:
        return translation.model_copy(
            update={"premises": translation.premises[len(self._book.rules) :]}
        )

    def changed(self, question: Question) -> list[int]:
        """The rules that this question corrects."""
        return [place for text in question.corrections for place in self._book.places.get(text, ())]

    def remarks(self, translation: Translation) -> list[str]:
        """One line for each term of the question that the rulebook does not know."""
        if not translation.unknown_words:
            return []
        vocabulary, own = self._book.vocabulary, translation.sentences[len(self._book.rules) :]
        remarks = []
        for term in vocabulary.unknown(filter(None, (sentence.formula for sentence in own))):
            words = ", ".join(f'"{word}"' for word in vocabulary.unknown_words(term))
            twins = " or ".join(map(str, vocabulary.twins(term)[:3]))
            hint = f"; it has {twins}" if twins else ""
            remarks.append(f"The rulebook does not know {words} (in {term}){hint}.")
        return remarks

    def offers(self, case: Case) -> Offers:
        """Bridges from the question's new terms to the rulebook's."""
        return lambda grade: (a for a in self._suggested(case) if a.grade is grade)

    def doubts(self, case: Case) -> list[Assumption]:
        """Every way in which the question may be saying a rule's words in its own."""
        found = [
            a
            for a in self._suggested(case)
            if a.grade is not Grade.CONVENTION or a.kind in ("modals", *self._config.assume)
        ]
        own = case.translation.sentences[len(self._book.rules) :] if case.translation else ()
        return found + namesakes(s.formula for s in own if s.formula is not None)

    def _suggested(self, case: Case) -> list[Assumption]:
        """The rules have been reviewed, so their own terms are never linked to each other."""
        translation = case.translation
        if not (self._english and translation and (items := _items(case.question))):
            return []
        own = translation.sentences[len(self._book.rules) :]
        terms = {term for s in own if s.formula is not None for term in terms_of(s.formula)}
        if not translation.unknown_words and sum(term.kind == "name" for term in terms) < 2:
            return []
        return self._linked(items, frozenset(self.changed(case.question)))

    def _links(self, items: tuple[str | Formula, ...], changed: frozenset[int]) -> list[Assumption]:
        from hexreason.assumptions.english.offers import english_offers
        from hexreason.english.reader import read

        reading = self._read(items)
        known = self._reader.lines if self._reader else ()
        finer = [
            rereading_of(rule.sentence.text, line.formula)
            for place, (rule, line, usual) in enumerate(
                zip(self._book.rules, reading.premises, known, strict=False)
            )
            if line is not usual
            and line.formula
            and line.formula not in (usual.formula, rule.sentence.formula)
            and not (rule.corrected or place in changed)
        ]
        if len(self._book.rules) > _MOST_NEAR:
            near = self._nearest(item for item in items if isinstance(item, str))
            reading = read([*(self._items[place] for place in near), *items[:-1]], items[-1])
        offered = chain.from_iterable(map(english_offers(reading), Grade))
        links = (a for a in offered if isinstance(a, Assumption))
        return [*finer, *(a for a in links if a.formula and self._bridges(a.formula))]

    def _bridges(self, link: Formula) -> bool:
        """Whether it has a new term. That names differ is for the rulebook alone to declare."""
        terms = terms_of(link)
        if isinstance(link, (Not, And)) and all(term.kind == "name" for term in terms):
            return False
        return any(term not in self._book.vocabulary.users for term in terms)

    @cached_property
    def _items(self) -> list[str | Formula]:
        """What the reader learns its vocabulary from: the sentences that it compiled itself."""
        rules = self._book.rules
        items: list[str | Formula] = [
            rule.sentence.text if rule.by == "english" else formula
            for rule, formula in zip(rules, self._book.formulas, strict=True)
        ]
        corrections = [r.sentence.formula for r in rules if r.by == "english" and r.corrected]
        return [*items, *filter(None, corrections)]

    def _reading(self, items: tuple[str | Formula, ...]) -> "Reading":
        with self._lock:
            if self._reader is None:
                from hexreason.english.reader import Rules

                self._reader = Rules(self._items)
        return self._reader.read(items[:-1], items[-1])

    def _by_reader(self, question: Question) -> Translation:
        texts = (*question.premises, question.statement)
        sentences = [_typed(question, text) for text in texts]
        glossary, names = {}, {}
        if (items := _items(question)) is not None:
            from hexreason.agents.translators.english import sentence_of

            reading = self._read(items)
            lines = (*reading.premises[len(self._items) :], reading.statement)
            sentences = [
                typed or sentence_of(text, line)
                for typed, text, line in zip(sentences, texts, lines, strict=True)
            ]
            for term in (t for line in lines if line.formula for t in terms_of(line.formula)):
                if (key := f"{term.name}/{term.arity}") in reading.glossary:
                    glossary[key] = reading.glossary[key]
                if term.name in reading.names:
                    names[term.name] = reading.names[term.name]
        *premises, statement = filter(None, sentences)
        return Translation(
            premises=tuple(premises),
            statement=statement,
            source="english",
            glossary=glossary,
            names=names,
        )

    def _translator(self, question: Question) -> Translator:
        if self._own or self._config.translator != "model" or self._chat is None:
            return self._given
        from hexreason.agents.translators.model import ModelTranslator

        near = self._nearest((*question.premises, question.statement))
        known = [self._book.sentences[place] for place in near]
        return ModelTranslator(self._chat, self._config, known, self._glossary)

    @cached_property
    def _rules_by_word(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for place, sentence in enumerate(self._book.sentences):
            for word in set(stems(sentence.text)):
                places.setdefault(word, []).append(place)
        return places

    def _nearest(self, texts: Iterable[str]) -> list[int]:
        """The places of all the rules, or in a large book of those that share the rarest words."""
        count = len(self._book.rules)
        if count <= _MOST_NEAR:
            return list(range(count))
        scores: Counter[int] = Counter()
        for word in sorted(set(stems(" ".join(texts)))):
            places = self._rules_by_word.get(word, [])
            scores.update(dict.fromkeys(places[:_MOST_NEAR], count // max(len(places), 1)))
        return sorted(place for place, _ in scores.most_common(_MOST_NEAR))


def _typed(question: Question, text: str) -> Sentence | None:
    if is_typed(question, text):
        return typed_sentence(text, question.corrections.get(text, text))
    return None


def _items(question: Question) -> tuple[str | Formula, ...] | None:
    """The question's sentences for the reader, or None if all of them are formulas."""
    texts = (*question.premises, question.statement)
    typed = [_typed(question, text) for text in texts]
    if all(typed):
        return None
    return tuple(
        (sentence.formula or TRUE) if sentence else text
        for text, sentence in zip(texts, typed, strict=True)
    )
