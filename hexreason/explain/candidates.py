"""The plain facts that might help to prove a goal, nearest to it first."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import TypeAlias

from hexreason.explain.problem import Deadline
from hexreason.hexagon.anchor import hexagon_of
from hexreason.hexagon.positions import A, E, I, O, Triple
from hexreason.logic import forward
from hexreason.logic.domain import is_numeric, roles
from hexreason.logic.formula import (
    Atom,
    Const,
    Exists,
    ForAll,
    Formula,
    Not,
    Number,
    Term,
    Var,
    negate,
)
from hexreason.logic.links import identifies, nearest_first
from hexreason.logic.quantities import nonzero_divisors
from hexreason.logic.verdict import Logic
from hexreason.logic.walk import (
    arguments,
    constants,
    free_variables,
    is_ground,
    signed_atoms,
    subformulas,
    substitute,
    terms,
)

_Pattern: TypeAlias = tuple[Const | None, ...]
"""An atom's arguments, with None for anything."""


def candidates(
    premises: Sequence[Formula], goal: Formula, logic: Logic, deadline: Deadline
) -> Iterator[Formula]:
    """Facts about the named individuals and, for a general goal, about its subject class."""
    near = [premises[place] for place in nearest_first(premises, [goal])]
    if any(map(identifies, (goal, *premises))):
        near, wanted = [*dict.fromkeys([*near, *premises])], None
    else:
        wanted = _wanted(near, goal, logic, deadline)
    seen = {goal, negate(goal)}
    for fact in _facts([goal, *near]):
        deadline.check()
        if fact not in seen:
            seen.add(fact)
            (asserted,) = forward.rewritten([fact], (), logic)
            if (
                wanted is None
                or _compares(fact)
                or any(
                    _agree(pattern, atom.args)
                    for atom, sign in signed_atoms(asserted)
                    for pattern in wanted.get((atom.name, sign), ())
                )
            ):
                yield fact


def _facts(near: Sequence[Formula]) -> Iterator[Formula]:
    names: list[Term] = [*map(Const, dict.fromkeys(n for each in near for n in constants(each)))]
    patterns: dict[Formula, dict[Term, list[Term]]] = {}
    for formula in near:
        numbers = _numbers(formula)
        for part in (*subformulas(formula), *map(negate, nonzero_divisors(formula))):
            if isinstance(part, Atom) or (arguments(part) and not _about_a_variable(part)):
                patterns.setdefault(part, {}).update(numbers)
    if not (hexagon := hexagon_of(near[0])).collapsed:
        yield from _about_the_class(hexagon.triple, [*patterns])
    for own in ([*map(Const, constants(near[0]))] or names, names):
        for pattern, numbers in patterns.items():
            variables = [term for term in dict.fromkeys(terms(pattern)) if isinstance(term, Var)]
            ranges = [numbers.get(v, names if i else own) for i, v in enumerate(variables)]
            for chosen in product(*ranges):
                fact = substitute(pattern, dict(zip(variables, chosen, strict=True)))
                yield from (fact, Not(fact))


def _numbers(formula: Formula) -> dict[Term, list[Term]]:
    """For `y` in `Age(x, y) ∧ y > 18`, the values worth trying: 18 and its neighbours."""
    found: dict[Term, list[Term]] = {}
    for part in subformulas(formula):
        if not isinstance(part, Atom) and len(sides := arguments(part)) == 2:
            for variable, limit in (sides, sides[::-1]):
                if isinstance(variable, Var) and isinstance(limit, Number):
                    nearby = (Number(limit.value + step) for step in (0, 1, -1))
                    found.setdefault(variable, []).extend(nearby)
                elif isinstance(variable, Var) and is_numeric(limit) and is_ground(limit):
                    found.setdefault(variable, []).append(limit)
    return found


def _about_a_variable(relation: Formula) -> bool:
    return any(
        isinstance(term, Var) and (role == "amount" or term in arguments(relation))
        for term, role in roles(relation)
    )


def _about_the_class(triple: Triple, patterns: Sequence[Formula]) -> Iterator[Formula]:
    for pattern in patterns:
        if len(free := free_variables(pattern)) == 1:
            trait = substitute(pattern, {Var(next(iter(free))): Var(triple.variable)})
            if trait not in (triple.subject, triple.trait):
                other = Triple(triple.variable, triple.subject, trait)
                yield from (other.formula(position) for position in (A, E, I, O))


def _wanted(
    premises: Sequence[Formula], goal: Formula, logic: Logic, deadline: Deadline
) -> dict[tuple[str, bool], set[_Pattern]]:
    """The atoms whose truth, or falsity, can be part of a proof, found backwards from the goal.

    Where a premise can give what is wanted, the opposite of each of its other atoms is wanted.
    Amounts are not followed, so every atom beside a comparison is wanted.
    """
    *asserted, denial = forward.rewritten(premises, [goal], logic)
    givers: dict[tuple[str, bool], list[tuple[int, list[tuple[Atom, bool]], bool]]] = {}
    for formula in asserted:
        signed, plain = [*signed_atoms(formula)], _is_plain_rule(formula)
        for place, (atom, sign) in enumerate(signed):
            givers.setdefault((atom.name, sign), []).append((place, signed, plain))
    first = (denial, *filter(_compares, asserted))
    waiting = [(a.name, not s, _pattern(a, {})) for each in first for a, s in signed_atoms(each)]
    wanted: dict[tuple[str, bool], set[_Pattern]] = {}
    while waiting:
        deadline.check()
        name, sign, pattern = waiting.pop()
        if pattern not in wanted.setdefault((name, sign), set()):
            wanted[name, sign].add(pattern)
            for place, signed, plain in givers.get((name, sign), ()):
                if _agree(pattern, args := signed[place][0].args):
                    bound = dict(zip(args, pattern, strict=True)) if plain else {}
                    others = (*signed[:place], *signed[place + 1 :])
                    waiting += [(atom.name, not s, _pattern(atom, bound)) for atom, s in others]
    return wanted


def _is_plain_rule(formula: Formula) -> bool:
    """Whether each variable stands for the same individual throughout."""
    while isinstance(formula, ForAll):
        formula = formula.body
    return not any(isinstance(part, (ForAll, Exists)) for part in subformulas(formula))


def _pattern(atom: Atom, bound: dict[Term, Const | None]) -> _Pattern:
    return tuple(term if isinstance(term, Const) else bound.get(term) for term in atom.args)


def _agree(pattern: _Pattern, args: Sequence[Term]) -> bool:
    return len(pattern) == len(args) and all(
        slot in (None, term) or not isinstance(term, Const)
        for slot, term in zip(pattern, args, strict=True)
    )


def _compares(formula: Formula) -> bool:
    return any(arguments(part) and not isinstance(part, Atom) for part in subformulas(formula))
