"""The state machine as a column of nodes, with the way that one question took through it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import get_args

from hexreason.graph.trace import Node, Step

_ANSWER = "answer"
_NODES: tuple[str, ...] = (*get_args(Node), _ANSWER)
_USUAL_WAYS = (
    *pairwise(_NODES),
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
    width: int = _WIDTH
    height: int = _PITCH * (len(_NODES) - 1) + _BOX_HEIGHT + 2 * _MARGIN
    left: int = _LEFT
    box_width: int = _BOX_WIDTH
    box_height: int = _BOX_HEIGHT


def route_figure(steps: Sequence[Step]) -> RouteFigure:
    route = [*(step.node for step in steps), _ANSWER]
    taken = dict.fromkeys(pairwise(route))
    ways = [*(way for way in _USUAL_WAYS if way not in taken), *taken]
    return RouteFigure(
        [Stop(name, _top(name), route.count(name)) for name in _NODES],
        [Way(_path(*way), way in taken) for way in ways],
    )


def _top(name: str) -> int:
    return _MARGIN + _PITCH * _NODES.index(name)


def _path(source: str, target: str) -> str:
    """Straight down to the next node, round the right to a later one, round the left to go back."""
    span = _NODES.index(target) - _NODES.index(source)
    if span == 1:
        return f"M{_WIDTH // 2},{_top(source) + _BOX_HEIGHT}V{_top(target) - 2}m-4,-5l4,5l4,-5"
    side = 1 if span > 0 else -1
    x = (_WIDTH + side * _BOX_WIDTH) // 2
    bend = x + side * (20 + 11 * abs(span))
    start = _top(source) + _BOX_HEIGHT // 2 + side * 5
    end = _top(target) + _BOX_HEIGHT // 2 - side * 3
    head = f"m{side * 5},-4l{-side * 5},4l{side * 5},4"
    return f"M{x},{start}C{bend},{start} {bend},{end} {x + side * 2},{end}{head}"
