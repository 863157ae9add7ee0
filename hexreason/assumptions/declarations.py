"""A rulebook's declarations, as the assumptions that an answer lists."""

from collections.abc import Sequence

from hexreason.logic.formula import Atom, Const, Formula, conjoin
from hexreason.logic.printer import show, show_term
from hexreason.logic.walk import atoms, free_variables
from hexreason.records.assumption import CLOSED, DISTINCT, Assumption, Grade
from hexreason.records.translation import Translation


def in_force(declared: Sequence[Assumption]) -> tuple[Assumption, ...]:
    """What both worlds of an open answer obey, as one assumption for each declaration."""
    different, denied = (
        [a.formula for a in declared if a.kind == k and a.formula] for k in (DISTINCT, CLOSED)
    )
    names = ", ".join(dict.fromkeys(atom.name for formula in denied for atom in atoms(formula)))
    summaries = (
        (DISTINCT, "different names are different things", different),
        (CLOSED, f"these are false where nothing states them: {names}", denied),
    )
    return tuple(
        Assumption(kind=kind, text=text, formula=conjoin(formulas))
        for kind, text, formulas in summaries
        if formulas
    )


def denial_of(atom: Atom, denial: Formula, translation: Translation) -> Assumption:
    """That an atom is false, or false but where it is stated, as the rulebook declares."""
    wording = translation.glossary.get(f"{atom.name}/{len(atom.args)}")
    if free_variables(atom):
        text = f"{atom.name} holds only where it is stated"
    elif wording:
        names = [
            translation.names.get(term.name, term.name)
            if isinstance(term, Const)
            else show_term(term)
            for term in atom.args
        ]
        text = f"{wording[1].format(*names)}, since nothing says otherwise"
    else:
        text = f"{show(denial)}, since nothing says otherwise"
    return Assumption(kind=CLOSED, text=text, formula=denial)


def rereading_of(text: str, formula: Formula) -> Assumption:
    """A rule taken further apart than when it was compiled, to meet a question's wording."""
    return Assumption(
        kind="rereading",
        text=f"“{text}” is read more closely",
        formula=formula,
        grade=Grade.ENTAILED,
    )
