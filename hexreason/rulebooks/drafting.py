"""A model compiles a policy in three rounds: a vocabulary, all sections at once, and repairs."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from hexreason.agents.translators.model_reply import FormulaLine, Formulas, joined
from hexreason.agents.translators.reservations import with_reservations
from hexreason.agents.translators.typed import typed_sentence
from hexreason.agents.translators.written import written_sentence
from hexreason.llm.failures import FailedCall
from hexreason.logic.formula import TRUE
from hexreason.logic.parser import looks_like_formula
from hexreason.records.config import Config
from hexreason.records.translation import Sentence
from hexreason.rulebooks.briefing import (
    SECTION_SENTENCES,
    PolicyText,
    RuleLine,
    SectionReply,
    TermList,
    VocabularyReply,
    numbers,
)
from hexreason.rulebooks.faults import Fault
from hexreason.rulebooks.policy import Passage
from hexreason.rulebooks.probes import Prober
from hexreason.rulebooks.rulebook import PolicyRule, Rulebook
from hexreason.rulebooks.typecheck import TypeChecker
from hexreason.rulebooks.vocabulary import TypedTerm

if TYPE_CHECKING:
    from hexreason.llm.chat import Chat

_VOCABULARY_SENTENCES = 80
_VOCABULARY_ROOM, _SECTION_ROOM = 40_000, 8_000
"""How many characters of the policy a call is shown."""
_SECOND = "Add no terms. Work from the last of these sentences to the first."
"""A model at temperature 0 would give the first translation again, if it were asked alike."""


class Drafter:
    def __init__(
        self,
        chat: "Chat",
        config: Config,
        passages: Sequence[Passage],
        book: Rulebook,
        kept: Mapping[int, PolicyRule],
    ) -> None:
        """`book` has the declarations, the terms and the added rules. `kept` rules stand so far."""
        self._chat, self._config, self._book = chat, config, book
        self._text, self._passages = PolicyText(passages), passages
        self._rules = dict(kept) | dict(_typed(passages, kept))
        self._fixed = {p for p, rule in self._rules.items() if rule.corrected or rule.by != "model"}
        earlier = replace(book, rules=(*kept.values(), *book.rules))
        self._inherited = {term.name: term for term in earlier.vocabulary}
        self._terms = {term.name: term for term in book.terms}
        self._qualifiers: dict[int, set[int]] = {}
        self._glossary: dict[str, tuple[str, str]] = {}

    def book(self, changed: Collection[int]) -> Rulebook:
        """With the sections compiled again that have a `changed` passage, or one with no rule."""
        missing = (place for place in range(len(self._passages)) if place not in self._rules)
        if wanted := sorted({*changed, *missing}):
            if formulas := self._ask_vocabulary(wanted):
                self._take_whole(formulas)
            else:
                qualified = (p for p, others in self._qualifiers.items() if others & {*wanted})
                self._compile(self._text.sections_of({*wanted, *qualified}))
        return self._assembled()

    def _assembled(self) -> Rulebook:
        rules = []
        for place, passage in enumerate(self._passages):
            rule = self._rules.get(place) or self._rule(place, ())
            rules.append(replace(rule, under=passage.under) if self._terms else rule)
        return replace(
            self._book,
            rules=(*rules, *self._book.rules),
            terms=tuple(self._terms.values()),
            glossary={**self._glossary, **self._book.glossary},
        )

    @property
    def _vocabulary(self) -> list[TypedTerm]:
        return [*(self._inherited | self._terms).values()]

    def _ask_vocabulary(self, wanted: Sequence[int]) -> Formulas | None:
        """One call after another, since each must see the terms of those before it."""
        for start in range(0, len(wanted), _VOCABULARY_SENTENCES):
            places = wanted[start : start + _VOCABULARY_SENTENCES]
            asked = "every sentence" if len(places) == len(self._passages) else numbers(places)
            with self._roomy_chat() as chat:
                reply = chat.ask(
                    "translator.vocabulary",
                    chat.prompt("policy-vocabulary"),
                    self._message(places, _VOCABULARY_ROOM, {}, f"Give the terms for: {asked}."),
                    VocabularyReply,
                    loose=VocabularyReply.from_formulas,
                )
            if reply.formulas:
                return reply.formulas
            self._declare(reply.terms)
            for line in reply.qualifications:
                for place in self._among(line.qualifies):
                    self._qualifiers.setdefault(place, set()).update(self._among([line.sentence]))
        return None

    def _roomy_chat(self) -> "Chat":
        """A vocabulary outgrows the default limit on tokens. A limit that the user set stands."""
        settings = self._chat.settings
        room = settings.max_tokens * (1 if "max_tokens" in settings.model_fields_set else 2)
        return self._chat.with_settings(settings.model_copy(update={"max_tokens": room}))

    def _take_whole(self, reply: Formulas) -> None:
        self._glossary = reply.glossary()
        for place, lines in reply.lines().items():
            if 0 <= place < len(self._passages) and place not in self._rules:
                self._rules[place] = PolicyRule(self._sentence(place, lines), "model").sealed()

    def _compile(self, sections: Sequence[range]) -> None:
        tasks = _packed([p for p in section if p not in self._fixed] for section in sections)
        drafted = [place for task in tasks for place in task]
        for place in drafted:
            self._rules.pop(place, None)
        drawn = range(min(self._config.samples, 2))
        replies = self._chat.gather(
            partial(self._ask, "section", task, _SECOND * sample, sample)
            for sample in drawn
            for task in tasks
        )
        if tasks and not any(replies[: len(tasks)]):
            raise FailedCall("no section got a usable reply")
        self._take(tasks, replies[: len(tasks)])
        self._repair(drafted)
        for task, reply in zip(tasks, replies[len(tasks) :], strict=False):
            for place, other in self._rules_in(reply, task):
                if other.sentence.formula is not None:
                    second = (other.sentence.formula, other.duty)
                    self._rules[place] = replace(self._rules[place], second=second)

    def _repair(self, drafted: Collection[int]) -> None:
        """Faulty formulas and rules that clash go back once. A contradiction is then unread."""
        doubts = {
            f"Sentence {place + 1}: {self._rules[place].sentence.problem}.": [place]
            for place in drafted
            if self._rules[place].sentence.formula is None
        }
        for fault in self._clashes():
            if own := [place for place in fault.rules if place in drafted]:
                doubts[f"The prover finds that {fault.message}."] = own
        if not doubts:
            return
        tasks = _packed([place] for place in sorted({p for own in doubts.values() for p in own}))

        def ask(task: Sequence[int]) -> SectionReply | None:
            said = [doubt for doubt, places in doubts.items() if not {*places}.isdisjoint(task)]
            return self._ask("repair", task, "\n".join(["Faults to look into:", *said]))

        self._take(tasks, self._chat.gather(partial(ask, task) for task in tasks))
        for fault in self._clashes():
            for place in fault.rules if fault.kind == "contradiction" else ():
                if place in drafted:
                    unread = self._rules[place].sentence.unread(f"as translated, {fault.message}")
                    self._rules[place] = PolicyRule(unread, "model").sealed()

    def _clashes(self) -> list[Fault]:
        return [*Prober(self._assembled(), "classical", self._config.timeout).clashes()]

    def _ask(
        self, kind: str, places: Sequence[int], remark: str, sample: int = 0
    ) -> SectionReply | None:
        def covered(reply: SectionReply) -> str | None:
            if any(line.sentence - 1 in places for line in reply.formulas):
                return None
            return f"it has none of the sentences {numbers(places)}"

        hints = [
            f"Sentence {place + 1} may be qualified by {numbers(sorted(self._qualifiers[place]))}."
            for place in places
            if self._qualifiers.get(place)
        ]
        task = "\n".join(filter(None, [*hints, remark, f"Translate: {numbers(places)}."]))
        shown = {*places, *(other for p in places for other in self._qualifiers.get(p, ()))}
        user = self._message(shown, _SECTION_ROOM, self._rules, task)
        system = self._chat.prompt("policy-section")
        with suppress(FailedCall):
            agent = f"translator.{kind}"
            return self._chat.ask(agent, system, user, SectionReply, sample=sample, check=covered)
        return None

    def _message(
        self, places: Collection[int], room: int, rules: Mapping[int, PolicyRule], task: str
    ) -> str:
        """What calls share comes first, so that a server can cache it."""
        vocabulary = TermList(self._vocabulary).text(self._text.texts(places))
        return "\n\n".join(filter(None, (vocabulary, self._text.around(places, room, rules), task)))

    def _take(self, tasks: Sequence[Sequence[int]], replies: Sequence[SectionReply | None]) -> None:
        """A rule that was read is never replaced by one that was not."""
        self._declare(term for reply in replies if reply for term in reply.terms or ())
        for task, reply in zip(tasks, replies, strict=True):
            for place, rule in self._rules_in(reply, task):
                if rule.sentence.formula or not self._rules.get(place, rule).sentence.formula:
                    self._rules[place] = rule

    def _declare(self, terms: Iterable[TypedTerm]) -> None:
        """The first declaration of a name stands, but a list may gain values."""
        for term in terms:
            known = self._terms.setdefault(term.name, term)
            if known.values and (new := [v for v in term.values if not known.value_named(v)]):
                self._terms[term.name] = known.model_copy(update={"values": (*known.values, *new)})

    def _rules_in(
        self, reply: SectionReply | None, places: Iterable[int]
    ) -> Iterator[tuple[int, PolicyRule]]:
        lines = reply.formulas if reply else ()
        return (
            (p, self._rule(p, [line for line in lines if line.sentence == p + 1])) for p in places
        )

    def _rule(self, place: int, lines: Sequence[RuleLine]) -> PolicyRule:
        text = self._passages[place].text
        duties = [FormulaLine(sentence=0, formula=line.duty) for line in lines if line.duty]
        aside = next((" ".join(line.aside.split()) for line in lines if line.aside), "")
        said = [line for line in lines if line.formula.strip()]
        if not (said or duties or aside):
            return PolicyRule(Sentence(text=text, problem="the model gave no formula"), "model")
        said = said or [line.model_copy(update={"formula": "⊤"}) for line in lines]
        sentence = self._checked(self._sentence(place, said))
        duty = self._checked(self._sentence(place, duties)) if duties else None
        if duty and duty.formula is None:
            sentence = sentence.unread(f"in its duty, {duty.problem}")
        others = {p for line in lines for p in self._among(line.includes or ())}
        others |= self._qualifiers.get(place, set())
        includes = (self._passages[other].text for other in sorted(others - {place}))
        idle = sentence.formula == TRUE and not duty
        return PolicyRule(
            sentence,
            "model",
            includes=tuple(dict.fromkeys(includes)),
            duty=duty.formula if duty and sentence.formula else None,
            aside=(aside or "no rule of its own") if idle else "",
        ).sealed()

    def _sentence(self, place: int, lines: Sequence[FormulaLine]) -> Sentence:
        sentence, _ = written_sentence(self._passages[place].text, joined(lines), guess=False)
        sentence = sentence.model_copy(update={"notes": (), "at": None})
        return with_reservations(sentence, lines)

    def _checked(self, sentence: Sentence) -> Sentence:
        types = TypeChecker(self._vocabulary)
        sentence = types.sentence(sentence)
        if sentence.formula and (new := types.undeclared(sentence.formula)):
            return sentence.unread(f"{new[0].name} is not in the vocabulary")
        return sentence

    def _among(self, numbered: Iterable[int]) -> list[int]:
        return [number - 1 for number in numbered if 0 < number <= len(self._passages)]


def _packed(sections: Iterable[Sequence[int]]) -> list[list[int]]:
    """The sentences of each call. Short sections share one, since each call repeats the context."""
    tasks: list[list[int]] = []
    for section in filter(None, sections):
        if not tasks or len(tasks[-1]) + len(section) > SECTION_SENTENCES:
            tasks.append([])
        tasks[-1] += section
    return tasks


def _typed(passages: Sequence[Passage], kept: Collection[int]) -> Iterator[tuple[int, PolicyRule]]:
    """The passages that are formulas already. Prose with an arrow in it is left to the model."""
    for place, passage in enumerate(passages):
        if place not in kept and looks_like_formula(passage.text):
            sentence = typed_sentence(passage.text, passage.text)
            if sentence.formula is not None:
                yield place, PolicyRule(sentence, "given").sealed()
