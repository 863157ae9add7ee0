"""A finite world in which formulas are true or false."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

Ground = tuple[str, tuple[int, ...]]
"""A predicate or function applied to individuals, which are numbered from 0."""


@dataclass(frozen=True, slots=True)
class World:
    size: int
    names: Mapping[str, int]
    """The individual that each constant or numeral denotes. Some may have no name."""
    facts: frozenset[Ground]
    """The atoms that are true. Every other atom is false."""
    functions: Mapping[Ground, int]
    amounts: Mapping[Ground, Fraction]
