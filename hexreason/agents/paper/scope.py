"""How much of the hexagon a configuration uses."""

from hexreason.agents.case import Case
from hexreason.hexagon.positions import Position, U, Y
from hexreason.hexagon.relations import Edge, Relation, broken, contradictory, edges
from hexreason.records.config import Config
from hexreason.records.finding import Verdicts

_SWITCH = {
    Relation.CONTRADICTORY: "contradictory",
    Relation.CONTRARY: "contraries",
    Relation.SUBCONTRARY: "contraries",
    Relation.SUBALTERN: "subalternation",
}
_NOT_IN_SQUARE = ("u-and-y", "tiebreak")


def uses(config: Config, part: str) -> bool:
    """Whether a part runs. The square is the paper's method with two parts always off."""
    if part == "tiebreak" and not config.uses("formulas"):
        return False
    return config.uses(part) and not (config.method == "square" and part in _NOT_IN_SQUARE)


def positions_to_solve(case: Case, config: Config) -> tuple[Position, ...]:
    """The anchor, its contradictory, and then its other neighbours.

    Any two relations imply the third, so a relation is truly off only when the positions that
    stand in it to the anchor are not solved at all.
    """
    anchor, collapsed = case.stance()
    if not uses(config, "hexagon"):
        return (anchor,)
    opposite = contradictory(anchor)
    related = {
        edge.second if edge.first is anchor else edge.first
        for edge in edges()
        if anchor in (edge.first, edge.second) and uses(config, _SWITCH[edge.relation])
    }
    if not uses(config, "u-and-y"):
        related &= {opposite} if anchor in (U, Y) else set(Position) - {U, Y}
    order = (opposite,) if collapsed else dict.fromkeys((opposite, *Position))
    return (anchor, *(position for position in order if position in related))


def conflicts(verdicts: Verdicts, config: Config) -> list[Edge]:
    """The relations that the verdicts break, among those that are switched on."""
    return [
        edge
        for edge in broken(verdicts, config.existential_import)
        if uses(config, _SWITCH[edge.relation])
    ]
