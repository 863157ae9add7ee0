"""Formulas as SMT-LIB text.

Individuals have one sort, `U`. Numbers, dates and listed values are reals, and so are the values
of a function that is used as a number, like `age` in `age(x) ≥ 18`. Where the two meet, `value`
gives an individual's number and `thing` a number's individual. Every name is escaped and prefixed,
so no name can become solver syntax.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product

from hexreason.logic.domain import (
    amount_functions,
)
from hexreason.logic.formula import (
    REMEMBERED,
    Formula,
)
from hexreason.logic.months import definition
from hexreason.logic.smt_writer import SORT, Functions, Symbol, TermWriter

_RESULTS = {"p": "Bool", "u": "Bool", "f": SORT, "c": SORT}
_INSTANCES_PER_FORMULA, _SPARE_INSTANCES = 16, 2_000
_NO_FUNCTIONS: Functions = frozenset()
_LINKS = f"(declare-fun value ({SORT}) Real)\n(declare-fun thing (Real) {SORT})"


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
    """Any of `value`, `thing`, `integers`, `products` and `nonlinear`."""


def encode(
    formulas: Sequence[Formula],
    *,
    expand: bool = False,
    integers: bool = True,
    amounts: Functions = _NO_FUNCTIONS,
) -> Theory:
    """Write formulas as SMT-LIB terms.

    With `expand`, quantifiers are replaced by their instances where that is exact (no ∃ inside a
    ∀, no function between individuals) and small. Any subset of the expanded formulas is then
    satisfiable exactly when the same subset of the originals is, and is checked much faster.
    With `integers`, comparisons of counts are said again in integers. That changes no answer, but
    solvers need it for some proofs, and cvc5 finds worlds more easily without it.
    `amounts` are the functions that give numbers, if that is not to be told from their use.
    """
    pieces = [_piece(formula, _NO_FUNCTIONS, _NO_FUNCTIONS) for formula in formulas]
    amounts = amounts or amount_functions(piece.formula for piece in pieces if piece.functions)
    counts = frozenset(function for piece in pieces for function in piece.counts if integers)
    if amounts or counts:
        pieces = [
            _piece(p.formula, amounts & p.functions, counts) if p.functions or p.needs else p
            for p in pieces
        ]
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


class _Piece:
    """One formula's share of a theory."""

    def __init__(self, formula: Formula, amounts: Functions, counts: Functions) -> None:
        self.formula, self._sorts = formula, (amounts, counts)
        writer = TermWriter(formula, amounts, counts)
        matrix = writer.matrix(formula, {}, True, False)
        if matrix is None or writer.endless:
            matrix, writer = None, TermWriter(formula, amounts, counts)
            self.text = writer.whole()
        self.matrix = matrix and writer.with_individuals(matrix)
        """The quantifier-free form, with `{0[i]}` for a witness and `{1[i]}` for a universal."""
        self.symbols, self.needs = tuple(writer.symbols), tuple(writer.needs)
        self.numbers, self.counts = tuple(writer.numbers), tuple(writer.counts)
        self.witnesses, self.universals = writer.witnesses, writer.universals
        self.functions = frozenset(s[1:] for s in self.symbols if s.kind == "f") or _NO_FUNCTIONS

    @cached_property
    def text(self) -> str:
        return TermWriter(self.formula, *self._sorts).whole()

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
