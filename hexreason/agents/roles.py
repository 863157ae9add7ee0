"""What each agent must be able to do. Any object with these methods can take the role."""

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from hexreason.agents.case import Case, Plan, Progress, Request, Structure
from hexreason.assumptions.offer import Offers
from hexreason.hexagon.positions import Position
from hexreason.records.question import Question
from hexreason.records.translation import Translation


class Structurer(Protocol):
    def structure(self, question: Question) -> Structure | None:
        """The statement's triple and positions, or None to leave them to its formula."""


class Translator(Protocol):
    def translate(self, case: Case, request: Request) -> Translation | None:
        """Formulas for the question, or None if a further sample or a revision cannot be had."""


@runtime_checkable
class Linker(Protocol):
    """A Translator that can also say which wordings might mean the same."""

    def offers(self, case: Case) -> Offers: ...


class Planner(Protocol):
    def worthwhile(self, case: Case) -> bool:
        """Whether to plan this case at all."""

    def plan(self, case: Case) -> dict[Position, Plan]: ...


class Solver(Protocol):
    def solve(self, case: Case) -> Progress:
        """Verdicts on the positions."""


class Reflector(Protocol):
    """Each method is a node of the graph, and sets `Progress.next`."""

    def resolve(self, case: Case) -> Progress:
        """Direct resolution: answer, or refer the case on."""

    def reflect_quickly(self, case: Case) -> Progress:
        """Answer, ask for a translation, or refer to deep reflection or the tiebreak."""

    def reflect_deeply(self, case: Case) -> Progress:
        """Answer, ask for a translation, or refer to the tiebreak."""

    def break_tie(self, case: Case) -> Progress:
        """Answer. A syllogism that came here unsolved may instead be referred to reflection."""


@dataclass(frozen=True, slots=True)
class Team:
    solver: Solver
    reflector: Reflector
    translator: Translator | None = None
    structurer: Structurer | None = None
    planner: Planner | None = None
    syllogisms_to_prover: bool = True
    """Whether a two-valued syllogism goes from translation straight to the tiebreak."""
