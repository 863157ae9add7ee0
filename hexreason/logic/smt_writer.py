"""One formula as an SMT-LIB term. `smtlib` puts several together."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple
from urllib.parse import quote

from hexreason.logic.domain import (
    Function,
    computed_individuals,
    is_numeric,
    roles,
)
from hexreason.logic.formula import (
    REMEMBERED,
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
    conjoin,
    fingerprint,
)
from hexreason.logic.months import months_moved
from hexreason.logic.printer import show_number
from hexreason.logic.quantities import days, may_divide_by_zero
from hexreason.logic.walk import arguments, children, operands, signed_children

SORT = "U"
_ORDERS = {"<": "<", "≤": "<=", ">": ">", "≥": ">="}
_CONNECTIVES = {Not: "not", And: "and", Or: "or", Implies: "=>", Xor: "xor", Iff: "="}

Functions = frozenset[Function]
Scope = dict[str, str]


class Symbol(NamedTuple):
    kind: str
    """`p` predicate, `f` function, `c` constant, `m` function to amounts, `s` listed value,
    `e` epoch, `d` a move by months, `u` the truth of a comparison that divides by zero."""
    name: str
    arity: int = 0

    @property
    def spelling(self) -> str:
        return _spelling(self)


EPOCH = Symbol("e", "epoch")
"""Dates are counted from an unknown number, so that none is ordered against a year such as 2024."""


@lru_cache(maxsize=REMEMBERED)
def _spelling(symbol: Symbol) -> str:
    name = quote(symbol.name, safe="", errors="surrogatepass")
    return f"{symbol.kind}{symbol.arity or ''}_{name}"


def _real(value: Decimal | Fraction) -> str:
    if isinstance(value, Fraction):
        top, bottom = (_real(Decimal(part)) for part in value.as_integer_ratio())
        return top if value.denominator == 1 else f"(/ {top} {bottom})"
    digits = show_number(value)
    size = digits.lstrip("-") + ("" if "." in digits else ".0")
    return f"(- {size})" if value < 0 else size


def _for_all(names: Sequence[str], body: str) -> str:
    return f"(forall ({' '.join(f'({name} {SORT})' for name in names)}) {body})" if names else body


def _exists(number: str) -> str:
    """That this number is an individual."""
    return f"(= (value (thing {number})) {number})"


class TermWriter:
    """Writes one formula, given the functions that are `amounts` and those that may be whole."""

    def __init__(self, formula: Formula, amounts: Functions, counts: Functions) -> None:
        self._formula, self._amounts, self._counts = formula, amounts, counts
        self.counts: set[Function] = set()
        """The functions and constants that it says are whole, or are not."""
        self.symbols: dict[Symbol, None] = {}
        self.needs: set[str] = set()
        self.numbers: dict[str, None] = {}
        """Those that it uses as individuals, where no variable is involved."""
        self.endless: dict[Function | None, None] = {}
        """Functions whose amounts it uses as individuals, and None for arithmetic on variables."""
        self.witnesses = self.universals = self._divisions = self._variables = 0
        self._divisors: list[str] = []

    @cached_property
    def _stem(self) -> str:
        return fingerprint(self._formula)

    def whole(self) -> str:
        return self.with_individuals(self.quantified(self._formula, {}))

    def with_individuals(self, text: str) -> str:
        """The formula, with the claim that what it uses as individuals are individuals."""
        claims = [*self._computed()] if None in self.endless else []
        for function in filter(None, self.endless):
            names = [f"v{place}" for place in range(function[1])]
            thing, amount = (f"({Symbol(k, *function).spelling} {' '.join(names)})" for k in "fm")
            claims.append(_for_all(names, f"(= (value {thing}) {amount})"))
        claims += map(_exists, self.numbers)
        return f"(and {text} {' '.join(claims)})" if claims else text

    def _computed(self) -> Iterator[str]:
        for variables, conditions, numbers in computed_individuals(self._formula):
            scope = {name: Symbol("v", name).spelling for name in variables}
            given = self.quantified(conjoin(conditions), scope)
            claims = " ".join(_exists(self.amount(term, scope)) for term in numbers)
            yield _for_all([*scope.values()], f"(=> {given} (and true {claims}))")

    def quantified(self, formula: Formula, scope: Scope) -> str:
        if isinstance(formula, (ForAll, Exists)):
            name = Symbol("v", formula.var).spelling
            body = self.quantified(formula.body, scope | {formula.var: name})
            word = "forall" if isinstance(formula, ForAll) else "exists"
            return f"({word} (({name} {SORT})) {body})"
        if parts := children(formula):
            texts = [self.quantified(part, scope) for part in parts]
            return f"({_CONNECTIVES[type(formula)]} {' '.join(texts)})"
        return self.atomic(formula, scope)

    def matrix(
        self, formula: Formula, scope: Scope, sign: bool | None, inside_universal: bool
    ) -> str | None:
        """`sign` is whether the formula is affirmed, or None under ↔ and ⊕, where it is both."""
        if isinstance(formula, (ForAll, Exists)):
            universal = isinstance(formula, ForAll) == sign
            if sign is None or (inside_universal and not universal):
                return None
            slot = f"{{1[{self.universals}]}}" if universal else f"{{0[{self.witnesses}]}}"
            self.universals += universal
            self.witnesses += not universal
            return self.matrix(formula.body, scope | {formula.var: slot}, sign, universal)
        if isinstance(formula, Atom) or not (parts := signed_children(formula, sign)):
            return self.atomic(formula, scope)
        texts = []
        for part, own in parts:
            if (text := self.matrix(part, scope, own, inside_universal)) is None:
                return None
            texts.append(text)
        return f"({_CONNECTIVES[type(formula)]} {' '.join(texts)})"

    def atomic(self, formula: Formula, scope: Scope) -> str:
        """Where it divides by zero, its truth is left free, and unrelated to that of any other."""
        self._divisors.clear()
        text = self._defined(formula, scope)
        if not self._divisors:
            return text
        zero = " ".join(f"(= {divisor} 0.0)" for divisor in self._divisors)
        self._divisions += 1
        name = f"{self._stem}_{self._divisions}"
        free = self.applied("u", name, tuple(map(Var, scope)), scope)
        return f"(ite (or false {zero}) {free} {text})"

    def _defined(self, formula: Formula, scope: Scope) -> str:
        match formula:
            case Atom(name, args):
                return self.applied("p", name, args, scope)
            case Truth(value):
                return "true" if value else "false"
            case Equal(left, right) if not (self._is_amount(left) or self._is_amount(right)):
                return f"(= {self.individual(left, scope)} {self.individual(right, scope)})"
            case Whole():
                self.needs.add("integers")
        sides = arguments(formula)
        for term, role in roles(formula):
            if role == "individual" and term in sides and isinstance(formula, Equal):
                self.individual(term, scope)
            elif isinstance(formula, Whole) and role == "amount" and (key := _unknown(term)):
                self.counts.add(key)
        plain = _related(formula, [self.amount(side, scope) for side in sides])
        if not self._counts or (isinstance(formula, Whole) and _unknown(formula.term)):
            return plain
        # Solvers see that a > b gives a - b ≥ 1 only among integers, not among reals that are
        # whole. So where the counts in a comparison are whole, it is said again in integers.
        rounded: dict[str, None] = {}
        twin = _related(formula, [self.amount(side, scope, rounded) for side in sides])
        whole = " ".join(f"(is_int {amount})" for amount in rounded)
        return f"(ite (and true {whole}) {twin} {plain})" if rounded else plain

    def _is_amount(self, term: Term) -> bool:
        if isinstance(term, Apply):
            return (term.name, len(term.args)) in self._amounts
        return is_numeric(term)

    def applied(self, kind: str, name: str, args: tuple[Term, ...], scope: Scope) -> str:
        symbol = Symbol(kind, name, len(args))
        self.symbols[symbol] = None
        if not args:
            return _spelling(symbol)
        return f"({_spelling(symbol)} {' '.join([self.individual(a, scope) for a in args])})"

    def individual(self, term: Term, scope: Scope) -> str:
        match term:
            case Var(name):
                if name not in scope:
                    raise ValueError(f"the prover needs closed formulas, but {name} is free")
                self._variables += 1
                return scope[name]
            case Const(name):
                return self.applied("c", name, (), scope)
            case Apply(name, args):
                if self._is_amount(term):
                    self.needs.add("value")
                    self.symbols[Symbol("m", name, len(args))] = None
                    self.endless[name, len(args)] = None
                return self.applied("f", name, args, scope)
        self.needs.add("thing")
        before, number = self._variables, self.amount(term, scope)
        if self._variables == before:
            self.numbers[number] = None
        else:
            self.endless[None] = None
        return f"(thing {number})"

    def amount(self, term: Term, scope: Scope, rounded: dict[str, None] | None = None) -> str:
        """With `rounded`, each count is written as an integer, and is noted there."""
        if rounded is not None and _unknown(term) in self._counts:
            rounded[text := self.amount(term, scope)] = None
            return f"(to_real (to_int {text}))"
        match term:
            case Number(value):
                return _real(value)
            case Duration():
                return _real(days(term))
            case Date():
                return f"(+ {self.applied(*EPOCH[:2], (), scope)} {_real(days(term))})"
            case Listed(text):
                return self.applied("s", text, (), scope)
            case Apply(name, args) if self._is_amount(term):
                return self.applied("m", name, args, scope)
            case Arithmetic(_, (date, _)) if (months := months_moved(term)) is not None:
                self.symbols[Symbol("d", str(months))] = None
                epoch, start = self.applied(*EPOCH[:2], (), scope), self.amount(date, scope)
                return f"(let ((t {start})) (+ t (months{months} (- t {epoch}))))"
            case Arithmetic(operator, args):
                texts = [self.amount(operand, scope, rounded) for operand in args]
                if operator in "*/":
                    self.needs.add("products")
                    if not any(isinstance(part, Fixed) for part in args[operator == "/" :]):
                        self.needs.add("nonlinear")
                if rounded is None and may_divide_by_zero(term):
                    self._divisors.append(texts[1])
                return f"({operator} {' '.join(texts)})"
        self.needs.add("value")
        return f"(value {self.individual(term, scope)})"


def _unknown(term: Term) -> Function | None:
    """The name and arity of a function or a constant."""
    return (term.name, len(operands(term))) if isinstance(term, (Apply, Const)) else None


def _related(relation: Formula, amounts: Sequence[str]) -> str:
    if isinstance(relation, Whole):
        whole = f"(is_int {amounts[0]})"
        return whole if relation.signed else f"(and {whole} (>= {amounts[0]} 0.0))"
    sign = _ORDERS[relation.order] if isinstance(relation, Compare) else "="
    return f"({sign} {' '.join(amounts)})"
