"""Connectives written as calls, as in `Implies(Cat(x), Not(Dog(x)))`, which parse as atoms."""

from hexreason.logic.formula import (
    FALSE,
    TRUE,
    Apply,
    Atom,
    Exists,
    ForAll,
    Formula,
    Iff,
    Implies,
    Not,
    Var,
    Xor,
    conjoin,
    disjoin,
)
from hexreason.logic.walk import map_atoms

_BINARY: dict[str, type[Implies | Iff | Xor]] = {"implies": Implies, "iff": Iff, "xor": Xor}
_QUANTIFIERS: dict[str, type[ForAll | Exists]] = {"forall": ForAll, "all": ForAll, "exists": Exists}
_TRUTHS = {"True": TRUE, "False": FALSE}


def with_connectives(formula: Formula) -> Formula:
    """A lone `True` or `False` is left alone: it is an answer, and no translation."""
    return formula if isinstance(formula, Atom) and not formula.args else map_atoms(formula, _read)


def _read(atom: Atom) -> Formula:
    name, args = atom.name.lower(), atom.args
    if not args:
        return _TRUTHS.get(atom.name, atom)
    parts = [_read(Atom(arg.name, arg.args)) for arg in args if isinstance(arg, Apply)]
    if name in _QUANTIFIERS and len(args) == 2 and isinstance(args[0], Var) and parts:
        return _QUANTIFIERS[name](args[0].name, parts[0])
    if len(parts) != len(args):
        return atom
    if name == "not" and len(parts) == 1:
        return Not(parts[0])
    if name in _BINARY and len(parts) == 2:
        return _BINARY[name](*parts)
    if name in ("and", "or") and len(parts) > 1:
        return conjoin(parts) if name == "and" else disjoin(parts)
    return atom
