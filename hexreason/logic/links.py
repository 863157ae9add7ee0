"""Which formulas are linked by the predicates and functions that they share."""

from collections.abc import Iterable, Iterator, Sequence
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


def users_of(formulas: Iterable[Formula]) -> dict[str, list[int]]:
    """For each symbol, the places of the formulas that have it."""
    users: dict[str, list[int]] = {}
    for place, formula in enumerate(formulas):
        for symbol in symbols(formula):
            users.setdefault(symbol, []).append(place)
    return users


def nearest_first(formulas: Sequence[Formula], start: Iterable[Formula]) -> list[int]:
    """Places of the formulas that a chain of shared symbols links to any of `start`."""
    return _take_linked(formulas, users_of(formulas), start)


def linked_groups(formulas: Sequence[Formula]) -> Iterator[list[int]]:
    """The places of the formulas, in groups that share no symbol with each other."""
    users = users_of(formulas)
    for place, formula in enumerate(formulas):
        if not symbols(formula):
            yield [place]
        elif group := _take_linked(formulas, users, [formula]):
            yield group


def _take_linked(
    formulas: Sequence[Formula], users: dict[str, list[int]], start: Iterable[Formula]
) -> list[int]:
    """Each symbol that is followed is taken out of `users`."""
    near: dict[int, None] = {}
    queue = list(start)
    for formula in queue:
        for place in (place for symbol in symbols(formula) for place in users.pop(symbol, ())):
            if place not in near:
                near[place] = None
                queue.append(formulas[place])
    return list(near)
