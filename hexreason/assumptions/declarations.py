"""A rulebook's declarations, as the assumptions that an answer lists."""

from collections.abc import Sequence
from itertools import product

from hexreason.english.paraphrase import Paraphraser
from hexreason.logic.formula import TRUE, Atom, Const, Formula, Not, conjoin
from hexreason.logic.printer import show
from hexreason.logic.walk import Predicate, atoms, free_variables, predicates
from hexreason.records.assumption import CLOSED, DISTINCT, Assumption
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
    if free_variables(atom):
        text = f"{atom.name} holds only where it is stated"
    else:
        text = f"{_denied(atom, translation)}, since nothing says otherwise"
    return Assumption(kind=CLOSED, text=text, formula=denial)


def absences(
    exceptions: Sequence[Predicate], names: Sequence[str], translation: Translation
) -> list[Assumption]:
    """That an exception which nobody mentions does not hold. Until it is declared, that is a guess.

    One that the statement itself asks about is never guessed.
    """
    asked = predicates(translation.statement.formula or TRUE)
    unusual = (
        Atom(name, args)
        for name, arity in exceptions
        if (name, arity) not in asked and arity <= 2
        for args in product(map(Const, names), repeat=arity)
    )
    return [
        Assumption(kind="exception", text=_denied(atom, translation), formula=Not(atom))
        for atom in unusual
    ]


def _denied(atom: Atom, translation: Translation) -> str:
    if f"{atom.name}/{len(atom.args)}" not in translation.glossary:
        return show(Not(atom))
    return Paraphraser(translation.glossary, translation.names).clause(Not(atom))
