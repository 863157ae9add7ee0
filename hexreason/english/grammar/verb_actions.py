"""What the rules for verb phrases build."""

from typing import Any

from hexreason.english.grammar.coordination import (
    alternatives,
)
from hexreason.english.phrases import (
    Amount,
    Determined,
    Joined,
    Modified,
    Negated,
    Noted,
    Only,
    Parts,
    Verb,
    Word,
    inside,
)

_PAST = ("was", "were", "did", "had")


_GIVEN_TO = frozenset(
    {"give", "send", "offer", "show", "tell", "teach", "pay", "lend", "owe", "award", "grant"}
    | {"sell", "bring", "hand", "assign", "issue"}
)


def said(text: str) -> Word:
    """A word that the grammar supplies."""
    return Word(text, text)


def modal(word: Word, predicate: Any) -> Modified:
    lemma = {"shall": "must", "'d": "would"}.get(word.lemma, word.lemma)
    return Modified("modal", word._replace(lemma=lemma), predicate)


def negated_modal(word: Word, predicate: Any) -> Any:
    if word.lemma in ("must", "shall"):
        forbidden = Negated(modal(said("may"), predicate))
        return Noted(f"“{word.lemma} not” is read as the denial of “may”", forbidden)
    if word.lemma == "might":
        return modal(said("might not"), predicate)
    return Negated(modal(word, predicate))


def as_modal(wording: str, lemma: str, *, denied: bool = False) -> Any:
    """An action that reads a longer wording as a modal verb."""

    def action(*parts: Any) -> Noted:
        predicate = modal(said(lemma), parts[-1])
        note = f"“{wording}” is read as {'the denial of ' * denied}“{lemma}”"
        return Noted(note, Negated(predicate) if denied else predicate)

    return action


def tensed(word: Word, predicate: Any) -> Any:
    return Modified("tense", word, predicate) if word.lemma in _PAST else predicate


def verb(word: Word | None, *parts: Any) -> Verb:
    """A verb and its parts, of which some may be missing and some are tuples of parts."""
    return Verb(word, flat(*parts))


def flat(*parts: Any) -> Parts:
    pieces = (part if type(part) is tuple else (part,) for part in parts if part is not None)
    return tuple(item for piece in pieces for item in piece)


def two_objects(word: Word, first: Any, second: Any, rest: Parts | None) -> Verb:
    if word.lemma in _GIVEN_TO:
        return verb(word, second, said("to"), first, rest)
    return verb(word, first, second, rest)


def passive(word: Word, *parts: Any) -> Verb:
    return Verb(word, flat(*parts), passive=True)


def only_object(predicate: Any) -> Any:
    """ "Only eats fish" is "eats only fish". None if there is no object for it to limit."""
    if not isinstance(predicate, Verb) or predicate.word is None:
        return None
    for place, part in enumerate(predicate.parts):
        if not isinstance(part, Word):
            limited = part if isinstance(part, Amount) else Only(part)
            parts = (*predicate.parts[:place], limited, *predicate.parts[place + 1 :])
            return Verb(predicate.word, parts, predicate.passive)
    return None


def reported(word: Word, clause: Any) -> Parts:
    """A clause that is only believed, or only gives a time, as the words of one predicate."""
    words = [said("that")] * (word.tag == "AWARE")
    for item in inside(clause):
        if isinstance(item, Word):
            words.append(item._replace(tag="WORD"))
        elif isinstance(item, (Negated, Joined, Determined)):
            text = getattr(item, "connective", getattr(item, "determiner", "not"))
            words += [Word(text, text, "WORD")] * (text not in ("bare", "a", "the"))
    return (word, *words)


def perfect(word: Word, predicate: Any) -> Modified:
    return Modified("tense", word, predicate)


def having(what: Any) -> Verb:
    return Verb(Word("has", "have"), (what,))


def none_of(first: Any, rest: Parts) -> Negated:
    return Negated(alternatives(first, rest, None, "both"))


def not_both(first: Any, rest: Parts) -> Any:
    if any(isinstance(part, Negated) for part in rest):
        return Joined("and", (Negated(first), *rest))
    return Noted("“not A and B” is read as “not both”", Negated(Joined("and", (first, *rest))))
