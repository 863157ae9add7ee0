"""Which premises have anything to do with a statement."""

from collections.abc import Sequence
from itertools import chain

from hexreason.logic.formula import Apply, Atom, Compare, Equal, Formula, Number
from hexreason.logic.walk import arguments, subformulas, terms


def nearest_first(premises: Sequence[Formula], statement: Formula) -> list[Formula]:
    """The premises that a chain of shared predicates and functions connects to the statement."""
    using: dict[str, list[Formula]] = {}
    for premise in premises:
        for word in _words(premise):
            using.setdefault(word, []).append(premise)
    near: dict[Formula, None] = {}
    queue = [statement]
    for formula in queue:
        for premise in (premise for word in _words(formula) for premise in using.pop(word, ())):
            if premise not in near:
                near[premise] = None
                queue.append(premise)
    return list(near)


def bearing_on(premises: Sequence[Formula], statement: Formula) -> list[Formula]:
    """Of consistent premises, all that can matter.

    Those with no word in common with the rest cannot, unless something speaks of identity, which
    can limit how many individuals there are.
    """
    for part in (part for formula in (*premises, statement) for part in subformulas(formula)):
        sides = {type(side) for side in arguments(part)}
        if isinstance(part, (Equal, Compare)) and sides != {Apply, Number}:
            return list(premises)
    return nearest_first(premises, statement)


def _words(formula: Formula) -> list[str]:
    named = chain(subformulas(formula), terms(formula))
    return list(dict.fromkeys(part.name for part in named if isinstance(part, (Atom, Apply))))
