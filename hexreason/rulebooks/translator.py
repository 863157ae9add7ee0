"""Translating a question's own sentences, and nothing else, into a rulebook's vocabulary."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from hexreason.agents.case import Case, Request
from hexreason.agents.roles import Translator
from hexreason.agents.translators.abilities import exhausted, is_typed
from hexreason.agents.translators.choose import choose_translator
from hexreason.agents.translators.typed import typed_sentence, with_codes_quoted
from hexreason.assumptions.declarations import absences
from hexreason.assumptions.names import namesakes
from hexreason.assumptions.offer import Offer, Offers
from hexreason.logic.forced import SOUGHT, sought
from hexreason.logic.formula import TRUE, Formula
from hexreason.logic.parser import looks_like_formula
from hexreason.logic.walk import constants
from hexreason.records.assumption import Assumption, Grade
from hexreason.records.config import Config
from hexreason.records.question import Question
from hexreason.records.translation import Sentence, Translation
from hexreason.rulebooks.dependencies import Inputs
from hexreason.rulebooks.duties import Duties
from hexreason.rulebooks.examiner import RuleExaminer
from hexreason.rulebooks.phrasebook import Phrasebook
from hexreason.rulebooks.rulebook import Rulebook
from hexreason.rulebooks.symbols import symbols_of
from hexreason.rulebooks.values import as_asked, asked_in_english
from hexreason.rulebooks.vocabulary import squeezed

if TYPE_CHECKING:
    from hexreason.llm.chat import Chat
    from hexreason.rulebooks.asking import ModelAsker
    from hexreason.rulebooks.reading import Items, RulebookReader

_DUTIES_SHARE = 0.3
"""Of the time limit."""


class RulebookTranslator:
    """Its translations hold the rulebook's sentences, and then the question's premises."""

    def __init__(
        self, book: Rulebook, config: Config, chat: "Chat | None", own: Translator | None = None
    ) -> None:
        self._book, self._config, self._chat, self._own = book, config, chat, own
        self._given = choose_translator(config, chat) if own is None else own
        self._english = own is None and config.translator == "english"
        self._by_reader = any(rule.by == "english" for rule in book.rules)
        self._first = len(book.sentences)
        self.examiner = RuleExaminer(book, config)
        self._duties = Duties(book, self.examiner, config.timeout * _DUTIES_SHARE)

    def translate(self, case: Case, request: Request) -> Translation | None:
        question, book = case.question, self._book
        items = None
        if self._english:
            if case.translations:
                return None
            settled = self._settled(question)
            items = _items(question, settled)
            own: Translation | None = self._read(question, settled, items)
        else:
            drawn = tuple(map(self._own_part, case.translations))
            asked = Case(question=question, translations=drawn)
            own = self._translator(question).translate(asked, request)
        if own is None:
            return None
        *premises, statement = (_with_codes(sentence, question) for sentence in own.sentences)
        premises = [book.types.sentence(sentence) for sentence in premises]
        premises = [s.unread("this is a question") if sought(s.formula) else s for s in premises]
        statement = book.types.sentence(as_asked(statement, book))
        unknown = book.symbols.unknown(filter(None, (s.formula for s in (*premises, statement))))
        words = (word for symbol in unknown for word in book.symbols.unknown_words(symbol))
        whole = own.model_copy(
            update={
                "premises": (*self._rules(question, items), *premises),
                "statement": statement,
                "glossary": book.wordings | own.glossary,
                "names": book.name_wordings | own.names | _wording_of_sought(statement),
                "unknown_words": tuple(dict.fromkeys(words)),
                "expected": None,  # Its Translator never saw the rules.
            }
        )
        broken = self._duties.broken(whole)
        return whole.model_copy(update={"broken": broken}) if broken else whole

    def exhausted(self, case: Case) -> bool:
        """A question is translated again only to confirm it, or if it strays from the rules.

        A model that saw a typed vocabulary strayed for a reason, and is not pressed to conform.
        """
        assert case.translation is not None
        own = self._own_part(case.translation)
        strayed = own.unknown_words and not self._book.terms
        return not (strayed or own.unread or self._config.confirm) or exhausted(self._given, case)

    def revisable(self, question: Question, text: str) -> bool:
        return False

    def remarks(self, translation: Translation) -> list[str]:
        """A line for what a value lacks, and for each stray symbol."""
        remarks: list[str] = []
        if translation.statement.formula is not None:
            *stated, asked = self._formulas(translation)
            remarks += _misspelt_names(asked, stated)
            if sought(asked) and (missing := self._inputs.missing(asked, stated)):
                remarks.append(f"The value may depend on: {', '.join(map(str, missing))}.")
        index = self._book.symbols
        for symbol in index.unknown(
            self._formulas(translation) if translation.unknown_words else ()
        ):
            words = ", ".join(f'"{word}"' for word in index.unknown_words(symbol))
            twins = " or ".join(map(str, index.twins(symbol)[:3]))
            hint = f"; it has {twins}" if twins else ""
            remarks.append(f"The rulebook does not know {words} (in {symbol}){hint}.")
        return remarks

    def offers(self, case: Case) -> Offers:
        """What the reader suggests, and that the rulebook's exceptions do not hold."""
        translation = case.translation
        assert translation is not None
        offered = [*self._suggested(case), *self._absences(translation)]
        return lambda grade: (a for a in offered if getattr(a, "grade", Grade.ENTAILED) is grade)

    def doubts(self, case: Case) -> list[Assumption]:
        """Every way in which the question may be saying a rule's words in its own."""
        assert case.translation is not None
        found = [
            offer
            for offer in self._suggested(case)
            if isinstance(offer, Assumption)
            and (
                offer.grade is not Grade.CONVENTION
                or offer.kind in ("modals", *self._config.assume)
            )
        ]
        return found + namesakes(self._formulas(case.translation))

    def _suggested(self, case: Case) -> Iterator[Offer]:
        translation = case.translation
        if translation is None or (statement := translation.statement.formula) is None:
            return
        items = _items(case.question, self._settled(case.question)) if self._english else None
        own = self._reader.offers(items) if items else []
        yield from own
        if self._by_reader:
            assumed = filter(None, (a.formula for a in own if isinstance(a, Assumption)))
            yield from self._reader.entailed([*self._formulas(translation), *assumed], statement)

    def _absences(self, translation: Translation) -> list[Assumption]:
        book = self._book
        unusual = [(t.name, len(t.variables)) for t in book.terms if t.exception]
        names = (name for formula in self._formulas(translation) for name in constants(formula))
        things = [name for name in dict.fromkeys(names) if name not in book.name_wordings]
        return absences(unusual, [name for name in things if name != SOUGHT.name], translation)

    def _formulas(self, translation: Translation) -> list[Formula]:
        """Those of the question's own sentences."""
        own = (*translation.premises[self._first :], translation.statement)
        return [sentence.formula for sentence in own if sentence.formula is not None]

    def _own_part(self, translation: Translation) -> Translation:
        return translation.model_copy(update={"premises": translation.premises[self._first :]})

    def _rules(self, question: Question, items: "Items | None") -> Sequence[Sentence]:
        rules = list(self._book.sentences)
        if self._by_reader and items:
            for place, sentence in self._reader.reread(items).items():
                rules[place] = sentence
        for text, formula in question.corrections.items():
            for place in self._book.places.get(text, ()):
                rules[place] = typed_sentence(text, formula)
        return rules

    def _translator(self, question: Question) -> Translator:
        if self._own or self._config.translator != "model" or self._chat is None:
            return self._given
        return self._asker.translator(self._chat, self._config, question)

    @cached_property
    def _inputs(self) -> Inputs:
        return Inputs(rule.sentence.formula or TRUE for rule in self._book.rules)

    @cached_property
    def _asker(self) -> "ModelAsker":
        from hexreason.rulebooks.asking import ModelAsker

        return ModelAsker(self._book)

    @cached_property
    def _reader(self) -> "RulebookReader":
        from hexreason.rulebooks.reading import RulebookReader

        return RulebookReader(self._book)

    @cached_property
    def _phrasebook(self) -> Phrasebook:
        return Phrasebook(self._book)

    def _settled(self, question: Question) -> list[Sentence | None]:
        """The question's formulas, and its sentences that are in the vocabulary's own words."""
        texts = (*question.premises, question.statement)
        found = [
            typed_sentence(t, question.corrections.get(t, t)) if is_typed(question, t) else None
            for t in texts
        ]
        names = {name for s in found if s and s.formula for name in constants(s.formula)}
        for place, text in enumerate(texts):
            # The reader needs the English of what it compiled, as its evidence for assumptions.
            phrased = self._book.terms or text.startswith(("What", "Which", "When", "How"))
            if not found[place] and phrased and (formula := self._phrasebook.formula(text, names)):
                found[place] = Sentence(text=text, formula=formula)
        return found

    def _read(
        self, question: Question, sentences: list[Sentence | None], items: "Items | None"
    ) -> Translation:
        """`sentences` are those that are settled, and `items` what the reader is given."""
        glossary, names = {}, {}
        if items:
            from hexreason.agents.translators.english import sentence_of

            def read(statement: str) -> Formula | None:
                return self._reader.read((*items[:-1], statement)).statement.formula

            if not sentences[-1] and (asked := asked_in_english(question.statement, read)):
                sentences[-1] = Sentence(text=question.statement, formula=asked)
            reading, texts = self._reader.read(items), (*question.premises, question.statement)
            lines = (*reading.premises[len(reading.premises) + 1 - len(items) :], reading.statement)
            sentences = [
                settled or sentence_of(text, line)
                for settled, text, line in zip(sentences, texts, lines, strict=True)
            ]
            for symbol in (s for line in lines if line.formula for s in symbols_of(line.formula)):
                key = f"{symbol.name}/{symbol.arity}"
                if key in reading.glossary and key not in self._book.wordings:
                    glossary[key] = reading.glossary[key]
                if symbol.name in reading.names:
                    names[symbol.name] = reading.names[symbol.name]
        *premises, statement = filter(None, sentences)
        return Translation(
            premises=tuple(premises),
            statement=statement,
            source="english",
            glossary=glossary,
            names=names,
        )


def _items(question: Question, settled: Sequence[Sentence | None]) -> "Items | None":
    """The question for the reader, or None if it has nothing to read."""
    if all(settled):
        return None
    texts = (*question.premises, question.statement)
    return tuple(
        (sentence.formula or TRUE) if sentence else text
        for text, sentence in zip(texts, settled, strict=True)
    )


def _misspelt_names(asked: Formula, stated: Sequence[Formula]) -> list[str]:
    names = [name for formula in stated for name in constants(formula)]
    alike = {squeezed(name): name for name in names}
    strays = (name for name in constants(asked) if name not in names and squeezed(name) in alike)
    return [f"No premise is about {name}; they have {alike[squeezed(name)]}." for name in strays]


def _with_codes(sentence: Sentence, question: Question) -> Sentence:
    """A typed formula may call the thing W100 of the facts w100, though variables look so."""
    if sentence.formula is None and looks_like_formula(text := sentence.text):
        quoted = with_codes_quoted(text, question.premises)
        return sentence if quoted == text else typed_sentence(text, quoted)
    return sentence


def _wording_of_sought(statement: Sentence) -> dict[str, str]:
    return {SOUGHT.name: "the value asked for"} if sought(statement.formula) else {}
