"""Recognising a two-valued syllogistic problem by its options and the shape of its formulas."""

from hexreason.agents.case import Case
from hexreason.logic.formula import And, Atom, Exists, ForAll, Formula, Implies, Not


def is_two_valued_syllogism(case: Case) -> bool:
    if not case.question.two_valued or case.translation is None:
        return False
    return all(_categorical(sentence.formula) for sentence in case.translation.sentences)


def _categorical(formula: Formula | None) -> bool:
    """A class said of an individual, or of all or some of another class."""
    match formula:
        case Not(body):
            return _categorical(body)
        case ForAll(_, Implies(subject, trait)) | Exists(_, And((subject, trait))):
            return _classes(subject) and _classes(trait)
    return _classes(formula)


def _classes(formula: Formula | None) -> bool:
    match formula:
        case Not(body):
            return _classes(body)
        case And(parts):
            return all(map(_classes, parts))
    return isinstance(formula, Atom) and len(formula.args) == 1
