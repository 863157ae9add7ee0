"""The symbols that a rulebook's formulas use, and which others are nearly the same."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from hexreason.assumptions.written.words import FILLERS, key, words
from hexreason.logic.formula import REMEMBERED, Apply, Const, Formula
from hexreason.logic.walk import Predicate, predicates, terms

_LIGHT = FILLERS | {"been", "has", "have"}
_SHORTEST_MISSPELT = 6
_SAME_ROOT = 5


class RuleSymbol(NamedTuple):
    kind: Literal["predicate", "function", "name"]
    name: str
    arity: int = 0

    def __str__(self) -> str:
        return f"{self.name}/{self.arity}" if self.arity > 1 else self.name


@lru_cache(maxsize=REMEMBERED)
def symbols_of(formula: Formula) -> tuple[RuleSymbol, ...]:
    found = [RuleSymbol("predicate", *predicate) for predicate in predicates(formula)]
    for term in terms(formula):
        if isinstance(term, Apply):
            found.append(RuleSymbol("function", term.name, len(term.args)))
        elif isinstance(term, Const):
            found.append(RuleSymbol("name", term.name))
    return tuple(dict.fromkeys(found))


def contains(name: str, part: str) -> bool:
    """Whether each word of `part` is in `name` in some form, as Suspended is in HasSuspension."""
    beginnings = {word[:_SAME_ROOT] for word in _gist(name)}
    return all(word[:_SAME_ROOT] in beginnings for word in _gist(part))


def _gist(name: str) -> tuple[str, ...]:
    """A name's words, of which "has" counts as little as "is"."""
    *first, last = key(name) or (name,)
    return (*(word for word in first if word not in _LIGHT), last)


def _likenesses(symbol: RuleSymbol) -> Iterator[tuple[bool, str]]:
    """Keys that two symbols share if they differ in case, spacing, a plural or one letter."""
    parts, named = _gist(symbol.name), symbol.kind == "name"
    yield named, "".join(parts)
    for place, word in enumerate(parts):
        if len(word) >= _SHORTEST_MISSPELT and word.isalpha():
            before, after = "".join(parts[:place]), "".join(parts[place + 1 :])
            for gap in range(len(word)):
                yield named, f"{before}{word[:gap]}{word[gap + 1 :]}{after}"


class SymbolIndex:
    def __init__(
        self, formulas: Sequence[Iterable[Formula]], glossary: Mapping[str, tuple[str, str]]
    ) -> None:
        """`formulas` has those of each rule."""
        self._glossary = glossary
        self.users: dict[RuleSymbol, list[int]] = {}
        """The rules in which each symbol stands."""
        for place, own in enumerate(formulas):
            for symbol in dict.fromkeys(s for formula in own for s in symbols_of(formula)):
                self.users.setdefault(symbol, []).append(place)

    @cached_property
    def _alike(self) -> dict[tuple[bool, str], list[RuleSymbol]]:
        alike: dict[tuple[bool, str], list[RuleSymbol]] = {}
        for symbol in self.users:
            for likeness in set(_likenesses(symbol)):
                alike.setdefault(likeness, []).append(symbol)
        return alike

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(word for symbol in self.users for word in _gist(symbol.name))

    def twins(self, symbol: RuleSymbol) -> list[RuleSymbol]:
        """The rulebook's other symbols that may have been meant."""
        found = (twin for like in _likenesses(symbol) for twin in self._alike.get(like, ()))
        return [twin for twin in dict.fromkeys(found) if twin != symbol]

    def unknown(self, formulas: Iterable[Formula]) -> list[RuleSymbol]:
        """The symbols that no rule uses. A new name counts only if it looks like a known one."""
        found = dict.fromkeys(symbol for formula in formulas for symbol in symbols_of(formula))
        new = [symbol for symbol in found if symbol not in self.users]
        return [symbol for symbol in new if symbol.kind != "name" or self.twins(symbol)]

    def unknown_words(self, symbol: RuleSymbol) -> list[str]:
        """The new words of a symbol, or the whole phrase if only their order is new."""
        own = words(symbol.name) or (symbol.name,)
        new = [word for word in own if word not in _LIGHT and _gist(word)[0] not in self._words]
        return new or [" ".join(own)]

    def named(self, written: str) -> list[Predicate]:
        """The predicates that a user means by `Damaged`, `Damaged/1` or "is damaged"."""
        name, _, arity = written.partition("/")
        name = name.partition("(")[0].strip()
        fitting = [s for s in self.users if s.kind == "predicate" and arity in ("", str(s.arity))]
        found = [symbol for symbol in fitting if symbol.name == name] or [
            s for s in fitting if _gist(name) in (_gist(s.name), _gist(self._wording(s)))
        ]
        return [(symbol.name, symbol.arity) for symbol in found]

    def suggestions(self, written: str) -> list[str]:
        names = {s.name.lower(): s.name for s in self.users if s.kind == "predicate"}
        wanted = "".join(words(written.partition("/")[0]))
        close = get_close_matches(wanted, names) + [name for name in names if wanted in name]
        return [names[name] for name in dict.fromkeys(close)][:3]

    def _wording(self, symbol: RuleSymbol) -> str:
        said = self._glossary.get(f"{symbol.name}/{symbol.arity}")
        return re.sub(r"\{\d+\}", "", said[0]) if said else symbol.name
