"""The model calls that reflection makes."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

from hexreason.agents.case import Case, Opinion
from hexreason.agents.method import Setup
from hexreason.agents.paper.argument import ask_opinion
from hexreason.agents.paper.brief import Brief
from hexreason.agents.paper.scope import conflicts
from hexreason.agents.paper.wording import sections
from hexreason.hexagon.positions import Position
from hexreason.hexagon.relations import Edge, Relation, contradictory

QUICK, DEEP = "reflector.quick", "reflector.deep"


class Reviewer(Protocol):
    """Whoever takes the second look for the Reflector."""

    def compare(self, case: Case) -> Opinion:
        """A verdict on the anchor, after reading the arguments on it and on its contradictory."""

    def reexamine(self, case: Case, positions: Sequence[Position]) -> Sequence[Opinion]:
        """A new opinion on each of these positions."""


class ModelReviewer:
    def __init__(self, setup: Setup) -> None:
        self._setup, self._chat, self._config = setup, setup.model, setup.config

    def compare(self, case: Case) -> Opinion:
        brief = Brief(case, self._config)
        anchor, opposite = brief.anchor, contradictory(brief.anchor)
        user = sections(
            brief.opening(),
            f"The claim's negation: {brief.claim(opposite)}",
            _earlier("The argument on the negation", brief, case, opposite),
            _earlier("The argument on the claim", brief, case, anchor),
            f"Claim: {brief.claim(anchor)}",
        )
        return ask_opinion(self._chat, QUICK, "quick-reflection", user, anchor, brief.premise_count)

    def reexamine(self, case: Case, positions: Sequence[Position]) -> Sequence[Opinion]:
        brief, broken = Brief(case, self._config), conflicts(case.verdicts, self._setup)
        opening, count = brief.opening(), brief.premise_count

        def again(position: Position) -> Opinion:
            own = [edge for edge in broken if position in (edge.first, edge.second)]
            clashes = [_clash(edge, position, brief, case) for edge in own]
            user = sections(
                opening,
                _earlier("The earlier argument on the claim", brief, case, position),
                *(clashes or _others(position, brief, case)),
                f"Claim: {brief.claim(position)}",
            )
            return ask_opinion(self._chat, DEEP, "deep-reflection", user, position, count)

        return self._chat.gather(partial(again, position) for position in positions)


def _earlier(heading: str, brief: Brief, case: Case, position: Position) -> str:
    opinions = (o for o in case.opinions if o.position is position and o.verdict is not None)
    first = next(opinions, None)
    return f"{heading}:\n{brief.argument(first)}" if first else ""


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
    return f"This {tie}, yet it was judged {case.verdicts[other]}: {brief.claim(other)}"
