"""Text to terms and comparisons: the half of the parser that knows no connective."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from decimal import Decimal
from itertools import pairwise
from typing import Any, cast

from hexreason.limits import MAX_NESTING, MAX_SENTENCE_CHARS
from hexreason.logic.formula import (
    Apply,
    Arithmetic,
    Compare,
    Const,
    Date,
    Duration,
    Equal,
    Formula,
    Listed,
    Not,
    Number,
    Order,
    Term,
    Var,
    Whole,
    conjoin,
    one_of,
)
from hexreason.logic.quantities import DAYS_IN, MONTHS_IN
from hexreason.logic.tokens import (
    KEYWORDS,
    LOOKS_LIKE_VARIABLE,
    ORDERS,
    FormulaError,
    Lexeme,
    is_minus,
    listed_text,
    tokenize,
)
from hexreason.logic.walk import operands

TOO_DEEP = f"the formula nests more than {MAX_NESTING} deep"
_SETS = {"ℕ": False, "$nat": False, "ℤ": True, "$int": True}
_MOST_MONTHS = 1_200
_NO_FIXED_LENGTH = (
    "months and years vary in length, so they can only be added to a date or taken from one, in"
    " whole numbers up to 1,200; otherwise give days, or count them, as in months_employed(x) ≥ 6"
)


class TermParser:
    def __init__(self, text: str, free: bool) -> None:
        if len(text) > (longest := 10 * MAX_SENTENCE_CHARS):
            raise FormulaError(f"the formula has over {longest:,} characters", text, 0)
        self.text, self.free = text, free
        self.tokens = tokenize(text)
        self.place = 0
        self.nesting = 0
        self.bound: list[str] = []

    @property
    def token(self) -> Lexeme:
        return self.tokens[self.place]

    def peek(self, ahead: int = 1) -> Lexeme:
        return self.tokens[min(self.place + ahead, len(self.tokens) - 1)]

    def advance(self) -> Lexeme:
        self.place += 1
        return self.tokens[self.place - 1]

    def take(self, kind: str) -> bool:
        found = self.tokens[self.place].kind == kind
        self.place += found
        return found

    def error(self, reason: str, token: Lexeme | None = None) -> FormulaError:
        return FormulaError(reason, self.text, (token or self.token).at)

    def expected(self, wanted: str) -> FormulaError:
        found = "the end" if self.token.kind == "end" else repr(self.token.text)
        return self.error(f"expected {wanted} but found {found}")

    @contextmanager
    def nested(self) -> Iterator[None]:
        if self.nesting >= 2 * MAX_NESTING:
            raise self.error(TOO_DEEP)
        self.nesting += 1
        try:
            yield
        finally:
            self.nesting -= 1

    def comparison(self) -> Formula:
        sides, signs = [self.term()], [self.token]
        if self.token.kind in ("∈", "∉"):
            among = self.advance().kind == "∈"
            return self._membership(sides[0]) if among else Not(self._membership(sides[0]))
        if self.token.kind not in ("=", "≠", *ORDERS):
            raise self.expected("a comparison")
        self.advance()
        sides.append(self.term())
        while signs[0].kind in ORDERS and self.token.kind in ORDERS:
            signs.append(self.advance())
            sides.append(self.term())
        if self.token.text in ("·", "•"):
            raise self.error("write * for a product, or ∧ for 'and'")
        if signs[0].kind not in ORDERS:
            return Equal(*sides) if signs[0].kind == "=" else Not(Equal(*sides))
        return conjoin(
            Compare(cast(Order, sign.kind), *self._amounts(sign, *pair))
            for sign, pair in zip(signs, pairwise(sides), strict=True)
        )

    def _membership(self, term: Term) -> Formula:
        if self.token.text in _SETS:
            return Whole(self._amounts(self.token, term)[0], _SETS[self.advance().text])
        if not self.take("{"):
            raise self.expected("ℕ, ℤ or values in braces")
        return one_of(term, self._terms_up_to("}"))

    def _amounts(self, sign: Lexeme, *terms: Term) -> tuple[Term, ...]:
        if any(isinstance(term, Listed) for term in terms):
            raise self.error("a value in single quotes is no number: it takes =, ≠ or ∈", sign)
        return terms

    def arguments(self) -> tuple[Term, ...]:
        return self._terms_up_to(")") if self.take("(") and not self.take(")") else ()

    def _terms_up_to(self, closing: str) -> tuple[Term, ...]:
        with self.nested():
            terms = [self.term()]
            while self.take(","):
                terms.append(self.term())
        if not self.take(closing):
            raise self.expected(f"',' or '{closing}'")
        return tuple(terms)

    def term(self) -> Term:
        term = self._product(self._factor())
        while self.token.kind == "+" or is_minus(self.token):
            sign = self.token
            # In `a -3`, the sign came as part of the number.
            self.place += sign.kind != "number"
            if self.token.kind == "number" and self._unit() in MONTHS_IN:
                operand = self._quantity(signed=sign.kind != "number", moves_date=True)
            else:
                fused = sign.kind == "number"
                operand = self._product(self._quantity(signed=False) if fused else self._factor())
            term = self._joined(sign, "+" if sign.kind == "+" else "-", term, operand)
        return term

    def _product(self, term: Term) -> Term:
        while self.token.kind in ("*", "/"):
            sign = self.advance()
            term = self._joined(sign, sign.kind, term, self._factor())
        return term

    def _joined(self, sign: Lexeme, operator: Any, *parts: Term) -> Term:
        """A long sum nests as deeply as brackets do, and every walk would have to follow it."""
        level = list(parts)
        for _ in range(2 * MAX_NESTING - self.nesting):
            if not (level := [inner for part in level for inner in operands(part)]):
                return Arithmetic(operator, self._amounts(sign, *parts))
        raise self.error(f"the term has more than {2 * MAX_NESTING} operations in a row", sign)

    def _factor(self) -> Term:
        token = self.token
        if token.kind == "number":
            return self._quantity()
        if token.kind in ("date", "listed"):
            return self._spelt_out(self.advance())
        if token.kind != "(" and not is_minus(token):
            return self._named()
        with self.nested():
            if self.advance().kind != "(":
                return self._joined(token, "-", self._factor())
            term = self.term()
        if token.text == "[" or not self.take(")"):
            raise self.expected("an operator or ')'")
        return term

    def _unit(self) -> str | None:
        word = self.peek()
        unit = word.text.removesuffix("s")
        return unit if word.kind == "name" and (unit in DAYS_IN or unit in MONTHS_IN) else None

    def _quantity(self, *, signed: bool = True, moves_date: bool = False) -> Term:
        unit: Any = self._unit()
        digits = self.advance().text.replace("−", "-")
        count = Decimal(digits if signed else digits[1:])
        if unit is None:
            return Number(count)
        if unit in MONTHS_IN and not (moves_date and abs(count) <= _MOST_MONTHS and count % 1 == 0):
            raise self.error(_NO_FIXED_LENGTH)
        self.advance()
        return Duration(count, unit)

    def _spelt_out(self, token: Lexeme) -> Term:
        try:
            if token.kind == "date":
                return Date(datetime.fromisoformat(token.text))
            return Listed(listed_text(token.text))
        except ValueError:
            fault = "there is no such date" if token.kind == "date" else "this value is malformed"
            raise self.error(fault, token) from None

    def _named(self) -> Term:
        token = self.token
        if token.kind not in ("name", "quoted") and token.text not in KEYWORDS:
            raise self.expected("a name")
        self.advance()
        if args := self.arguments():
            return Apply(token.text, args)
        if token.kind == "quoted":
            return Const(token.text)
        if token.text in self.bound:
            return Var(token.text)
        if not LOOKS_LIKE_VARIABLE.fullmatch(token.text):
            return Const(token.text)
        if not self.free:
            raise self.error(f"no ∀ or ∃ binds the variable {token.text}", token)
        return Var(token.text)
