"""What is known at one point of a proof, and what that makes of a formula."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice, product

from hexreason.explain.explanation import Rule
from hexreason.explain.problem import Deadline
from hexreason.logic.domain import Bearing, bearing, roles
from hexreason.logic.formula import (
    REMEMBERED,
    And,
    Atom,
    Compare,
    Const,
    Equal,
    Exists,
    ForAll,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Term,
    Truth,
    Var,
    Whole,
    Xor,
    negate,
)
from hexreason.logic.negation import inward
from hexreason.logic.quantities import nonzero_divisors
from hexreason.logic.walk import (
    children,
    is_ground,
    map_children,
    operands,
    subformulas,
    substitute,
    subterms,
    terms,
)

_MOST_BLIND_INSTANCES = 400
_MOST_TERMS = 100


@dataclass(eq=False, slots=True)
class Deduced:
    """A formula with its grounds. A premise or an assumption has no rule."""

    formula: Formula
    rule: Rule | None = None
    grounds: tuple[Deduced, ...] = ()
    blocks: tuple[tuple[Deduced, Deduced], ...] = ()
    """Each closed supposition, with what was shown under it."""
    introduces: tuple[str, ...] = ()
    namers: tuple[Deduced, ...] = ()
    """The steps that brought in the new names which it uses."""
    rests_on: frozenset[Deduced] = frozenset()
    """The suppositions that it needs."""


Grounds = tuple[Deduced, ...]
Glance = tuple[bool, Grounds]


@dataclass(slots=True)
class Facts:
    forward: bool
    deadline: Deadline
    known: dict[Formula, Deduced] = field(default_factory=dict)
    """Each formula with the step that says it, perhaps as a part or as an instance."""
    things: dict[Term, None] = field(default_factory=dict)

    def mention(self, formula: Formula) -> None:
        """Note the individuals in a formula. An amount such as `age(bo)` is not one."""
        for term, role in (use for part in subformulas(formula) for use in roles(part)):
            if isinstance(term, Const) or (role == "individual" and is_ground(term)):
                self.things[term] = None

    def value(self, formula: Formula) -> Glance | None:
        """Whether the known facts make a formula true or false at a glance, and which do."""
        self.deadline.check()
        if node := self.known.get(formula):
            return True, (node,)
        if node := self.known.get(negate(formula)):
            return False, (node,)
        if isinstance(formula, (ForAll, Exists)):
            for truth, claim in ((True, formula), (False, inward(Not(formula)))):
                if node := self.known.get(canonical(claim)):
                    return truth, (node,)
        return self.value_of_parts(formula)

    def value_of_parts(self, formula: Formula) -> Glance | None:
        match formula:
            case Atom() | Compare() | Whole():
                return None
            case Truth(truth):
                return truth, ()
            case Equal(left, right):
                return (True, ()) if left == right and not nonzero_divisors(formula) else None
            case Not(body):
                return _flipped(self.value(body))
            case And(parts) | Or(parts):
                return _decided(map(self.value, parts), isinstance(formula, Or))
            case Implies(left, right):
                return _decided([self.value(right), _flipped(self.value(left))], True)
            case Iff(left, right) | Xor(left, right):
                first, second = self.value(left), self.value(right)
                if first is None or second is None:
                    return None
                return (first[0] == second[0]) == isinstance(formula, Iff), first[1] + second[1]
        wanted = isinstance(formula, Exists)
        values = (self.value(instance) for instance in self.instances(formula))
        return next((value for value in values if value and value[0] == wanted), None)

    def instances(self, formula: ForAll | Exists) -> Iterator[Formula]:
        """For the individuals at hand. Where those are many, only as known facts suggest."""
        variables, body = opened(formula)
        for place in range(len(_conditions(body))):
            match _conditions(body)[place]:
                # With `y = age(x)` as a condition, y has just the one instance.
                case Equal(Var() as var, term) | Equal(term, Var() as var) if var in variables:
                    if operands(term) and var not in subterms(term) and _small(body):
                        variables.remove(var)
                        body = substitute(body, {var: term})
        bindings: Iterable[dict[Term, Term]]
        many = len(variables) > 1 and len(self.things) ** len(variables) > _MOST_BLIND_INSTANCES
        if many or Bearing.COMPUTES in bearing(formula):
            patterns = [part for part in _conditions(body) if isinstance(part, Atom)]
            bindings = self._matches(patterns, variables)
        else:
            bindings = [{}]
        for binding in bindings:
            free = [variable for variable in variables if variable not in binding]
            for things in product(list(self.things), repeat=len(free)):
                self.deadline.check()
                yield substitute(body, binding | dict(zip(free, things, strict=True)))

    def _matches(self, patterns: list[Atom], variables: list[Var]) -> list[dict[Term, Term]]:
        bindings: list[dict[Term, Term]] = [{}]
        for pattern in patterns:
            if any(map(operands, pattern.args)):
                continue
            rows = [
                fact.args
                for fact in self.known
                if isinstance(fact, Atom)
                and (fact.name, len(fact.args)) == (pattern.name, len(pattern.args))
            ]
            earlier, bindings = bindings, []
            for binding, row in product(earlier, rows):
                self.deadline.check()
                if (extended := _bind(pattern.args, row, binding, variables)) is not None:
                    bindings.append(extended)
        return bindings


def _small(body: Formula) -> bool:
    """Putting a term for a variable, again and again, can double the size each time."""
    return next(islice(terms(body), _MOST_TERMS, None), None) is None


def _conditions(body: Formula) -> tuple[Formula, ...]:
    condition = body.left if isinstance(body, Implies) else body
    return condition.parts if isinstance(condition, And) else (condition,)


def _bind(
    pattern: tuple[Term, ...],
    row: tuple[Term, ...],
    binding: dict[Term, Term],
    variables: list[Var],
) -> dict[Term, Term] | None:
    binding = dict(binding)
    for slot, thing in zip(pattern, row, strict=True):
        if (binding.setdefault(slot, thing) if slot in variables else slot) != thing:
            return None
    return binding


def opened(formula: ForAll | Exists) -> tuple[list[Var], Formula]:
    """The variables of a run of like quantifiers, and what follows them."""
    variables, body = [Var(formula.var)], formula.body
    while isinstance(body, (ForAll, Exists)) and type(body) is type(formula):
        variables, body = [*variables, Var(body.var)], body.body
    return list(dict.fromkeys(variables)), body


@lru_cache(maxsize=REMEMBERED)
def canonical(formula: Formula, depth: int = 0) -> Formula:
    """The same for all formulas that differ only in the names of their bound variables."""
    if isinstance(formula, (ForAll, Exists)):
        body = substitute(formula.body, {Var(formula.var): Var(f"#{depth}")})
        return type(formula)(f"#{depth}", canonical(body, depth + 1))
    return map_children(formula, lambda part: canonical(part, depth))


def leaves(formula: Formula) -> Iterator[Formula]:
    """The atoms, comparisons and quantified formulas that connectives join."""
    if isinstance(formula, (ForAll, Exists)) or not children(formula):
        yield formula
    else:
        for part in children(formula):
            yield from leaves(part)


def _flipped(value: Glance | None) -> Glance | None:
    return value and (not value[0], value[1])


def _decided(values: Iterable[Glance | None], decisive: bool) -> Glance | None:
    """One part with the decisive value is enough. Otherwise every part is needed."""
    grounds: Grounds | None = ()
    for value in values:
        if value and value[0] == decisive:
            return value
        grounds = None if value is None or grounds is None else grounds + value[1]
    return None if grounds is None else (not decisive, grounds)
