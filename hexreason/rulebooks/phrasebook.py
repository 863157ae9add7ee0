"""Sentences in the very words of a rulebook's vocabulary, which need no reader and no model."""

import re
from collections.abc import Collection, Iterator

from hexreason.english import lexicon
from hexreason.english.dictionary import lemmas
from hexreason.english.meaning.names import snake_case
from hexreason.errors import InputError
from hexreason.logic.forced import SOUGHT
from hexreason.logic.formula import Atom, Const, Equal, Formula, Not, Term
from hexreason.rulebooks.facts import valued
from hexreason.rulebooks.rulebook import Rulebook
from hexreason.rulebooks.vocabulary import TypedTerm

_NAME = r"[\w-]+(?: [\w-]+){0,2}?"
_ASKING = re.compile(r"(?i)(?:what|which|when|how much|how many) (?:is|are) (.+)")
_YES_OR_NO = re.compile(r"(?i)^(is|was|may|can|must|will) ([\w-]+) (.+)\?")


class Phrasebook:
    """For "x is late": "C1 is late", "C1 is not late" and "Is C1 late?".

    For "the fee for x": "The fee for C1 is 5" and "What is the fee for C1?".
    """

    def __init__(self, book: Rulebook) -> None:
        self._by_word: dict[str, list[tuple[TypedTerm, tuple[str, str]]]] = {}
        for term in book.vocabulary:
            if (wording := term.wording()) and (own := _words(wording[0])):
                self._by_word.setdefault(max(own, key=len), []).append((term, wording))

    def formula(self, text: str, names: Collection[str]) -> Formula | None:
        """None unless just one term fits. `names` are the constants that are in use."""
        text = _YES_OR_NO.sub(r"\2 \1 \3", text).rstrip(".?")
        near = (entry for word in _words(text) for entry in self._by_word.get(word, ()))
        found = {f for term, wording in near for f in _readings(text, term, wording, names)}
        return found.pop() if len(found) == 1 else None


def _words(text: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"[^\W\d]+", text.lower())))


def _readings(
    text: str, term: TypedTerm, wording: tuple[str, str], names: Collection[str]
) -> Iterator[Formula]:
    if term.type == "predicate":
        for template, denied in zip(wording, (False, True), strict=True):
            if (things := _filling(template, text, names)) is not None:
                yield Not(Atom(term.name, things)) if denied else Atom(term.name, things)
    elif asking := _ASKING.fullmatch(text):
        if (things := _filling(wording[0], asking[1], names)) is not None:
            yield Equal(term.of(*things), SOUGHT)
    else:
        subject, _, value = text.rpartition(" is ")
        if (things := _filling(wording[0], subject, names)) is not None:
            value = value.strip("'\"‘’“”")
            number = re.fullmatch(r"-?\d+(?:\.\d+)?", value)
            if number or term.type != "value":
                try:
                    yield valued(
                        term, things, float(value) if number and not term.values else value
                    )
                except InputError:
                    return  # such as "at least 5", which is for the reader


def _filling(template: str, text: str, names: Collection[str]) -> tuple[Term, ...] | None:
    """The names with which a template gives the text."""
    parts = re.split(r"\{(\d+)\}", template)
    slots = parts[1::2]
    found = re.fullmatch(f"({_NAME})".join(map(re.escape, parts[::2])), text, re.I)
    if not found or not all(_is_name(written, names) for written in found.groups()):
        return None
    filled = sorted({(int(s), snake_case([w])) for s, w in zip(slots, found.groups(), strict=True)})
    return tuple(Const(name) for _, name in filled) if len(filled) == len({*slots}) else None


def _is_name(text: str, names: Collection[str]) -> bool:
    """ "Everyone" and "Managers" are none."""
    parts = text.split()
    if any(part.lower() in lexicon.CLOSED for part in parts):
        return False
    coined = all(part[0].isupper() and not lemmas(part.lower()) for part in parts)
    return coined or snake_case([text]) in names
