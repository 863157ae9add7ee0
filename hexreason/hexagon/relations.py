"""The four relations between positions, derived from the kinds of world in which each holds."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import permutations

from hexreason.hexagon.positions import Position, kinds
from hexreason.logic.verdict import Verdict


class Relation(StrEnum):
    CONTRADICTORY = "contradictory"
    CONTRARY = "contrary"
    SUBCONTRARY = "subcontrary"
    SUBALTERN = "subaltern"


_IMPOSSIBLE = {
    Relation.CONTRADICTORY: {(True, True), (False, False)},
    Relation.CONTRARY: {(True, True)},
    Relation.SUBCONTRARY: {(False, False)},
    Relation.SUBALTERN: {(True, False)},
}
_TRUTHS = {Verdict.TRUE: {True}, Verdict.FALSE: {False}, Verdict.UNKNOWN: {True, False}}


@dataclass(frozen=True, slots=True)
class Edge:
    """A relation between two positions. For subalternation, `first` implies `second`."""

    relation: Relation
    first: Position
    second: Position

    def allows(self, first: Verdict, second: Verdict) -> bool:
        """Whether each truth value that one verdict leaves open fits one that the other does."""
        pairs = {(a, b) for a in _TRUTHS[first] for b in _TRUTHS[second]}
        pairs -= _IMPOSSIBLE[self.relation]
        return {a for a, _ in pairs} == _TRUTHS[first] and {b for _, b in pairs} == _TRUTHS[second]


@cache
def edges(existential_import: bool = True) -> tuple[Edge, ...]:
    every_pair = {(a, b) for a in (True, False) for b in (True, False)}
    order = list(Position)
    found = []
    for first, second in permutations(Position, 2):
        seen = {(kind.holds(first), kind.holds(second)) for kind in kinds(existential_import)}
        for relation, impossible in _IMPOSSIBLE.items():
            directed = relation is Relation.SUBALTERN
            if every_pair - seen == impossible and (
                directed or order.index(first) < order.index(second)
            ):
                found.append(Edge(relation, first, second))
    return tuple(found)


@cache
def contradictory(position: Position) -> Position:
    return next(
        edge.second if edge.first is position else edge.first
        for edge in edges()
        if edge.relation is Relation.CONTRADICTORY and position in (edge.first, edge.second)
    )


def broken(
    verdicts: Mapping[Position, Verdict | None], existential_import: bool = True
) -> list[Edge]:
    """The relations that these verdicts break. A missing verdict breaks none."""
    return [
        edge
        for edge in edges(existential_import)
        if (first := verdicts.get(edge.first))
        and (second := verdicts.get(edge.second))
        and not edge.allows(first, second)
    ]
