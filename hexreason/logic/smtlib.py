"""Formulas as SMT-LIB text.

Individuals have one sort, `U`. Numbers, dates and listed values are reals, and so are the values
of a function that is used as a number, like `age` in `age(x) ≥ 18`. Where the two meet, `value`
gives an individual's number and `thing` a number's individual. Every name is escaped and prefixed,
so no name can become solver syntax.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple
from urllib.parse import quote

from hexreason.logic.domain import (
    Function,
    amount_functions,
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
from hexreason.logic.months import definition, months_moved
from hexreason.logic.printer import show_number
from hexreason.logic.quantities import days, may_divide_by_zero
from hexreason.logic.walk import children, is_ground, signed_children

SORT = "U"
_ORDERS = {"<": "<", "≤": "<=", ">": ">", "≥": ">="}
_CONNECTIVES = {Not: "not", And: "and", Or: "or", Implies: "=>", Xor: "xor", Iff: "="}
_RESULTS = {"p": "Bool", "u": "Bool", "f": SORT, "c": SORT}
_INSTANCES_PER_FORMULA, _SPARE_INSTANCES = 16, 2_000
_NO_FUNCTIONS: frozenset[Function] = frozenset()
_LINKS = f"(declare-fun value ({SORT}) Real)\n(declare-fun thing (Real) {SORT})"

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


@dataclass(frozen=True, slots=True)
class Theory:
    """Formulas ready for a solver."""

    preamble: str
    """Declarations, and axioms that hold whichever formulas are asserted."""
    formulas: list[str]
    symbols: list[Symbol]
    named: list[str]
    """The constants, and the numbers that are individuals."""
    domain: list[str] | None
    """With quantifiers expanded: the individuals that they were expanded over."""
    needs: set[str]
    """Any of `value`, `thing`, `integers` and `products`."""


def encode(
    formulas: Sequence[Formula],
    *,
    expand: bool = False,
    amounts: frozenset[Function] = _NO_FUNCTIONS,
) -> Theory:
    """Write formulas as SMT-LIB terms.

    With `expand`, quantifiers are replaced by their instances where that is exact (no ∃ inside a
    ∀, no function between individuals) and small. Any subset of the expanded formulas is then
    satisfiable exactly when the same subset of the originals is, and is checked much faster.
    `amounts` are the functions that give numbers, if that is not to be told from their use.
    """
    pieces = [_piece(formula, _NO_FUNCTIONS) for formula in formulas]
    if amounts := amounts or amount_functions(p.formula for p in pieces if p.functions):
        pieces = [_piece(p.formula, amounts & p.functions) if p.functions else p for p in pieces]
    symbols = list(dict.fromkeys([symbol for piece in pieces for symbol in piece.symbols]))
    needs = {need for piece in pieces for need in piece.needs}
    lines = [f"(declare-sort {SORT} 0)", *map(_declaration, symbols)]
    lines += [_LINKS] * bool(needs & {"value", "thing"})
    if len(listed := [symbol.spelling for symbol in symbols if symbol.kind == "s"]) > 1:
        lines.append(f"(assert (distinct {' '.join(listed)}))")

    named = [symbol.spelling for symbol in symbols if symbol.kind == "c"]
    named += dict.fromkeys(f"(thing {number})" for piece in pieces for number in piece.numbers)
    witnesses = [[f"w{i}_{j}" for j in range(piece.witnesses)] for i, piece in enumerate(pieces)]
    unnamed = [name for names in witnesses for name in names] or ([] if named else ["w"])
    domain = named + unnamed
    # No two individuals have the same number.
    unique = "(= (thing (value {0})) {0})"
    if not (expand and _expandable(pieces, len(domain))):
        if "value" in needs:
            lines.append(f"(assert (forall ((v {SORT})) {unique.format('v')}))")
        texts = [piece.text for piece in pieces]
        return Theory("\n".join(lines), texts, symbols, named, None, needs)
    lines += [f"(declare-const {name} {SORT})" for name in unnamed]
    if "value" in needs:
        lines += [f"(assert {unique.format(name)})" for name in domain]
    texts = [piece.expanded(own, domain) for piece, own in zip(pieces, witnesses, strict=True)]
    return Theory("\n".join(lines), texts, symbols, named, domain, needs)


def domain_bound(theory: Theory, spare: int) -> tuple[str, str]:
    """Declarations, and a formula: each individual is named, or is one of `spare` others."""
    others = [f"d{number}" for number in range(spare)]
    declarations = [f"(declare-sort {SORT} 0)", *map(_declaration, theory.symbols), _LINKS]
    declarations += [f"(declare-const {name} {SORT})" for name in others]
    choices = " ".join(f"(= v {name})" for name in (*theory.named, *others))
    return "\n".join(declarations), f"(forall ((v {SORT})) (or {choices}))"


@lru_cache(maxsize=REMEMBERED)
def _declaration(symbol: Symbol) -> str:
    if symbol.kind == "d":
        return definition(int(symbol.name))
    result = _RESULTS.get(symbol.kind, "Real")
    return f"(declare-fun {symbol.spelling} ({' '.join([SORT] * symbol.arity)}) {result})"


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


class _Piece:
    """One formula's share of a theory."""

    def __init__(self, formula: Formula, amounts: frozenset[Function]) -> None:
        self.formula, self._amounts = formula, amounts
        writer = _TermWriter(formula, amounts)
        matrix = writer.matrix(formula, {}, True, False)
        if matrix is None or writer.endless:
            matrix, writer = None, _TermWriter(formula, amounts)
            self.text = writer.whole()
        self.matrix = matrix and writer.with_individuals(matrix)
        """The quantifier-free form, with `{0[i]}` for a witness and `{1[i]}` for a universal."""
        self.symbols, self.needs = tuple(writer.symbols), tuple(writer.needs)
        self.numbers = tuple(writer.numbers)
        self.witnesses, self.universals = writer.witnesses, writer.universals
        self.functions = frozenset(s[1:] for s in self.symbols if s.kind == "f") or _NO_FUNCTIONS

    @cached_property
    def text(self) -> str:
        return _TermWriter(self.formula, self._amounts).whole()

    def expanded(self, witnesses: list[str], domain: list[str]) -> str:
        assert self.matrix is not None
        if not self.universals:
            return self.matrix.format(witnesses)
        choices = product(domain, repeat=self.universals)
        return f"(and {' '.join([self.matrix.format(witnesses, choice) for choice in choices])})"


_piece = lru_cache(maxsize=REMEMBERED)(_Piece)


def _expandable(pieces: list[_Piece], size: int) -> bool:
    if any(piece.matrix is None or piece.functions for piece in pieces):
        return False
    instances: int = sum(size**piece.universals for piece in pieces)
    return instances <= _INSTANCES_PER_FORMULA * len(pieces) + _SPARE_INSTANCES


class _TermWriter:
    def __init__(self, formula: Formula, amounts: frozenset[Function]) -> None:
        self._formula, self._amounts = formula, amounts
        self.symbols: dict[Symbol, None] = {}
        self.needs: set[str] = set()
        self.numbers: dict[str, None] = {}
        """Those that it uses as individuals, where no variable is involved."""
        self.endless: dict[Function | None, None] = {}
        """Functions whose amounts it uses as individuals, and None for arithmetic on variables."""
        self.witnesses = self.universals = self._divisions = 0
        self._divisors: list[str] = []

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
        for variables, conditions, term in computed_individuals(self._formula):
            scope = {name: Symbol("v", name).spelling for name in variables}
            given = self.quantified(conjoin(conditions), scope)
            yield _for_all([*scope.values()], f"(=> {given} {_exists(self.amount(term, scope))})")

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
        name = f"{fingerprint(self._formula)}_{self._divisions}"
        free = self.applied("u", name, tuple(map(Var, scope)), scope)
        return f"(ite (or false {zero}) {free} {text})"

    def _defined(self, formula: Formula, scope: Scope) -> str:
        match formula:
            case Atom(name, args):
                return self.applied("p", name, args, scope)
            case Compare(order, left, right):
                return f"({_ORDERS[order]} {self.amount(left, scope)} {self.amount(right, scope)})"
            case Equal(left, right) if self._is_amount(left) or self._is_amount(right):
                for term, role in roles(formula):
                    if role == "individual" and term in (left, right):
                        self.individual(term, scope)
                return f"(= {self.amount(left, scope)} {self.amount(right, scope)})"
            case Equal(left, right):
                return f"(= {self.individual(left, scope)} {self.individual(right, scope)})"
            case Whole(term, signed):
                self.needs.add("integers")
                amount = self.amount(term, scope)
                whole = f"(is_int {amount})"
                return whole if signed else f"(and {whole} (>= {amount} 0.0))"
        assert isinstance(formula, Truth)
        return "true" if formula.value else "false"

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
                return scope[name]
            case Const(name):
                return self.applied("c", name, (), scope)
            case Apply(name, args):
                if self._is_amount(term):
                    self.needs.add("value")
                    self.endless[name, len(args)] = self.symbols[Symbol("m", name, len(args))] = (
                        None
                    )
                return self.applied("f", name, args, scope)
        self.needs.add("thing")
        number = self.amount(term, scope)
        if is_ground(term):
            self.numbers[number] = None
        else:
            self.endless[None] = None
        return f"(thing {number})"

    def amount(self, term: Term, scope: Scope) -> str:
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
                texts = [self.amount(operand, scope) for operand in args]
                if operator in "*/":
                    self.needs.add("products")
                if may_divide_by_zero(term):
                    self._divisors.append(texts[1])
                return f"({operator} {' '.join(texts)})"
        self.needs.add("value")
        return f"(value {self.individual(term, scope)})"
