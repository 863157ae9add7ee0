"""What the rules for verb phrases build."""

from dataclasses import replace
from typing import Any

from hexreason.english import lexicon
from hexreason.english.flatten import flattened
from hexreason.english.grammar.coordination import alternatives
from hexreason.english.phrases import (
    Amount,
    Is,
    Joined,
    Modified,
    Negated,
    Noted,
    Only,
    Parts,
    Verb,
    Word,
    said,
)
from hexreason.english.tokens import Unreadable

_PAST = ("was", "were", "did", "had")
_GIVEN_TO = frozenset(
    {"give", "send", "offer", "show", "tell", "teach", "pay", "lend", "owe", "award", "grant"}
    | {"sell", "bring", "hand", "assign", "issue"}
)


def misfit(phrase: Any) -> Unreadable:
    """For phrases that the grammar lets stand together, but that have no meaning so."""
    words = " ".join(word.text for word in flattened(phrase) if word.text)
    hint = "Put it in the clause that it belongs to, or split the sentence."
    return Unreadable(f"it is unclear what “{words[:60]}” applies to", 0, hint)


def modal(word: Word, predicate: Any) -> Modified:
    lemma = {"shall": "must", "'d": "would"}.get(word.lemma, word.lemma)
    return Modified("modal", word._replace(lemma=lemma), predicate)


def negated_modal(word: Word, predicate: Any) -> Any:
    if word.lemma in ("must", "shall"):
        forbidden = Negated(modal(said("may"), predicate))
        return Noted(f"“{word.lemma} not” is read as the denial of “may”", forbidden)
    if word.lemma == "might" or (word.lemma == "may" and _is_beyond_control(predicate)):
        return modal(said("might"), Negated(predicate))
    return Negated(modal(word, predicate))


def _is_beyond_control(predicate: Any) -> bool:
    """Nobody is forbidden to be ill, so "may not be ill" only says that it is uncertain."""
    if not isinstance(predicate, Verb):
        return isinstance(predicate, (Is, Modified))
    if predicate.word is None:
        return not any(isinstance(part, Amount) for part in predicate.parts)
    return predicate.word.lemma in lexicon.WEATHER | {"know", "like", "want", "need", "agree"}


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


def attached(*parts: Any) -> Verb:
    return Verb(None, flat(*parts), attached=True)


def passive(word: Word, *parts: Any) -> Verb:
    return Verb(word, flat(*parts), passive=True)


def only_object(predicate: Any) -> Verb:
    """ "Only eats fish" is "eats only fish", and "only eats fish at home" is about where."""
    parts = predicate.parts if isinstance(predicate, Verb) and predicate.word else ()
    objects = [place for place, part in enumerate(parts) if not isinstance(part, Word)]
    if not objects:
        raise misfit(said("only"))
    if isinstance(parts[0], Amount) and getattr((*parts, None)[1], "lemma", "") in ("per", "a"):
        # In "only uses one coupon per order", the period is part of the amount.
        first = only_object(replace(predicate, parts=parts[:1]))
        return replace(first, parts=(*first.parts, *parts[1:]))
    place, part = objects[-1], parts[objects[-1]]
    led = place > 0 and getattr(parts[place - 1], "tag", "") == "PREP"
    if place < len(parts) - 1 or (led and (place > 1 or parts[0].lemma != "to")):
        place = place - 1 if place == len(parts) - 1 else place + 1
        limited: Parts = (said("only"), parts[place])
    elif isinstance(part, Amount):
        relation, number = part.bounds[0] if part.bounds else ("", None)
        limited = (
            replace(part, bounds=(("only", number),)) if relation == "=" and number else part,
        )
    else:
        limited = (Only(part),)
    return Verb(predicate.word, (*parts[:place], *limited, *parts[place + 1 :]), predicate.passive)


def reported(word: Word, clause: Any) -> Parts:
    """A clause that is only believed, or only gives a time, as the words of one predicate."""
    words = [*[said("that")] * (word.tag != "TEMPORAL"), *flattened(clause)]
    return (word, *(each._replace(tag="WORD") for each in words if each.tag != "ARTICLE"))


def perfect(word: Word, predicate: Any) -> Modified:
    return Modified("tense", word, predicate)


def having(what: Any) -> Verb:
    return Verb(Word("has", "have"), (what,))


def none_of(first: Any, rest: Parts) -> Any:
    """ "Not A or B" denies both, but "not A or not B" only one."""
    if any(isinstance(part, Negated) for part in rest):
        return alternatives(Negated(first), rest)
    return Negated(alternatives(first, rest, None, "both"))


def not_both(first: Any, rest: Parts) -> Any:
    if any(isinstance(part, Negated) for part in rest):
        return Joined("and", (Negated(first), *rest))
    return Negated(Joined("and", (first, *rest), "denied"))


def never(predicate: Any) -> Negated:
    return Negated(predicate, never=True)


def no_longer(predicate: Any) -> Joined:
    return Joined("and", (Negated(predicate), modal(said("used to"), predicate)))
