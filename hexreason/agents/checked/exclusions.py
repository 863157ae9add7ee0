"""An "either … or" that was written with ∨, and so lets both sides hold."""

import re
from collections.abc import Iterator

from hexreason.agents.checked.vocabulary import Link, Vocabulary
from hexreason.logic.formula import And, ForAll, Formula, Implies, Not, Or
from hexreason.records.assumption import Assumption, Grade

KIND = "exclusive-or"


def exclusion_links(vocabulary: Vocabulary) -> Iterator[Link]:
    for place, english in vocabulary.english.items():
        premise = place != vocabulary.statement_place
        if not premise or not re.search(r"\beither\b|\bnot both\b", english, re.I):
            continue
        if re.search(r"\b(?:or|possibly|maybe) both\b", english):
            continue
        if (formula := _not_both(vocabulary.formulas[place])) is not None:
            text = f'"either … or" rules out both in: {english}'
            assumption = Assumption(grade=Grade.ENTAILED, kind=KIND, text=text, formula=formula)
            yield Link(assumption, (place,), safe="but not both" in english)


def _not_both(formula: Formula) -> Formula | None:
    match formula:
        case Or((_, _) as sides):
            return Not(And(sides))
        case ForAll(variable, body) if inner := _not_both(body):
            return ForAll(variable, inner)
        case Implies(condition, consequence) if inner := _not_both(consequence):
            return Implies(condition, inner)
    return None
