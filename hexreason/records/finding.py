"""What the prover made of one translation."""

from typing import Self, TypeAlias

from hexreason.hexagon.positions import Position
from hexreason.logic.verdict import Status, Verdict
from hexreason.records.assumption import Assumption
from hexreason.records.record import Record
from hexreason.records.translation import Translation

Verdicts: TypeAlias = dict[Position, Verdict | None]
"""None is a missing verdict, from a failed call or a position that was not solved."""


class Finding(Record):
    translation: Translation
    verdict: Verdict
    status: Status
    """`judged` if the derivation needs a guess or a convention."""
    verdicts: Verdicts
    used: tuple[int, ...] = ()
    """Places in `translation.premises`: those behind a proof, or those in conflict."""
    assumptions: tuple[Assumption, ...] = ()
    """Only those that the proof or the conflict needs."""
    imported: bool = False
    """Whether `verdicts` take the subject class to be inhabited."""
    notes: tuple[str, ...] = ()
    seconds: float = 0.0

    @property
    def unsettled(self) -> bool:
        """Whether the statement was read, and a further premise might still decide it."""
        read = self.translation.statement.formula is not None
        return read and self.status in (Status.OPEN, Status.INCOMPLETE)

    def resting_on(self, *guesses: Assumption) -> Self:
        changes = {"status": Status.JUDGED, "assumptions": (*self.assumptions, *guesses)}
        return self.model_copy(update=changes)

    @classmethod
    def unknown(cls, translation: Translation, status: Status, *notes: str) -> Self:
        return cls(
            translation=translation,
            verdict=Verdict.UNKNOWN,
            status=status,
            verdicts=dict.fromkeys(Position, Verdict.UNKNOWN),
            notes=notes,
        )
