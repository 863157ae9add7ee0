"""What each agent must be able to do. Any object with these methods can take the role."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeAlias

from hexreason.agents.case import Case, Plan, Progress, Request, Structure
from hexreason.hexagon.positions import Position
from hexreason.records.assumption import Assumption
from hexreason.records.finding import Finding
from hexreason.records.question import Question
from hexreason.records.translation import Translation

Examiner: TypeAlias = Callable[[Case, Translation, Sequence[Assumption], float], Finding]
"""Puts a translation and some assumptions before the prover, for so many seconds."""


class Structurer(Protocol):
    def structure(self, question: Question) -> Structure | None:
        """The statement's triple and positions, or None to leave them to its formula."""


class Translator(Protocol):
    """It may also have any of the methods that `translators.abilities` asks about."""

    def translate(self, case: Case, request: Request) -> Translation | None:
        """Formulas for the question, or None if a further sample or a revision cannot be had."""


class Planner(Protocol):
    def worthwhile(self, case: Case) -> bool:
        """Whether to plan this case at all."""

    def plan(self, case: Case) -> dict[Position, Plan]: ...


class Solver(Protocol):
    def solve(self, case: Case) -> Progress:
        """Verdicts on the positions."""


class Reflector(Protocol):
    """Each method is a node of the graph, and sets `Progress.next`.

    `reflect_quickly`, `reflect_deeply` and `break_tie` are like `resolve`, and may be left out.
    A case that is referred to a missing one goes to Z3.
    """

    def resolve(self, case: Case) -> Progress:
        """Direct resolution: answer, ask for a translation, or refer the case on."""
