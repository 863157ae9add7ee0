"""Immutable first-order terms and formulas, with equality and numeric comparison.

A predicate or function is identified by its name and its arity together, so `Owns(ada)` and
`Owns(ada, car)` are unrelated. Names are arbitrary text.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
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


Term: TypeAlias = Var | Const | Number | Apply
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
    Truth | Atom | Equal | Compare | Not | And | Or | Xor | Implies | Iff | ForAll | Exists
)

TRUE = Truth(True)
FALSE = Truth(False)


def conjoin(parts: Iterable[Formula]) -> Formula:
    kept = tuple(part for part in parts if part != TRUE)
    return And(kept) if len(kept) > 1 else kept[0] if kept else TRUE


def disjoin(parts: Iterable[Formula]) -> Formula:
    kept = tuple(part for part in parts if part != FALSE)
    return Or(kept) if len(kept) > 1 else kept[0] if kept else FALSE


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
