"""Formulas as text that the parser reads back to the same formula."""

import json
import re
from dataclasses import dataclass
from decimal import Decimal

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
from hexreason.logic.tokens import KEYWORDS, LOOKS_LIKE_VARIABLE

_PLAIN_NAME = re.compile(r"[^\W\d]\w*")
_BINDING = {Iff: 1, Implies: 2, Or: 3, Xor: 3, And: 4}
_TIGHTEST = 5


@dataclass(frozen=True, slots=True)
class _Notation:
    signs: dict[object, str]
    quantifier: str

    def formula(self, formula: Formula, bound: set[str], context: int = 0) -> str:
        """`bound` gathers every variable so far, since the parser may widen a closed scope."""
        signs = self.signs
        match formula:
            case Atom(name, args):
                return _application(name, args, bound)
            case Not(Equal(left, right)):
                return f"{_term(left, bound)} {signs['≠']} {_term(right, bound)}"
            case Not(Compare() | Not(Equal()) as body):
                return f"{signs[Not]}({self.formula(body, bound)})"
            case Not(body):
                return signs[Not] + self.formula(body, bound, _TIGHTEST)
            case ForAll(var, body) | Exists(var, body):
                bound.add(var)
                inner = self.formula(body, bound, _TIGHTEST)
                if isinstance(body, (Equal, Compare)) or _is_inequation(body):
                    inner = f"({inner})"
                return self.quantifier.format(signs[type(formula)], var, inner)
            case Truth(value):
                return signs[value]
            case Equal(left, right):
                return f"{_term(left, bound)} = {_term(right, bound)}"
            case Compare(order, left, right):
                return f"{_term(left, bound)} {signs.get(order, order)} {_term(right, bound)}"
        parts = formula.parts if isinstance(formula, (And, Or)) else (formula.left, formula.right)
        binding = _BINDING[type(formula)]
        # A conjunction inside a disjunction keeps its brackets: nobody should need the precedence.
        inside = max(binding, _BINDING[And]) if binding > _BINDING[Implies] else _BINDING[Implies]
        text = f" {signs[type(formula)]} ".join(self.formula(p, bound, inside) for p in parts)
        return f"({text})" if binding <= context else text


def _is_inequation(formula: Formula) -> bool:
    return isinstance(formula, Not) and isinstance(formula.body, Equal)


def _notation(signs: str, quantifier: str) -> _Notation:
    keys = (Not, And, Or, Xor, Implies, Iff, ForAll, Exists, True, False, "≠", "≤", "≥")
    return _Notation(dict(zip(keys, signs.split(), strict=True)), quantifier)


_UNICODE = _notation("¬ ∧ ∨ ⊕ → ↔ ∀ ∃ ⊤ ⊥ ≠ ≤ ≥", "{}{} {}")
_ASCII = _notation("- & | xor -> <-> all exists $true $false != <= >=", "{} {}. {}")


def _quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=False)


def _name(name: str) -> str:
    return name if _PLAIN_NAME.fullmatch(name) and name not in KEYWORDS else _quoted(name)


def _application(name: str, args: tuple[Term, ...], bound: set[str]) -> str:
    if not args:
        return _name(name)
    return f"{_name(name)}({', '.join([_term(argument, bound) for argument in args])})"


def _term(term: Term, bound: set[str]) -> str:
    match term:
        case Var(name):
            return name
        case Const(name):
            mistakable = name in bound or LOOKS_LIKE_VARIABLE.fullmatch(name)
            return _quoted(name) if mistakable else _name(name)
        case Number(value):
            return show_number(value)
        case Apply(name, args):
            return _application(name, args, bound)


def show_number(value: Decimal) -> str:
    """Plain decimal notation, the same for equal values."""
    text = f"{value:f}" if value else "0"
    return text.rstrip("0").rstrip(".") if "." in text else text


def show_term(term: Term) -> str:
    return _term(term, set())


def show(formula: Formula) -> str:
    """Unicode notation: `∀x (Cat(x) → ¬Dog(x))`."""
    return _UNICODE.formula(formula, set())


def show_ascii(formula: Formula) -> str:
    """ASCII notation, close to NLTK's: `all x. (Cat(x) -> -Dog(x))`."""
    return _ASCII.formula(formula, set())
