"""What would be so if the duties in a problem were kept."""

from hexreason.english.problem import Workings, read_one
from hexreason.logic.formula import Formula, conjoin

_OBEYED = ("reading", "obeyed")


def duties_of(workings: Workings) -> dict[int, Formula]:
    """For each premise that has a "must", a ban or a limit, by its place.

    None of these is a premise itself, since a duty can be broken.
    """
    parts, senses, facts, vocabulary = workings
    asking = [i for i, sense in enumerate(senses) if _OBEYED in sense.asked and sense.line.formula]
    obeying = {*facts, _OBEYED} if asking else facts
    found: dict[int, list[Formula]] = {}
    for index in asking:
        formula = read_one(parts, index, obeying, senses).line.formula
        if formula is not None and formula != senses[index].line.formula:
            found.setdefault(parts[index].item, []).append(vocabulary.adopt(formula, {}))
    return {item: conjoin(formulas) for item, formulas in found.items()}
