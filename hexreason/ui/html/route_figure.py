"""The state machine as a column of nodes, with the way that one question took through it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from hexreason.graph.trace import Step

_ANSWER = "Answer"
_USUAL_NODES = (
    *("structure", "translate", "plan", "solve", "direct_resolution"),
    *("quick_reflection", "deep_reflection", "z3_tiebreak", _ANSWER),
)
_SHORT_CUTS = (
    ("translate", "solve"),
    ("translate", "z3_tiebreak"),
    ("direct_resolution", "deep_reflection"),
    ("direct_resolution", _ANSWER),
    ("quick_reflection", _ANSWER),
    ("deep_reflection", _ANSWER),
    ("quick_reflection", "translate"),
    ("deep_reflection", "translate"),
)
_WIDTH, _BOX_WIDTH, _BOX_HEIGHT, _PITCH, _MARGIN = 340, 172, 26, 42, 2
_LEFT = (_WIDTH - _BOX_WIDTH) // 2


@dataclass(frozen=True)
class Stop:
    name: str
    top: int
    visits: int


@dataclass(frozen=True)
class Way:
    path: str
    taken: bool


@dataclass(frozen=True)
class RouteFigure:
    stops: list[Stop]
    ways: list[Way]
    height: int
    width: int = _WIDTH
    left: int = _LEFT
    box_width: int = _BOX_WIDTH
    box_height: int = _BOX_HEIGHT


def route_figure(steps: Sequence[Step]) -> RouteFigure:
    """A node of the user's own stands below the one that first led to it."""
    route, nodes = [*(step.node for step in steps), _ANSWER], list(_USUAL_NODES)
    for before, node in pairwise(["", *route]):
        if node not in nodes:
            nodes.insert(nodes.index(before) + 1 if before else 0, node)
    usual = [way for way in pairwise(nodes) if way in pairwise(_USUAL_NODES)] + [*_SHORT_CUTS]
    taken = dict.fromkeys(pairwise(route))
    ways = [*(way for way in usual if way not in taken), *taken]
    return RouteFigure(
        [Stop(name, _top(place), route.count(name)) for place, name in enumerate(nodes)],
        [Way(_path(*map(nodes.index, way)), way in taken) for way in ways],
        _top(len(nodes) - 1) + _BOX_HEIGHT + _MARGIN,
    )


def _top(place: int) -> int:
    return _MARGIN + _PITCH * place


def _path(source: int, target: int) -> str:
    """Straight down to the next node, round the right to a later one, round the left to go back."""
    span = target - source
    if span == 1:
        return f"M{_WIDTH // 2},{_top(source) + _BOX_HEIGHT}V{_top(target) - 2}m-4,-5l4,5l4,-5"
    side = 1 if span > 0 else -1
    x = (_WIDTH + side * _BOX_WIDTH) // 2
    bend = x + side * (20 + 11 * min(abs(span), 8))
    start = _top(source) + _BOX_HEIGHT // 2 + side * 5
    end = _top(target) + _BOX_HEIGHT // 2 - side * 3
    head = f"m{side * 5},-4l{-side * 5},4l{side * 5},4"
    return f"M{x},{start}C{bend},{start} {bend},{end} {x + side * 2},{end}{head}"
