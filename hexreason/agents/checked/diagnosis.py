"""Pointed questions for the Translator, each about a few sentences."""

from collections.abc import Iterator, Sequence

from hexreason.agents.case import Request
from hexreason.agents.checked.fidelity import Doubt
from hexreason.agents.checked.mending import Mender
from hexreason.agents.checked.vocabulary import Vocabulary
from hexreason.agents.checked.words import FUNCTION_WORDS, stems
from hexreason.logic.printer import show
from hexreason.records.finding import Finding
from hexreason.records.translation import Translation

_MOST_DOUBTS = 5
_MOST_SENTENCES = 4
"""For each doubt."""


def request_about(translation: Translation, doubts: Sequence[Doubt]) -> Request:
    doubts = list(dict.fromkeys(doubts))[:_MOST_DOUBTS]
    return Request(
        sample=translation.sample,
        base=translation,
        places=tuple(sorted({place for doubt in doubts for place in doubt.places})),
        doubt="\n".join(doubt.text for doubt in doubts),
    )


def doubts_about_unknown(mender: Mender) -> Iterator[Doubt]:
    """Where the chain from the premises to the statement may have broken."""
    if not mender.has_evidence:
        return
    vocabulary = mender.vocabulary
    last = vocabulary.statement_place
    for symbol in mender.graph.strangers():
        name = symbol if isinstance(symbol, str) else symbol[0]
        text = f"No premise's formula has {name}. Does a premise say it in other words?"
        yield Doubt(text, (*_speaking_of(vocabulary, name), last))
    yield from _reversed_relations(vocabulary)
    for link in mender.links:
        if not link.safe or link.assumption.kind == "twin-names":
            text = f"Do the sentences mean that {link.assumption.text}? If so, write that."
            yield Doubt(text, tuple(dict.fromkeys(link.places))[:_MOST_SENTENCES])


def doubt_about_conflict(finding: Finding) -> Doubt:
    numbers = ", ".join(str(place + 1) for place in finding.used)
    text = f"The formulas of {numbers} cannot all be true. Is that so of the English too?"
    return Doubt(text, finding.used)


def doubt_about_difference(finding: Finding, other: Translation) -> Doubt | None:
    """The sentences behind a result that another translation wrote differently."""
    own = finding.translation
    if len(own.premises) != len(other.premises):
        return None
    lines = {
        place: f"Another translation of {place + 1} is: {show(theirs)}"
        for place in (*finding.used, len(own.premises))
        if (theirs := other.sentences[place].formula) not in (None, own.sentences[place].formula)
        and theirs is not None
    }
    text = "\n".join(
        [*lines.values(), "Its names may differ. Which says just what the English does?"]
    )
    return Doubt(text, tuple(lines)) if lines else None


def _speaking_of(vocabulary: Vocabulary, name: str) -> list[int]:
    own = set(stems(name)) - FUNCTION_WORDS
    places = (place for place, text in vocabulary.english.items() if own & set(stems(text)))
    return [place for place in places if place != vocabulary.statement_place][:_MOST_SENTENCES]


def _reversed_relations(vocabulary: Vocabulary) -> Iterator[Doubt]:
    last = vocabulary.statement_place
    for uses in vocabulary.uses.values():
        asked = {use.atom.args: use.atom for use in uses if use.place == last}
        for place, atom, _ in uses:
            if place != last and atom.args not in asked and atom.args[::-1] in asked:
                text = (
                    f"Are {show(atom)} and {show(asked[atom.args[::-1]])} both in the right order?"
                )
                yield Doubt(text, (place, last))
