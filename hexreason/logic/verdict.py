"""What an answer says, and how sure it is."""

from enum import StrEnum
from typing import Literal, TypeAlias

Logic: TypeAlias = Literal["classical", "forward"]


class Verdict(StrEnum):
    TRUE = "True"
    FALSE = "False"
    UNKNOWN = "Unknown"

    @property
    def decisive(self) -> bool:
        return self is not Verdict.UNKNOWN

    @property
    def opposite(self) -> "Verdict":
        """The verdict on the negated statement."""
        return {Verdict.TRUE: Verdict.FALSE, Verdict.FALSE: Verdict.TRUE}.get(self, self)


class Status(StrEnum):
    PROVED = "proved"
    """Z3 derived the verdict from the formulas shown."""
    OPEN = "open"
    """Every sentence was read, and Z3 found a world each way."""
    JUDGED = "judged"
    """Unproved: a model's verdict, or one that rests on a guess."""
    INCONSISTENT = "inconsistent"
    """The premises contradict each other."""
    INCOMPLETE = "incomplete"
    """No proof, and a sentence could not be read."""
    UNDECIDED = "undecided"
    """The prover ran out of time, or reflection ended in a tie."""
    ERROR = "error"
    """The question could not be run. There is no verdict."""
