"""An "either … or" that was written with ∨, and so lets both sides hold."""

import re
from collections.abc import Iterator

from hexreason.assumptions.written.symbols import Symbols, mend
from hexreason.logic.formula import And, ForAll, Formula, Implies, Not, Or
from hexreason.records.assumption import Assumption, Grade

KIND = "exclusive-or"


def exclusions(symbols: Symbols) -> Iterator[Assumption]:
    for place, english in symbols.english.items():
        premise = place != symbols.statement_place
        if not premise or not re.search(r"\beither\b|\bnot both\b", english, re.I):
            continue
        if re.search(r"\b(?:or|possibly|maybe) both\b", english):
            continue
        if (formula := _not_both(symbols.formulas[place])) is not None:
            grade = Grade.GUESS if "but not both" in english else Grade.CONVENTION
            yield mend(KIND, f"“{english}” rules out both", formula, grade)


def _not_both(formula: Formula) -> Formula | None:
    match formula:
        case Or((_, _) as sides):
            return Not(And(sides))
        case ForAll(variable, body) if inner := _not_both(body):
            return ForAll(variable, inner)
        case Implies(condition, consequence) if inner := _not_both(consequence):
            return Implies(condition, inner)
    return None
