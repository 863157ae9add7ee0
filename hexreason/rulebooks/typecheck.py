"""Whether a formula uses each term as the vocabulary has it."""

from collections.abc import Iterable, Mapping

from hexreason.logic.forced import SOUGHT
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
    Number,
    Term,
    Var,
)
from hexreason.logic.printer import show, show_term
from hexreason.logic.walk import map_children
from hexreason.records.translation import Sentence
from hexreason.rulebooks.symbols import RuleSymbol, symbols_of
from hexreason.rulebooks.vocabulary import TypedTerm

_SORTS = {"number": "number", "count": "number", "date": "date", "time": "date", "listed": "listed"}
_FIXED: Mapping[type, str] = {Date: "date", Duration: "duration", Listed: "listed"}
_COMPARABLE = ({"numeral", "number"}, {"numeral", "duration"})
_SPAN = "span"
"""The time between two dates. It is a duration, or a number of days."""


class Mistyped(Exception):
    """A formula misuses a term, in the way that the message says."""


class TypeChecker:
    def __init__(self, terms: Iterable[TypedTerm]) -> None:
        self._terms = {term.name: term for term in terms}

    def sentence(self, sentence: Sentence) -> Sentence:
        """The sentence, unread if its formula or another reading misuses a term."""
        if sentence.formula is None or not self._terms:
            return sentence
        try:
            formula, *readings = map(self.formula, (sentence.formula, *sentence.readings))
        except Mistyped as fault:
            return sentence.unread(str(fault))
        return sentence.model_copy(update={"formula": formula, "readings": tuple(readings)})

    def formula(self, formula: Formula) -> Formula:
        """The formula with its listed values as they are declared, or else `Mistyped`."""
        for symbol in symbols_of(formula):
            term = self._terms.get(symbol.name)
            if term and term.symbol != symbol and symbol.kind != "name":
                raise Mistyped(f"{symbol.name} is misused: it is {term.described()}")
        return self._checked(formula)

    def undeclared(self, formula: Formula) -> list[RuleSymbol]:
        return [s for s in symbols_of(formula) if s.kind != "name" and s.name not in self._terms]

    def declared(self, term: Term) -> TypedTerm | None:
        found = self._terms.get(term.name) if isinstance(term, (Apply, Const)) else None
        fits = found and len(found.variables) == len(getattr(term, "args", ()))
        return found if fits else None

    def _checked(self, formula: Formula) -> Formula:
        if not isinstance(formula, (Equal, Compare)):
            return map_children(formula, self._checked)
        left, right = formula.left, formula.right
        if isinstance(formula, Equal):
            left, right = self._as_listed(left, right), self._as_listed(right, left)
            formula = Equal(left, right)
        sorts = {self._sort(left), self._sort(right)}
        if isinstance(formula, Compare) and "listed" in sorts:
            raise Mistyped(f"{show(formula)} orders listed values, which take only =, ≠ and ∈")
        if _SPAN in sorts:
            sorts = {"duration" if sort in (_SPAN, "number") else sort for sort in sorts}
        typed = self.declared(left) or self.declared(right) or isinstance(left, Arithmetic)
        if typed and len(sorts) > 1 and "" not in sorts and sorts not in _COMPARABLE:
            first, second = sorted(sorts)
            raise Mistyped(f"{show(formula)} compares a {first} with a {second}")
        return formula

    def _as_listed(self, value: Term, other: Term) -> Term:
        """A misspelt value would differ from every listed one, and so be refuted."""
        term = self.declared(other)
        if not (term and term.values and isinstance(value, (Listed, Const))):
            return value
        text = value.text if isinstance(value, Listed) else value.name
        if self.declared(value) or text == SOUGHT.name:
            return value
        if (found := term.value_named(text)) is None:
            raise Mistyped(f"{term.name} is one of {term.choices}, and never {show_term(value)}")
        return found

    def _sort(self, term: Term) -> str:
        """Empty if it cannot be told."""
        if isinstance(term, Number):
            return "numeral"
        if isinstance(term, (Apply, Const, Var)):
            return _SORTS.get(found.type, "") if (found := self.declared(term)) else ""
        if not isinstance(term, Arithmetic):
            return _FIXED[type(term)]
        sorts = [self._sort(operand) for operand in term.args]
        if "listed" in sorts:
            raise Mistyped(f"{show_term(term)} computes with a listed value")
        if "" in sorts or (term.operator == "/" and sorts[1] in ("duration", _SPAN)):
            return ""
        if sorts == ["date", "date"]:
            return _SPAN
        return next((s for s in ("date", _SPAN, "duration", "number") if s in sorts), "numeral")
