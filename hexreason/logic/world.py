"""A finite world in which formulas are true or false."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

Ground = tuple[str, tuple[int, ...]]
"""A predicate or function applied to individuals, which are numbered from 0."""


@dataclass(frozen=True, slots=True)
class World:
    size: int
    names: Mapping[str, int]
    """The individual that each constant denotes. Some may have no name."""
    facts: frozenset[Ground]
    """The atoms that are true. Every other atom is false."""
    functions: Mapping[Ground, int]
    amounts: Mapping[Ground, Fraction]
    values: Mapping[int, Fraction] = field(default_factory=dict)
    """The number that an individual is, where the formulas mix the two."""
    listed: Mapping[str, Fraction] = field(default_factory=dict)
    """The number that stands for each listed value."""
    epoch: Fraction = Fraction()
    """The number from which dates are counted."""
