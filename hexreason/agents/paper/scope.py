"""How much of the hexagon a configuration uses, and which verdicts on it fit together."""

from hexreason.agents.case import Case
from hexreason.agents.method import Setup
from hexreason.hexagon.positions import ALL, MIXED, NONE, Position, U, Y
from hexreason.hexagon.relations import Edge, Relation, broken, contradictory, edges
from hexreason.hexagon.states import Vector, nearest, vector
from hexreason.records.finding import Verdicts

_SWITCH = {
    Relation.CONTRADICTORY: "contradictory",
    Relation.CONTRARY: "contraries",
    Relation.SUBCONTRARY: "contraries",
    Relation.SUBALTERN: "subalternation",
}
_OF_AN_INDIVIDUAL = (vector([ALL]), vector([NONE]), vector([ALL, NONE, MIXED]))
"""It has the trait, or lacks it, or every verdict is Unknown.

U and Y are Unknown there too, because the Solver is told to decide them only if it can say which
half holds. Otherwise they would be the same whatever the premises say.
"""


def positions_to_solve(stance: tuple[Position, bool], setup: Setup) -> tuple[Position, ...]:
    """The anchor, its contradictory, and then its other neighbours.

    Any two relations imply the third, so a relation is truly off only when the positions that
    stand in it to the anchor are not solved at all.
    """
    anchor, collapsed = stance
    if not setup.uses("hexagon"):
        return (anchor,)
    opposite = contradictory(anchor)
    related = {
        edge.second if edge.first is anchor else edge.first
        for edge in edges()
        if anchor in (edge.first, edge.second) and setup.uses(_SWITCH[edge.relation])
    }
    allowed = set(setup.method.positions) - (set() if setup.uses("u-and-y") else {U, Y})
    if anchor not in allowed or (collapsed and not setup.config.all_positions):
        allowed = set()
    order = dict.fromkeys((opposite, *(position for position in Position if position in allowed)))
    return (anchor, *(position for position in order if position in related))


def conflicts(case: Case, verdicts: Verdicts, setup: Setup) -> list[Edge]:
    """The relations that the verdicts break, among those that are switched on."""
    inhabited = case.stance()[1] or setup.config.existential_import
    return [edge for edge in broken(verdicts, inhabited) if setup.uses(_SWITCH[edge.relation])]


def nearest_states(case: Case, verdicts: Verdicts, setup: Setup) -> list[Vector]:
    """The verdicts that a faultless Solver could give, and that differ least from these."""
    among = _OF_AN_INDIVIDUAL if case.stance()[1] else ()
    return nearest(verdicts, setup.config.existential_import, among)
