"""Which formulas are linked by the predicates and functions that they share."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from hexreason.logic.domain import Role, roles
from hexreason.logic.formula import REMEMBERED, Apply, Const, Equal, Formula, Term, Var
from hexreason.logic.walk import arguments, atoms, subformulas, terms


@lru_cache(maxsize=REMEMBERED)
def symbols(formula: Formula) -> tuple[str, ...]:
    functions = [term.name for term in terms(formula) if isinstance(term, Apply)]
    return tuple(dict.fromkeys([atom.name for atom in atoms(formula)] + functions))


@lru_cache(maxsize=REMEMBERED)
def identifies(formula: Formula) -> bool:
    """Whether it speaks of who is who, which can bear on a formula that shares no symbol."""
    return any(
        role == "either" or (isinstance(term, (Var, Const)) and _is_side(term, role, part))
        for part in subformulas(formula)
        for term, role in roles(part)
    )


def _is_side(term: Term, role: Role, part: Formula) -> bool:
    return role == "amount" or (isinstance(part, Equal) and term in arguments(part))


def nearest_first(formulas: Sequence[Formula], start: Iterable[Formula]) -> list[int]:
    """Places of the formulas that a chain of shared symbols links to any of `start`."""
    users: dict[str, list[int]] = {}
    for place, formula in enumerate(formulas):
        for symbol in symbols(formula):
            users.setdefault(symbol, []).append(place)
    near: dict[int, None] = {}
    queue = list(start)
    for formula in queue:
        for place in (place for symbol in symbols(formula) for place in users.pop(symbol, ())):
            if place not in near:
                near[place] = None
                queue.append(formulas[place])
    return list(near)
