"""The sentences of one problem, read against each other."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from hexreason.english.meaning.occasions import several
from hexreason.english.meaning.scene import Clue, Memory
from hexreason.english.qualifiers import says_nothing, withheld
from hexreason.english.sense import Line, Sense, sense
from hexreason.english.sentences import split_sentences
from hexreason.english.vocabulary import FormulaNames
from hexreason.limits import MAX_SENTENCE_CHARS
from hexreason.logic.formula import TRUE, conjoin

_NOTHING: frozenset[Clue] = frozenset()
_REMEMBERED = 6
_PREMISES_ONLY = ("ruled", "mention", "unnamed")


class Excerpt(NamedTuple):
    item: int
    """Which premise it is part of."""
    text: str
    offset: int
    statement: bool = False


class Workings(NamedTuple):
    """How each sentence was understood, which is the evidence for any assumption."""

    parts: list[Excerpt]
    senses: list[Sense]
    facts: Set[Clue]
    vocabulary: FormulaNames


@lru_cache(maxsize=4096)
def _split(text: str) -> tuple[tuple[str, int], ...]:
    pieces, offset = [], 0
    for piece in split_sentences(text) or [text]:
        offset = max(text.find(piece[:12], offset), offset)
        pieces.append((piece, offset))
    return tuple(pieces)


def sentences(item: int, text: str, statement: bool = False) -> list[Excerpt]:
    return [Excerpt(item, piece, offset, statement) for piece, offset in _split(text)]


def read_one(
    parts: Sequence[Excerpt], index: int, facts: Set[Clue], senses: Sequence[Sense]
) -> Sense:
    """Read a sentence again until it has been told every fact that it asks for.

    Of `senses`, only those just before it count.
    """
    sentence = parts[index]
    if len(sentence.text) > MAX_SENTENCE_CHARS:
        problem = f"this sentence has over {MAX_SENTENCE_CHARS:,} characters"
        return Sense(Line(None, (), problem, MAX_SENTENCE_CHARS, "Split it up."))
    if not sentence.statement and says_nothing(sentence.text):
        return Sense(Line(TRUE, ("a heading or a lead-in claims nothing",)))
    known, memory = _NOTHING, None
    while True:
        found = sense(sentence.text, sentence.statement, known, memory)
        if found.needs_memory:
            memory = _memory(senses[max(0, index - _REMEMBERED) : index])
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
    return Memory(tuple(referents), last and last.predicate, noun, len(referents) < len(earlier))


def read_all(parts: Sequence[Excerpt], facts: set[Clue]) -> list[Sense]:
    """Read every sentence, adding what each tells to `facts`, until no reading changes."""
    senses: list[Sense] = []
    for index in range(len(parts)):
        senses.append(read_one(parts, index, _NOTHING, senses))
    facts |= told_by(parts, senses)
    facts |= _shared(facts)
    new = facts
    while new:
        changed = -_REMEMBERED - 1
        for index in range(len(parts)):
            if not senses[index].asked.isdisjoint(new):
                changed = index
            if index - changed <= _REMEMBERED * senses[index].recalls:
                senses[index] = read_one(parts, index, facts, senses)
        new = told_by(parts, senses) - facts
        facts |= new
    return senses


def _shared(facts: Set[Clue]) -> set[Clue]:
    """The qualities and the names that go with more than one noun."""
    nouns = Counter(fact[1] for fact in facts if fact[0] == "goes with")
    return {("shared", word) for word, count in nouns.items() if count > 1}


def qualified(parts: Sequence[Excerpt], senses: Sequence[Sense]) -> list[Sense]:
    """The senses, with those unread that a heading, a lead-in or an exception may qualify."""
    texts = [part.text for part in parts if not part.statement]
    unread = {index for index in range(len(texts)) if senses[index].line.formula is None}
    hint = "Say it in one sentence, with its condition or exception."
    kept = list(senses)
    for index, reason in withheld(texts, unread).items():
        kept[index] = Sense(Line(None, (), reason, 0, hint))
    return kept


def told_by(parts: Sequence[Excerpt], senses: Sequence[Sense]) -> set[Clue]:
    told: set[Clue] = set()
    for part, each in zip(parts, senses, strict=True):
        if part.statement:
            told.update(fact for fact in each.told if fact[0] not in _PREMISES_ONLY)
        else:
            told |= each.told
    return told | {*_introductions(told, parts, senses), *several(told)}


def _introductions(
    told: set[Clue], parts: Sequence[Excerpt], senses: Sequence[Sense]
) -> Iterable[Clue]:
    """ "The dog" is the one in "a dog", if just one such mention comes before it."""
    doubtful = {fact[1] for fact in told if fact[0] == "mention" and ("term", fact[1]) in told}
    mentions: dict[str, dict[str, int]] = {}
    first_use: dict[str, int] = {}
    for index, each in enumerate(senses if doubtful else ()):
        for kind, head, *_ in each.told:
            if head in doubtful and kind == "mention" and not parts[index].statement:
                mentions.setdefault(head, {}).setdefault(parts[index].text, index)
            elif head in doubtful and kind == "term":
                first_use.setdefault(head, index)
    for head, places in mentions.items():
        if len(places) == 1 and min(places.values()) < first_use.get(head, -1):
            yield ("introduced", head)


def line_of(parts: Sequence[Excerpt], senses: Sequence[Sense]) -> Line:
    """One input's line, from its sentences. It is unread if any of them is."""
    for part, each in zip(parts, senses, strict=True):
        if each.line.formula is None:
            return replace(each.line, at=part.offset + (each.line.at or 0))
    if len(senses) == 1:
        return senses[0].line
    formula = conjoin(each.line.formula for each in senses if each.line.formula)
    return Line(formula, tuple(dict.fromkeys(note for each in senses for note in each.line.notes)))
