"""The verdict vectors that premises can give, and decoding to the nearest of them."""

from collections.abc import Collection, Mapping
from functools import cache
from itertools import combinations

from hexreason.hexagon.positions import Kind, Position, kinds
from hexreason.logic.verdict import Verdict

Vector = Mapping[Position, Verdict]


def vector(possible: Collection[Kind]) -> Vector:
    """The six verdicts, given the kinds of world that the premises leave possible."""
    return _vector(frozenset(possible))


@cache
def _vector(possible: frozenset[Kind]) -> Vector:
    def verdict(position: Position) -> Verdict:
        truths = {kind.holds(position) for kind in possible}
        if len(truths) != 1:
            return Verdict.UNKNOWN
        return Verdict.TRUE if True in truths else Verdict.FALSE

    return {position: verdict(position) for position in Position}


@cache
def states(existential_import: bool = True) -> tuple[Vector, ...]:
    """Every consistent vector: seven with import, ten without."""
    worlds = kinds(existential_import)
    choices = (c for size in range(1, len(worlds) + 1) for c in combinations(worlds, size))
    return tuple({spell(vector(choice)): vector(choice) for choice in choices}.values())


def nearest(
    verdicts: Mapping[Position, Verdict | None],
    existential_import: bool = True,
    among: Collection[Vector] = (),
) -> list[Vector]:
    """The consistent vectors, or those of `among`, that differ least from the verdicts given."""
    among = among or states(existential_import)

    def distance(state: Vector) -> int:
        return sum(verdict not in (None, state[position]) for position, verdict in verdicts.items())

    least = min(map(distance, among))
    return [state for state in among if distance(state) == least]


def spell(verdicts: Mapping[Position, Verdict | None]) -> str:
    """`TF?-` notation in the order A E I O U Y, with `-` for a missing verdict."""
    letters = {Verdict.TRUE: "T", Verdict.FALSE: "F", Verdict.UNKNOWN: "?", None: "-"}
    return "".join(letters[verdicts.get(position)] for position in Position)
