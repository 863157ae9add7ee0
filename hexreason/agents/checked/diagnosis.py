"""Pointed questions for the Translator, each about a few sentences."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hexreason.agents.case import Case
from hexreason.assumptions.written.symbols import Symbols
from hexreason.assumptions.written.words import FUNCTION_WORDS, stems
from hexreason.logic.printer import show
from hexreason.logic.verdict import Status
from hexreason.logic.walk import Predicate, constants, predicates
from hexreason.records.finding import Finding
from hexreason.records.question import Question
from hexreason.records.translation import Translation

_MOST_SENTENCES = 4
"""For each doubt."""


class Doubt(NamedTuple):
    text: str
    places: tuple[int, ...]


def doubts_about_unknown(question: Question, translation: Translation) -> list[Doubt]:
    """Where the chain from the premises to the statement may have broken."""
    symbols = Symbols(question, translation)
    return [*_strangers(symbols), *_reversed_relations(symbols)] if symbols.english else []


def doubts_among(finding: Finding, findings: Sequence[Finding]) -> list[Doubt]:
    """About a conflict, or a derivation that its Translator or the other translations dispute."""
    if finding.status is Status.INCONSISTENT:
        numbers = ", ".join(str(place + 1) for place in finding.used)
        text = f"The formulas of {numbers} cannot all be true. Is that so of the English too?"
        return [Doubt(text, finding.used)]
    if is_unexpected(finding):
        text = f"The formulas make it {finding.verdict}, which you did not expect. Is one wrong?"
        return [Doubt(text, (*finding.used, len(finding.translation.premises)))]
    dissent = [f for f in findings if f.status in (Status.OPEN, Status.INCONSISTENT)]
    outnumbered = len(dissent) > 1 or any(f.status is Status.INCONSISTENT for f in dissent)
    if not finding.verdict.decisive or not outnumbered:
        return []
    return _difference(finding, dissent[0].translation)


def is_unexpected(finding: Finding) -> bool:
    return finding.verdict.decisive and finding.translation.expected is finding.verdict.opposite


def stands_by_conflict(case: Case) -> bool:
    """Whether the Translator has said that the English conflicts, or kept to its formulas."""
    *before, finding = case.findings
    return finding.translation.contradictory or any(
        (earlier.status, earlier.used) == (Status.INCONSISTENT, finding.used)
        and earlier.translation.sample == finding.translation.sample
        and any(request.base == earlier.translation for request in case.requests)
        for earlier in before
    )


def _strangers(symbols: Symbols) -> Iterator[Doubt]:
    """The statement's predicates and individuals that no premise or link mentions."""
    last = symbols.statement_place
    links = [link.formula for link in symbols.translation.links if link.formula]
    linked = {symbol for link in links for symbol in (*predicates(link), *constants(link))}
    every: list[Predicate | str] = [*symbols.uses, *symbols.constants]
    for symbol in every:
        if symbols.places(symbol) == [last] and symbol not in linked:
            name = symbol if isinstance(symbol, str) else symbol[0]
            text = f"No premise's formula has {name}. Does a premise say it in other words?"
            yield Doubt(text, (*_speaking_of(symbols, name), last))


def _difference(finding: Finding, other: Translation) -> list[Doubt]:
    """The sentences behind a result that another translation wrote differently."""
    own = finding.translation
    if len(own.premises) != len(other.premises):
        return []
    lines = {
        place: f"Another translation of {place + 1} is: {show(theirs)}"
        for place in (*finding.used, len(own.premises))
        if (theirs := other.sentences[place].formula) not in (None, own.sentences[place].formula)
        and theirs is not None
    }
    text = "\n".join(
        [*lines.values(), "Its names may differ. Which says just what the English does?"]
    )
    return [Doubt(text, tuple(lines))] if lines else []


def _speaking_of(symbols: Symbols, name: str) -> list[int]:
    own = set(stems(name)) - FUNCTION_WORDS
    places = (place for place, text in symbols.english.items() if own & set(stems(text)))
    return [place for place in places if place != symbols.statement_place][:_MOST_SENTENCES]


def _reversed_relations(symbols: Symbols) -> Iterator[Doubt]:
    last = symbols.statement_place
    for uses in symbols.uses.values():
        asked = {use.atom.args: use.atom for use in uses if use.place == last}
        for place, atom, _ in uses:
            if place != last and atom.args not in asked and atom.args[::-1] in asked:
                text = (
                    f"Are {show(atom)} and {show(asked[atom.args[::-1]])} both in the right order?"
                )
                yield Doubt(text, (place, last))
