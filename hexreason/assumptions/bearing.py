"""Which assumptions can matter to a statement."""

from collections.abc import Sequence

from hexreason.logic.links import identifies, nearest_first
from hexreason.records.assumption import Assumption
from hexreason.records.translation import Translation


def bearing_on_statement(
    assumptions: Sequence[Assumption], translation: Translation
) -> list[Assumption]:
    """Those that shared symbols link to the statement, or to what is said of who is who."""
    assert translation.statement.formula is not None
    assumed = [assumption for assumption in assumptions if assumption.formula]
    formulas = [assumption.formula for assumption in assumed if assumption.formula]
    formulas += [sentence.formula for sentence in translation.premises if sentence.formula]
    identities = [place for place, formula in enumerate(formulas) if identifies(formula)]
    start = [translation.statement.formula]
    near = set(nearest_first(formulas, start))
    if any(place in near or place < len(assumed) for place in identities) or identifies(start[0]):
        near.update(identities, nearest_first(formulas, (formulas[i] for i in identities)))
    return [assumption for place, assumption in enumerate(assumed) if place in near]
