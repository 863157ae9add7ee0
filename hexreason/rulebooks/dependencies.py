"""What rules conclude, and from what, going by the way in which they are written."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from hexreason.logic.formula import (
    And,
    Atom,
    Exists,
    ForAll,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    negate,
)
from hexreason.logic.walk import Predicate, predicate, signed_atoms
from hexreason.rulebooks.symbols import RuleSymbol, symbols_of

Signed: TypeAlias = tuple[Predicate, bool]


class Conclusion(NamedTuple):
    variables: tuple[str, ...]
    conditions: tuple[Formula, ...]
    """With all of these true, for any values of the variables, `result` holds."""
    result: Formula
    """No conjunction, conditional or universal."""


def conclusions(
    formula: Formula, variables: tuple[str, ...] = (), conditions: tuple[Formula, ...] = ()
) -> Iterator[Conclusion]:
    """A formula as the separate things that it concludes."""
    match formula:
        case ForAll(var, body) if var not in variables:
            yield from conclusions(body, (*variables, var), conditions)
        case Not(Exists(var, body)):
            yield from conclusions(ForAll(var, negate(body)), variables, conditions)
        case Not(And((*given, last))):
            yield from conclusions(negate(last), variables, (*conditions, *given))
        case Not(Or(parts)):
            yield from conclusions(And(tuple(map(negate, parts))), variables, conditions)
        case Not(Not(body)):
            yield from conclusions(body, variables, conditions)
        case And(parts):
            for part in parts:
                yield from conclusions(part, variables, conditions)
        case Implies(condition, result):
            yield from conclusions(result, variables, (*conditions, condition))
        case Iff(left, right):
            yield from conclusions(right, variables, (*conditions, left))
            yield from conclusions(left, variables, (*conditions, right))
        case _:
            yield Conclusion(variables, conditions, formula)


def derived(formulas: Iterable[Formula]) -> set[Predicate]:
    """The predicates that are affirmed otherwise than by a plain fact about named things."""
    return {
        predicate(atom)
        for formula in formulas
        for variables, conditions, result in conclusions(formula)
        if variables or conditions or not isinstance(result, Atom)
        for atom, sign in signed_atoms(result)
        if sign
    }


class Inputs:
    """The symbols that no rule concludes anything of, and so must come from a case's facts."""

    def __init__(self, formulas: Iterable[Formula]) -> None:
        self._sources: dict[RuleSymbol, list[RuleSymbol]] = {}
        for _, conditions, result in (c for formula in formulas for c in conclusions(formula)):
            if symbols := symbols_of(result):
                given = (symbol for part in conditions for symbol in symbols_of(part))
                self._sources.setdefault(symbols[0], []).extend((*given, *symbols[1:]))

    def missing(self, goal: Formula, facts: Iterable[Formula]) -> list[RuleSymbol]:
        """Those behind the goal that no fact mentions."""
        behind = [*symbols_of(goal)]
        first, seen = len(behind), {*behind, *(s for fact in facts for s in symbols_of(fact))}
        for symbol in behind:
            new = [s for s in dict.fromkeys(self._sources.get(symbol, ())) if s not in seen]
            seen.update(new)
            behind += new
        return [symbol for symbol in behind[first:] if not self._sources.get(symbol)]


class Dependencies:
    """Which affirmed or denied predicates can lead to which."""

    def __init__(self, formulas: Iterable[Formula]) -> None:
        self._causes: dict[Signed, set[Signed]] = {}
        for _, conditions, result in (c for formula in formulas for c in conclusions(formula)):
            given = {(predicate(a), sign) for part in conditions for a, sign in signed_atoms(part)}
            found = {(predicate(atom), sign) for atom, sign in signed_atoms(result)}
            for effect in found:
                # One side of a choice follows once the others are ruled out.
                others = {(name, not sign) for name, sign in found if name != effect[0]}
                self._causes.setdefault(effect, set()).update(given, others)

    def behind(self, effects: Iterable[Signed]) -> set[Signed]:
        """These, and everything that can lead to one of them."""
        found = set(effects)
        waiting = list(found)
        while waiting:
            new = self._causes.get(waiting.pop(), set()) - found
            found |= new
            waiting += new
        return found

    def strata(self, closed: Iterable[Predicate]) -> dict[Predicate, set[Predicate]]:
        """For each predicate, the others whose absence can lead to it. Those come before it.

        Predicates that each follow from the other's absence cannot be ordered, so neither counts
        for the other.
        """
        direct = {
            key: {name for name, sign in self.behind([(key, True)]) if not sign} for key in closed
        }
        below = {key: found & direct.keys() for key, found in direct.items()}
        for middle in below:
            for found in below.values():
                if middle in found:
                    found |= below[middle]
        strict = {key: {p for p in found if key not in below[p]} for key, found in below.items()}
        return dict(sorted(strict.items(), key=lambda item: (len(item[1]), item[0])))
