"""Sentences beside their formulas."""

from collections.abc import Callable, Iterable
from typing import Self

from pydantic import Field

from hexreason.logic.printer import show
from hexreason.logic.verdict import Verdict
from hexreason.records.assumption import Assumption
from hexreason.records.record import Record, StoredFormula


class Sentence(Record):
    text: str
    formula: StoredFormula | None = None
    """None if the sentence could not be read."""
    notes: tuple[str, ...] = ()
    """Choices made in reading it, such as which of two readings was taken."""
    problem: str | None = None
    at: int | None = None
    """The offset at which reading stopped: in `written` if there is one, or else in `text`."""
    hint: str | None = None
    written: str | None = None
    """The formula as it was given, where that had to be repaired or could not be read."""
    verbatim: str | None = None
    """A model's own spelling of `formula`, with its brackets, for quoting back to it."""
    assumptions: tuple[Assumption, ...] = ()
    """Guesses that the formula embodies. A proof that uses the sentence rests on them."""
    readings: tuple[StoredFormula, ...] = ()
    """Other formulas that it could as well mean."""

    def unread(self, problem: str) -> "Sentence":
        written = self.written or (self.formula and show(self.formula))
        return Sentence(text=self.text, problem=problem, written=written)


class Repair(Record):
    """A change to a given or model-written formula that has only one reading."""

    kind: str
    text: str


class Translation(Record):
    premises: tuple[Sentence, ...]
    statement: Sentence
    source: str
    """`english`, `model`, `given`, or the name of a user's own translator."""
    sample: int = 0
    repairs: tuple[Repair, ...] = ()
    glossary: dict[str, tuple[str, str]] = Field(default_factory=dict)
    """`Name/arity` to affirmative and negative wording: "{0} is a cat", "{0} is not a cat"."""
    names: dict[str, str] = Field(default_factory=dict)
    """Each constant's wording."""
    unknown_words: tuple[str, ...] = ()
    """Words of the question that a rulebook does not know."""
    broken: tuple[str, ...] = ()
    """The sentences whose duty the premises break."""
    value: int | float | str | None = None
    """What the statement's formula puts for the value that it asked for. A date is ISO text."""
    links: tuple[Assumption, ...] = ()
    """The Translator's guesses: links between wordings, and knowledge of the world."""
    contradictory: bool = False
    """Whether the Translator says that the English contradicts itself."""
    expected: Verdict | None = None
    """The Translator's own view of the answer. It only tells whether to ask again."""

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        return (*self.premises, self.statement)

    @property
    def unread(self) -> tuple[str, ...]:
        return tuple(sentence.text for sentence in self.sentences if sentence.formula is None)

    def changed(self, places: Iterable[int], change: Callable[[Sentence], Sentence]) -> Self:
        """With the sentences at these places changed. The statement's place is the last."""
        sentences = list(self.sentences)
        for place in places:
            sentences[place] = change(sentences[place])
        if tuple(sentences) == self.sentences:
            return self
        return self.model_copy(
            update={"premises": tuple(sentences[:-1]), "statement": sentences[-1]}
        )
