"""Whether a formula is true in a world, and which of the world's facts make it so."""

import operator
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from hexreason.explain.problem import Deadline
from hexreason.logic.formula import (
    And,
    Apply,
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
    Number,
    Or,
    Term,
    Truth,
    Var,
    Xor,
)
from hexreason.logic.printer import show_number
from hexreason.logic.walk import terms
from hexreason.logic.world import World

WORTH = "#worth"
"""A function that lets a world say what an individual that is compared amounts to."""
UNNAMED = "\x00"
"""What starts the stand-in name of an individual that has none."""
_ORDERS = {"<": operator.lt, "≤": operator.le, ">": operator.gt, "≥": operator.ge}

Binding = Mapping[str, int]
Reasons = tuple[Formula, ...]
"""Ground literals that are true in a world."""


class ThinnedWorld:
    """A world whose individuals and facts may be thinned out."""

    def __init__(self, world: World, formulas: Sequence[Formula], deadline: Deadline) -> None:
        self._world, self.deadline = world, deadline
        self.domain, self.facts = list(range(world.size)), set(world.facts)
        self.terms: dict[int, Term] = {}
        """The first name of each individual that has one."""
        for term in (term for formula in formulas for term in terms(formula)):
            if isinstance(term, (Const, Number)) and _spelling(term) in world.names:
                self.terms.setdefault(world.names[_spelling(term)], term)
        self.kept: dict[Formula, None] = {}
        """Reasons that cost nothing, as they are being shown anyway."""
        self._choosy = True

    def satisfies(self, formulas: Sequence[Formula]) -> bool:
        self._choosy = False
        satisfied = all(self.judge(formula, {})[0] for formula in formulas)
        self._choosy = True
        return satisfied

    def judge(self, formula: Formula, binding: Binding) -> tuple[bool, Reasons]:
        self.deadline.check()
        match formula:
            case Truth(value):
                return value, ()
            case Not(body):
                value, reasons = self.judge(body, binding)
                return not value, reasons
            case And(parts) | Or(parts):
                return self._some((self.judge(p, binding) for p in parts), isinstance(formula, Or))
            case Implies(left, right):
                return self.judge(Or((right, Not(left))), binding)
            case Iff(left, right) | Xor(left, right):
                first, second = self.judge(left, binding), self.judge(right, binding)
                return (first[0] == second[0]) == isinstance(formula, Iff), first[1] + second[1]
            case ForAll(var, body) | Exists(var, body):
                cases = (self.judge(body, {**binding, var: thing}) for thing in self.domain)
                return self._some(cases, isinstance(formula, Exists))
            case Atom(name, args):
                things = tuple(self._thing(argument, binding) for argument in args)
                value, atom = (name, things) in self.facts, Atom(name, self._named(things))
                return value, (atom if value else Not(atom), *self._identities(args, binding))
        return self._compare(formula, binding)

    def _some(self, cases: Iterable[tuple[bool, Reasons]], decisive: bool) -> tuple[bool, Reasons]:
        """Of the cases that decide the matter alone, the one that adds fewest facts."""
        deciding: list[tuple[int, Reasons]] = []
        others: list[Formula] = []
        for value, reasons in cases:
            if value != decisive:
                others += reasons
            elif self._choosy and (cost := sum(reason not in self.kept for reason in reasons)):
                deciding.append((cost, reasons))
            else:
                return decisive, reasons
        if deciding:
            return decisive, min(deciding, key=operator.itemgetter(0))[1]
        return not decisive, tuple(others)

    def _compare(self, formula: Compare | Equal, binding: Binding) -> tuple[bool, Reasons]:
        sides = (formula.left, formula.right)
        if isinstance(formula, Equal) and not any(self._is_amount(s, binding) for s in sides):
            left, right = (self._thing(side, binding) for side in sides)
            if left != right and all(isinstance(side, Const) for side in sides):
                return False, (Not(formula),)
            return left == right, self._identities(sides, binding)
        (first, why), (second, because) = (self._amount(side, binding) for side in sides)
        order = operator.eq if isinstance(formula, Equal) else _ORDERS[formula.order]
        return order(first, second), why + because

    def _identities(self, written: Sequence[Term], binding: Binding) -> Reasons:
        """Who is meant by a term that is not the individual's own name."""
        found = []
        for term in written:
            if isinstance(term, Var):
                continue
            (own,) = self._named([self._thing(term, binding)])
            if isinstance(term, Apply):
                term = Apply(term.name, self._named([self._thing(a, binding) for a in term.args]))
            if term != own:
                found.append(Equal(term, own))
        return tuple(found)

    def _is_amount(self, term: Term, binding: Binding) -> bool:
        return isinstance(term, Apply) and self._ground(term, binding) in self._world.amounts

    def _amount(self, term: Term, binding: Binding) -> tuple[Fraction, Reasons]:
        if isinstance(term, Number):
            return Fraction(term.value), ()
        if isinstance(term, Apply) and self._is_amount(term, binding):
            name, things = self._ground(term, binding)
            amount, term = self._world.amounts[name, things], Apply(name, self._named(things))
        else:
            thing = self._thing(term, binding)
            amount, (term,) = self._world.amounts[WORTH, (thing,)], self._named([thing])
        number = Number(round(Decimal(amount.numerator) / amount.denominator, 12).normalize())
        return amount, () if isinstance(term, Number) else (Equal(term, number),)

    def _ground(self, term: Apply, binding: Binding) -> tuple[str, tuple[int, ...]]:
        return term.name, tuple(self._thing(argument, binding) for argument in term.args)

    def _thing(self, term: Term, binding: Binding) -> int:
        if isinstance(term, Var):
            return binding[term.name]
        if isinstance(term, Apply):
            return self._world.functions[self._ground(term, binding)]
        return self._world.names[_spelling(term)]

    def _named(self, things: Sequence[int]) -> tuple[Term, ...]:
        return tuple(self.terms.get(thing) or Const(f"{UNNAMED}{thing}") for thing in things)


def _spelling(term: Const | Number) -> str:
    return term.name if isinstance(term, Const) else show_number(term.value)
