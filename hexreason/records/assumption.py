"""What an answer rests on though no sentence says it, and how far that can be trusted."""

from enum import StrEnum
from typing import Any, Self, get_args

from pydantic import Field

from hexreason.options import Convention
from hexreason.records.record import Record, StoredFormula

CONVENTIONS: tuple[Convention, ...] = get_args(Convention)

IMPORT = "existential-import"
"""The kind of the assumption that the statement's subject class is not empty."""
DISTINCT = "distinct-names"
CLOSED = "false-unless-stated"
"""The kinds of a rulebook's two declarations."""


class Grade(StrEnum):
    """From the safest to the boldest."""

    DECLARED = "declared"
    """The user said so."""
    ENTAILED = "entailed"
    """True of these words in any ordinary context."""
    CONVENTION = "convention"
    """False of English, but a habit of some texts. Its `kind` is the convention's name."""
    GUESS = "guess"
    """Likely, on evidence that `text` shows."""

    @property
    def proves(self) -> bool:
        """Whether an answer that needs such an assumption may be called proved."""
        return self in (Grade.DECLARED, Grade.ENTAILED)


def usual_grade(fields: dict[str, Any]) -> Grade:
    return Grade.DECLARED if fields.get("kind") in (IMPORT, DISTINCT, CLOSED) else Grade.GUESS


class Assumption(Record):
    kind: str
    text: str
    """A clause that can follow "True, if". A user accepts or refuses a guess by this text."""
    formula: StoredFormula | None = None
    """The assumption as a further premise, unless the formulas shown already embody it."""
    grade: Grade = Field(default_factory=usual_grade)
    """A trace of the first version has none, and gets the default."""

    def declared(self) -> Self:
        """As the user's own."""
        return self.model_copy(update={"grade": Grade.DECLARED})
