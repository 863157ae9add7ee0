"""The typed terms in which a policy's rules and a case's facts are written."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Literal, Self, TypeAlias

from pydantic import ConfigDict, model_validator

from hexreason.logic.formula import (
    Apply,
    Compare,
    Const,
    Date,
    Equal,
    Formula,
    Listed,
    Number,
    Term,
    Var,
    Whole,
    for_all,
    one_of,
)
from hexreason.logic.printer import show_term
from hexreason.logic.tokens import LOOKS_LIKE_VARIABLE
from hexreason.logic.walk import arguments, nth_variable, subformulas
from hexreason.records.record import Record
from hexreason.records.translation import Sentence
from hexreason.rulebooks.symbols import RuleSymbol, symbols_of

TermType: TypeAlias = Literal["predicate", "number", "count", "date", "time", "listed", "value"]
"""A `date` is a whole day, and a `time` a moment. A `value` may be any of the attributes."""

_SIGNATURE = re.compile(r"([^\W\d]\w*)\s*(?:\(\s*((?:\w+\s*,\s*)*\w+)?\s*\))?")
_DENIABLE = re.compile(r"(\{0\} (?:is|was|may|will)) (?!.*\b(?:and|or|not|only)\b)")


class TypedTerm(Record):
    """A predicate or an attribute, as a model declares it and as the rulebook stores it."""

    term: str
    type: TermType
    means: str = ""
    values: tuple[str, ...] = ()
    exception: bool = False
    note: str = ""

    model_config = ConfigDict(str_strip_whitespace=True)

    @model_validator(mode="after")
    def _is_well_formed(self) -> Self:
        if not _SIGNATURE.fullmatch(self.term) or LOOKS_LIKE_VARIABLE.fullmatch(self.term):
            raise ValueError(f"{self.term!r} should look like Paid(x), fee(x) or today")
        if len(set(self.variables)) < len(self.variables):
            raise ValueError(f"{self.term} has one variable twice")
        if (self.type == "listed") != bool(self.values):
            raise ValueError(f"{self.term} must have values if, and only if, its type is listed")
        return self

    @cached_property
    def name(self) -> str:
        return self.term.partition("(")[0].strip()

    @cached_property
    def variables(self) -> list[str]:
        return re.findall(r"\w+", self.term.partition("(")[2])

    @cached_property
    def symbol(self) -> RuleSymbol:
        if self.type == "predicate":
            return RuleSymbol("predicate", self.name, len(self.variables))
        return RuleSymbol("function" if self.variables else "name", self.name, len(self.variables))

    def of(self, *things: Term) -> Term:
        """An attribute of these things."""
        return Apply(self.name, things) if things else Const(self.name)

    def described(self) -> str:
        """In one line, for a model or a reviewer."""
        kind = f"one of {self.choices}" if self.values else self.type
        kind += ", an exception" * self.exception
        about = ". ".join(part.rstrip(".") for part in (self.means, self.note) if part)
        return " ".join(f"{self.term} [{kind}]{about and ':'} {about}".split())

    @property
    def choices(self) -> str:
        return ", ".join(show_term(Listed(value)) for value in self.values)

    def value_named(self, text: str) -> Listed | None:
        """The listed value that is spelt so, or else the one that differs only in case or marks."""
        alike = [value for value in self.values if squeezed(value) == squeezed(text)]
        found = [text] if text in self.values else alike
        return Listed(found[0]) if len(found) == 1 else None

    def wording(self) -> tuple[str, str] | None:
        """As a glossary has it. None unless `means` names each argument."""
        parts = re.split(r"(\w+)", re.sub("[{}]", "", self.means).rstrip("."))
        if not self.means or not set(self.variables) <= set(parts):
            return None
        slots = {variable: f"{{{place}}}" for place, variable in enumerate(self.variables)}
        said = "".join(slots.get(part, part) for part in parts)
        if _DENIABLE.match(said):
            return said, _DENIABLE.sub(r"\1 not ", said, count=1)
        return said, f"it is not true that {said}"

    def axiom(self) -> Sentence | None:
        """What the type says, as a premise."""
        names = [nth_variable(place) for place in range(len(self.variables))]
        value, subject = self.of(*map(Var, names)), f"By its type, {self.term} is"
        if self.type == "count":
            return Sentence(text=f"{subject} a count.", formula=for_all(names, Whole(value)))
        if self.type == "listed":
            formula = for_all(names, one_of(value, map(Listed, self.values)))
            return Sentence(text=f"{subject} one of {self.choices}.", formula=formula)
        return None


def squeezed(name: str) -> str:
    """One spelling for `HasReceipt`, `has_receipt` and "has receipt"."""
    return re.sub(r"[\s_-]", "", name).casefold()


def inferred_terms(
    formulas: Iterable[Formula], glossary: Mapping[str, tuple[str, str]]
) -> Iterator[TypedTerm]:
    """The terms of formulas that came with no vocabulary, typed as far as their use shows."""
    types: dict[RuleSymbol, TermType] = {}
    for formula in formulas:
        for symbol in symbols_of(formula):
            if symbol.kind != "name":
                types.setdefault(symbol, "predicate" if symbol.kind == "predicate" else "value")
        for part in subformulas(formula):
            match arguments(part) if isinstance(part, (Equal, Compare)) else ():
                case (Apply(name, args), Number()):
                    types[RuleSymbol("function", name, len(args))] = "number"
                case (Apply(name, args), Date()):
                    types[RuleSymbol("function", name, len(args))] = "date"
                case (Const(name), Number() | Date()) | (_, Const(name)) if isinstance(
                    part, Compare
                ):
                    types[RuleSymbol("name", name)] = "value"
    for (_, name, arity), kind in types.items():
        variables = [nth_variable(place) for place in range(arity)]
        term = f"{name}({', '.join(variables)})" if arity else name
        if _SIGNATURE.fullmatch(term) and not LOOKS_LIKE_VARIABLE.fullmatch(term):
            means = glossary.get(f"{name}/{arity}", ("",))[0].format(*variables)
            yield TypedTerm(term=term, type=kind, means=means)
