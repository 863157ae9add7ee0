"""Looking into formulas, and rebuilding them with parts changed."""

from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import count

from hexreason.logic.formula import (
    And,
    Apply,
    Arithmetic,
    Atom,
    Compare,
    Const,
    Equal,
    Exists,
    ForAll,
    Formula,
    Iff,
    Implies,
    Not,
    Or,
    Term,
    Var,
    Whole,
    Xor,
)

Predicate = tuple[str, int]
"""A name and its number of arguments."""


def children(formula: Formula) -> tuple[Formula, ...]:
    if isinstance(formula, (Not, ForAll, Exists)):
        return (formula.body,)
    if isinstance(formula, (And, Or)):
        return formula.parts
    if isinstance(formula, (Implies, Iff, Xor)):
        return (formula.left, formula.right)
    return ()


def arguments(formula: Formula) -> tuple[Term, ...]:
    """The terms directly under an atom, equation or comparison."""
    if isinstance(formula, Atom):
        return formula.args
    if isinstance(formula, (Equal, Compare)):
        return (formula.left, formula.right)
    return (formula.term,) if isinstance(formula, Whole) else ()


def operands(term: Term) -> tuple[Term, ...]:
    return term.args if isinstance(term, (Apply, Arithmetic)) else ()


def subformulas(formula: Formula) -> Iterator[Formula]:
    """The formula and everything in it, in reading order."""
    stack = [formula]
    while stack:
        part = stack.pop()
        yield part
        stack.extend(reversed(children(part)))


def atoms(formula: Formula) -> Iterator[Atom]:
    return (part for part in subformulas(formula) if isinstance(part, Atom))


def signed_children(formula: Formula, sign: bool | None) -> list[tuple[Formula, bool | None]]:
    """Each child, and whether it stands affirmed. None is both ways, as under ↔ and ⊕."""
    parts = children(formula)
    if sign is None or isinstance(formula, (Iff, Xor)):
        return [(part, None) for part in parts]
    if isinstance(formula, (Not, Implies)):
        return list(zip(parts, (not sign, sign), strict=False))
    return [(part, sign) for part in parts]


def signed_atoms(formula: Formula, positive: bool = True) -> Iterator[tuple[Atom, bool]]:
    """Each atom in reading order, and whether it stands affirmed. It may stand both ways."""
    stack: list[tuple[Formula, bool | None]] = [(formula, positive)]
    while stack:
        part, sign = stack.pop()
        if isinstance(part, Atom):
            yield from ((part, False), (part, True)) if sign is None else ((part, sign),)
        else:
            stack += reversed(signed_children(part, sign))


def subterms(term: Term) -> Iterator[Term]:
    stack = [term]
    while stack:
        yield (part := stack.pop())
        stack += reversed(operands(part))


def is_ground(term: Term) -> bool:
    if isinstance(term, (Const, Var)):
        return isinstance(term, Const)
    return not any(isinstance(part, Var) for part in subterms(term))


def terms(formula: Formula) -> Iterator[Term]:
    for part in subformulas(formula):
        for argument in arguments(part):
            yield from subterms(argument)


def predicate(atom: Atom) -> Predicate:
    return atom.name, len(atom.args)


def predicates(formula: Formula) -> list[Predicate]:
    """Each predicate's name and arity, in order of first use."""
    return list(dict.fromkeys((atom.name, len(atom.args)) for atom in atoms(formula)))


def constants(formula: Formula) -> list[str]:
    """The names of individuals, in order of first use."""
    return list(dict.fromkeys(term.name for term in terms(formula) if isinstance(term, Const)))


def free_variables(formula: Formula) -> frozenset[str]:
    if isinstance(formula, (ForAll, Exists)):
        return free_variables(formula.body) - {formula.var}
    own = (t.name for a in arguments(formula) for t in subterms(a) if isinstance(t, Var))
    return frozenset(own).union(*map(free_variables, children(formula)))


def depth(formula: Formula) -> int:
    """How deep connectives and quantifiers nest. Safe on a formula of any depth."""
    level, levels = [formula], 0
    while level := [child for part in level for child in children(part)]:
        levels += 1
    return levels


def map_children(formula: Formula, change: Callable[[Formula], Formula]) -> Formula:
    if isinstance(formula, Not):
        return Not(change(formula.body))
    if isinstance(formula, (ForAll, Exists)):
        return type(formula)(formula.var, change(formula.body))
    if isinstance(formula, (And, Or)):
        return type(formula)(tuple(map(change, formula.parts)))
    if isinstance(formula, (Implies, Iff, Xor)):
        return type(formula)(change(formula.left), change(formula.right))
    return formula


def map_atoms(formula: Formula, change: Callable[[Atom], Formula]) -> Formula:
    if isinstance(formula, Atom):
        return change(formula)
    return map_children(formula, lambda part: map_atoms(part, change))


def map_operands(term: Term, change: Callable[[Term], Term]) -> Term:
    if isinstance(term, Apply):
        return Apply(term.name, tuple(map(change, term.args)))
    if isinstance(term, Arithmetic):
        return Arithmetic(term.operator, tuple(map(change, term.args)))
    return term


def map_arguments(formula: Formula, change: Callable[[Term], Term]) -> Formula:
    """An atom, equation or comparison with its terms changed. Any other formula stays as it is."""
    match formula:
        case Atom(name, args):
            return Atom(name, tuple(map(change, args)))
        case Equal(left, right):
            return Equal(change(left), change(right))
        case Compare(order, left, right):
            return Compare(order, change(left), change(right))
        case Whole(term, signed):
            return Whole(change(term), signed)
    return formula


def nth_variable(place: int) -> str:
    """From 0, these are x, y, z, x1, y1 and so on."""
    return f"{'xyz'[place % 3]}{place // 3 or ''}"


def fresh_variable(taken: Collection[str]) -> str:
    return next(name for name in map(nth_variable, count()) if name not in taken)


def variable_names(formula: Formula) -> set[str]:
    """Every variable's name, bound or free."""
    bound = {part.var for part in subformulas(formula) if isinstance(part, (ForAll, Exists))}
    return bound | free_variables(formula)


def substitute(formula: Formula, changes: Mapping[Term, Term]) -> Formula:
    """Replace terms, such as free variables or constants, without capturing a variable."""

    def term(old: Term) -> Term:
        return changes[old] if old in changes else map_operands(old, term)

    if isinstance(formula, (ForAll, Exists)):
        var = formula.var
        inner = {old: new for old, new in changes.items() if Var(var) not in subterms(old)}
        coming = {t.name for new in inner.values() for t in subterms(new) if isinstance(t, Var)}
        if var in coming:
            renamed = fresh_variable(coming | variable_names(formula))
            inner[Var(var)], var = Var(renamed), renamed
        return type(formula)(var, substitute(formula.body, inner))
    if arguments(formula):
        return map_arguments(formula, term)
    return map_children(formula, lambda part: substitute(part, changes))
