"""Which assumptions can matter to a statement."""

from collections.abc import Sequence
from functools import lru_cache

from hexreason.logic.formula import Apply, Equal, Formula
from hexreason.logic.walk import predicates, subformulas, terms
from hexreason.records.assumption import Assumption
from hexreason.records.translation import Translation


def bearing_on_statement(
    assumptions: Sequence[Assumption], translation: Translation
) -> list[Assumption]:
    """Those that shared predicates and functions connect to the statement, and all equations."""
    formulas = [sentence.formula for sentence in translation.premises if sentence.formula]
    formulas += [assumption.formula for assumption in assumptions if assumption.formula]
    users: dict[str, list[frozenset[str]]] = {}
    for own in map(_symbols, formulas):
        for symbol in own:
            users.setdefault(symbol, []).append(own)
    assert translation.statement.formula is not None
    reached = set(_symbols(translation.statement.formula))
    if any(a.formula and "=" in _symbols(a.formula) for a in assumptions):
        reached.add("=")
    waiting = list(reached)
    while waiting:
        for own in users.pop(waiting.pop(), ()):
            waiting += own - reached
            reached |= own
    return [a for a in assumptions if a.formula and not reached.isdisjoint(_symbols(a.formula))]


@lru_cache(maxsize=2048)
def _symbols(formula: Formula) -> frozenset[str]:
    equates = ["="] if any(isinstance(part, Equal) for part in subformulas(formula)) else []
    functions = (term.name for term in terms(formula) if isinstance(term, Apply))
    return frozenset((*(name for name, _ in predicates(formula)), *functions, *equates))
