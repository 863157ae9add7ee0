"""A model as the Translator of a question's sentences. It sees a vocabulary, and no rule."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from hexreason.agents.translators.model import ModelTranslator
from hexreason.agents.translators.model_reply import Glossary
from hexreason.logic.formula import Formula
from hexreason.logic.walk import constants
from hexreason.records.config import Config
from hexreason.records.question import Question
from hexreason.records.translation import Sentence
from hexreason.rulebooks.briefing import TermList
from hexreason.rulebooks.nearness import WordIndex
from hexreason.rulebooks.rulebook import Rulebook
from hexreason.rulebooks.values import as_asked

if TYPE_CHECKING:
    from hexreason.llm.chat import Chat

_MOST_RULES = 120


class ModelAsker:
    def __init__(self, book: Rulebook) -> None:
        self._book = book

    def translator(self, chat: "Chat", config: Config, question: Question) -> ModelTranslator:
        book, texts = self._book, (*question.premises, question.statement)
        if book.terms:
            return _TypedTranslator(chat, config, book, self._terms.text(texts))
        near = sorted(self._rules.nearest(texts, _MOST_RULES))
        return ModelTranslator(chat, config, [book.sentences[p] for p in near], book.wordings)

    @cached_property
    def _terms(self) -> TermList:
        return TermList(self._book.vocabulary)

    @cached_property
    def _rules(self) -> WordIndex:
        return WordIndex([rule.sentence.text for rule in self._book.rules])


class _TypedTranslator(ModelTranslator):
    prompt = "policy-question"

    def __init__(self, chat: "Chat", config: Config, book: Rulebook, terms: str) -> None:
        super().__init__(chat, config)
        self._book, self._terms = book, terms

    def vocabulary(self, formulas: Sequence[Formula], glossary: Glossary) -> str:
        ruled = (symbol.name for symbol in self._book.symbols.users if symbol.kind == "name")
        names = dict.fromkeys([*ruled, *(n for formula in formulas for n in constants(formula))])
        things = [name for name in names if all(name != term.name for term in self._book.terms)]
        return f"{self._terms}\nNames in use: {', '.join(things)}" if things else self._terms

    def checked(self, sentence: Sentence) -> Sentence:
        return self._book.types.sentence(as_asked(sentence, self._book))
