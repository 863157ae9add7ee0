"""The sentences of one problem, read against each other."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from hexreason.english.meaning.scene import Fact, Memory
from hexreason.english.reading import Line
from hexreason.english.sense import Sense, sense
from hexreason.english.sentences import split_sentences
from hexreason.english.vocabulary import Vocabulary
from hexreason.limits import MAX_SENTENCE_CHARS
from hexreason.logic.formula import conjoin

_NOTHING: frozenset[Fact] = frozenset()
_REMEMBERED = 6
_ROUNDS = 3
_PREMISES_ONLY = ("ruled", "mention")


class Sentence(NamedTuple):
    item: int
    """Which premise it is part of."""
    text: str
    offset: int
    statement: bool = False


class Workings(NamedTuple):
    """How each sentence was understood, which is the evidence for any assumption."""

    parts: list[Sentence]
    senses: list[Sense]
    facts: Set[Fact]
    vocabulary: Vocabulary


@lru_cache(maxsize=16_384)
def _split(text: str) -> tuple[tuple[str, int], ...]:
    pieces, offset = [], 0
    for piece in split_sentences(text) or [text]:
        offset = max(text.find(piece[:12], offset), offset)
        pieces.append((piece, offset))
    return tuple(pieces)


def sentences(item: int, text: str, statement: bool = False) -> list[Sentence]:
    return [Sentence(item, piece, offset, statement) for piece, offset in _split(text)]


def read_one(sentence: Sentence, facts: Set[Fact], earlier: Sequence[Sense]) -> Sense:
    """Read a sentence again until it has been told every fact that it asks for."""
    if len(sentence.text) > MAX_SENTENCE_CHARS:
        problem = f"this sentence has over {MAX_SENTENCE_CHARS:,} characters"
        return Sense(Line(None, (), problem, MAX_SENTENCE_CHARS, "Split it up."))
    known, memory = _NOTHING, None
    while True:
        found = sense(sentence.text, sentence.statement, known, memory)
        if found.needs_memory:
            memory = _memory(earlier[-_REMEMBERED:])
            continue
        more = found.asked & facts
        if more <= known:
            return found
        known |= more


def _memory(earlier: Sequence[Sense]) -> Memory:
    referents = []
    for each in reversed(earlier):
        if each.line.formula is None:
            break
        referents.append(each.mentioned)
    last = earlier[-1] if earlier else None
    noun = next((each.noun for each in reversed(earlier[-2:]) if each.noun), None)
    return Memory(tuple(referents), last and last.predicate, noun)


def read_all(parts: Sequence[Sentence], facts: set[Fact]) -> list[Sense]:
    """Read every sentence, adding what each tells to `facts`, until no reading changes."""
    senses: list[Sense] = []
    for round_ in range(_ROUNDS + 1):
        senses = []
        for part in parts:
            senses.append(read_one(part, facts if round_ else _NOTHING, senses))
        told = told_by(parts, senses)
        new = told - facts
        facts |= new
        changed = facts if round_ == 0 else new
        if all(each.asked.isdisjoint(changed) for each in senses):
            break
    return senses


def told_by(parts: Sequence[Sentence], senses: Sequence[Sense]) -> set[Fact]:
    told: set[Fact] = set()
    for part, each in zip(parts, senses, strict=True):
        if part.statement:
            told.update(fact for fact in each.told if fact[0] not in _PREMISES_ONLY)
        else:
            told |= each.told
    return told | set(_introductions(told, senses))


def _introductions(told: set[Fact], senses: Sequence[Sense]) -> Iterable[Fact]:
    """ "The dog" is the one in "a dog", if just one such mention comes before it."""
    doubtful = {fact[1] for fact in told if fact[0] == "mention" and ("term", fact[1]) in told}
    mentions: dict[str, list[int]] = {}
    first_use: dict[str, int] = {}
    for index, each in enumerate(senses if doubtful else ()):
        for kind, head, *_ in (fact for fact in each.told if len(fact) > 1):
            if head in doubtful and kind == "mention":
                mentions.setdefault(head, []).append(index)
            elif head in doubtful and kind == "term":
                first_use.setdefault(head, index)
    for head, places in mentions.items():
        earlier = [place for place in places if place < len(senses) - 1]
        if len(earlier) == 1 and earlier[0] < first_use.get(head, -1):
            yield ("introduced", head)


def line_of(parts: Sequence[Sentence], senses: Sequence[Sense]) -> Line:
    """One input's line, from its sentences. It is unread if any of them is."""
    for part, each in zip(parts, senses, strict=True):
        if each.line.formula is None:
            return replace(each.line, at=part.offset + (each.line.at or 0))
    if len(senses) == 1:
        return senses[0].line
    formula = conjoin(each.line.formula for each in senses if each.line.formula)
    return Line(formula, tuple(dict.fromkeys(note for each in senses for note in each.line.notes)))
