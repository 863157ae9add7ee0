"""A phrase as its words in order, for what is kept whole."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from typing import Any

from hexreason.english.phrases import (
    Amount,
    Conditional,
    Counted,
    Determined,
    Gap,
    Gapped,
    Is,
    Joined,
    Modified,
    Negated,
    Noun,
    Only,
    Owned,
    Phrase,
    ThereIs,
    Verb,
    Word,
    said,
)

_BOUNDS = {"=": "", "<": "under", ">": "over", "≤": "at most", "up to": "at most", "≥": "at least"}
_CONNECTIVES = {"xor": "or else", "nand": "or not", "at most one": "or not"}
_LEADS: dict[type, str] = {Negated: "not", Only: "only", Is: "be", ThereIs: "there be"}
_ARTICLES = {"bare": "", "a": "a", "some": "some", "any": "any", "the": "the"}


def flattened(phrase: Any, kept: Callable[[Phrase], bool] = lambda _: False) -> list[Any]:
    """The words of a phrase, but for the phrases in it that are `kept` as they are."""
    if isinstance(phrase, Word) or (isinstance(phrase, Phrase) and kept(phrase)):
        return [phrase]
    items = [item for part in _parts(phrase) for item in flattened(part, kept)]
    # A relative clause's gap stands for its own noun, whose words are already there.
    return [i for i in items if not isinstance(i, Gap)] if isinstance(phrase, Gapped) else items


def _parts(phrase: Any) -> Iterator[Any]:
    match phrase:
        case tuple():
            yield from phrase
        case Noun(head, before, of, after):
            yield from (word._replace(tag=f"MODIFIER {word.tag}") for word in flattened(before))
            yield head._replace(tag=f"HEAD {head.tag}")
            yield of if of is None or type(of) is tuple else (said("of"), of)
            yield from (
                each.parts if getattr(each, "attached", False) else (said("that"), each)
                for each in after
            )
        case Determined(which, noun):
            article = _ARTICLES.get(which)
            yield said(which) if article is None else Word(article, "", "ARTICLE")
            yield noun
        case Owned(owner, noun):
            yield from (owner, said("'s"), noun)
        case Counted(relation, number, noun):
            yield from (_bound(relation, number), noun)
        case Amount(bounds, unit, counted, measure):
            yield from (_bound(relation, number) for relation, number in bounds)
            yield from (said(unit) if unit else None, counted, measure)
        case Verb(word, parts, passive):
            yield from (said("be") if passive or word is None else None, word, parts)
        case Joined(connective, (first, *others)):
            yield first
            yield from ((said(_CONNECTIVES.get(connective, connective)), each) for each in others)
        case Modified(kind, word, body):
            yield from (None if kind == "aspect" else word, body)
        case Conditional(kind, condition, main):
            yield from (main, said(kind), condition)
        case Phrase():
            yield said(_LEADS[type(phrase)]) if type(phrase) in _LEADS else None
            yield from vars(phrase).values()


def _bound(relation: str, number: Word) -> Word:
    digits = format((number.value or Decimal(0)).normalize(), "f").replace("-", "minus ")
    text = f"{_BOUNDS.get(relation, relation)} {digits}".strip()
    return Word(text, text, "NUMBER", number.place, number.value)
