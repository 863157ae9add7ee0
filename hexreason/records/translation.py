"""Sentences beside their formulas."""

from pydantic import Field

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
    assumptions: tuple[Assumption, ...] = ()
    """Guesses that the formula embodies. A proof that uses the sentence rests on them."""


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

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        return (*self.premises, self.statement)

    @property
    def unread(self) -> tuple[str, ...]:
        return tuple(sentence.text for sentence in self.sentences if sentence.formula is None)
