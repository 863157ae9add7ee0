"""Random formulas, and a brute-force model checker to judge the prover by."""

import operator
from fractions import Fraction
from functools import cache
from itertools import product

from hypothesis import strategies as st

from hexreason.logic.formula import (
    And,
    Apply,
    Atom,
    Compare,
    Const,
    Equal,
    Exists,
    ForAll,
    Iff,
    Implies,
    Not,
    Number,
    Or,
    Truth,
    Var,
    Xor,
)
from hexreason.logic.walk import constants, predicates
from hexreason.logic.world import World

ORDERS = {"<": operator.lt, "≤": operator.le, ">": operator.gt, "≥": operator.ge}


@cache
def formulas(leaves, depth=3, bound=()):
    """Closed formulas. `leaves(bound)` gives the strategy for atoms over the bound variables."""
    if not depth:
        return leaves(bound)
    part = formulas(leaves, depth - 1, bound)
    shapes = [leaves(bound), leaves(bound), part.map(Not)]
    shapes += [st.lists(part, min_size=2, max_size=3).map(tuple).map(kind) for kind in (And, Or)]
    shapes += [st.builds(kind, part, part) for kind in (Implies, Iff, Xor)]
    for kind, name in product((ForAll, Exists), "xy"):
        body = formulas(leaves, depth - 1, tuple(sorted({*bound, name})))
        shapes.append(st.builds(kind, st.just(name), body))
    return st.sampled_from(shapes).flatmap(lambda shape: shape)


def small_terms(bound):
    return st.sampled_from([*map(Var, bound), *map(Var, bound), Const("a"), Const("b")])


def monadic_atoms(bound):
    """With two predicates and no equality, four individuals are enough for any world."""
    return st.builds(
        lambda name, term: Atom(name, (term,)), st.sampled_from("PQ"), small_terms(bound)
    )


def relational_atoms(bound):
    term = small_terms(bound)
    related = st.builds(lambda left, right: Atom("R", (left, right)), term, term)
    return monadic_atoms(bound) | related | st.builds(Equal, term, term)


def denotation(term, world, scope):
    match term:
        case Var(name):
            return scope[name]
        case Const(name):
            return world.names[name]
        case Number(value):
            return Fraction(value)
        case Apply(name, args):
            ground = (name, tuple(denotation(argument, world, scope) for argument in args))
            return world.amounts[ground] if ground in world.amounts else world.functions[ground]


def holds(formula, world, scope=None):
    scope = scope or {}

    def true(part):
        return holds(part, world, scope)

    def value(term):
        return denotation(term, world, scope)

    match formula:
        case Truth(truth):
            return truth
        case Atom(name, args):
            return (name, tuple(map(value, args))) in world.facts
        case Equal(left, right):
            return value(left) == value(right)
        case Compare(order, left, right):
            return ORDERS[order](value(left), value(right))
        case Not(body):
            return not true(body)
        case And(parts):
            return all(map(true, parts))
        case Or(parts):
            return any(map(true, parts))
        case Implies(left, right):
            return not true(left) or true(right)
        case Iff(left, right):
            return true(left) == true(right)
        case Xor(left, right):
            return true(left) != true(right)
    cases = (holds(formula.body, world, scope | {formula.var: i}) for i in range(world.size))
    return all(cases) if isinstance(formula, ForAll) else any(cases)


def monadic_worlds():
    """Every world for P, Q, a and b, up to individuals that cannot be told apart."""
    sorts = list(product((False, True), repeat=2))
    for present in product((False, True), repeat=4):
        things = [sort for sort, there in zip(sorts, present, strict=True) if there]
        facts = frozenset(
            (name, (i,))
            for i, sort in enumerate(things)
            for name, true in zip("PQ", sort, strict=True)
            if true
        )
        for a, b in product(range(len(things)), repeat=2):
            yield World(len(things), {"a": a, "b": b}, facts, {}, {})


def worlds_up_to(size, problem):
    """Every world of at most `size` individuals for the formulas' symbols."""
    names = sorted({name for formula in problem for name in constants(formula)})
    symbols = sorted({symbol for formula in problem for symbol in predicates(formula)})
    for count in range(1, size + 1):
        things = range(count)
        grounds = [(p, args) for p, arity in symbols for args in product(things, repeat=arity)]
        for truths in product((False, True), repeat=len(grounds)):
            facts = frozenset(g for g, true in zip(grounds, truths, strict=True) if true)
            for denoted in product(things, repeat=len(names)):
                yield World(count, dict(zip(names, denoted, strict=True)), facts, {}, {})
