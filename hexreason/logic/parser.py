"""Text to formulas.

From tightest to loosest: ¬ and quantifiers, ∧, then ∨ and ⊕, →, ↔. `→` groups to the right. A
quantifier covers the next formula alone, unless its variable would be left unbound further on
within the same brackets: `∀x Cat(x) → Furry(x)` is about every cat.
"""

import re
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import takewhile

from hexreason.limits import MAX_NESTING
from hexreason.logic.formula import (
    REMEMBERED,
    And,
    Arithmetic,
    Atom,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Term,
    Truth,
    Xor,
    for_all,
    for_some,
)
from hexreason.logic.scopes import Lookahead
from hexreason.logic.term_parser import TOO_DEEP, TermParser
from hexreason.logic.tokens import (
    KEYWORDS,
    LOOKS_LIKE_VARIABLE,
    QUANTIFIERS,
    RELATIONS,
    FormulaError,
    follows_term,
    is_minus,
    is_wedge,
)
from hexreason.logic.walk import arguments, depth, subformulas

_SIGN = re.compile(r"[∀∃¬∧∨⊕⊻→⊃⇒⟶↔⇔⟷⊤⊥∈∉]|->|<=>")
_APPLICATION = re.compile(r"\w\(")
_THREE_WORDS = re.compile(r"(?<!\w)\w+ +\w+ +\w")
_WEAK_SIGN = re.compile(r"[&|~∼·•≡=<>≠≤≥{]|\$nat|\$int|^\s*[-!]\w")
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
    parser = _FormulaParser(text, free)
    formula = parser.equivalence()
    parser.take(".")
    if parser.token.kind == ")":
        raise parser.error("this bracket closes nothing")
    if parser.token.kind != "end":
        raise parser.expected("a connective")
    if len(parser.tokens) > MAX_NESTING and depth(formula) > MAX_NESTING:
        raise FormulaError(TOO_DEEP, text, 0)
    return formula


def parse_term(text: str) -> Term:
    """Read one term without variables, such as `total(al) + 5`, or raise `FormulaError`."""
    parser = TermParser(text, free=False)
    term = parser.term()
    if parser.token.kind != "end":
        raise parser.expected("an operator")
    return term


class _FormulaParser(TermParser):
    @cached_property
    def ahead(self) -> Lookahead:
        return Lookahead(self.tokens)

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
            if self.token.kind == "∨" or is_wedge(self.token):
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
        if kind not in ("¬", "(", *QUANTIFIERS) or self.keyword_is_name():
            return self.atomic()
        if kind == "(" and self.ahead.groups_term(self.place):
            return self.atomic()
        if self.token.text == "-" and (comparison := self.signed_comparison()):
            return comparison
        with self.nested():
            if kind in QUANTIFIERS:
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
        return self.peek().kind == "(" if word.kind in QUANTIFIERS else self.one_argument()

    def one_argument(self) -> bool:
        return [self.peek(ahead).kind for ahead in (1, 2, 3)] == ["(", "name", ")"]

    def quantified(self) -> Formula:
        quantifier = for_all if self.advance().kind == "∀" else for_some
        names = self.variables()
        start, outer = self.place, len(self.bound)
        wide = any(name not in self.bound and self.ahead.used_later(name, start) for name in names)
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
            if self.peek().kind in (*RELATIONS, "+", "*", "/"):
                break
            names.append(self.advance().text)
        self.take(".")
        return names

    def signed_comparison(self) -> Formula | None:
        """`-a + b < 3` and `-(a) < 3` start with a minus. `-a < 3` has always been a negation."""
        start, after = self.place, self.peek()
        with suppress(FormulaError):
            formula = self.comparison()
            signs = sum(
                token.kind == "¬" for token in takewhile(is_minus, self.tokens[start : self.place])
            )
            sides = dict.fromkeys(t for part in subformulas(formula) for t in arguments(part))
            operations = sum(map(_operations, sides))
            if after.text not in KEYWORDS and (after.kind == "(" or operations > signs):
                return formula
        self.place = start
        return None

    def atomic(self) -> Formula:
        first, start = self.token, self.place
        if first.kind in ("date", "listed", "−", "("):
            return self.comparison()
        if first.kind not in ("name", "quoted", "number") and not self.keyword_is_name():
            raise self.expected("a formula")
        self.advance()
        args = self.arguments()
        if not follows_term(self.token) and (args or first.kind != "number"):
            return Atom(first.text, args)
        self.place = start
        return self.comparison()


def _operations(term: Term) -> int:
    return 1 + sum(map(_operations, term.args)) if isinstance(term, Arithmetic) else 0
