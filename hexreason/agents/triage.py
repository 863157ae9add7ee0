"""Which node must look at a set of verdicts."""

from collections.abc import Iterable

from hexreason.agents.case import DEEP, QUICK, Referral
from hexreason.hexagon.positions import Position
from hexreason.hexagon.relations import Edge, contradictory
from hexreason.records.finding import Verdicts


def triage(verdicts: Verdicts, anchor: Position, broken: Iterable[Edge] = ()) -> Referral | None:
    """None if the verdicts can be resolved directly.

    `broken` holds the relations that the verdicts break, among those that are being enforced.
    """
    opposite = contradictory(anchor)
    own, other = verdicts.get(anchor), verdicts.get(opposite)
    if own and other and own.decisive != other.decisive:
        return QUICK
    if own is other and (own is None or own.decisive):
        return DEEP
    return DEEP if any({edge.first, edge.second} & {anchor, opposite} for edge in broken) else None
