"""The first node at which two traces of one question go different ways."""

from itertools import zip_longest
from typing import NamedTuple

from hexreason.api.multiple_choice import ChoiceTrace
from hexreason.benchmarks.reports.account import reading
from hexreason.graph.trace import Trace
from hexreason.logic.verdict import Status
from hexreason.records.translation import Translation


class Parting(NamedTuple):
    place: int
    """In each trace's steps."""
    node: str
    first: str
    second: str
    """What each trace did there."""


def parting(first: Trace, second: Trace) -> Parting | None:
    """None if they reach the same answer in the same way. A change of wording is no parting."""
    if isinstance(first, ChoiceTrace) and isinstance(second, ChoiceTrace):
        return _among_options(first, second)
    routes = [[step.node for step in trace.steps] for trace in (first, second)]
    for place, (one, other) in enumerate(zip_longest(*routes)):
        if one != other:
            # Where the first takes a detour, the second's next node is still to come in it.
            node = one if other is None or other in routes[0][place:] else other
            return Parting(place, node, *(f"goes to {n}" if n else "answers" for n in (one, other)))
        ours, theirs = _products(first, place), _products(second, place)
        for aspect, product in ours.items():
            if theirs.get(aspect, product) != product:
                return Parting(place, one, f"{aspect} {product}", f"{aspect} {theirs[aspect]}")
    if first.headline == second.headline:
        return None
    answers = (f"answers {trace.headline}" for trace in (first, second))
    return Parting(len(routes[1]) - 1, second.decided_by, *answers)


def _among_options(first: ChoiceTrace, second: ChoiceTrace) -> Parting | None:
    """The parting in the first option whose answer differs."""
    before = 0
    for letter, theirs in second.options.items():
        ours = first.options.get(letter, theirs)
        if ours.headline != theirs.headline and (way := parting(ours, theirs)):
            there = (f"in option {letter}, {words}" for words in (way.first, way.second))
            return Parting(before + way.place, way.node, *there)
        before += len(theirs.steps)
    return None


def _products(trace: Trace, place: int) -> dict[str, str]:
    """What a visit produced, each under the words that lead up to it."""
    step = trace.steps[place]
    failed = trace.status is Status.ERROR and place == len(trace.steps) - 1
    products = {"has": f"an error ({' '.join(trace.notes)})" if failed else "no error"}
    if step.node == "structure" and trace.structure:
        products["finds the anchor"] = trace.structure.anchor
    visit = [earlier.node for earlier in trace.steps[:place]].count(step.node)
    if step.node == "translate" and visit < len(drawn := _translations(trace)):
        premises = drawn[visit].premises
        products["writes"] = f"{len(premises)} premises"
        products |= {f"has for premise {n}:": reading(s) for n, s in enumerate(premises, 1)}
        products["has for the statement:"] = reading(drawn[visit].statement)
    verdicts = step.verdicts or {}
    for position in (trace.anchor, *verdicts):
        if verdict := verdicts.get(position):
            products[f"finds position {position}"] = verdict
    return products


def _translations(trace: Trace) -> list[Translation]:
    """By sample. A trace does not say when its own was drawn, so that comes last in its sample."""
    drawn: list[Translation] = []
    for translation in (
        *(finding.translation for finding in trace.other_findings),
        trace.translation,
    ):
        if translation and translation not in drawn:
            drawn.append(translation)
    return sorted(drawn, key=lambda translation: translation.sample)
