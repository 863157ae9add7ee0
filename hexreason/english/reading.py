"""What the reader returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from hexreason.logic.formula import Formula

if TYPE_CHECKING:
    from hexreason.english.problem import Workings


@dataclass(frozen=True, slots=True)
class Line:
    """One premise or statement. When it is unread, `formula` is None and `problem` says why."""

    formula: Formula | None
    notes: tuple[str, ...] = ()
    """Conventional readings that were taken, and wordings that became one predicate."""
    problem: str | None = None
    at: int | None = None
    """The offset in the text at which reading stopped."""
    hint: str | None = None


@dataclass(frozen=True, slots=True)
class Reading:
    premises: tuple[Line, ...]
    statement: Line
    glossary: Mapping[str, tuple[str, str]]
    """For "Name/arity", an affirmative and a negative template, such as "{0} is a cat"."""
    names: Mapping[str, str]
    """For each constant, its English."""
    workings: "Workings" = field(repr=False, compare=False)
