"""Links between wordings that are only alike. They are offered for loose texts alone."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hexreason.assumptions.english.evidence import Evidence, Link, Property
from hexreason.assumptions.english.wordings import KEPT
from hexreason.english import lexicon
from hexreason.english.dictionary import lemmas, stem, verb_forms
from hexreason.logic.formula import And

Words = tuple[str, ...]
_LIGHT = lexicon.PREPOSITIONS | {
    *("be", "have", "of", "other", "become", "possess", "show", "get", "make", "do"),
    *("and", "person", "thing", "very", "well", "good", "lot", "highly", "one", "stay", "remain"),
}
_GUARDED = (KEPT | {"tend", "try", "want", "fail", "lack", "poor", "bad", "against"}) - {
    "and",
    "as",
}
_MAX_CANDIDATES = 40


class Idea(NamedTuple):
    """The properties that have the same words, with or without "can" or "will"."""

    properties: list[Property]
    roots: Words
    contexts: set[frozenset[Words]]

    @property
    def is_loose_end(self) -> bool:
        """Whether it is said once only, so that no proof can pass through it."""
        return len(self.contexts) == 1


@lru_cache(maxsize=16_384)
def _alike(one: str, other: str) -> bool:
    shared, shorter = 0, min(len(one), len(other))
    while shared < shorter and one[shared] == other[shared]:
        shared += 1
    if one.endswith("less") != other.endswith("less"):
        return False
    return one == other or (shared >= min(5, shorter) and shared >= max(4, 0.6 * shorter))


def _ideas(evidence: Evidence) -> dict[Words, Idea]:
    ideas = {}
    for words, group in evidence.by_words.items():
        plain = [p for p in group if p.arity == 1 and set(p.modals) <= {"can", "will"}]
        contexts = {context for found in plain for context in evidence.uses[found].contexts}
        roots = tuple(dict.fromkeys(stem(word) for word in words if word not in _LIGHT))
        if contexts and roots:
            ideas[words] = Idea(plain, roots, contexts)
    return ideas


def _voice(words: Words) -> str:
    """Whether a wording casts its subject as the one who does or the one who is done to."""
    if words[0] != "be":
        return "" if words[0] in _LIGHT else "active"
    if words[1:2] and words[1].endswith(("er", "or")):
        return "active"
    verb = lemmas(words[1]).get("verb", "") if words[1:] else ""
    return "passive" if verb and words[1] in verb_forms(verb)[1] else ""


def _likeness(one: Idea, other: Idea) -> float:
    """1 for the same roots, over a half if one has all the other's, less if they only overlap."""
    shared = sum(any(_alike(root, rival) for rival in other.roots) for root in one.roots)
    fewer, more = sorted((len(one.roots), len(other.roots)))
    if shared >= fewer and more <= 2 * fewer + (one.roots[0] == other.roots[0]) * 3:
        return 0.5 + 0.5 * fewer / more
    return 0.5 * shared / more


def _pairs(evidence: Evidence, ideas: dict[Words, Idea]) -> Iterator[tuple[Idea, Idea, float]]:
    """For each loose end, the wording that is most like it."""
    names = (text for text in evidence.names.values() if text[0].isupper())
    guarded = _GUARDED.union(*(name.lower().split() for name in names))
    index: dict[str, list[Words]] = {}
    for words, idea in ideas.items():
        for start in {root[:4] for root in idea.roots}:
            index.setdefault(start, []).append(words)
    for words, idea in ideas.items():
        near = {other for root in idea.roots for other in index[root[:4]][:_MAX_CANDIDATES]}
        # Two wordings in one sentence are being told apart.
        if idea.properties[0].specific:
            # "Chases the cat" is no other way to say "chases the dog" or "sees the cat".
            near = {
                other
                for other in near
                if not ideas[other].properties[0].specific or _likeness(idea, ideas[other]) > 0.8
            }
        rivals = [
            (_likeness(idea, ideas[other]), ideas[other].is_loose_end, other)
            for other in near.difference(*idea.contexts)
            if not any(word in guarded or word.isdigit() for word in set(words) ^ set(other))
            and {_voice(words), _voice(other)} != {"active", "passive"}
        ]
        if rivals:
            score, _, best = max(rivals, key=lambda rival: (rival[0] + 0.2 * rival[1], rival[2]))
            if idea.is_loose_end or score == 1:
                yield idea, ideas[best], score


def _both_ways(evidence: Evidence, one: Idea, other: Idea) -> Iterator[Link]:
    for first in one.properties[:4]:
        for second in other.properties[:4]:
            # A lamp is no other way to say an old lamp.
            pairs = ((first.formula, second.formula), (second.formula, first.formula))
            nested = any(isinstance(whole, And) and part in whole.parts for whole, part in pairs)
            if first.formula != second.formula and not nested:
                yield evidence.implying("likeness", first, second)
                yield evidence.implying("likeness", second, first)


def tiers(evidence: Evidence) -> tuple[list[Link], list[Link]]:
    """Close links, as of "has experience" and "is experienced", and then more distant ones."""
    close: list[Link] = []
    distant: list[Link] = []
    ideas = _ideas(evidence) if evidence.is_loose else {}
    for idea in ideas.values():
        if len(idea.properties) > 1:
            close += _both_ways(evidence, idea, idea)
    for one, other, score in _pairs(evidence, ideas):
        asked = any(("?",) in context for idea in (one, other) for context in idea.contexts)
        if score == 1 or (score > 0.5 and other.is_loose_end):
            close += _both_ways(evidence, one, other)
        elif score > 0.5 or (score >= 0.25 and other.is_loose_end and not asked):
            distant += _both_ways(evidence, one, other)
    return close, distant
