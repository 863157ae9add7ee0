"""The assumptions that a reading suggests, by grade."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from hexreason.assumptions.english import (
    circumstances,
    individuals,
    likeness,
    readings,
    relations,
    settings,
    wordings,
)
from hexreason.assumptions.english.evidence import Evidence, Link
from hexreason.assumptions.offer import Offers
from hexreason.english.reading import Reading
from hexreason.records.assumption import Assumption, Grade


def _links(evidence: Evidence, grade: Grade) -> Iterable[Link]:
    if grade is Grade.ENTAILED:
        return chain(
            individuals.presuppositions(evidence),
            wordings.entailments(evidence),
            relations.laws(evidence),
            relations.places(evidence),
            relations.passives(evidence),
            individuals.people(evidence),
            individuals.days(evidence),
            circumstances.omissions(evidence),
            circumstances.possessions(evidence),
            relations.measures(evidence),
            individuals.identities(evidence),
            individuals.distinctions(evidence),
        )
    if grade is Grade.CONVENTION:
        conventions = {
            "modals": (wordings.futures(evidence), wordings.abilities(evidence)),
            "classes": (individuals.memberships(evidence), settings.members(evidence)),
            "exclusive-or": (readings.exclusions(evidence, s) for s in ("hedged", "either")),
        }
        return [
            replace(link, kind=name)
            for name, sources in conventions.items()
            for link in chain.from_iterable(sources)
        ]
    if grade is Grade.GUESS:
        return chain(
            individuals.namesakes(evidence),
            individuals.misspellings(evidence),
            readings.generalisations(evidence),
            settings.labels(evidence),
            *likeness.tiers(evidence),
        )
    return ()


def english_offers(reading: Reading) -> Offers:
    evidence = Evidence(*reading.workings)

    def offers(grade: Grade) -> Iterator[Assumption]:
        for link in _links(evidence, grade) if evidence.senses else ():
            formula = link.formula
            if evidence.vocabulary.symbols:
                formula = evidence.vocabulary.adopt(formula, {})
            yield Assumption(kind=link.kind, text=link.text, formula=formula, grade=grade)

    return offers
