"""The declaration that some predicates are false unless stated.

Such a predicate is denied of each named thing of which it cannot be proved. Each denial is an
ordinary further premise, so a proof shows which it needs, and another solver can check it.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product

from hexreason.explain.problem import Deadline, OutOfTime
from hexreason.hexagon.anchor import hexagon_of
from hexreason.hexagon.positions import Position
from hexreason.logic.formula import (
    FALSE,
    And,
    Atom,
    Const,
    Equal,
    Exists,
    ForAll,
    Formula,
    Implies,
    Not,
    Or,
    Term,
    Var,
    Xor,
    conjoin,
    disjoin,
    for_all,
)
from hexreason.logic.prover import Prover, entails, prover
from hexreason.logic.verdict import Logic
from hexreason.logic.walk import (
    Predicate,
    atoms,
    constants,
    free_variables,
    is_ground,
    predicate,
    signed_atoms,
    subformulas,
    substitute,
)
from hexreason.rulebooks.dependencies import Dependencies, conclusions, derived

_MOST_DENIALS = 20_000
_WAIVED = "waived "


class Unclosable(Exception):
    """Nothing can be taken as false here, for the reason given."""


@dataclass(frozen=True, slots=True)
class Denial:
    atom: Atom
    """A variable in it stands for anything, named or not, that is not stated."""
    formula: Formula


class Closure:
    def __init__(
        self,
        premises: Sequence[Formula],
        statement: Formula,
        closed: Collection[Predicate],
        logic: Logic,
        seconds: float,
    ) -> None:
        self._premises, self._statement, self._logic = premises, statement, logic
        self._deadline = Deadline(seconds)
        self._dependencies = Dependencies(premises)
        formulas = [*premises, statement]
        self._atoms = list(dict.fromkeys(atom for formula in formulas for atom in atoms(formula)))
        self._closed = {key for key in map(predicate, self._atoms) if key in closed}
        named: list[Term] = [Const(name) for formula in formulas for name in constants(formula)]
        named += [term for atom in self._atoms for term in atom.args if is_ground(term)]
        self._named = list(dict.fromkeys(named))

    def denials(self, concluded: Collection[Predicate]) -> list[Denial]:
        """All that is false for want of being stated. `concluded` is what other rules derive.

        A predicate is settled after those whose absence can lead to it. If the denials cannot all
        hold, as with "Ann or Bo is late", none is made: there is no ground to choose among them.
        """
        strata = self._dependencies.strata(self._closed)
        listed = self._closed - derived(self._premises) - set(concluded)
        candidates = [Denial(atom, Not(atom)) for atom in self._instances(self._closed)]
        if _about_named_things(self._statement):
            candidates += [denial for key in sorted(listed) for denial in self._beyond_names(key)]
        if not candidates:
            return []
        first = len(self._premises)
        own: dict[Predicate, list[int]] = {key: [] for key in strata}
        for place, candidate in enumerate(candidates, first):
            own[predicate(candidate.atom)].append(place)
        formulas = [*self._premises, *(candidate.formula for candidate in candidates)]
        with prover(formulas, [], logic=self._logic, timeout=self._deadline.remaining) as session:
            if _refuted(session, range(len(formulas))):
                for key, earlier in strata.items():
                    given = [*range(first), *(p for other in earlier for p in own[other])]
                    own[key] = _unrefuted(session, given, own[key])
                chosen = [*range(first), *sorted(p for places in own.values() for p in places)]
                if _refuted(session, chosen):
                    clash = session.support(FALSE, chosen).premises
                    names = {candidates[p - first].atom.name for p in clash if p >= first}
                    if not names:
                        raise Unclosable("it is not clear which of the wordings mean the same")
                    raise Unclosable(
                        f"the premises need {' or '.join(sorted(names))} to hold of something,"
                        " and do not settle which"
                    )
        return [candidates[place - first] for places in own.values() for place in sorted(places)]

    def proves_forwards(self, denials: Sequence[Formula], goal: Formula) -> bool:
        """Whether the goal follows without guessing why a rule gave no result.

        "Orders under $50 pay postage" must not make an order of unknown price $50 or more, merely
        because nothing shows that it pays postage. So a rule that leads to a closed predicate
        from an amount, a negation or a choice counts here only where its result is proved.
        """
        behind = self._dependencies.behind((key, True) for key in self._closed)
        leading = {key for key, sign in behind if sign}
        guarded = [self._guarded(premise, leading) for premise in self._premises]
        waived = {
            (atom.name.removeprefix(_WAIVED), len(atom.args))
            for formula in guarded
            for atom in atoms(formula)
            if atom.name.startswith(_WAIVED)
        }
        if not waived or self._logic == "forward":
            return True
        results, given = self._instances(waived), [*self._premises, *denials]
        places = range(len(given), len(given) + len(results))
        with prover([*given, *map(Not, results)], [], timeout=self._deadline.remaining) as session:
            unproved = set(_unrefuted(session, range(len(given)), places))
        binding = [
            Not(_waiver(a)) for p, a in zip(places, results, strict=True) if p not in unproved
        ]
        follows = entails([*guarded, *denials, *binding], goal, timeout=self._deadline.remaining)
        if follows is None:
            raise OutOfTime
        return follows

    def _instances(self, keys: Collection[Predicate]) -> list[Atom]:
        """The atoms of these predicates that the formulas can bring up about named things."""

        def each() -> Iterator[Formula]:
            for atom in (atom for atom in self._atoms if predicate(atom) in keys):
                variables: list[Term] = [*map(Var, sorted(free_variables(atom)))]
                for values in product(self._named, repeat=len(variables)):
                    yield substitute(atom, dict(zip(variables, values, strict=True)))

        found = list(islice(each(), _MOST_DENIALS + 1))
        if len(found) > _MOST_DENIALS:
            raise Unclosable(f"there are over {_MOST_DENIALS:,} things to deny")
        return [atom for atom in dict.fromkeys(found) if isinstance(atom, Atom)]

    def _beyond_names(self, key: Predicate) -> Iterator[Denial]:
        """For a predicate that only facts state: nothing else has it, named or not."""
        name, arity = key
        results = (c.result for premise in self._premises for c in conclusions(premise))
        stated = [r.args for r in results if isinstance(r, Atom) and predicate(r) == key]
        variables = [Var("xyz"[place] if arity <= 3 else f"x{place}") for place in range(arity)]
        others = [
            Not(conjoin(Equal(*pair) for pair in zip(variables, args, strict=True)))
            for args in dict.fromkeys(stated)
        ]
        atom = Atom(name, tuple(variables))
        formula: Formula = Implies(conjoin(others), Not(atom)) if others else Not(atom)
        if arity:
            yield Denial(atom, for_all([variable.name for variable in variables], formula))

    def _guarded(self, premise: Formula, leading: set[Predicate]) -> Formula:
        parts = []
        for variables, conditions, result in conclusions(premise):
            plain = all(map(_affirmative, conditions))
            if isinstance(result, Atom) and predicate(result) in leading and not plain:
                result = Or((result, _waiver(result)))
            elif isinstance(result, (Or, Xor)):
                affirmed = [atom for atom, sign in signed_atoms(result) if sign]
                spared = self._closed if plain else set()
                escapes = [_waiver(a) for a in affirmed if predicate(a) in leading - spared]
                if all(free_variables(escape) <= set(variables) for escape in escapes):
                    result = disjoin([result, *escapes])
            part = Implies(conjoin(conditions), result) if conditions else result
            parts.append(for_all(variables, part))
        return conjoin(parts)


def _refuted(session: Prover, among: Sequence[int]) -> bool:
    if (inconsistent := session.proves(FALSE, among)) is None:
        raise OutOfTime
    return inconsistent


def _unrefuted(session: Prover, given: Sequence[int], places: Sequence[int]) -> list[int]:
    """The places whose formula, taken alone, is consistent with those given."""
    if not places or not _refuted(session, [*given, *places]):
        return list(places)
    if len(places) == 1:
        return []
    half = len(places) // 2
    return _unrefuted(session, given, places[:half]) + _unrefuted(session, given, places[half:])


def _about_named_things(statement: Formula) -> bool:
    """A general claim is about cases that may yet arise, so today's silence must not prove it."""
    general = any(isinstance(part, ForAll) for part in subformulas(statement))
    return bool(constants(statement)) and (
        not general or hexagon_of(statement).anchor is Position.E
    )


def _affirmative(condition: Formula) -> bool:
    """Whether it is built from affirmed atoms alone, so that its failure affirms nothing."""
    return all(isinstance(part, (Atom, And, Or, Exists)) for part in subformulas(condition))


def _waiver(atom: Atom) -> Atom:
    return Atom(_WAIVED + atom.name, atom.args)
