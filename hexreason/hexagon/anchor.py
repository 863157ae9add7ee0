"""From a statement to its hexagon: the triple, and the position that the statement equals."""

from dataclasses import dataclass
from functools import lru_cache

from hexreason.hexagon.positions import A, E, I, O, Position, Triple, U, Y
from hexreason.hexagon.relations import contradictory
from hexreason.logic.formula import (
    FALSE,
    TRUE,
    And,
    Const,
    Equal,
    Exists,
    ForAll,
    Formula,
    Implies,
    Not,
    Or,
    Term,
    Var,
    conjoin,
    negate,
)
from hexreason.logic.walk import (
    constants,
    free_variables,
    fresh_variable,
    substitute,
    variable_names,
)


@dataclass(frozen=True, slots=True)
class Hexagon:
    statement: Formula
    triple: Triple
    anchor: Position
    collapsed: bool
    """The subject is one individual, so A ≡ I, E ≡ O, U is true and Y is false."""

    def formula(self, position: Position) -> Formula:
        """The position's formula. In a collapsed hexagon, its plainest equivalent."""
        if not self.collapsed:
            return self.triple.formula(position)
        if position in (U, Y):
            return TRUE if position is U else FALSE
        agrees = (position in (A, I)) == (self.anchor is A)
        return self.statement if agrees else negate(self.statement)

    @property
    def distinct(self) -> tuple[Position, ...]:
        """The positions worth solving, the anchor and its contradictory first."""
        pair = (self.anchor, contradictory(self.anchor))
        return pair if self.collapsed else (*pair, *(p for p in Position if p not in pair))


@lru_cache(maxsize=256)
def hexagon_of(statement: Formula) -> Hexagon:
    if found := _quantified(statement):
        return Hexagon(statement, *found, collapsed=False)
    variable = fresh_variable(variable_names(statement))
    individual = Const(next(iter(constants(statement)), "it"))
    trait, anchor = _unsigned(statement, A, O)
    subject = Equal(Var(variable), individual)
    triple = Triple(variable, subject, substitute(trait, {individual: Var(variable)}))
    return Hexagon(statement, triple, anchor, collapsed=True)


def _unsigned(trait: Formula, plain: Position, negated: Position) -> tuple[Formula, Position]:
    while isinstance(trait, Not):
        trait, plain, negated = trait.body, negated, plain
    return trait, plain


def _quantified(statement: Formula) -> tuple[Triple, Position] | None:
    match statement:
        case Not(body):
            found = _quantified(body)
            return (found[0], contradictory(found[1])) if found else None
        case ForAll(var, Implies(subject, trait)) if var in free_variables(subject):
            return _corner(var, subject, trait, A, E)
        case ForAll(var, Not(And((subject, *rest)))) if var in free_variables(subject):
            return _corner(var, subject, conjoin(rest), E, A)
        case ForAll(var, trait):
            return _corner(var, TRUE, trait, A, E)
        case Exists(var, And((subject, *rest))) if var in free_variables(subject):
            return _corner(var, subject, conjoin(rest), I, O)
        case Exists(var, trait):
            return _corner(var, TRUE, trait, I, O)
        case Or((left, right)):
            return _pair(left, right, {A, E}, U)
        case And((left, right)):
            return _pair(left, right, {I, O}, Y)
    return None


def _corner(
    var: str, subject: Formula, trait: Formula, plain: Position, negated: Position
) -> tuple[Triple, Position]:
    trait, anchor = _unsigned(trait, plain, negated)
    return Triple(var, subject, trait), anchor


def _pair(
    left: Formula, right: Formula, corners: set[Position], anchor: Position
) -> tuple[Triple, Position] | None:
    first, second = _quantified(left), _quantified(right)
    if not first or not second or {first[1], second[1]} != corners:
        return None
    return (first[0], anchor) if _canonical(first[0]) == _canonical(second[0]) else None


def _canonical(triple: Triple) -> tuple[Formula, Formula]:
    renaming: dict[Term, Term] = {Var(triple.variable): Var("#")}
    return substitute(triple.subject, renaming), substitute(triple.trait, renaming)
