"""What an answer rests on though no sentence says it, and how far that can be trusted."""

from enum import StrEnum
from typing import Literal, TypeAlias, get_args

from hexreason.records.record import Record, StoredFormula

Convention: TypeAlias = Literal["modals", "exclusive-or", "classes"]
CONVENTIONS: tuple[Convention, ...] = get_args(Convention)

IMPORT = "existential-import"
"""The kind of the assumption that the statement's subject class is not empty."""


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


class Assumption(Record):
    kind: str
    text: str
    """A clause that can follow "True, if". A user accepts or refuses a guess by this text."""
    formula: StoredFormula | None = None
    """The assumption as a further premise, unless the formulas shown already embody it."""
    grade: Grade = Grade.GUESS
