"""Formulas as SMT-LIB text.

Individuals have one sort, `U`. A function that is only ever compared, like `age` in `age(x) ≥ 18`,
gives a real number. Anything else that is compared has a real `value`, and a numeral used as an
individual has its own. Every name is escaped and prefixed, so no name can become solver syntax.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple
from urllib.parse import quote

from hexreason.logic.formula import (
    REMEMBERED,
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
from hexreason.logic.walk import arguments, children, signed_children, subformulas, subterms

SORT = "U"
_ORDERS = {"<": "<", "≤": "<=", ">": ">", "≥": ">="}
_CONNECTIVES = {Not: "not", And: "and", Or: "or", Implies: "=>", Xor: "xor", Iff: "="}
_INSTANCES_PER_FORMULA, _SPARE_INSTANCES = 16, 2_000

Function = tuple[str, int]


class Symbol(NamedTuple):
    kind: str
    """`p` predicate, `f` function, `m` function to amounts, `c` constant, `n` numeral."""
    name: str
    arity: int = 0

    @property
    def spelling(self) -> str:
        return _spelling(self)


@lru_cache(maxsize=REMEMBERED)
def _spelling(symbol: Symbol) -> str:
    name = quote(symbol.name, safe="", errors="surrogatepass")
    return f"{symbol.kind}{symbol.arity or ''}_{name}"


@dataclass(frozen=True, slots=True)
class Theory:
    """Formulas ready for a solver."""

    preamble: str
    """Declarations, and the axioms that give numerals their values."""
    formulas: list[str]
    symbols: list[Symbol]
    domain: list[str] | None
    """With quantifiers expanded: the constants that they were expanded over."""


def encode(formulas: Sequence[Formula], *, expand: bool = False) -> Theory:
    """Write formulas as SMT-LIB terms.

    With `expand`, quantifiers are replaced by their instances where that is exact (no ∃ inside a
    ∀, no function between individuals) and small. Any subset of the expanded formulas is then
    satisfiable exactly when the same subset of the originals is, and is checked much faster.
    """
    amounts: frozenset[Function] = frozenset()
    pieces = [_piece(formula, amounts) for formula in formulas]
    if any(symbol.kind == "f" for piece in pieces for symbol in piece.symbols):
        amounts = _amounts(formulas)
        pieces = [_piece(formula, amounts) for formula in formulas]
    symbols = list(dict.fromkeys([symbol for piece in pieces for symbol in piece.symbols]))
    valued = any(piece.valued for piece in pieces)
    lines = [f"(declare-sort {SORT} 0)", *map(_declaration, symbols)]
    numerals = [symbol for symbol in symbols if symbol.kind == "n"]
    if valued or numerals:
        lines.append(f"(declare-fun value ({SORT}) Real)")
        lines += [f"(assert (= (value {n.spelling}) {_real(n.name)}))" for n in numerals]
    # Only one individual has a numeral's value.
    unique = [f"(=> (= (value {{0}}) {_real(n.name)}) (= {{0}} {n.spelling}))" for n in numerals]

    named = [symbol.spelling for symbol in symbols if symbol.kind in "cn"]
    witnesses = [[f"w{i}_{j}" for j in range(piece.witnesses)] for i, piece in enumerate(pieces)]
    unnamed = [name for names in witnesses for name in names] or ([] if named else ["w"])
    domain = named + unnamed
    if not (expand and _expandable(pieces, symbols, len(domain))):
        if valued:
            lines += [f"(assert (forall ((v {SORT})) {axiom.format('v')}))" for axiom in unique]
        return Theory("\n".join(lines), [piece.text for piece in pieces], symbols, None)
    lines += [f"(declare-const {name} {SORT})" for name in unnamed]
    if valued:
        lines += [f"(assert {axiom.format(name)})" for axiom in unique for name in domain]
    texts = [piece.expanded(own, domain) for piece, own in zip(pieces, witnesses, strict=True)]
    return Theory("\n".join(lines), texts, symbols, domain)


def domain_bound(theory: Theory, spare: int) -> tuple[str, str]:
    """Declarations, and a formula: each individual is named, or is one of `spare` others."""
    names = [symbol.spelling for symbol in theory.symbols if symbol.kind in "cn"]
    names += [f"d{number}" for number in range(spare)]
    declarations = "".join(f"(declare-const {name} {SORT})" for name in names)
    choices = " ".join(f"(= v {name})" for name in names)
    return f"(declare-sort {SORT} 0){declarations}", f"(forall ((v {SORT})) (or {choices}))"


@lru_cache(maxsize=REMEMBERED)
def _declaration(symbol: Symbol) -> str:
    result = {"p": "Bool", "m": "Real"}.get(symbol.kind, SORT)
    return f"(declare-fun {symbol.spelling} ({' '.join([SORT] * symbol.arity)}) {result})"


def _real(digits: str) -> str:
    size = digits.lstrip("-") + ("" if "." in digits else ".0")
    return f"(- {size})" if digits.startswith("-") else size


def _functions(terms: Iterable[Term]) -> Iterator[Function]:
    return ((term.name, len(term.args)) for term in terms if isinstance(term, Apply))


def _amounts(formulas: Iterable[Formula]) -> frozenset[Function]:
    """The functions that are compared as numbers and never stand for an individual."""
    compared: set[Function] = set()
    individual: set[Function] = set()
    equated: list[set[Function]] = []
    for part in (part for formula in formulas for part in subformulas(formula)):
        sides = arguments(part)
        individual.update(_functions(t for s in sides for t in list(subterms(s))[1:]))
        if isinstance(part, Compare):
            compared.update(_functions(sides))
        elif isinstance(part, Atom) or any(isinstance(side, (Var, Const)) for side in sides):
            individual.update(_functions(sides))
        elif any(isinstance(side, Number) for side in sides):
            compared.update(_functions(sides))
        elif sides:
            equated.append(set(_functions(sides)))
    for group in (compared, individual):
        while joined := [pair for pair in equated if pair & group and pair - group]:
            group.update(*joined)
    return frozenset(compared - individual)


@dataclass(frozen=True, slots=True)
class _Piece:
    text: str
    symbols: tuple[Symbol, ...]
    valued: bool
    matrix: str | None
    """The quantifier-free form, with `{0[i]}` for a witness and `{1[i]}` for a universal."""
    witnesses: int
    universals: int

    def expanded(self, witnesses: list[str], domain: list[str]) -> str:
        assert self.matrix is not None
        if not self.universals:
            return self.matrix.format(witnesses)
        choices = product(domain, repeat=self.universals)
        return f"(and {' '.join([self.matrix.format(witnesses, choice) for choice in choices])})"


def _expandable(pieces: list[_Piece], symbols: list[Symbol], size: int) -> bool:
    if any(piece.matrix is None for piece in pieces) or any(s.kind == "f" for s in symbols):
        return False
    instances: int = sum(size**piece.universals for piece in pieces)
    return instances <= _INSTANCES_PER_FORMULA * len(pieces) + _SPARE_INSTANCES


@lru_cache(maxsize=REMEMBERED)
def _piece(formula: Formula, amounts: frozenset[Function]) -> _Piece:
    writer = _Writer(amounts)
    text = writer.quantified(formula, {})
    plain = "(forall " not in text and "(exists " not in text
    matrix = text if plain else writer.matrix(formula, {}, True, False)
    return _Piece(
        text, tuple(writer.symbols), writer.valued, matrix, writer.witnesses, writer.universals
    )


class _Writer:
    def __init__(self, amounts: frozenset[Function]) -> None:
        self.amounts = amounts
        self.symbols: dict[Symbol, None] = {}
        self.valued = False
        self.witnesses = self.universals = 0

    def quantified(self, formula: Formula, scope: dict[str, str]) -> str:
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
        self, formula: Formula, scope: dict[str, str], sign: bool | None, inside_universal: bool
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
        if not (parts := signed_children(formula, sign)):
            return self.atomic(formula, scope)
        texts = []
        for part, own in parts:
            text = self.matrix(part, scope, own, inside_universal)
            if text is None:
                return None
            texts.append(text)
        return f"({_CONNECTIVES[type(formula)]} {' '.join(texts)})"

    def atomic(self, formula: Formula, scope: dict[str, str]) -> str:
        match formula:
            case Atom(name, args):
                return self.applied("p", name, args, scope)
            case Compare(order, left, right):
                return f"({_ORDERS[order]} {self.amount(left, scope)} {self.amount(right, scope)})"
            case Equal(left, right):
                numeric = not self.amounts.isdisjoint(_functions((left, right)))
                write = self.amount if numeric else self.individual
                return f"(= {write(left, scope)} {write(right, scope)})"
        assert isinstance(formula, Truth)
        return "true" if formula.value else "false"

    def applied(self, kind: str, name: str, args: tuple[Term, ...], scope: dict[str, str]) -> str:
        symbol = Symbol(kind, name, len(args))
        self.symbols[symbol] = None
        if not args:
            return symbol.spelling
        return f"({symbol.spelling} {' '.join([self.individual(a, scope) for a in args])})"

    def individual(self, term: Term, scope: dict[str, str]) -> str:
        match term:
            case Var(name):
                if name not in scope:
                    raise ValueError(f"the prover needs closed formulas, but {name} is free")
                return scope[name]
            case Const(name):
                return self.applied("c", name, (), scope)
            case Number(value):
                return self.applied("n", show_number(value), (), scope)
            case Apply(name, args):
                return self.applied("f", name, args, scope)

    def amount(self, term: Term, scope: dict[str, str]) -> str:
        if isinstance(term, Number):
            return _real(show_number(term.value))
        if isinstance(term, Apply) and (term.name, len(term.args)) in self.amounts:
            return self.applied("m", term.name, term.args, scope)
        self.valued = True
        return f"(value {self.individual(term, scope)})"
