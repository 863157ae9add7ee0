"""The assumptions that a reading suggests, by grade."""

from collections.abc import Iterator
from functools import cache
from itertools import chain

from hexreason.assumptions.english import (
    amounts,
    individuals,
    ranks,
    readings,
    relations,
    shortenings,
    times,
    words,
)
from hexreason.assumptions.english.evidence import Evidence, Suggestion
from hexreason.assumptions.offer import Offer, Offers, Shortfall
from hexreason.english.reader import Reading
from hexreason.records.assumption import Assumption, Grade

_BY_EVIDENCE = (
    readings.entailments,
    shortenings.shortenings,
    shortenings.qualities,
    shortenings.locations,
    times.tenses,
    times.duties,
    ranks.orders,
    relations.laws,
    relations.places,
    relations.passives,
    amounts.measures,
    amounts.counts,
    amounts.whole_days,
    amounts.limits,
    amounts.spans,
    words.opposites,
    words.rewordings,
)
"""Sources that grade each suggestion by the words in it."""
_BY_GRADE = {
    Grade.CONVENTION: (times.modals, individuals.memberships),
    Grade.GUESS: (
        individuals.identities,
        individuals.distinctions,
        individuals.roles,
        individuals.labels,
    ),
}


def english_offers(reading: Reading) -> Offers:
    evidence = Evidence(reading.workings)

    @cache
    def graded() -> list[Suggestion]:
        return [found for source in _BY_EVIDENCE for found in source(evidence)]

    def offers(grade: Grade) -> Iterator[Offer]:
        if reading.statement.formula is None:
            return
        own = (found for source in _BY_GRADE.get(grade, ()) for found in source(evidence))
        for found in dict.fromkeys(chain(graded(), own, readings.readings(evidence, grade))):
            if isinstance(found, Shortfall):
                yield found
            elif found.grade is grade:
                formula = evidence.formula_names.adopt(found.formula, {})
                yield Assumption(kind=found.kind, text=found.text, formula=formula, grade=grade)

    return offers
