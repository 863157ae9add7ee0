"""Formulas as text that the parser reads back to the same formula."""

import json
import re
from dataclasses import dataclass
from decimal import Decimal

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
    listing,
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
        if (relation := self.relation(formula, bound)) is not None:
            return relation
        match formula:
            case Atom(name, args):
                return _application(name, args, bound)
            case Not(body) | ForAll(_, body) | Exists(_, body):
                if not isinstance(formula, Not):
                    bound.add(formula.var)
                relation = self.relation(body, bound)
                inner = f"({relation})" if relation else self.formula(body, bound, _TIGHTEST)
                if isinstance(formula, Not):
                    return signs[Not] + inner
                return self.quantifier.format(signs[type(formula)], formula.var, inner)
            case Truth(value):
                return signs[value]
        assert isinstance(formula, (And, Or, Xor, Implies, Iff))
        parts = formula.parts if isinstance(formula, (And, Or)) else (formula.left, formula.right)
        binding = _BINDING[type(formula)]
        # A conjunction inside a disjunction keeps its brackets: nobody should need the precedence.
        inside = max(binding, _BINDING[And]) if binding > _BINDING[Implies] else _BINDING[Implies]
        text = f" {signs[type(formula)]} ".join(self.formula(p, bound, inside) for p in parts)
        return f"({text})" if binding <= context else text

    def relation(self, formula: Formula, bound: set[str]) -> str | None:
        """A formula that is written as a sign after a term."""
        denied = isinstance(formula, Not)
        match body := formula.body if isinstance(formula, Not) else formula:
            case Equal(left, right):
                sign, other = "≠" if denied else "=", _term(right, bound)
            case Compare(order, left, right) if not denied:
                sign, other = order, _term(right, bound)
            case Whole(left, signed):
                sign, other = "∉" if denied else "∈", self.signs["ℤ" if signed else "ℕ"]
            case Or() if found := listing(body):
                left, values = found
                sign, other = "∉" if denied else "∈", f"{{{', '.join(map(show_term, values))}}}"
            case _:
                return None
        first = _term(left, bound)
        # A leading minus could be read as a negation.
        first = f"({first})" if isinstance(left, Arithmetic) and first[0] == "-" else first
        return f"{first} {self.signs.get(sign, sign)} {other}"


def _notation(signs: str, quantifier: str) -> _Notation:
    keys = (Not, And, Or, Xor, Implies, Iff, ForAll, Exists, True, False, *"≠≤≥∈∉ℕℤ")
    return _Notation(dict(zip(keys, signs.split(","), strict=True)), quantifier)


_UNICODE = _notation(",".join("¬∧∨⊕→↔∀∃⊤⊥≠≤≥∈∉ℕℤ"), "{}{} {}")
_ASCII = _notation(
    "-,&,|,xor,->,<->,all,exists,$true,$false,!=,<=,>=,in,not in,$nat,$int", "{} {}. {}"
)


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
        case Date(value):
            return value.isoformat(timespec="seconds").removesuffix(":00").removesuffix("T00:00")
        case Duration(count, unit):
            return f"{show_number(count)} {unit}{'' if count == 1 else 's'}"
        case Listed(text):
            return "'" + _quoted(text)[1:-1].replace("'", "\\'") + "'"
    texts = [
        f"({_term(operand, bound)})" if needs_brackets(term, place) else _term(operand, bound)
        for place, operand in enumerate(term.args)
    ]
    return f"-{texts[0]}" if len(texts) == 1 else f" {term.operator} ".join(texts)


def needs_brackets(term: Arithmetic, place: int) -> bool:
    """Whether the operand at this place would otherwise be read as part of something else."""
    operand = term.args[place]
    if len(term.args) == 1:
        return not isinstance(operand, (Var, Const, Apply))
    if not isinstance(operand, Arithmetic) or len(operand.args) == 1:
        return False
    outer, inner = (each.operator in "*/" for each in (term, operand))
    return inner < outer or (inner == outer and place == 1)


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
