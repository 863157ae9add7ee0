"""The words that go into a predicate's name, and into its English."""

from __future__ import annotations

from typing import Any

from hexreason.english import lexicon
from hexreason.english.dictionary import is_nationality
from hexreason.english.meaning import classes, individuals
from hexreason.english.meaning.scene import Piece, Scene
from hexreason.english.phrases import (
    Adverbial,
    Determined,
    Floated,
    Is,
    Joined,
    Modified,
    Negated,
    Noted,
    Noun,
    Parts,
    Verb,
    Word,
    words_in,
)
from hexreason.english.tagger import VERBAL
from hexreason.logic.formula import Apply, Const, Term

_DENIED_MODALS = {"can": "cannot", "must": "does not have to", "might": "will certainly not"}


def escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def templates_of(
    modals: tuple[str, ...], plain: str, finite: str, pieces: tuple[Piece, ...], personal: bool
) -> tuple[str, str]:
    numbers = iter(range(personal, len(pieces) + 1))
    rest = [escaped(p.shown) if p.term is None else f"{{{next(numbers)}}}" for p in pieces]
    if modals == ("formerly",):
        verbs = ["was"], ["was not"]
    elif modals:
        first, *others = modals
        verbs = [*modals, plain], [_DENIED_MODALS.get(first, f"{first} not"), *others, plain]
    elif finite.partition(" ")[0] == "is":
        verbs = [finite], ["is not" + finite[2:]]
    else:
        verbs = [finite], ["does not", plain]
    affirmed, denied = (" ".join(["{0}" if personal else "it", *verb, *rest]) for verb in verbs)
    return affirmed, denied


def piece_of(word: Word) -> Piece:
    verbal = word.tag.startswith(VERBAL)
    low = word.text.lower()
    shown = (
        low
        if word.place == 0 and word.tag != "NAME" and not is_nationality(word.text)
        else word.text
    )
    if word.tag == "WORD":
        low = "they" if lexicon.PRONOUNS.get(low) in ("he", "she", "they") else low
    return Piece(word.lemma if verbal and word.tag[-2:] not in ("en", "ng") else low, shown)


def spelt_out(part: Any) -> Parts:
    """The parts of a predicate that stands inside another, as in "wants to be paid"."""
    be = Word("be", "be")
    if isinstance(part, Verb):
        if part.word is None:
            return (be, *part.parts)
        return (be, part.word, *part.parts) if part.passive else (part.word, *part.parts)
    if isinstance(part, Is):
        return (be, part.what)
    if isinstance(part, Adverbial):
        return (part.body, *part.parts)
    if isinstance(part, Negated):
        return (Word("not", "not"), part.body)
    if isinstance(part, Modified) and part.kind == "modal":
        return (part.word, part.body)
    return (part.body,) if isinstance(part, (Modified, Noted, Floated)) else tuple(part)


def simple_words(noun: Any, scene: Scene) -> list[str] | None:
    """The lemmas of a class that mentions no individual and has no clause."""
    if not isinstance(noun, Noun) or noun.after or noun.head.tag == "SOMEONE":
        return None
    if any(isinstance(modifier, Joined) for modifier in noun.before):
        return None
    words = [*classes.modifier_words(noun), classes.head_of(noun, scene)]
    if noun.of is None:
        return words
    if not isinstance(noun.of, Determined) or noun.of.determiner not in ("a", "bare"):
        return None
    inner = simple_words(noun.of.noun, scene)
    return inner and [*words, "of", *inner]


def shown_as(phrase: Determined) -> str:
    noun = phrase.noun
    text = " ".join(word.text for word in words_in((noun.before, noun.head)))
    if noun.of is not None:
        text += f" of {shown_as(noun.of)}"
    which = phrase.determiner
    if which == "a" or (which == "any" and not individuals.is_plural(noun)):
        return f"{classes.article(text.lower())} {text}"
    return text if which in ("bare", "any") else f"{which} {text}"


def term_words(term: Term, subject: Term | None) -> str:
    if term == subject:
        return "self"
    if isinstance(term, Const):
        return term.name.replace("_", " ").strip() or "thing"
    if isinstance(term, Apply):
        owner = "own" if term.args[0] == subject else term_words(term.args[0], subject)
        return "_" if "_" in owner else f"{owner} {term.name.replace('_', ' ')}"
    return "_"
