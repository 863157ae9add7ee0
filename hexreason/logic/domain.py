"""What quantifiers range over. The prover, its shortcuts and the export all go by this.

They range over individuals, and a number is not one merely by existing: a premise may well say
that there are only three things. A formula makes a number, date or listed value an individual by
using it as one: as an argument, equated with a variable, or as a numeral equated with a name. That
is part of what the formula says, so it is among the premises used where a proof needs its number.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import Flag, auto
from functools import lru_cache
from typing import Literal, TypeAlias

from hexreason.logic.formula import (
    REMEMBERED,
    And,
    Apply,
    Atom,
    Const,
    Equal,
    Exists,
    ForAll,
    Formula,
    Implies,
    Number,
    Or,
    Term,
    Var,
    negate,
)
from hexreason.logic.walk import (
    arguments,
    children,
    free_variables,
    is_ground,
    operands,
    subformulas,
)

Function: TypeAlias = tuple[str, int]
Role: TypeAlias = Literal["individual", "amount", "either"]


def is_numeric(term: Term) -> bool:
    """Whether its form alone shows it to be a number, a date or a listed value."""
    return not isinstance(term, (Var, Const, Apply))


def roles(atomic: Formula) -> Iterator[tuple[Term, Role]]:
    """Each term of an atom, equation or comparison, at any depth, and what it is used as."""
    role: Role = "individual" if isinstance(atomic, Atom) else "amount"
    stack = [(term, role) for term in arguments(atomic)]
    if isinstance(atomic, Equal):
        left, right = atomic.left, atomic.right
        stack = [(left, _equated(left, right)), (right, _equated(right, left))]
    stack.reverse()
    while stack:
        term, role = stack.pop()
        yield term, role
        role = "individual" if isinstance(term, Apply) else "amount"
        stack += [(operand, role) for operand in reversed(operands(term))]


def _equated(side: Term, other: Term) -> Role:
    if isinstance(other, Var) or (
        isinstance(other, Const) and (not is_numeric(side) or isinstance(side, Number))
    ):
        return "individual"
    return "amount" if is_numeric(side) or is_numeric(other) else "either"


def amount_functions(formulas: Iterable[Formula]) -> frozenset[Function]:
    """Those that are used as numbers, or equated with one that is. Others give individuals."""
    found: set[Function] = set()
    equals: dict[Function, list[Function]] = {}
    for compared, equated in map(_function_uses, formulas):
        found.update(compared)
        for first, second in equated:
            equals.setdefault(first, []).append(second)
            equals.setdefault(second, []).append(first)
    waiting = list(found)
    for function in waiting:
        waiting += equals.pop(function, ())
    return frozenset(waiting)


@lru_cache(maxsize=REMEMBERED)
def _function_uses(formula: Formula) -> tuple[list[Function], list[list[Function]]]:
    compared, equated = [], []
    for part in subformulas(formula):
        uses = [((t.name, len(t.args)), role) for t, role in roles(part) if isinstance(t, Apply)]
        compared += [function for function, role in uses if role == "amount"]
        if len(pair := [function for function, role in uses if role == "either"]) == 2:
            equated.append(pair)
    return compared, equated


def computed_individuals(
    formula: Formula, variables: Sequence[str] = (), conditions: Sequence[Formula] = ()
) -> Iterator[tuple[Sequence[str], Sequence[Formula], list[Term]]]:
    """Arithmetic on variables that is used as an individual, with the conditions around it.

    `∀y (Age(bo, y) → Next(bo, y + 1))` makes an individual of y + 1 only where y is Bo's age.
    For every y, it would leave no finite world.
    """
    if Bearing.COMPUTES not in bearing(formula):
        return
    parts = children(formula)
    if isinstance(formula, (ForAll, Exists)):
        kept = () if formula.var in variables else conditions
        yield from computed_individuals(formula.body, [*{*variables, formula.var}], kept)
        return
    if isinstance(formula, Equal):
        # What is said of y is no condition on the number that `y = z + 1` gives it.
        defined = {side.name for side in arguments(formula) if isinstance(side, Var)}
        conditions = [each for each in conditions if defined.isdisjoint(free_variables(each))]
    numbers = [term for term, role in roles(formula) if role == "individual" and is_numeric(term)]
    if numbers := [term for term in numbers if not is_ground(term)]:
        yield sorted(variables), conditions, numbers
    plain = [isinstance(part, Atom) and Bearing.COMPUTES not in bearing(part) for part in parts]
    for place, part in enumerate(parts):
        guards: list[Formula] = []
        if isinstance(formula, (And, Or)) and not plain[place]:
            guards = [other for i, other in enumerate(parts) if i < place or plain[i]]
        elif isinstance(formula, Implies) and place:
            guards = [*children(formula.left)] if isinstance(formula.left, And) else [formula.left]
        guards = [*map(negate, guards)] if isinstance(formula, Or) else guards
        yield from computed_individuals(part, variables, [*conditions, *guards])


class Bearing(Flag):
    """How a formula bears on which individuals there are."""

    COUNTS = auto()
    """It equates or compares a variable. No other formula can tell one more individual from a
    copy of an old one, so without such a formula the rest do not matter."""
    ADDS = auto()
    """It uses a number or a function's value as an individual."""
    COMPUTES = auto()
    """It adds individuals on conditions."""
    EQUATES = auto()
    """It equates functions, whose values are individuals unless another formula compares them."""


@lru_cache(maxsize=REMEMBERED)
def bearing(formula: Formula) -> Bearing:
    found = Bearing(0)
    for part in subformulas(formula):
        sides = arguments(part)
        if not sides or (isinstance(part, Atom) and {*map(type, sides)} <= {Var, Const}):
            continue
        if isinstance(part, Equal) and any(isinstance(side, Var) for side in sides):
            found |= Bearing.COUNTS
        for term, role in roles(part):
            if isinstance(term, (Var, Const)):
                if role == "amount" and isinstance(term, Var):
                    found |= Bearing.COUNTS
            elif role == "individual":
                computed = is_numeric(term) and not is_ground(term)
                found |= Bearing.ADDS | Bearing.COMPUTES if computed else Bearing.ADDS
            elif role == "either":
                found |= Bearing.EQUATES
    return found
