"""Text to formulas.

From tightest to loosest: ¬ and quantifiers, ∧, then ∨ and ⊕, →, ↔. `→` groups to the right. A
quantifier covers the next formula alone, unless its variable would be left unbound further on
within the same brackets: `∀x Cat(x) → Furry(x)` is about every cat.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from functools import lru_cache
from typing import cast

from hexreason.limits import MAX_NESTING, MAX_SENTENCE_CHARS
from hexreason.logic.formula import (
    REMEMBERED,
    And,
    Apply,
    Atom,
    Compare,
    Const,
    Equal,
    Formula,
    Iff,
    Implies,
    Not,
    Number,
    Or,
    Order,
    Term,
    Truth,
    Var,
    Xor,
    for_all,
    for_some,
)
from hexreason.logic.tokens import (
    CONNECTIVES,
    KEYWORDS,
    LOOKS_LIKE_VARIABLE,
    FormulaError,
    Lexeme,
    tokenize,
)
from hexreason.logic.walk import depth

_QUANTIFIERS = ("∀", "∃")
_RELATIONS = ("=", "≠", "<", "≤", ">", "≥")
_TOO_DEEP = f"the formula nests more than {MAX_NESTING} deep"
_SIGN = re.compile(r"[∀∃¬∧∨⊕⊻→⊃⇒⟶↔⇔⟷⊤⊥]|->|<=>")
_APPLICATION = re.compile(r"\w\(")
_THREE_WORDS = re.compile(r"(?<!\w)\w+ +\w+ +\w")
_WEAK_SIGN = re.compile(r"[&|~∼·•≡=<>≠≤≥]|^\s*[-!]\w")
_LETTERS = re.compile(r"(?:[\s()]|\b(?:[A-Z]\d*|v|not|and|or|xor|implies|iff)\b)++")
_SMALL_LETTERS = re.compile(r"(?=.*\sv\s)(?:[\s()]|\b[a-z]\b)++")


def looks_like_formula(text: str) -> bool:
    """Whether the writer meant a formula, well formed or not, rather than English."""
    if _SIGN.search(text):
        return True
    applied = _APPLICATION.search(text)
    if applied and not _THREE_WORDS.search(text):
        return True
    lettered = _LETTERS.fullmatch(text) or _SMALL_LETTERS.fullmatch(text)
    if not (applied or lettered or _WEAK_SIGN.search(text)):
        return False
    try:
        parse(text)
    except FormulaError:
        return False
    return True


@lru_cache(maxsize=REMEMBERED)
def parse(text: str, *, free: bool = False) -> Formula:
    """Read one formula, or raise `FormulaError`. Free variables are an error unless `free`."""
    if len(text) > 10 * MAX_SENTENCE_CHARS:
        raise FormulaError(f"the formula has over {10 * MAX_SENTENCE_CHARS:,} characters", text, 0)
    parser = _FormulaParser(text, free)
    formula = parser.equivalence()
    parser.take(".")
    if parser.token.kind == ")":
        raise parser.error("this bracket closes nothing")
    if parser.token.kind != "end":
        raise parser.expected("a connective")
    if len(parser.tokens) > MAX_NESTING and depth(formula) > MAX_NESTING:
        raise FormulaError(_TOO_DEEP, text, 0)
    return formula


def _is_wedge(token: Lexeme) -> bool:
    """Textbooks type ∨ as a letter. It is one only where a connective must stand."""
    return token.kind == "name" and token.text in ("v", "V")


class _FormulaParser:
    def __init__(self, text: str, free: bool) -> None:
        self.text, self.free = text, free
        self.tokens = tokenize(text)
        self.last_use = {token.text: place for place, token in enumerate(self.tokens)}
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

    def error(self, reason: str) -> FormulaError:
        return FormulaError(reason, self.text, self.token.at)

    def expected(self, wanted: str) -> FormulaError:
        found = "the end" if self.token.kind == "end" else repr(self.token.text)
        return self.error(f"expected {wanted} but found {found}")

    @contextmanager
    def nested(self) -> Iterator[None]:
        self.nesting += 1
        if self.nesting > 2 * MAX_NESTING:
            raise self.error(_TOO_DEEP)
        yield
        self.nesting -= 1

    def equivalence(self) -> Formula:
        formula = self.implication()
        while self.take("↔"):
            formula = Iff(formula, self.implication())
        return formula

    def implication(self) -> Formula:
        parts = [self.disjunction()]
        while self.take("→"):
            parts.append(self.disjunction())
        formula = parts.pop()
        while parts:
            formula = Implies(parts.pop(), formula)
        return formula

    def disjunction(self) -> Formula:
        parts = [self.conjunction()]
        while True:
            if self.token.kind == "∨" or _is_wedge(self.token):
                self.advance()
                parts.append(self.conjunction())
                continue
            formula = Or(tuple(parts)) if len(parts) > 1 else parts[0]
            if not self.take("⊕"):
                return formula
            parts = [Xor(formula, self.conjunction())]

    def conjunction(self) -> Formula:
        parts = [self.unary()]
        while self.take("∧"):
            parts.append(self.unary())
        return And(tuple(parts)) if len(parts) > 1 else parts[0]

    def unary(self) -> Formula:
        kind = self.token.kind
        if kind in ("⊤", "⊥"):
            return Truth(self.advance().kind == "⊤")
        if kind not in ("¬", "(", *_QUANTIFIERS) or self.keyword_is_name():
            return self.atomic()
        with self.nested():
            if kind in _QUANTIFIERS:
                return self.quantified()
            if self.token.text == "not" and self.one_argument() and self.peek(2).text in self.bound:
                raise self.error('a variable cannot be negated (a predicate is written "not")')
            if self.take("¬"):
                return Not(self.unary())
            self.advance()
            formula = self.equivalence()
            if not self.take(")"):
                raise self.expected("a connective or ')'")
            return formula

    def keyword_is_name(self) -> bool:
        """`exists(god)` and `or(gate)` are atoms, since no formula can start like that."""
        word = self.token
        if word.text not in KEYWORDS or word.kind == "¬":
            return False
        return self.peek().kind == "(" if word.kind in _QUANTIFIERS else self.one_argument()

    def one_argument(self) -> bool:
        return [self.peek(ahead).kind for ahead in (1, 2, 3)] == ["(", "name", ")"]

    def quantified(self) -> Formula:
        quantifier = for_all if self.advance().kind == "∀" else for_some
        names = self.variables()
        start, outer = self.place, len(self.bound)
        wide = any(name not in self.bound and self.used_later(name, start) for name in names)
        self.bound.extend(names)
        formula = self.equivalence() if wide else self.unary()
        del self.bound[outer:]
        return quantifier(names, formula)

    def variables(self) -> list[str]:
        """`x`, `x, y` or `x y.`, with the dot or comma that may follow."""
        if self.token.kind != "name":
            raise self.expected("a variable")
        names = [self.advance().text]
        listed = 0
        while self.peek(listed).kind == "name":
            listed += 1
        if self.peek(listed).kind == "." and self.peek(listed + 1).kind != "end":
            names += [self.advance().text for _ in range(listed)]
        while self.take(",") and LOOKS_LIKE_VARIABLE.fullmatch(self.token.text):
            if self.peek().kind in _RELATIONS:
                break
            names.append(self.advance().text)
        self.take(".")
        return names

    def used_later(self, name: str, start: int) -> bool:
        """Whether `name` is a term past the first connective in these brackets, not bound anew."""
        past = binding = False
        brackets: list[bool] = []  # for each open one, whether it holds arguments
        for place in range(start, self.last_use[name] + 1):
            before, token, after = self.tokens[place - 1 : place + 2]
            if token.kind == "(":
                brackets.append(before.kind in ("name", "quoted") and not binding and place > start)
            elif token.kind == ")":
                if not brackets:
                    break
                brackets.pop()
            joins = token.kind in CONNECTIVES or (before.kind == ")" and _is_wedge(token))
            past = past or (joins and not brackets)
            binding = before.kind in _QUANTIFIERS or (binding and "," in (before.kind, token.kind))
            if past and token.kind == "name" and token.text == name:
                if binding:
                    break
                related = before.kind in _RELATIONS or after.kind in _RELATIONS
                if after.kind != "(" and (related or any(brackets)):
                    return True
        return False

    def atomic(self) -> Formula:
        first, start = self.token, self.place
        if first.kind not in ("name", "quoted", "number") and not self.keyword_is_name():
            raise self.expected("a formula")
        self.advance()
        args = self.arguments()
        if self.token.kind not in _RELATIONS:
            if first.kind == "number" and not args:
                raise self.expected("a comparison")
            return Atom(first.text, args)
        self.place = start
        left, relation, right = self.term(), self.advance().kind, self.term()
        if self.token.text in ("·", "•"):
            raise self.error("after a comparison, a dot may be a product: write ∧ for 'and'")
        if relation in ("=", "≠"):
            return Equal(left, right) if relation == "=" else Not(Equal(left, right))
        return Compare(cast(Order, relation), left, right)

    def arguments(self) -> tuple[Term, ...]:
        if not self.take("("):
            return ()
        if self.take(")"):
            return ()
        with self.nested():
            args = [self.term()]
            while self.take(","):
                args.append(self.term())
        if not self.take(")"):
            raise self.expected("',' or ')'")
        return tuple(args)

    def term(self) -> Term:
        token = self.token
        if token.kind == "number":
            return Number(Decimal(self.advance().text))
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
            raise FormulaError(f"no ∀ or ∃ binds the variable {token.text}", self.text, token.at)
        return Var(token.text)
