"""Immutable first-order terms and formulas, with equality and arithmetic.

A predicate or function is identified by its name and its arity together, so `Owns(ada)` and
`Owns(ada, car)` are unrelated. Names are arbitrary text.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import reduce
from hashlib import sha256
from typing import Literal, TypeAlias

REMEMBERED = 8_192
"""The size of each cache of formulas: room for a large question, yet soon full in a long run."""


@dataclass(frozen=True, slots=True)
class Var:
    name: str


@dataclass(frozen=True, slots=True)
class Const:
    """An individual. Two names may denote the same one unless a premise says otherwise."""

    name: str


@dataclass(frozen=True, slots=True)
class Number:
    value: Decimal


@dataclass(frozen=True, slots=True)
class Apply:
    """A function of individuals: another individual, `manager(dana)`, or an amount, `age(dana)`."""

    name: str
    args: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Date:
    """A day, or a time on it. Subtracting one from another gives days."""

    value: datetime


@dataclass(frozen=True, slots=True)
class Duration:
    """A number of days. Months and years have no fixed length, and can only move a date."""

    count: Decimal
    unit: Literal["second", "minute", "hour", "day", "week", "month", "year"]


@dataclass(frozen=True, slots=True)
class Listed:
    """A value such as `'pending'`. Unlike constants, two that are spelt differently differ."""

    text: str


@dataclass(frozen=True, slots=True)
class Arithmetic:
    """An operator and its two operands, or a minus and its one."""

    operator: Literal["+", "-", "*", "/"]
    args: tuple[Term, ...]


Fixed: TypeAlias = Number | Date | Duration | Listed
Term: TypeAlias = Var | Const | Apply | Fixed | Arithmetic
Order: TypeAlias = Literal["<", "≤", ">", "≥"]


@dataclass(frozen=True, slots=True)
class Truth:
    value: bool


@dataclass(frozen=True, slots=True)
class Atom:
    name: str
    args: tuple[Term, ...] = ()


@dataclass(frozen=True, slots=True)
class Equal:
    left: Term
    right: Term


@dataclass(frozen=True, slots=True)
class Compare:
    """An order between real amounts, such as `age(x) ≥ 18`."""

    order: Order
    left: Term
    right: Term


@dataclass(frozen=True, slots=True)
class Whole:
    """That an amount is one of 0, 1, 2... or, if `signed`, any integer."""

    term: Term
    signed: bool = False


@dataclass(frozen=True, slots=True)
class Not:
    body: Formula


@dataclass(frozen=True, slots=True)
class And:
    """Two or more conjuncts. `conjoin` builds one from any number."""

    parts: tuple[Formula, ...]


@dataclass(frozen=True, slots=True)
class Or:
    """Two or more disjuncts. `disjoin` builds one from any number."""

    parts: tuple[Formula, ...]


@dataclass(frozen=True, slots=True)
class Xor:
    left: Formula
    right: Formula


@dataclass(frozen=True, slots=True)
class Implies:
    left: Formula
    right: Formula


@dataclass(frozen=True, slots=True)
class Iff:
    left: Formula
    right: Formula


@dataclass(frozen=True, slots=True)
class ForAll:
    var: str
    body: Formula


@dataclass(frozen=True, slots=True)
class Exists:
    var: str
    body: Formula


Formula: TypeAlias = (
    Truth | Atom | Equal | Compare | Whole | Not | And | Or | Xor | Implies | Iff | ForAll | Exists
)

TRUE = Truth(True)
FALSE = Truth(False)


def conjoin(parts: Iterable[Formula]) -> Formula:
    kept = tuple(part for part in parts if part != TRUE)
    return And(kept) if len(kept) > 1 else kept[0] if kept else TRUE


def disjoin(parts: Iterable[Formula]) -> Formula:
    kept = tuple(part for part in parts if part != FALSE)
    return Or(kept) if len(kept) > 1 else kept[0] if kept else FALSE


def one_of(term: Term, values: Iterable[Term]) -> Formula:
    """`term ∈ {...}`, which is short for a disjunction of equations."""
    return disjoin(Equal(term, value) for value in values)


def listing(formula: Formula) -> tuple[Term, list[Listed]] | None:
    """The term and the values of a formula that says no more than `term ∈ {'a', 'b'}`."""
    if not (isinstance(formula, Or) and isinstance(first := formula.parts[0], Equal)):
        return None
    values = [
        part.right
        for part in formula.parts
        if isinstance(part, Equal) and part.left == first.left and isinstance(part.right, Listed)
    ]
    return (first.left, values) if len(values) == len(formula.parts) else None


def negate(formula: Formula) -> Formula:
    """The negation, without stacking two signs."""
    return formula.body if isinstance(formula, Not) else Not(formula)


def for_all(variables: Sequence[str], body: Formula) -> Formula:
    return reduce(lambda inner, name: ForAll(name, inner), reversed(variables), body)


def for_some(variables: Sequence[str], body: Formula) -> Formula:
    return reduce(lambda inner, name: Exists(name, inner), reversed(variables), body)


def fingerprint(owner: object) -> str:
    """A stem for the names of helper symbols that one formula must share with no other."""
    return sha256(ascii(owner).encode()).hexdigest()[:16]
