"""Laying a directed acyclic graph out in rows, after Sugiyama: few crossings, short edges."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from statistics import fmean
from typing import NamedTuple

_SWEEPS = 6


class GridPlace(NamedTuple):
    """A place in a row: a node's own, or one below it through which its edges pass."""

    node: str
    row: int


@dataclass(frozen=True)
class Layout:
    rows: dict[str, int]
    centres: dict[GridPlace, float]
    width: float


def lay_out(
    grounds: Mapping[str, Sequence[str]], node_width: float, gap: float, room: float
) -> Layout:
    """`grounds` gives the nodes that point to each node, which all come before it.

    Each row keeps to `room` about the middle, unless it has to be wider. So a long chain cannot
    drift sideways, off a narrow screen.
    """
    rows = _rows(grounds)
    above: dict[GridPlace, list[GridPlace]] = defaultdict(list)
    below: dict[GridPlace, list[GridPlace]] = defaultdict(list)
    for node, sources in grounds.items():
        for source in sources:
            passed = [GridPlace(source, row) for row in range(rows[source], rows[node])]
            for upper, lower in pairwise([*passed, GridPlace(node, rows[node])]):
                if upper not in above[lower]:
                    above[lower].append(upper)
                    below[upper].append(lower)
    layers: list[list[GridPlace]] = [[] for _ in range(max(rows.values()) + 1)]
    for slot in dict.fromkeys([*(GridPlace(*item) for item in rows.items()), *below]):
        layers[slot.row].append(slot)
    widths = {s: node_width if s.row == rows[s.node] else 0 for layer in layers for s in layer}

    centres = dict.fromkeys(widths, 0.0)
    for sweep in range(2 * _SWEEPS + 1):
        neighbours, order = (above, layers) if sweep % 2 else (below, layers[::-1])
        for layer in order:
            wanted = {s: fmean([centres[n] for n in neighbours[s] or [s]]) for s in layer}
            layer.sort(key=wanted.__getitem__)
            spaces = [(widths[a] + widths[b]) / 2 + gap for a, b in pairwise(layer)]
            reach = max(room, sum(widths[slot] + gap for slot in layer) - gap) / 2
            ends = (widths[layer[0]] / 2 - reach, reach - widths[layer[-1]] / 2)
            places = _spread([wanted[slot] for slot in layer], spaces, *ends)
            centres.update(zip(layer, places, strict=True))
    left = min(centres[slot] - width / 2 for slot, width in widths.items())
    right = max(centres[slot] + width / 2 for slot, width in widths.items())
    return Layout(rows, {slot: x - left for slot, x in centres.items()}, right - left)


def _rows(grounds: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """Each node stands just above the highest one that it points to."""
    heights = dict.fromkeys(grounds, 0)
    for node in reversed(heights):
        for source in grounds[node]:
            heights[source] = max(heights[source], heights[node] + 1)
    top = max(heights.values())
    return {node: top - height for node, height in heights.items()}


def _spread(
    wanted: Sequence[float], spaces: Sequence[float], low: float, high: float
) -> list[float]:
    """The nearest places, in the same order, that keep these spaces: pool adjacent violators."""
    offsets = list(accumulate(spaces, initial=0.0))
    pools: list[list[float]] = []
    for place, offset in zip(wanted, offsets, strict=True):
        pools.append([place - offset])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    bases = [min(max(fmean(pool), low), high - offsets[-1]) for pool in pools for _ in pool]
    return [base + offset for base, offset in zip(bases, offsets, strict=True)]
