"""A chat model as the Translator. Its replies are parsed and checked, and never executed."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from hexreason.agents.case import Case, Request
from hexreason.agents.translators.abilities import is_typed
from hexreason.agents.translators.model_reply import (
    FormulaLine,
    Formulas,
    Glossary,
    conventions_text,
    joined,
    numbered,
    read_in_order,
    review_text,
    vocabulary_text,
)
from hexreason.agents.translators.reservations import (
    links_of,
    unless_borrowed,
    unless_nameless,
    unless_qualified,
    with_reservations,
)
from hexreason.agents.translators.together import company_of
from hexreason.agents.translators.typed import typed_sentence, with_codes_quoted
from hexreason.agents.translators.written import Read, arities, arity_repairs, written_sentence
from hexreason.files.labels import verdict_named
from hexreason.llm.failures import FailedCall
from hexreason.logic.formula import Formula
from hexreason.logic.printer import show
from hexreason.logic.verdict import Verdict
from hexreason.logic.walk import predicates
from hexreason.records.assumption import Assumption
from hexreason.records.config import Config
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
    links: tuple[Assumption, ...] = ()
    contradictory: bool = False
    statements: int = 1
    """How many of the sentences, at the end, are statements."""
    expected: Sequence[Verdict | None] = ()
    repairs: dict[int, tuple[Repair, ...]] = field(default_factory=dict)
    """Has an entry for exactly those places whose formula the model has just written."""

    def formulas(self) -> list[Formula]:
        return [*self.settled, *(s.formula for s in self.sentences if s.formula is not None)]


class ModelTranslator:
    """One call for a sound translation, and one more for the sentences that had faults.

    `known` sentences, such as a rulebook's, keep their formulas wherever a question repeats their
    text. The model sees only their vocabulary, worded by `glossary`.
    """

    prompt = "translator"

    def __init__(
        self,
        chat: "Chat",
        config: Config,
        known: Iterable[Sentence] = (),
        glossary: Mapping[str, tuple[str, str]] | None = None,
    ) -> None:
        self._chat, self._config = chat, config
        self._known = {sentence.text: sentence for sentence in known}
        self._glossary = dict(glossary or {})

    def translate(self, case: Case, request: Request) -> Translation | None:
        return self._revised(case, request) if request.base else self._fresh(case, request)

    def revisable(self, question: Question, text: str) -> bool:
        """Whether the sentence is the model's to translate."""
        return not (text in self._known or is_typed(question, text))

    def vocabulary(self, formulas: Sequence[Formula], glossary: Glossary) -> str:
        """What the model is told of the names in use."""
        return vocabulary_text(formulas, glossary)

    def checked(self, sentence: Sentence) -> Sentence:
        """A sentence that the model wrote. One that this leaves unread goes back once."""
        return sentence

    def _fresh(self, case: Case, request: Request) -> Translation | None:
        question = case.question
        texts = (*question.premises, question.statement)
        if case.translations and not any(self.revisable(question, text) for text in texts):
            return None
        if company := company_of(question.statement):
            # One statement's Structurer must not set the vocabulary of all.
            draw = partial(self._drawn, Case(question=question), company.statements, request.sample)
            return company.translation(question.statement, request.sample, draw)
        return self._drawn(case, [question.statement], request.sample)[0]

    def _drawn(self, case: Case, statements: Sequence[str], sample: int) -> list[Translation]:
        """A translation for each statement, all with the same premises."""
        question = case.question
        texts = (*question.premises, *statements)
        places = [place for place, text in enumerate(texts) if self.revisable(question, text)]
        draft = self._draft(case, [self._start(question, text) for text in texts], sample)
        draft.statements = len(statements)
        for start in range(0, len(places), SENTENCES_A_CALL):
            batch = places[start : start + SENTENCES_A_CALL]
            self._ask("translator", draft, batch, numbered(draft.sentences, batch, len(statements)))
            self._repair(draft, batch)
        if len(places) > SENTENCES_A_CALL or len(places) < len(texts):
            draft.expected = ()  # The model never saw the whole question.
        return [_finished(draft, which) for which in range(len(statements))]

    def _revised(self, case: Case, request: Request) -> Translation | None:
        base = request.base
        assert base is not None
        draft = self._draft(case, list(base.sentences), base.sample)
        draft.glossary |= base.glossary
        draft.links, draft.expected = base.links, [base.expected]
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
            if reply.lines().keys() & set(places):
                return None
            return f"it has no formula for sentence {', '.join(str(p + 1) for p in places)}"

        vocabulary = self.vocabulary(draft.formulas(), draft.glossary)
        user = "\n\n".join(filter(None, (conventions_text(self._config), vocabulary, task)))
        system = self._chat.prompt(self.prompt)
        # Order stands in for numbers only where the model was shown the asked sentences alone.
        in_order = partial(read_in_order, places=places, statement_place=len(draft.sentences) - 1)
        loose = in_order if agent == "translator" else None
        reply = self._chat.ask(
            agent, system, user, Formulas, sample=draft.sample, check=covered, loose=loose
        )
        draft.glossary = reply.glossary() | draft.glossary
        draft.links = tuple(dict.fromkeys((*draft.links, *links_of(reply.links or ()))))
        draft.contradictory |= bool(reply.contradictory)
        views = [verdict_named(view) for view in (reply.expected or "").split(",")]
        if len(views) == draft.statements and any(views):
            draft.expected = views
        texts = [sentence.text for sentence in draft.sentences]
        for place, lines in reply.lines().items():
            if place in places:
                old = draft.sentences[place]
                sentence, repairs = self._read(old.text, [_named(one, texts) for one in lines])
                if sentence.formula == old.formula:
                    # A formula that is only repeated keeps the reservations made about it.
                    kept = {
                        "readings": sentence.readings or old.readings,
                        "assumptions": sentence.assumptions or old.assumptions,
                    }
                    sentence = sentence.model_copy(update=kept)
                if sentence.formula is not None or old.formula is None:
                    draft.sentences[place], draft.repairs[place] = sentence, repairs

    def _read(self, text: str, lines: Sequence[FormulaLine]) -> Read:
        written = joined(lines)
        if self._config.uses("lenient-parsing"):
            sentence, repairs = written_sentence(text, written, guess=False)
        else:
            sentence, repairs = typed_sentence(text, written), ()
        if sentence.formula and not sentence.written and written != show(sentence.formula):
            sentence = sentence.model_copy(update={"verbatim": written})
        return self.checked(with_reservations(sentence, lines)), repairs

    def _repair(self, draft: _Draft, places: Sequence[int]) -> None:
        if faults := _faults(draft, places):
            doubt = "\n".join(f"Sentence {place + 1}: {fault}." for place, fault in faults.items())
            task = review_text(draft.sentences, list(faults), doubt, draft.statements)
            with suppress(FailedCall):
                self._ask("translator.repair", draft, list(faults), task)


def _named(line: FormulaLine, texts: Sequence[str]) -> FormulaLine:
    formula, *readings = (
        with_codes_quoted(f, texts) for f in (line.formula, *(line.readings or ()))
    )
    return line.model_copy(update={"formula": formula, "readings": readings})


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


def _finished(draft: _Draft, which: int = 0) -> Translation:
    """The translation for one of the draft's statements."""
    sentences = unless_nameless(draft.sentences, draft.repairs)
    premises = sentences[: -draft.statements]
    statement = sentences[own := len(premises) + which]
    written = [place for place in sorted(draft.repairs) if place < len(premises) or place == own]
    repairs = (repair for place in written for repair in draft.repairs[place])
    return Translation(
        premises=unless_qualified(premises),
        statement=unless_borrowed(statement, premises) if own in written else statement,
        source="model",
        sample=draft.sample,
        repairs=(*repairs, *arity_repairs((*premises, statement))),
        glossary=draft.glossary,
        links=draft.links,
        contradictory=draft.contradictory,
        expected=draft.expected[which] if draft.expected else None,
    )
