"""The work on one question so far, and what each agent adds to it."""

from typing import Final, Literal, TypeAlias

from pydantic import Field

from hexreason.hexagon.anchor import hexagon_of
from hexreason.hexagon.positions import Position
from hexreason.logic.verdict import Status, Verdict
from hexreason.records.assumption import Assumption
from hexreason.records.finding import Finding, Verdicts
from hexreason.records.question import Question
from hexreason.records.record import Record
from hexreason.records.translation import Sentence, Translation

Referral: TypeAlias = Literal["quick_reflection", "deep_reflection", "z3_tiebreak"]
QUICK: Final = "quick_reflection"
DEEP: Final = "deep_reflection"
TIEBREAK: Final = "z3_tiebreak"
NODES = ("structure", "translate", "plan", "solve", "direct_resolution", QUICK, DEEP, TIEBREAK)


class Structure(Record):
    """A Structurer's account of the statement."""

    subject: str
    trait: str
    anchor: Position
    collapsed: bool
    positions: dict[Position, Sentence]
    notes: tuple[str, ...] = ()


class Request(Record):
    """What is asked of the Translator: a fresh sample, or some sentences of `base` again."""

    sample: int = 0
    base: Translation | None = None
    places: tuple[int, ...] = ()
    """Indices into `base.sentences`, where the statement is last."""
    doubt: str = ""
    """The pointed question about those sentences."""
    instead: "Request | None" = None
    """What to ask if this gets no translation."""


class Plan(Record):
    goal: str
    path: tuple[str, ...] = ()


class Reason(Record):
    text: str
    cites: tuple[int, ...] = ()
    """Premises, by 0-based place."""


class Opinion(Record):
    """A model's argument for a verdict on one position."""

    position: Position
    verdict: Verdict | None
    reasons: tuple[Reason, ...] = ()
    by: str = "solver"


class Outcome(Record):
    """The answer."""

    verdict: Verdict | None
    status: Status
    translation: Translation | None = None
    """The formulas that the answer rests on. By default, the latest."""
    used: tuple[int, ...] = ()
    verdicts: Verdicts = Field(default_factory=dict)
    assumptions: tuple[Assumption, ...] = ()
    imported: bool = False
    agreeing: int | None = None
    """How many of the translations drawn gave this verdict."""
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, finding: Finding, *notes: str, agreeing: int | None = None) -> "Outcome":
        return cls(
            verdict=finding.verdict,
            status=finding.status,
            translation=finding.translation,
            used=finding.used,
            verdicts=finding.verdicts,
            assumptions=finding.assumptions,
            imported=finding.imported,
            agreeing=agreeing,
            notes=(*finding.notes, *notes),
        )


class Progress(Record):
    """What a Solver or a Reflector adds to the case.

    A Reflector also says what comes next: an outcome, a request to the Translator, or a referral.
    """

    note: str = ""
    """One line for the trace on what happened."""
    verdicts: Verdicts | None = None
    findings: tuple[Finding, ...] = ()
    opinions: tuple[Opinion, ...] = ()
    next: Outcome | Request | Referral | None = None


class Case(Record):
    question: Question
    structure: Structure | None = None
    translations: tuple[Translation, ...] = ()
    requests: tuple[Request, ...] = ()
    """What the Translator was asked after the first translation, whether or not it could reply."""
    plans: dict[Position, Plan] = Field(default_factory=dict)
    verdicts: Verdicts = Field(default_factory=dict)
    """The current verdict on each position, which reflection examines."""
    findings: tuple[Finding, ...] = ()
    opinions: tuple[Opinion, ...] = ()

    @property
    def translation(self) -> Translation | None:
        return self.translations[-1] if self.translations else None

    @property
    def proving_seconds(self) -> float:
        return sum(finding.seconds for finding in self.findings)

    def stance(self, translation: Translation | None = None) -> tuple[Position, bool]:
        """The anchor, and whether the hexagon is collapsed.

        The statement's formula decides, or else the Structurer. A statement that neither could
        read counts as one with no outer quantifier.
        """
        translation = translation or self.translation
        if translation and translation.statement.formula is not None:
            hexagon = hexagon_of(translation.statement.formula)
            return hexagon.anchor, hexagon.collapsed
        if self.structure:
            return self.structure.anchor, self.structure.collapsed
        return Position.A, True
