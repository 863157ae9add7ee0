"""What lint can report."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Kind: TypeAlias = Literal[
    "unread",
    "declaration",
    "contradiction",
    "conflict",
    "overlap",
    "never-fires",
    "redundant",
    "near-twins",
    "retired",
    "undecided",
]


@dataclass(frozen=True, slots=True)
class Fault:
    kind: Kind
    message: str
    rules: tuple[int, ...] = ()
    """The places of the rules concerned."""

    @property
    def advisory(self) -> bool:
        """Whether it may well be intended, so that it is only a warning."""
        return self.kind == "overlap"
