"""Other readings of a whole sentence, which say more than the one that was taken."""

from collections.abc import Iterator

from hexreason.assumptions.english.evidence import Evidence, Link
from hexreason.english.meaning.scene import Fact
from hexreason.english.problem import read_one


def _reread(evidence: Evidence, fact: Fact, kind: str, text: str) -> Iterator[Link]:
    """Each premise that reads differently given a fact. `text` has a place for the sentence."""
    facts = None
    for index, (part, sense) in enumerate(zip(evidence.parts, evidence.senses, strict=True)):
        if fact in sense.asked and not part.statement:
            facts = facts or {*evidence.facts, fact}
            earlier = evidence.senses[max(0, index - 8) : index]
            formula = read_one(part, facts, earlier).line.formula
            if formula is not None and formula != sense.line.formula:
                yield Link(kind, text.format(part.text), formula)


def generalisations(evidence: Evidence) -> Iterator[Link]:
    """ "Someone is either A or B", and "if the monitor is A", said of them all."""
    if evidence.is_loose:
        for word in ("someone", "the"):
            yield from _reread(
                evidence, ("general", word), "reading", "“{}” is taken as a general rule"
            )


def exclusions(evidence: Evidence, style: str) -> Iterator[Link]:
    """ "Either A or B" as exactly one of them."""
    if evidence.is_loose:
        text = "exactly one of the alternatives is taken to hold in “{}”"
        yield from _reread(evidence, ("exclusive", style), "alternatives", text)
