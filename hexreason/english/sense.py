"""One sentence's meaning, given what the rest of its problem says about its words."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from hexreason.english import lexicon
from hexreason.english.dictionary import WORDS_CACHED, stem
from hexreason.english.meaning.frames import Entailment, Occurrence
from hexreason.english.meaning.predicates import holds
from hexreason.english.meaning.scene import (
    Box,
    Clue,
    Memory,
    NeedsMemory,
    Place,
    Referent,
    Revisit,
    Scene,
)
from hexreason.english.meaning.sentences import meaning
from hexreason.english.parser import Parse, parse
from hexreason.english.tagger import VERBAL, entry
from hexreason.english.tokens import Token, Unreadable
from hexreason.limits import MAX_NESTING
from hexreason.logic.formula import TRUE, Exists, Formula, conjoin
from hexreason.logic.walk import depth, free_variables

_MAX_REFERRED = 8
_NOT_BEFORE_VERB = frozenset({"the", "The", "a", "an", "is", "are"})
_SURE_BEFORE = frozenset(
    {"not", "can", "will", "must", "may", "he", "she", "they", "who", "either"}
)


@dataclass(frozen=True, slots=True)
class Line:
    """One premise or statement. When it is unread, `formula` is None and `problem` says why."""

    formula: Formula | None
    notes: tuple[str, ...] = ()
    """Conventional readings that were taken, and wordings that became one predicate."""
    problem: str | None = None
    at: int | None = None
    """The offset in the text at which reading stopped."""
    hint: str | None = None


@dataclass(frozen=True, eq=False)
class Sense:
    line: Line
    asked: frozenset[Clue] = frozenset()
    told: frozenset[Clue] = frozenset()
    glossary: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    uses: tuple[Occurrence, ...] = ()
    entailments: tuple[Entailment, ...] = ()
    presupposed: tuple[Formula, ...] = ()
    mentioned: tuple[Referent, ...] = ()
    predicate: Any = None
    noun: Any = None
    needs_memory: bool = False
    recalls: bool = False
    """Whether it was read with the sentences before it in mind."""


@lru_cache(maxsize=4096)
def sense(text: str, statement: bool, known: frozenset[Clue], memory: Memory | None) -> Sense:
    """`known` holds those of the problem's facts that the sentence has asked for."""
    asked: set[Clue] = set()
    try:
        parsed = _parsed(text, statement, ())
        doubts = _doubts(parsed)
        asked.update(doubts)
        evidence = tuple(sorted({doubts[fact] for fact in known if fact in doubts}))
        parsed = _parsed(text, statement, evidence) if evidence else parsed
        return _interpreted(parsed, statement, known, memory, asked)
    except NeedsMemory:
        return Sense(Line(None), frozenset(asked), needs_memory=True)
    except Unreadable as error:
        return Sense(
            Line(None, (), error.problem, error.at, error.hint),
            frozenset(asked),
            recalls=bool(memory),
        )


@lru_cache(maxsize=2048)
def _parsed(text: str, statement: bool, evidence: tuple[tuple[int, str], ...]) -> Parse:
    return parse(text, statement, dict(evidence))


def _pair(tokens: list[Token], place: int) -> tuple[str, str]:
    following = tokens[place + 1].text.lower() if place + 1 < len(tokens) else ""
    ends = following in lexicon.CONNECTIVES or following in lexicon.AUXILIARIES
    return stem(tokens[place].text.lower()), "" if ends else stem(following)


@lru_cache(maxsize=WORDS_CACHED)
def _may_be_verb(word: str) -> bool:
    return any(
        tag in ("VERB_s", "VERB_p") for tag, _ in entry(word, "word", False, "", False).costs
    )


def _doubts(parsed: Parse) -> dict[Clue, tuple[int, str]]:
    """Facts that would show a word to be of another class than the one that it was given."""
    doubts: dict[Clue, tuple[int, str]] = {}
    tokens = parsed.tokens
    first = tokens[0].text
    if first.istitle() and parsed.classes.get(0, "NAME")[:4] in ("NOUN", "ADJ", "VERB", "ALON"):
        doubts["capitalised", first.lower()] = (0, "name")
    for place, tag in parsed.classes.items():
        nominal = place and tag[:3] in ("NOU", "ADJ") and _may_be_verb(tokens[place].text)
        if nominal and tokens[place - 1].text not in _NOT_BEFORE_VERB:
            doubts["verb", *_pair(tokens, place)] = (place, "verb")
    return doubts


def _sure_verbs(parsed: Parse) -> set[Clue]:
    """Each verb that its place puts beyond doubt, with the word after it."""
    tokens, classes = parsed.tokens, parsed.classes
    return {
        ("verb", *_pair(tokens, place))
        for place, tag in classes.items()
        if place
        and tag.partition("_")[2] in ("s", "p", "base")
        and tag.startswith(VERBAL)
        and (tokens[place - 1].text in _SURE_BEFORE or classes.get(place - 1) == "NAME")
    }


def _interpreted(
    parsed: Parse, statement: bool, known: frozenset[Clue], memory: Memory | None, asked: set[Clue]
) -> Sense:
    referred: set[Any] = set()
    while True:
        scene = Scene(meaning, holds, parsed.tokens, statement, known, memory, referred, asked)
        box = Box()
        try:
            formula = meaning(parsed.phrase, scene, Place(box, negative=parsed.question))
            break
        except Revisit as revisit:
            if revisit.phrase in referred or len(referred) >= _MAX_REFERRED:
                raise _unclear() from None
            referred.add(revisit.phrase)
    for name in reversed(box.variables):
        formula = Exists(name, formula)
    presupposed = tuple(dict.fromkeys(scene.presupposed))
    formula = conjoin([*(() if statement else presupposed), *dict.fromkeys(scene.remarks), formula])
    if scene.variables and any(map(free_variables, (formula, *presupposed))):
        raise _unclear()
    if formula == TRUE and not scene.referents:
        raise Unreadable("this sentence says nothing", 0, "Say what is so.")
    if len(parsed.tokens) > MAX_NESTING // 2 and depth(formula) > MAX_NESTING:
        raise Unreadable("this sentence nests too deeply", 0, "Split it up.")
    if not any(use.frame.tense for use in scene.uses):
        scene.told |= {("current", fact[1]) for fact in scene.told if fact[0] == "term of"}
    return Sense(
        Line(formula, tuple(scene.notes)),
        frozenset(asked),
        frozenset(scene.told | _sure_verbs(parsed)),
        scene.glossary,
        scene.names,
        tuple(scene.uses),
        tuple(scene.entailments),
        presupposed,
        tuple(scene.mentioned),
        scene.predicate,
        scene.noun,
        recalls=memory is not None,
    )


def _unclear() -> Unreadable:
    return Unreadable("a pronoun refers to something out of its reach", 0, "Repeat the noun.")
