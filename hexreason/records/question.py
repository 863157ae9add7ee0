"""All that the answering code is told: no label, no id, no data set's name."""

from typing import Self

from pydantic import Field, model_validator

from hexreason.limits import MAX_PREMISES, MAX_QUESTION_CHARS, MAX_SENTENCE_CHARS
from hexreason.logic.verdict import Verdict
from hexreason.records.record import Record


class Given(Record):
    """Formulas that come with a question, as text that may be malformed."""

    premises: tuple[str, ...]
    statement: str | None = None
    sentences: tuple[str, ...] | None = None
    """The English of each premise formula, where that is not the question's own list."""


class Question(Record):
    premises: tuple[str, ...] = ()
    """One sentence or formula each."""
    statement: str
    two_valued: bool = False
    """The options were True and False alone."""
    translations: tuple[Given, ...] = ()
    judgements: tuple[Verdict | None, ...] = ()
    """A model's recorded verdicts, with None for a reply that gave none."""
    corrections: dict[str, str] = Field(default_factory=dict)
    """The user's own formula for a sentence, which no translator overrides."""
    accepted: tuple[str, ...] = ()
    """The texts of guesses that the user has made their own."""
    refused: tuple[str, ...] = ()
    """The texts of assumptions that must not be made."""

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        if not self.statement.strip():
            raise ValueError("the statement is empty")
        if len(self.premises) > MAX_PREMISES:
            raise ValueError(
                f"{len(self.premises):,} premises are over the limit of {MAX_PREMISES:,}"
            )
        sizes = [len(self.statement), *map(len, self.premises)]
        if (longest := max(sizes)) > MAX_SENTENCE_CHARS:
            place = sizes.index(longest)
            raise ValueError(
                f"{f'premise {place}' if place else 'the statement'} has {longest:,} characters, "
                f"over the limit of {MAX_SENTENCE_CHARS:,}"
            )
        if sum(sizes) > MAX_QUESTION_CHARS:
            raise ValueError(f"the question is over the limit of {MAX_QUESTION_CHARS:,} characters")
        return self
