"""The formulas that an explanation works from."""

import time
from collections.abc import Mapping
from dataclasses import dataclass

from hexreason.logic.formula import Formula
from hexreason.logic.verdict import Logic


@dataclass(frozen=True, slots=True)
class Problem:
    """A goal, and all that a derivation of it may cite, by place."""

    premises: Mapping[int, Formula]
    assumptions: Mapping[int, Formula]
    goal: Formula
    logic: Logic

    @property
    def given(self) -> list[Formula]:
        return [*self.premises.values(), *self.assumptions.values()]


class OutOfTime(Exception):
    """The time allowed is spent."""


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._end = time.monotonic() + seconds

    @property
    def remaining(self) -> float:
        return max(self._end - time.monotonic(), 0.0)

    def share(self, fraction: float) -> "Deadline":
        return Deadline(self.remaining * fraction)

    def check(self) -> None:
        if time.monotonic() >= self._end:
            raise OutOfTime
