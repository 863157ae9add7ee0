"""The model calls that reflection makes."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Protocol

from hexreason.agents.case import Case, Opinion
from hexreason.agents.method import Setup
from hexreason.agents.paper.argument import ask_opinion
from hexreason.agents.paper.brief import Brief
from hexreason.agents.paper.contrary import through_a_contrary
from hexreason.agents.paper.scope import conflicts
from hexreason.hexagon.positions import Position
from hexreason.hexagon.relations import Edge, Relation, contradictory


class Reviewer(Protocol):
    """Whoever takes the second look for the Reflector."""

    def compare(self, case: Case) -> Opinion:
        """A verdict on the anchor, after reading the arguments on it and on its contradictory."""

    def reexamine(self, case: Case, positions: Sequence[Position]) -> Sequence[Opinion]:
        """A new opinion on each of these positions."""

    def refute(self, case: Case) -> Iterator[Opinion]:
        """Opinions on the anchor, made on demand: from a contrary, and then from its negation."""


class Reviewing:
    """A Reflector that has a reviewer. It only refers a case onward, so no node is run twice."""

    only_forward = True

    def __init__(self, setup: Setup) -> None:
        self._setup, self._config = setup, setup.config
        self.reviewer: Reviewer = ModelReviewer(setup)


class ModelReviewer:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup

    def compare(self, case: Case) -> Opinion:
        brief = Brief(case, self._setup.config)
        anchor, opposite = brief.anchor, contradictory(brief.anchor)
        context = (
            f"The claim's negation: {brief.claim(opposite)}",
            brief.argument("The argument on the negation", opposite),
            brief.argument("The argument on the claim", anchor),
        )
        return ask_opinion(self._setup.model, "reflector.quick", brief, anchor, *context)

    def reexamine(self, case: Case, positions: Sequence[Position]) -> Sequence[Opinion]:
        brief, chat = Brief(case, self._setup.config), self._setup.model
        broken = conflicts(case, case.verdicts, self._setup)

        def again(position: Position) -> Opinion:
            own = [edge for edge in broken if position in (edge.first, edge.second)]
            clashes = [_clash(edge, position, brief, case) for edge in own]
            earlier = brief.argument("The earlier argument on the claim", position)
            context = (earlier, *(clashes or _others(position, brief, case)))
            return ask_opinion(chat, "reflector.deep", brief, position, *context)

        return chat.gather(partial(again, position) for position in positions)

    def refute(self, case: Case) -> Iterator[Opinion]:
        return through_a_contrary(self._setup.model, Brief(case, self._setup.config))


def _others(position: Position, brief: Brief, case: Case) -> list[str]:
    """For a position that breaks no single relation: all the other verdicts."""
    others = ((p, verdict) for p, verdict in case.verdicts.items() if verdict and p is not position)
    return [f"This was judged {verdict}: {brief.claim(p)}" for p, verdict in others]


def _clash(edge: Edge, position: Position, brief: Brief, case: Case) -> str:
    other = edge.second if edge.first is position else edge.first
    tie = {
        Relation.CONTRADICTORY: "is the claim's negation",
        Relation.CONTRARY: "cannot be true if the claim is true",
        Relation.SUBCONTRARY: "cannot be false if the claim is false",
        Relation.SUBALTERN: "implies the claim"
        if other is edge.first
        else "follows from the claim",
    }[edge.relation]
    clash = f"This {tie}, yet it was judged {case.verdicts[other]}: {brief.claim(other)}"
    if edge.relation is not Relation.CONTRADICTORY:
        return clash
    return f"{clash}\n{brief.argument('The argument on the negation', other)}".rstrip()
