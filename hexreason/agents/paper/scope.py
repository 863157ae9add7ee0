"""How much of the hexagon a configuration uses."""

from hexreason.agents.case import Case
from hexreason.agents.method import Setup
from hexreason.hexagon.positions import Position, U, Y
from hexreason.hexagon.relations import Edge, Relation, broken, contradictory, edges
from hexreason.records.finding import Verdicts

_SWITCH = {
    Relation.CONTRADICTORY: "contradictory",
    Relation.CONTRARY: "contraries",
    Relation.SUBCONTRARY: "contraries",
    Relation.SUBALTERN: "subalternation",
}


def positions_to_solve(case: Case, setup: Setup) -> tuple[Position, ...]:
    """The anchor, its contradictory, and then its other neighbours.

    Any two relations imply the third, so a relation is truly off only when the positions that
    stand in it to the anchor are not solved at all.
    """
    anchor, collapsed = case.stance()
    if not setup.uses("hexagon"):
        return (anchor,)
    opposite = contradictory(anchor)
    related = {
        edge.second if edge.first is anchor else edge.first
        for edge in edges()
        if anchor in (edge.first, edge.second) and setup.uses(_SWITCH[edge.relation])
    }
    allowed = set(setup.method.positions) - (set() if setup.uses("u-and-y") else {U, Y})
    related &= {opposite, *allowed} if anchor in allowed else {opposite}
    order = (opposite,) if collapsed else dict.fromkeys((opposite, *Position))
    return (anchor, *(position for position in order if position in related))


def conflicts(verdicts: Verdicts, setup: Setup) -> list[Edge]:
    """The relations that the verdicts break, among those that are switched on."""
    return [
        edge
        for edge in broken(verdicts, setup.config.existential_import)
        if setup.uses(_SWITCH[edge.relation])
    ]
