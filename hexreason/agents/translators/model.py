"""A chat model as the Translator. Its replies are parsed and checked, and never executed."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from hexreason.agents.case import Case, Request
from hexreason.agents.translators.model_reply import (
    Formulas,
    Glossary,
    numbered,
    read_in_order,
    review_text,
    vocabulary_text,
)
from hexreason.agents.translators.typed import typed_sentence
from hexreason.agents.translators.written import arities, arity_repairs, written_sentence
from hexreason.llm.failures import FailedCall
from hexreason.logic.formula import Formula
from hexreason.logic.parser import looks_like_formula
from hexreason.logic.walk import predicates
from hexreason.records.question import Question
from hexreason.records.translation import Repair, Sentence, Translation

if TYPE_CHECKING:
    from hexreason.llm.chat import Chat

SENTENCES_A_CALL = 40


@dataclass(slots=True)
class _Draft:
    sentences: list[Sentence]
    sample: int
    glossary: Glossary
    settled: list[Formula]
    """Formulas from outside the question, whose vocabulary is to be shared."""
    repairs: dict[int, tuple[Repair, ...]] = field(default_factory=dict)

    def formulas(self) -> list[Formula]:
        return [*self.settled, *(s.formula for s in self.sentences if s.formula is not None)]


class ModelTranslator:
    """One call for a sound translation, and one more for the sentences that had faults.

    `known` sentences, such as a rulebook's, keep their formulas wherever a question repeats their
    text. The model sees only their vocabulary, worded by `glossary`. If `patient`, a failed call
    leaves its sentences unread, so that another sample can be drawn.
    """

    def __init__(
        self,
        chat: "Chat",
        known: Iterable[Sentence] = (),
        glossary: Mapping[str, tuple[str, str]] | None = None,
        *,
        lenient: bool = True,
        patient: bool = False,
    ) -> None:
        self._chat, self._lenient, self._patient = chat, lenient, patient
        self._known = {sentence.text: sentence for sentence in known}
        self._glossary = dict(glossary or {})

    def translate(self, case: Case, request: Request) -> Translation | None:
        """Raises `FailedCall` only for a first translation, and never if `patient`."""
        try:
            return self._revised(case, request) if request.base else self._fresh(case, request)
        except FailedCall:
            if case.translations:
                return None
            raise

    def available(self, question: Question) -> int | None:
        """One translation if there is nothing for the model to write, or else any number."""
        texts = (*question.premises, question.statement)
        return None if any(self.revisable(question, text) for text in texts) else 1

    def revisable(self, question: Question, text: str) -> bool:
        """Whether the sentence is the model's to translate."""
        return not (text in question.corrections or text in self._known or looks_like_formula(text))

    def _fresh(self, case: Case, request: Request) -> Translation | None:
        question = case.question
        texts = (*question.premises, question.statement)
        places = [place for place, text in enumerate(texts) if self.revisable(question, text)]
        if case.translations and not places:
            return None
        draft = self._draft(case, [self._start(question, text) for text in texts], request.sample)
        for start in range(0, len(places), SENTENCES_A_CALL):
            batch = places[start : start + SENTENCES_A_CALL]
            try:
                self._ask("translator", draft, batch, numbered(draft.sentences, batch))
            except FailedCall as failure:
                if not self._patient:
                    raise
                for place in places[start:]:
                    draft.sentences[place] = Sentence(text=texts[place], problem=str(failure))
                break
            self._repair(draft, batch)
        return _finished(draft)

    def _revised(self, case: Case, request: Request) -> Translation | None:
        base = request.base
        assert base is not None
        draft = self._draft(case, list(base.sentences), base.sample)
        draft.glossary |= base.glossary
        places = [
            p for p in request.places if self.revisable(case.question, base.sentences[p].text)
        ]
        if not (places := places[:SENTENCES_A_CALL]):
            return None
        self._ask(
            "translator.revision", draft, places, review_text(base.sentences, places, request.doubt)
        )
        standing = [s.written for s in draft.sentences if s.written and s in base.sentences]
        draft.repairs[-1] = tuple(r for r in base.repairs if r.text.endswith(tuple(standing)))
        return _finished(draft)

    def _start(self, question: Question, text: str) -> Sentence:
        if self.revisable(question, text):
            return Sentence(text=text, problem="the model gave no formula for it")
        if text in self._known and text not in question.corrections:
            return self._known[text]
        return typed_sentence(text, question.corrections.get(text, text))

    def _draft(self, case: Case, sentences: list[Sentence], sample: int) -> _Draft:
        settled = [*self._known.values()]
        if case.structure:
            settled += case.structure.positions.values()
        formulas = [sentence.formula for sentence in settled if sentence.formula is not None]
        return _Draft(sentences, sample, dict(self._glossary), formulas)

    def _ask(self, agent: str, draft: _Draft, places: Sequence[int], task: str) -> None:
        def covered(reply: Formulas) -> str | None:
            if reply.written().keys() & set(places):
                return None
            return f"it has no formula for sentence {', '.join(str(p + 1) for p in places)}"

        user = "\n\n".join(filter(None, (vocabulary_text(draft.formulas(), draft.glossary), task)))
        system = self._chat.prompt("translator")
        # Order stands in for numbers only where the model was shown the asked sentences alone.
        in_order = partial(read_in_order, places=places, statement_place=len(draft.sentences) - 1)
        loose = in_order if agent == "translator" else None
        reply = self._chat.ask(
            agent, system, user, Formulas, sample=draft.sample, check=covered, loose=loose
        )
        draft.glossary = reply.glossary() | draft.glossary
        for place, written in reply.written().items():
            if place in places:
                sentence, repairs = self._read(draft.sentences[place].text, written)
                if sentence.formula is not None or draft.sentences[place].formula is None:
                    draft.sentences[place], draft.repairs[place] = sentence, repairs

    def _read(self, text: str, written: str) -> tuple[Sentence, tuple[Repair, ...]]:
        if self._lenient:
            return written_sentence(text, written, guess=False)
        return typed_sentence(text, written), ()

    def _repair(self, draft: _Draft, places: Sequence[int]) -> None:
        if faults := _faults(draft, places):
            doubt = "\n".join(f"Sentence {place + 1}: {fault}." for place, fault in faults.items())
            task = review_text(draft.sentences, list(faults), doubt)
            with suppress(FailedCall):
                self._ask("translator.repair", draft, list(faults), task)


def _faults(draft: _Draft, places: Sequence[int]) -> dict[int, str]:
    """Bad syntax, free variables, missing formulas, and names with two numbers of arguments."""
    fixed = [s.formula for p, s in enumerate(draft.sentences) if p not in places and s.formula]
    allowed = {key for formula in (*draft.settled, *fixed) for key in predicates(formula)}
    clashes, faults = arities(draft.formulas()), {}
    for place in places:
        sentence = draft.sentences[place]
        if sentence.formula is None:
            faults[place] = sentence.problem or "it could not be read"
            continue
        for name, arity in predicates(sentence.formula):
            if name in clashes and (name, arity) not in allowed:
                counts = " and ".join(map(str, clashes[name]))
                faults[place] = f"{name} is used with {counts} arguments; keep to one number"
    return faults


def _finished(draft: _Draft) -> Translation:
    repairs = (repair for place in sorted(draft.repairs) for repair in draft.repairs[place])
    return Translation(
        premises=tuple(draft.sentences[:-1]),
        statement=draft.sentences[-1],
        source="model",
        sample=draft.sample,
        repairs=(*repairs, *arity_repairs(draft.sentences)),
        glossary=draft.glossary,
    )
