"""The `forward` logic, as a rewriting into classical formulas.

Each negated atom becomes a predicate of its own, and so does each choice (∨, ⊕) that is asserted
without saying which side holds. Rules then fire from condition to consequence only. Reading every
new predicate as the formula it names gives the original back, so whatever `forward` proves,
`classical` proves too.
"""

from collections.abc import Iterable
from functools import lru_cache

from hexreason.logic.formula import (
    And,
    Apply,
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
    negate,
)
from hexreason.logic.negation import inward
from hexreason.logic.printer import show
from hexreason.logic.walk import free_variables, map_children, predicates, substitute, terms

_AFFIRMED, _DENIED, _CHOICE = "+", "-", "?"


@lru_cache(maxsize=16_384)
def asserted(formula: Formula) -> Formula:
    """What a premise adds to what is known."""
    match formula := inward(formula):
        case Implies(condition, consequence):
            return Implies(established(condition), asserted(consequence))
        case Iff(left, right):
            return And((asserted(Implies(left, right)), asserted(Implies(right, left))))
        case Or() | Xor():
            return _choice(formula)
        case And() | ForAll() | Exists():
            return map_children(formula, asserted)
    return _literal(formula)


@lru_cache(maxsize=16_384)
def established(formula: Formula) -> Formula:
    """What must be known for a condition or a statement to count as shown."""
    match formula := inward(formula):
        case Implies(condition, consequence):
            supposed = Implies(asserted(condition), established(consequence))
            return Or((established(negate(condition)), supposed))
        case Iff(left, right):
            return And((established(Implies(left, right)), established(Implies(right, left))))
        case Or(parts):
            return Or((_choice(formula), *map(established, parts)))
        case Xor(left, right):
            sides = And((left, negate(right))), And((negate(left), right))
            return Or((_choice(formula), *map(established, sides)))
        case And() | ForAll() | Exists():
            return map_children(formula, established)
    return _literal(formula)


def exclusions(rewritten: Iterable[Formula]) -> list[Formula]:
    """Axioms that make knowing an atom and its negation a contradiction."""
    known = dict.fromkeys(symbol for formula in rewritten for symbol in _predicates(formula))
    axioms = []
    for name, arity in known:
        twin = _AFFIRMED + name[1:]
        if name.startswith(_DENIED) and (twin, arity) in known:
            args = tuple(Var(f"x{place}") for place in range(arity))
            axiom: Formula = Not(And((Atom(twin, args), Atom(name, args))))
            for variable in args:
                axiom = ForAll(variable.name, axiom)
            axioms.append(axiom)
    return axioms


_predicates = lru_cache(maxsize=16_384)(predicates)


def _literal(formula: Formula) -> Formula:
    match formula:
        case Atom(name, args):
            return Atom(_AFFIRMED + name, args)
        case Not(Atom(name, args)):
            return Atom(_DENIED + name, args)
    return formula


def _choice(formula: Formula) -> Atom:
    """An atom that stands for the whole formula, with its individuals as arguments."""
    free = free_variables(formula)
    leaves = [
        term
        for term in dict.fromkeys(terms(formula))
        if (term.name in free if isinstance(term, Var) else not isinstance(term, Apply))
    ]
    holes: dict[Term, Term] = {term: Var(f"#{place}") for place, term in enumerate(leaves)}
    return Atom(_CHOICE + show(substitute(formula, holes)), tuple(leaves))
