"""Binding the variables that a writer left free."""

from hexreason.logic.formula import And, Exists, ForAll, Formula, Iff, Implies, Not
from hexreason.logic.walk import children, free_variables, map_children


def is_rule_for(formula: Formula, variable: str) -> bool:
    """Whether the variable is in the condition of a rule, where it can only mean "every"."""
    while isinstance(formula, ForAll):
        formula = formula.body
    if isinstance(formula, Iff):
        return all(variable in free_variables(side) for side in children(formula))
    return isinstance(formula, Implies) and variable in free_variables(formula.left)


def bind_some(formula: Formula, variable: str) -> Formula:
    """Read it as "something" or "anything": ∃ around the least part that holds all its uses."""
    holding = [part for part in children(formula) if variable in free_variables(part)]
    if len(holding) == 1 and not (isinstance(formula, And) and isinstance(holding[0], And)):
        return map_children(formula, lambda p: bind_some(p, variable) if p is holding[0] else p)
    if isinstance(formula, Implies) or (holding and all(isinstance(p, Not) for p in holding)):
        return ForAll(variable, formula)
    return Exists(variable, formula)
