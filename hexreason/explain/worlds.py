"""A world each way, cut down to the facts that bear on the statement.

The facts kept are those that decide the statement, and then those that keep each premise true
wherever it touches a fact already kept.
"""

import operator
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import combinations, product

from hexreason.english.paraphrase import Paraphraser
from hexreason.explain.explanation import Fact, Scenario
from hexreason.explain.facts import inward, opened
from hexreason.explain.problem import Deadline, OutOfTime
from hexreason.explain.wording import letters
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
    conjoin,
    negate,
)
from hexreason.logic.printer import show_number
from hexreason.logic.prover import prover
from hexreason.logic.walk import arguments, atoms, constants, subformulas, terms
from hexreason.logic.world import World

MOST_FACTS = 12
_MOST_NAMES_KEPT_APART = 40
_WORTH = "#worth"
"""A function that lets a world say what an individual that is compared amounts to."""
_ORDERS = {"<": operator.lt, "≤": operator.le, ">": operator.gt, "≥": operator.ge}

Binding = Mapping[str, int]
Reasons = tuple[Formula, ...]
"""Ground literals that are true in a world."""


def scenario(
    premises: Sequence[Formula],
    statement: Formula,
    holds: bool,
    words: Paraphraser,
    deadline: Deadline,
) -> Scenario | None:
    """A world of the premises in which the statement holds, or fails. None if none was found."""
    claim = statement if holds else negate(statement)
    if (world := _find(premises, claim, deadline.share(0.6))) is None:
        return None
    view = _View(world, [*premises, claim], deadline)
    try:
        view.shrink([*premises, claim])
        literals = view.relevant(premises, claim)
    except (OutOfTime, KeyError):
        return None
    literals = _sensible(literals, [*premises, claim])
    shown = literals[:MOST_FACTS]
    names = dict.fromkeys(name for literal in shown for name in constants(literal))
    return Scenario(
        holds=holds,
        facts=tuple(Fact(text=words.sentence(literal), formula=literal) for literal in shown),
        unnamed=tuple(name for name in names if name not in world.names),
        omitted=len(literals) - len(shown),
    )


def _sensible(literals: list[Formula], formulas: Sequence[Formula]) -> list[Formula]:
    """Without the denials that put an individual where a number belongs: "Bo's age is not Bo"."""
    numeric = {
        (atom.name, place)
        for formula in formulas
        for atom in atoms(formula)
        for place, argument in enumerate(atom.args)
        if isinstance(argument, Number)
    }
    return [
        literal
        for literal in literals
        if not isinstance(literal, Not)
        or not any(
            (atom.name, place) in numeric and not isinstance(argument, Number)
            for atom in atoms(literal)
            for place, argument in enumerate(atom.args)
        )
    ]


def _find(premises: Sequence[Formula], claim: Formula, deadline: Deadline) -> World | None:
    """For choice, a world in which different names are different individuals."""
    formulas = [*premises, claim]
    names = list(dict.fromkeys(name for formula in formulas for name in constants(formula)))
    pairs = combinations(map(Const, names[:_MOST_NAMES_KEPT_APART]), 2)
    apart = conjoin(Not(Equal(*pair)) for pair in pairs)
    compared = (
        side
        for formula in formulas
        for part in subformulas(formula)
        if isinstance(part, Compare)
        for side in arguments(part)
    )
    needed = list(premises)
    if any(isinstance(side, (Var, Const)) for side in compared):
        worth, thing = Apply(_WORTH, (Var("x"),)), Var("x")
        needed.append(ForAll("x", And((Compare("≤", worth, thing), Compare("≥", worth, thing)))))
    denial = negate(claim)
    with prover([*needed, apart], [denial], timeout=deadline.remaining) as session:
        return session.world_against(denial) or session.world_against(denial, range(len(needed)))


class _View:
    """Evaluates formulas in a world, and says which of its facts make them come out so."""

    def __init__(self, world: World, formulas: Sequence[Formula], deadline: Deadline) -> None:
        self._world, self._deadline = world, deadline
        self._domain = list(range(world.size))
        self._terms: dict[int, Term] = {}
        for term in (term for formula in formulas for term in terms(formula)):
            if isinstance(term, (Const, Number)) and _spelling(term) in world.names:
                self._terms.setdefault(world.names[_spelling(term)], term)
        self._letters = letters(world.names)
        self._kept: dict[Formula, None] = {}

    def shrink(self, formulas: Sequence[Formula]) -> None:
        """Drop each unnamed individual without whom everything still holds."""
        for thing in range(self._world.size) if not self._world.functions else ():
            if thing not in self._terms and len(whole := self._domain) > 1:
                self._domain = [other for other in whole if other != thing]
                if not all(self._judge(formula, {})[0] for formula in formulas):
                    self._domain = whole
        for thing in self._domain:
            if thing not in self._terms:
                self._terms[thing] = Const(next(self._letters))

    def relevant(self, premises: Sequence[Formula], claim: Formula) -> list[Formula]:
        self._kept = dict.fromkeys(self._judge(claim, {})[1])
        touching: dict[object, list[tuple[Formula, Binding]]] = {}
        for premise in premises:
            for part, binding in self._instances(premise, {}):
                for topic in dict.fromkeys(self._topics(part, binding)):
                    touching.setdefault(topic, []).append((part, binding))
        literals = list(self._kept)
        for literal in literals:
            for part, binding in (p for t in _topics_of(literal) for p in touching.pop(t, ())):
                new = [
                    r for r in dict.fromkeys(self._judge(part, binding)[1]) if r not in self._kept
                ]
                self._kept.update(dict.fromkeys(new))
                literals += new
        return literals

    def _instances(self, formula: Formula, binding: Binding) -> Iterator[tuple[Formula, Binding]]:
        match plain := inward(formula):
            case And(parts):
                for part in parts:
                    yield from self._instances(part, binding)
            case ForAll():
                variables, body = opened(plain)
                for things in product(self._domain, repeat=len(variables)):
                    more = dict(zip((v.name for v in variables), things, strict=True))
                    yield from self._instances(body, {**binding, **more})
            case _:
                yield plain, binding

    def _topics(self, formula: Formula, binding: Binding) -> Iterator[object]:
        self._deadline.check()
        match formula:
            case ForAll(var, body) | Exists(var, body):
                for thing in self._domain:
                    yield from self._topics(body, {**binding, var: thing})
            case Not(body):
                yield from self._topics(body, binding)
            case And(parts) | Or(parts):
                for part in parts:
                    yield from self._topics(part, binding)
            case Implies(left, right) | Iff(left, right) | Xor(left, right):
                yield from self._topics(And((left, right)), binding)
            case _:
                for literal in self._judge(formula, binding)[1]:
                    yield from _topics_of(literal)

    def _judge(self, formula: Formula, binding: Binding) -> tuple[bool, Reasons]:
        self._deadline.check()
        match formula:
            case Truth(value):
                return value, ()
            case Not(body):
                value, reasons = self._judge(body, binding)
                return not value, reasons
            case And(parts) | Or(parts):
                return self._some([self._judge(p, binding) for p in parts], isinstance(formula, Or))
            case Implies(left, right):
                return self._judge(Or((right, Not(left))), binding)
            case Iff(left, right) | Xor(left, right):
                first, second = self._judge(left, binding), self._judge(right, binding)
                return (first[0] == second[0]) == isinstance(formula, Iff), first[1] + second[1]
            case ForAll(var, body) | Exists(var, body):
                cases = [self._judge(body, {**binding, var: thing}) for thing in self._domain]
                return self._some(cases, isinstance(formula, Exists))
            case Atom(name, args):
                things = tuple(self._thing(argument, binding) for argument in args)
                value, atom = (name, things) in self._world.facts, Atom(name, self._named(things))
                return value, (atom if value else Not(atom), *self._identities(args, binding))
        return self._compare(formula, binding)

    def _some(self, cases: list[tuple[bool, Reasons]], decisive: bool) -> tuple[bool, Reasons]:
        """Of the cases that decide the matter alone, the one that adds fewest facts."""
        deciding = [reasons for value, reasons in cases if value == decisive]
        if deciding:
            return decisive, min(deciding, key=lambda rs: sum(r not in self._kept for r in rs))
        return not decisive, tuple(reason for _, reasons in cases for reason in reasons)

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
            amount, (term,) = self._world.amounts[_WORTH, (thing,)], self._named([thing])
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
        return tuple(self._terms.get(thing) or Const(f"#{thing}") for thing in things)


def _spelling(term: Const | Number) -> str:
    return term.name if isinstance(term, Const) else show_number(term.value)


def _topics_of(literal: Formula) -> tuple[object, ...]:
    """What a literal is about: its atom, or the term whose value it gives."""
    body = literal.body if isinstance(literal, Not) else literal
    return (body.left,) if isinstance(body, Equal) else (body,)
