"""The `forward` logic, as a rewriting into classical formulas.

Each negated atom becomes a predicate of its own, and so does each choice (∨, ⊕) that is asserted
without saying which side holds. Rules then fire from condition to consequence only. Reading every
new predicate as the formula it names gives the original back, so whatever `forward` proves,
`classical` proves too.
"""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache

from hexreason.logic.domain import is_numeric, roles
from hexreason.logic.formula import (
    REMEMBERED,
    And,
    Atom,
    Exists,
    ForAll,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Term,
    Var,
    Xor,
    conjoin,
    fingerprint,
    for_all,
    listing,
    negate,
)
from hexreason.logic.negation import inward
from hexreason.logic.printer import show
from hexreason.logic.quantities import nonzero_divisors
from hexreason.logic.verdict import Logic
from hexreason.logic.walk import (
    free_variables,
    map_children,
    operands,
    predicates,
    subformulas,
    substitute,
)

_AFFIRMED, _DENIED, _CHOICE, _DEFINED = "+", "-", "?", "="
_MOST_COPIES = 3


def rewritten(premises: Iterable[Formula], goals: Iterable[Formula], logic: Logic) -> list[Formula]:
    """Classical formulas: one that asserts each premise, then one that denies each goal."""
    if logic == "classical":
        return [*premises, *map(negate, goals)]
    return [*(_whole(p, False) for p in premises), *(_whole(goal, True) for goal in goals)]


@lru_cache(maxsize=REMEMBERED)
def _whole(formula: Formula, is_goal: bool) -> Formula:
    rewriting = _Rewriting(formula, is_goal)
    main = Not(rewriting.established(formula, 0)) if is_goal else rewriting.asserted(formula, 0)
    return conjoin([main, *rewriting.definitions]) if rewriting.definitions else main


class _Rewriting:
    """Some connectives need two copies of a part, so nesting them would double the size each time.

    `copies` counts those passed. Beyond a few, a part is defined once as a predicate of its own.
    """

    def __init__(self, formula: Formula, is_goal: bool) -> None:
        self._owner = (formula, is_goal)
        self._defined: dict[tuple[Formula, object], Atom] = {}
        self.definitions: list[Formula] = []

    def asserted(self, formula: Formula, copies: int) -> Formula:
        """What a premise adds to what is known."""
        match formula := inward(formula):
            case Or() if listing(formula):
                return formula
            case Or() | Xor():
                return self._choice(formula)
            case Implies() | Iff() if copies > _MOST_COPIES:
                return self._define(formula, self.asserted)
            case Implies(condition, result):
                return Implies(self.established(condition, copies), self.asserted(result, copies))
            case Iff(left, right):
                return self.asserted(And((Implies(left, right), Implies(right, left))), copies + 1)
            case And() | ForAll() | Exists():
                return map_children(formula, lambda part: self.asserted(part, copies))
        return _literal(formula)

    def established(self, formula: Formula, copies: int) -> Formula:
        """What must be known for a condition or a statement to count as shown."""

        def shown(part: Formula, more: int = 0) -> Formula:
            return self.established(part, copies + more)

        match formula := inward(formula):
            case Or() if listing(formula):
                return formula
            case Implies() | Iff() | Xor() if copies > _MOST_COPIES:
                return self._define(formula, self.established)
            case Implies(condition, result):
                supposed = Implies(self.asserted(condition, copies + 1), shown(result))
                return Or((shown(negate(condition), 1), supposed))
            case Iff(left, right):
                return shown(And((Implies(left, right), Implies(right, left))), 1)
            case Or(parts):
                return Or((self._choice(formula), *map(shown, parts)))
            case Xor(left, right):
                sides = And((left, negate(right))), And((negate(left), right))
                return Or((self._choice(formula), *(shown(side, 1) for side in sides)))
            case And() | ForAll() | Exists():
                return map_children(formula, shown)
        return _literal(formula)

    def _choice(self, formula: Formula) -> Atom:
        """An atom that stands for the whole formula, with its individuals as arguments."""
        free = free_variables(formula)
        used = [use for part in subformulas(formula) for use in roles(part)]
        leaves = dict.fromkeys(
            term
            for term, role in used
            if (term.name in free if isinstance(term, Var) else not operands(term))
            and (role == "individual" or not is_numeric(term))
        )
        holes: dict[Term, Term] = {term: Var(f"#{place}") for place, term in enumerate(leaves)}
        # A division by zero must not be shown by restating it.
        own = self._prefix if nonzero_divisors(formula) else ""
        return Atom(_CHOICE + own + show(substitute(formula, holes)), tuple(leaves))

    @cached_property
    def _prefix(self) -> str:
        return f"{_DEFINED}{fingerprint(self._owner)}_"

    def _define(self, part: Formula, rewrite: Callable[[Formula, int], Formula]) -> Atom:
        if (atom := self._defined.get((part, rewrite))) is None:
            names = sorted(free_variables(part))
            atom = Atom(f"{self._prefix}{len(self._defined)}", tuple(map(Var, names)))
            self._defined[part, rewrite] = atom
            self.definitions.append(for_all(names, Iff(atom, rewrite(part, _MOST_COPIES))))
        return atom


def exclusions(rewritten: Iterable[Formula]) -> list[Formula]:
    """Axioms that make knowing an atom and its negation a contradiction."""
    known = dict.fromkeys(symbol for formula in rewritten for symbol in _predicates(formula))
    denied = [(name[1:], arity) for name, arity in known if name.startswith(_DENIED)]
    return [_exclusion(name, arity) for name, arity in denied if (_AFFIRMED + name, arity) in known]


@lru_cache(maxsize=REMEMBERED)
def _exclusion(name: str, arity: int) -> Formula:
    names = [f"x{place}" for place in range(arity)]
    both = (Atom(sign + name, tuple(map(Var, names))) for sign in (_AFFIRMED, _DENIED))
    return for_all(names, Not(And(tuple(both))))


_predicates = lru_cache(maxsize=REMEMBERED)(predicates)


def _literal(formula: Formula) -> Formula:
    match formula:
        case Atom(name, args):
            return Atom(_AFFIRMED + name, args)
        case Not(Atom(name, args)):
            return Atom(_DENIED + name, args)
    return formula
