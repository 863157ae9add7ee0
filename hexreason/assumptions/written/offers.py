"""The mends that the English beside one translation suggests."""

from collections.abc import Iterator
from functools import cache

from hexreason.assumptions.offer import Offer, Offers, Shortfall
from hexreason.assumptions.written import bridges, classes, exclusions, twins
from hexreason.assumptions.written.symbols import Symbols
from hexreason.records.assumption import Grade
from hexreason.records.config import Config
from hexreason.records.question import Question
from hexreason.records.translation import Translation

MOST_SYMBOLS = 400
"""Names are compared in pairs, so a larger vocabulary is left as it is."""
_SOURCES = {
    twins.KIND: twins.twins,
    bridges.KIND: bridges.bridges,
    classes.KIND: classes.memberships,
    exclusions.KIND: exclusions.exclusions,
}


def written_offers(question: Question, translation: Translation, config: Config) -> Offers:
    """Formulas that the user typed have no English beside them, so they are never mended."""

    @cache
    def found() -> list[Offer]:
        symbols = Symbols(question, translation)
        if not symbols.english:
            return []
        if len(symbols.uses) + len(symbols.constants) > MOST_SYMBOLS:
            return [Shortfall(f"The formulas have over {MOST_SYMBOLS} names, too many to compare.")]
        return [
            a for part, source in _SOURCES.items() if config.uses(part) for a in source(symbols)
        ]

    def offers(grade: Grade) -> Iterator[Offer]:
        if grade.proves:
            return iter(())
        return (offer for offer in found() if isinstance(offer, Shortfall) or offer.grade is grade)

    return offers
