"""The assumptions that a reading suggests, from the safest to the boldest."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from hexreason.english.assumptions import individuals, likeness, relations, wordings
from hexreason.english.assumptions.evidence import Evidence
from hexreason.english.problem import read_one
from hexreason.english.reading import Link, Reading

Source = Callable[[Evidence], Iterable[Link]]
LONG_TEXT = 8


def exclusions(evidence: Evidence, style: str = "hedged") -> Iterator[Link]:
    fact = ("exclusive", style)
    facts = None
    for index, (part, sense) in enumerate(zip(evidence.parts, evidence.senses, strict=True)):
        if evidence.is_loose and fact in sense.asked and not part.statement:
            facts = facts or {*evidence.facts, fact}
            formula = read_one(part, facts, evidence.senses[max(0, index - 8) : index]).line.formula
            if formula is not None:
                yield Link("alternatives", f"exactly one alternative is taken to hold in “{part.text}”", formula)

def either(e): return exclusions(e, "either")

TIERS: list[tuple[Source, ...]] = [
    (
        individuals.presuppositions,
        wordings.entailments,
        wordings.futures,
        relations.laws,
        relations.passives,
        individuals.people,
    ),
    (individuals.identities, individuals.distinctions),
    (wordings.abilities,),
    (individuals.memberships,),
    (likeness.close,),
    (exclusions,),
    (likeness.distant,),
    (either,),
]


def links(reading: Reading) -> list[list[Link]]:
    """Extra premises for when the literal reading settles nothing. No tier is empty."""
    evidence = reading.evidence
    if not isinstance(evidence, Evidence):
        return []
    tiers, seen = [], set()
    for sources in TIERS:
        tier = []
        for link in (link for source in sources for link in source(evidence)):
            if link.formula not in seen:
                seen.add(link.formula)
                if evidence.vocabulary.symbols:
                    link = replace(link, formula=evidence.vocabulary.adopt(link.formula, {}))
                tier.append(link)
        tiers.append(tier)
    return [tier for tier in tiers if tier]
