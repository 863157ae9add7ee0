"""The six positions of a triple ⟨x, M, W⟩, and the cases that a subject class can be in."""

from dataclasses import dataclass
from enum import StrEnum

from hexreason.logic.formula import (
    TRUE,
    And,
    Exists,
    ForAll,
    Formula,
    Implies,
    Not,
    Or,
    conjoin,
    negate,
)


class Position(StrEnum):
    A = "A"
    E = "E"
    I = "I"  # noqa: E741
    O = "O"  # noqa: E741
    U = "U"
    Y = "Y"

    @property
    def reads(self) -> str:
        return _READS[self]


A, E, I, O, U, Y = Position  # noqa: E741
_READS = {A: "all", E: "none", I: "some", O: "some not", U: "all or none", Y: "some but not all"}


@dataclass(frozen=True, slots=True)
class Kind:
    """A kind of world: whether some M is W in it, and whether some M is not."""

    some: bool
    some_not: bool

    def holds(self, position: Position) -> bool:
        every, none = not self.some_not, not self.some
        mixed = self.some and self.some_not
        truths = {A: every, E: none, I: self.some, O: self.some_not, U: every or none, Y: mixed}
        return truths[position]


ALL, NONE, MIXED, EMPTY = Kind(True, False), Kind(False, True), Kind(True, True), Kind(False, False)


def kinds(existential_import: bool) -> tuple[Kind, ...]:
    """Existential import rules out the world in which nothing is M."""
    return (ALL, NONE, MIXED) if existential_import else (ALL, NONE, MIXED, EMPTY)


@dataclass(frozen=True, slots=True)
class Triple:
    """⟨x, M, W⟩: a subject class and a property, each a formula in the variable."""

    variable: str
    subject: Formula
    trait: Formula

    def formula(self, position: Position) -> Formula:
        if position is U:
            return Or((self.formula(A), self.formula(E)))
        if position is Y:
            return And((self.formula(I), self.formula(O)))
        trait = self.trait if position in (A, I) else negate(self.trait)
        if position in (I, O):
            return Exists(self.variable, conjoin((self.subject, trait)))
        return ForAll(
            self.variable, trait if self.subject == TRUE else Implies(self.subject, trait)
        )

    @property
    def inhabited(self) -> Formula:
        """Existential import: ∃x M."""
        return Exists(self.variable, self.subject)

    def description(self, kind: Kind) -> Formula:
        """The formula that is true in exactly the worlds of this kind."""
        some, some_not = self.formula(I), self.formula(O)
        return And((some if kind.some else Not(some), some_not if kind.some_not else Not(some_not)))
