"""Where the hexagon's corners and edges are drawn. Points are complex numbers."""

import cmath
from collections.abc import Collection
from dataclasses import dataclass

from hexreason.hexagon.positions import A, E, I, O, Position, U, Y
from hexreason.hexagon.relations import Edge, Relation, edges

WIDTH, HEIGHT, CORNER_RADIUS = 360, 400, 33
_RADIUS, _GAP = 145, 5
_POINTS = {
    position: complex(WIDTH, HEIGHT) / 2 + cmath.rect(_RADIUS, (turn - 1.5) * cmath.pi / 3)
    for turn, position in enumerate((U, E, O, Y, I, A))
}
CORNERS = {p: (round(_POINTS[p].real), round(_POINTS[p].imag)) for p in Position}


@dataclass(frozen=True)
class EdgeLine:
    edge: Edge
    path: str
    arrow: str | None
    """The corners of a subalternation's arrowhead."""
    cross: str | None
    """Where a broken relation is marked."""


def lines(existential_import: bool, broken: Collection[Edge]) -> list[EdgeLine]:
    """The relations that hold, with the broken ones last, and so on top."""
    sound = [edge for edge in edges(existential_import) if edge not in broken]
    return [*(_line(edge, False) for edge in sound), *(_line(edge, True) for edge in broken)]


def _line(edge: Edge, broken: bool) -> EdgeLine:
    first, second = _POINTS[edge.first], _POINTS[edge.second]
    along = (second - first) / abs(second - first)
    start, end = first + along * (CORNER_RADIUS + _GAP), second - along * (CORNER_RADIUS + _GAP)
    arrow = None
    if edge.relation is Relation.SUBALTERN:
        arrow = " ".join(_at(end - along * back) for back in (0, 10 + 4.5j, 10 - 4.5j))
        end -= along * 8
    # The three contradictories meet in the middle, where a mark would not say which it means.
    share = 0.33 if edge.relation is Relation.CONTRADICTORY else 0.5
    cross = _at(first + (second - first) * share) if broken else None
    return EdgeLine(edge, f"M{_at(start)}L{_at(end)}", arrow, cross)


def _at(point: complex) -> str:
    return f"{point.real:.1f},{point.imag:.1f}"
