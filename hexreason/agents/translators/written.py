"""A formula that a model or a data set wrote for a sentence, read leniently."""

import re
from collections.abc import Iterable

from hexreason.agents.translators.typed import typed_sentence
from hexreason.logic.formula import ForAll, Formula
from hexreason.logic.lenient.salvage import salvage
from hexreason.logic.lenient.variables import bind_some, is_rule_for
from hexreason.logic.tokens import FormulaError
from hexreason.logic.walk import free_variables, predicates
from hexreason.records.assumption import Assumption
from hexreason.records.translation import Repair, Sentence

Read = tuple[Sentence, tuple[Repair, ...]]

_NON_ANSWERS = frozenset({"true", "false", "unknown", "uncertain", "none", "null"})
_UNIVERSAL = re.compile(r"\W*(?:all|every\w*|each|any\w*|people|no\w*)\b", re.I)


def written_sentence(text: str, written: str, *, guess: bool) -> Read:
    """The sentence `text`, for which `written` was given.

    A free variable in a rule's condition has one reading. With `guess`, any other is bound as
    the English suggests, which is an assumption.
    """
    try:
        found = salvage(written, guess=guess)
    except FormulaError:
        return typed_sentence(text, written), ()
    formula, guesses = found.formula, []
    if text != written and written.strip().lower() in _NON_ANSWERS:
        return Sentence(text=text, problem="this is an answer, not a formula", written=written), ()
    if found.guess:
        guesses.append(Assumption(kind=found.guess.kind, text=f"{found.guess.text} in {written}"))
    repairs = [Repair(kind=fix.kind, text=fix.text) for fix in found.fixes]
    for variable in sorted(free_variables(formula), reverse=True):
        if is_rule_for(formula, variable):
            formula = ForAll(variable, formula)
            repairs.append(Repair(kind="free-variable", text=f"bound {variable} with ∀"))
        elif not guess:
            problem = f"no ∀ or ∃ binds the variable {variable}"
            return typed_sentence(text, written).model_copy(update={"problem": problem}), ()
        else:
            every = bool(_UNIVERSAL.match(text)) and not isinstance(formula, ForAll)
            formula = ForAll(variable, formula) if every else bind_some(formula, variable)
            meaning = f"the unbound {variable} in {written} is bound as the formula shows"
            guesses.append(Assumption(kind="free-variable", text=meaning))
    if not repairs and not guesses:
        return Sentence(text=text, formula=formula), ()
    notes = tuple(repair.text for repair in repairs)
    sentence = Sentence(
        text=text, formula=formula, notes=notes, written=written, assumptions=tuple(guesses)
    )
    return sentence, tuple(Repair(kind=r.kind, text=f"{r.text} in {written}") for r in repairs)


def arities(formulas: Iterable[Formula | None]) -> dict[str, list[int]]:
    """The numbers of arguments of each name that has more than one."""
    found: dict[str, set[int]] = {}
    for formula in filter(None, formulas):
        for name, arity in predicates(formula):
            found.setdefault(name, set()).add(arity)
    return {name: sorted(counts) for name, counts in found.items() if len(counts) > 1}


def arity_repairs(sentences: Iterable[Sentence]) -> tuple[Repair, ...]:
    return tuple(
        Repair(kind="arity", text=f"read {name} at arities {counts} as different predicates")
        for name, counts in arities(sentence.formula for sentence in sentences).items()
    )
