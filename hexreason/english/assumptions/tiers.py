"""The assumptions that a reading suggests, from the safest to the boldest."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from hexreason.english.assumptions import (
    circumstances,
    individuals,
    likeness,
    readings,
    relations,
    settings,
    wordings,
)
from hexreason.english.assumptions.evidence import Evidence
from hexreason.english.reading import Link, Reading

_SINGLY = 6


def _tiers(evidence: Evidence) -> Iterator[Iterable[Link]]:
    yield chain(
        individuals.presuppositions(evidence),
        wordings.entailments(evidence),
        wordings.futures(evidence),
        relations.laws(evidence),
        relations.places(evidence),
        relations.passives(evidence),
        individuals.people(evidence),
        individuals.days(evidence),
        circumstances.omissions(evidence),
        circumstances.possessions(evidence),
        relations.measures(evidence),
    )
    yield chain(individuals.identities(evidence), individuals.distinctions(evidence))
    yield wordings.abilities(evidence)
    yield chain(individuals.namesakes(evidence), individuals.misspellings(evidence))
    yield readings.generalisations(evidence)
    yield individuals.memberships(evidence)
    yield chain(settings.members(evidence), settings.labels(evidence))
    close, distant = likeness.tiers(evidence)
    yield close
    yield readings.exclusions(evidence, "hedged")
    yield distant
    # One "either" that allows both would spoil a tier of them all.
    yield from ([link] for link in islice(readings.exclusions(evidence, "either"), _SINGLY))


def links(reading: Reading) -> list[list[Link]]:
    """Extra premises for when the literal reading settles nothing. No tier is empty."""
    evidence = reading.evidence
    if not isinstance(evidence, Evidence) or not evidence.senses:
        return []
    tiers, seen = [], set()
    for candidates in _tiers(evidence):
        tier = []
        for link in candidates:
            if link.formula not in seen:
                seen.add(link.formula)
                if evidence.vocabulary.symbols:
                    link = replace(link, formula=evidence.vocabulary.adopt(link.formula, {}))
                tier.append(link)
        if tier:
            tiers.append(tier)
    return tiers
