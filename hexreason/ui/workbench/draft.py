"""What the browser sends. No field can name a path, a server, a key or code."""

from typing import Annotated, Self

from pydantic import ConfigDict, Field

from hexreason.api.questions import question_of
from hexreason.english.sentences import split_sentences
from hexreason.errors import InputError
from hexreason.graph.amendments import reworded
from hexreason.limits import MAX_SENTENCE_CHARS
from hexreason.records.config import Config
from hexreason.records.question import Question
from hexreason.records.record import Record

MOST_BRANCHES = 6
"""For each tab."""


class Draft(Record):
    """The editor's contents. The tab keeps them, so they outlast a reload and the server."""

    model_config = ConfigDict(extra="forbid")

    premises: str = ""
    statement: str = ""
    config: Config
    own: Question | None = None
    """Holds the user's corrections and rulings, and what came with a question that was opened."""

    @classmethod
    def of(cls, question: Question, config: Config) -> Self:
        premises = _text(question)
        return cls(premises=premises, statement=question.statement, config=config, own=question)

    def question(self, otherwise: str = "") -> Question:
        """`otherwise` stands for a statement that is still to be typed."""
        own = self.own
        if own and any(len(formula) > MAX_SENTENCE_CHARS for formula in own.corrections.values()):
            raise InputError(f"a formula is over the limit of {MAX_SENTENCE_CHARS:,} characters")
        if own and self.statement == own.statement and self.premises == _text(own):
            return own
        words = question_of(self.statement.strip() or otherwise, self.premises)
        return reworded(own, words) if own else words


def _text(question: Question) -> str:
    """One premise a line, with blank lines between if some would else be read as wrapped."""
    lines = "\n".join(question.premises)
    apart = tuple(split_sentences(lines)) == question.premises
    return lines if apart else "\n\n".join(question.premises)


class Order(Record):
    """One action's arguments, and the state of the tab that asks for it."""

    model_config = ConfigDict(extra="forbid")

    held: Annotated[tuple[str, ...], Field(max_length=MOST_BRANCHES)] = ()
    """The tab's branches."""
    shown: str = ""
    seen: str = ""
    """The version of the stage that the tab has."""
    draft: Draft | None = None
    place: Annotated[int, Field(ge=0)] = 0
    """Of a step, a sentence, an assumption, a settling fact or a run's question."""
    run: Annotated[int, Field(ge=0)] = 0
    name: Annotated[str, Field(max_length=100)] = ""
    """Of an example, a position, an option or a kind of file."""
    value: Annotated[str, Field(max_length=MAX_SENTENCE_CHARS)] = ""
    """A verdict or a formula."""
    file: str = ""
    """The text of a saved trace."""
