"""The rules that one check of a rulebook needs, found in time that does not grow with the rest.

Going by signs alone, a rule that employees of five years are senior matters to every check about
an employee. So rules are grouped into sections by the words that few of them use. A section is
*harmless* if, whatever holds of the words that it shares, its own words can be given a meaning that
makes it true. It then bears on no check that has none of its own words.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import count

from hexreason.logic.domain import Bearing, bearing, roles
from hexreason.logic.engine import always_solvable
from hexreason.logic.formula import (
    Apply,
    Atom,
    Const,
    Exists,
    ForAll,
    Formula,
    Term,
    Truth,
    Var,
    conjoin,
)
from hexreason.logic.links import symbols, users_of
from hexreason.logic.quantities import nonzero_divisors
from hexreason.logic.relevance import Relevance
from hexreason.logic.smtlib import encode
from hexreason.logic.walk import (
    children,
    map_arguments,
    map_children,
    map_operands,
    signed_atoms,
    substitute,
    terms,
)

_MOST_RULES = 40
_SECONDS = 1.0
_ANYONE = Var("#")


class Sections:
    def __init__(self, rules: Sequence[Formula], timeout: float) -> None:
        self._rules = rules
        self._core: list[int] = []
        self._harmless: dict[str, tuple[int, ...]] = {}
        """The section that each word belongs to."""
        for places, own in _grouped(rules):
            if _is_harmless([rules[place] for place in places], own, min(timeout, _SECONDS)):
                self._harmless.update(dict.fromkeys(own, places))
            else:
                self._core += places
        self._index = lru_cache(maxsize=64)(self._indexed)

    def rules_for(self, goal: Formula, without: Collection[int]) -> list[int]:
        """Places of rules that settle, in classical logic, whether the goal follows from all."""
        touched = {self._harmless[word] for word in symbols(goal) if word in self._harmless}
        places, relevance = self._index(frozenset(touched))
        left_out = {index for index, place in enumerate(places) if place in without}
        return [places[index] for index in relevance.rules_for((), [goal], left_out)]

    def _indexed(self, sections: frozenset[tuple[int, ...]]) -> tuple[list[int], Relevance]:
        places = sorted([*self._core, *(place for section in sections for place in section)])
        return places, Relevance([self._rules[place] for place in places])


def _grouped(rules: Sequence[Formula]) -> Iterator[tuple[tuple[int, ...], set[str]]]:
    """Each section's rules, and the words that no other has. The rarest words join rules first."""
    users = users_of(rules)
    sections = {place: frozenset([place]) for place in range(len(rules))}
    for places in sorted(users.values(), key=len):
        if len(joined := frozenset().union(*(sections[p] for p in places))) <= _MOST_RULES:
            sections.update(dict.fromkeys(joined, joined))
    for section in dict.fromkeys(sections.values()):
        words = {word for place in section for word in symbols(rules[place])}
        own = {w for w in words if len(users[w]) <= _MOST_RULES and section.issuperset(users[w])}
        yield tuple(sorted(section)), own


def _is_harmless(rules: Sequence[Formula], own: set[str], seconds: float) -> bool:
    """False may only mean that this test cannot tell."""
    if not own or any(bearing(rule) & ~Bearing.COUNTS or nonzero_divisors(rule) for rule in rules):
        return False
    one = _OneIndividual([*map(_about_anyone, rules)], own)
    theory = encode([one.claim], amounts=one.amounts)
    free = [symbol for symbol in theory.symbols if symbol.name in one.free]
    return always_solvable(theory, free, seconds)


def _about_anyone(rule: Formula) -> Formula:
    return substitute(rule.body, {Var(rule.var): _ANYONE}) if isinstance(rule, ForAll) else rule


class _OneIndividual:
    """What rules say of any one individual, with a plain unknown for each atom and amount.

    An own word that is only said of that individual can be chosen for each apart, and is `free`.
    Any other own predicate is taken to hold of everything or of nothing.
    """

    def __init__(self, rules: Sequence[Formula], own: set[str]) -> None:
        uses: dict[str, set[Formula | Term | None]] = {word: set() for word in own}
        for rule in rules:
            self._note(rule, uses)
        alone = {word for word, found in uses.items() if len(found) == 1 and None not in found}
        self.free = {repr(use) for word in alone for use in uses[word]}
        denied = {atom.name for rule in rules for atom, sign in signed_atoms(rule) if not sign}
        self._fixed = {word: Truth(word not in denied) for word in own - alone}
        self._others = count()
        self.claim = conjoin(map(self._plain, rules))
        self.amounts = frozenset((t.name, 0) for t in terms(self.claim) if isinstance(t, Apply))

    def _note(self, formula: Formula, uses: dict[str, set[Formula | Term | None]]) -> None:
        """Each way in which an own word is used. None is a use that is not about one individual."""
        if isinstance(formula, (ForAll, Exists)):
            found: list[tuple[str, Formula | Term | None]] = [(w, None) for w in symbols(formula)]
        else:
            applied = [formula] if isinstance(formula, Atom) else []
            found = [
                (use.name, use if _ANYONE in use.args else None)
                for use in (*applied, *(term for term, _ in roles(formula)))
                if isinstance(use, (Atom, Apply))
            ]
            for part in children(formula):
                self._note(part, uses)
        for word, use in found:
            uses.get(word, set()).add(use)

    def _plain(self, formula: Formula) -> Formula:
        if isinstance(formula, (ForAll, Exists)):
            # A quantifier is as true as its body is of some one individual, whichever that is.
            other = Const(f"#{next(self._others)}")
            return self._plain(substitute(formula.body, {Var(formula.var): other}))
        if isinstance(formula, Atom):
            return self._fixed.get(formula.name) or Atom(repr(formula))
        return map_children(map_arguments(formula, _unknown), self._plain)


def _unknown(term: Term) -> Term:
    if isinstance(term, (Var, Const, Apply)):
        return Apply(repr(term), ())
    return map_operands(term, _unknown)
