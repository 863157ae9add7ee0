"""Whether a formula is true in a world, and which of the world's facts make it so."""

import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

from hexreason.explain.problem import Deadline
from hexreason.logic.domain import is_numeric, roles
from hexreason.logic.formula import (
    And,
    Apply,
    Arithmetic,
    Atom,
    Compare,
    Const,
    Date,
    Duration,
    Equal,
    Exists,
    Fixed,
    ForAll,
    Formula,
    Iff,
    Implies,
    Listed,
    Not,
    Number,
    Or,
    Term,
    Truth,
    Var,
    Whole,
    Xor,
)
from hexreason.logic.months import days_moved, months_moved
from hexreason.logic.quantities import days, exactly
from hexreason.logic.walk import arguments, operands, subformulas, substitute
from hexreason.logic.world import World

UNNAMED = "\x00"
"""What starts the stand-in name of an individual that has none."""
_NOBODY = -1
"""A number that is no individual. Where an atom has one, the atom's truth cannot matter."""
_ORDERS = {"<": operator.lt, "≤": operator.le, ">": operator.gt, "≥": operator.ge}
_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}

Binding = Mapping[str, int]
Reasons = tuple[Formula, ...]
"""Ground literals that are true in a world."""


class ThinnedWorld:
    """A world whose individuals and facts may be thinned out.

    Judging a formula that divides by zero in it raises `ZeroDivisionError`.
    """

    def __init__(self, world: World, formulas: Sequence[Formula], deadline: Deadline) -> None:
        self._world, self.deadline = world, deadline
        self.domain, self.facts = list(range(world.size)), set(world.facts)
        self.terms: dict[int, Term] = {}
        """The first name of each individual that has one."""
        self._numbered = {value: thing for thing, value in world.values.items()}
        used = [use for formula in formulas for part in subformulas(formula) for use in roles(part)]
        for term, role in used:
            if isinstance(term, Const) or (role == "individual" and isinstance(term, Fixed)):
                self.terms.setdefault(self._thing(term, {}), term)
        self._plain = not any(isinstance(term, (Date, Duration, Listed)) for term, _ in used)
        """Whether amounts can be shown as numbers. Otherwise a comparison is its own reason."""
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
                if _NOBODY in things:
                    return False, ()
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

    def _compare(self, formula: Compare | Equal | Whole, binding: Binding) -> tuple[bool, Reasons]:
        sides = arguments(formula)
        if isinstance(formula, Equal) and not any(self._is_amount(s) for s in sides):
            left, right = (self._thing(side, binding) for side in sides)
            if left != right and all(isinstance(side, Const) for side in sides):
                return False, (Not(formula),)
            return left == right, self._identities(sides, binding)
        amounts = [self._amount(side, binding) for side in sides]
        if isinstance(formula, Whole):
            truth = amounts[0].denominator == 1 and (formula.signed or amounts[0] >= 0)
        else:
            truth = (operator.eq if isinstance(formula, Equal) else _ORDERS[formula.order])(
                *amounts
            )
        values = tuple(value for side in sides for value in self._values(side, binding))
        if self._plain or not values:
            return truth, values
        names = zip(map(Var, binding), self._named([*binding.values()]), strict=True)
        ground = substitute(formula, dict(names))
        return truth, (ground if truth else Not(ground),)

    def _values(self, term: Term, binding: Binding) -> Iterator[Formula]:
        """What each unknown in a term amounts to."""
        if is_numeric(term):
            for operand in operands(term):
                yield from self._values(operand, binding)
            return
        if isinstance(term, Apply) and self._is_amount(term):
            own: Term = Apply(term.name, self._named(self._ground(term, binding)[1]))
        else:
            (own,) = self._named([self._thing(term, binding)])
        if not is_numeric(own):
            yield Equal(own, exactly(self._amount(term, binding)))

    def _identities(self, written: Sequence[Term], binding: Binding) -> Reasons:
        """Who is meant by a term that is not the individual's own name."""
        found = []
        for term in written:
            if isinstance(term, (Var, Arithmetic)):
                continue
            (own,) = self._named([self._thing(term, binding)])
            if isinstance(term, Apply):
                term = Apply(term.name, self._named([self._thing(a, binding) for a in term.args]))
            if term != own:
                found.append(Equal(term, own))
        return tuple(found)

    def _is_amount(self, term: Term) -> bool:
        if isinstance(term, Apply):
            return (term.name, (0,) * len(term.args)) in self._world.amounts
        return is_numeric(term)

    def _amount(self, term: Term, binding: Binding) -> Fraction:
        world = self._world
        match term:
            case Number(value):
                return Fraction(value)
            case Date() | Duration():
                return days(term) + world.epoch * isinstance(term, Date)
            case Listed(text):
                return world.listed[text]
            case Arithmetic("-", (operand,)):
                return -self._amount(operand, binding)
            case Arithmetic(sign, (left, right)):
                first = self._amount(left, binding)
                if (months := months_moved(term)) is not None:
                    return first + days_moved(first - world.epoch, months)
                return Fraction(_OPERATORS[sign](first, self._amount(right, binding)))
            case Apply() if self._is_amount(term):
                return world.amounts[self._ground(term, binding)]
        return world.values[self._thing(term, binding)]

    def _ground(self, term: Apply, binding: Binding) -> tuple[str, tuple[int, ...]]:
        return term.name, tuple(self._thing(argument, binding) for argument in term.args)

    def _thing(self, term: Term, binding: Binding) -> int:
        if isinstance(term, Var):
            return binding[term.name]
        if isinstance(term, Const):
            return self._world.names[term.name]
        if isinstance(term, Apply) and not self._is_amount(term):
            return self._world.functions[self._ground(term, binding)]
        return self._numbered.get(self._amount(term, binding), _NOBODY)

    def _named(self, things: Sequence[int]) -> tuple[Term, ...]:
        return tuple(self.terms.get(thing) or Const(f"{UNNAMED}{thing}") for thing in things)
