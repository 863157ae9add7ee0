"""The names that a rulebook uses, and which other names are nearly the same."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from hexreason.logic.formula import Apply, Const, Formula
from hexreason.logic.walk import Predicate, predicates, terms

_WORD = re.compile(r"\d+|[A-Z]+(?![^\W\dA-Z_])|[^\W\d_][^\W\dA-Z_]*")
_LIGHT = frozenset({"a", "an", "the", "is", "are", "be", "been", "has", "have"})
_SHORTEST_MISSPELT = 6
_SAME_ROOT = 5


class Term(NamedTuple):
    kind: Literal["predicate", "function", "name"]
    name: str
    arity: int = 0

    def __str__(self) -> str:
        return f"{self.name}/{self.arity}" if self.arity > 1 else self.name


@lru_cache(maxsize=4096)
def terms_of(formula: Formula) -> tuple[Term, ...]:
    found = [Term("predicate", *key) for key in predicates(formula)]
    for term in terms(formula):
        if isinstance(term, Apply):
            found.append(Term("function", term.name, len(term.args)))
        elif isinstance(term, Const):
            found.append(Term("name", term.name))
    return tuple(dict.fromkeys(found))


def words(name: str) -> list[str]:
    """The words of a name in CamelCase, with underscores or with spaces."""
    return [word.lower() for word in _WORD.findall(name)] or [name]


def stems(text: str) -> tuple[str, ...]:
    """Words without articles, auxiliaries or a final s."""
    found = words(text)
    kept = [word for word in found[:-1] if word not in _LIGHT] + found[-1:]
    return tuple(re.sub(r"(?<=\w\w[^s])s$", "", word) for word in kept)


def contains(name: str, part: str) -> bool:
    """Whether each word of `part` is in `name` in some form, as Suspended is in HasSuspension."""
    beginnings = {word[:_SAME_ROOT] for word in stems(name)}
    return all(word[:_SAME_ROOT] in beginnings for word in stems(part))


def _likenesses(term: Term) -> Iterator[tuple[bool, str]]:
    """Keys that two terms share if they differ in case, spacing, a plural or one letter."""
    parts, named = stems(term.name), term.kind == "name"
    yield named, "".join(parts)
    for place, word in enumerate(parts):
        if len(word) >= _SHORTEST_MISSPELT and word.isalpha():
            before, after = "".join(parts[:place]), "".join(parts[place + 1 :])
            for gap in range(len(word)):
                yield named, f"{before}{word[:gap]}{word[gap + 1 :]}{after}"


class Vocabulary:
    def __init__(
        self, formulas: Sequence[Formula], glossary: Mapping[str, tuple[str, str]]
    ) -> None:
        self._glossary = glossary
        self.users: dict[Term, list[int]] = {}
        """The rules in which each term stands."""
        for place, formula in enumerate(formulas):
            for term in terms_of(formula):
                self.users.setdefault(term, []).append(place)

    @cached_property
    def _alike(self) -> dict[tuple[bool, str], list[Term]]:
        alike: dict[tuple[bool, str], list[Term]] = {}
        for term in self.users:
            for key in set(_likenesses(term)):
                alike.setdefault(key, []).append(term)
        return alike

    @cached_property
    def _stems(self) -> frozenset[str]:
        return frozenset(stem for term in self.users for stem in stems(term.name))

    def twins(self, term: Term) -> list[Term]:
        """The rulebook's other terms that may have been meant."""
        found = (twin for key in _likenesses(term) for twin in self._alike.get(key, ()))
        return [twin for twin in dict.fromkeys(found) if twin != term]

    def unknown(self, formulas: Iterable[Formula]) -> list[Term]:
        """The terms that no rule uses. A new name counts only if it looks like a known one."""
        found = dict.fromkeys(term for formula in formulas for term in terms_of(formula))
        new = [term for term in found if term not in self.users]
        return [term for term in new if term.kind != "name" or self.twins(term)]

    def unknown_words(self, term: Term) -> list[str]:
        """The new words of a term, or the whole phrase if only their order is new."""
        own = [word for word in words(term.name) if word not in _LIGHT]
        return [w for w in own if stems(w)[0] not in self._stems] or [" ".join(words(term.name))]

    def wording(self, term: Term) -> str:
        """A predicate in English, with "…" for its arguments, or else its name."""
        said = self._glossary.get(f"{term.name}/{term.arity}")
        if said and term.kind == "predicate":
            return re.sub(r"\{\d+\}", "…", said[0]).removeprefix("… ")
        return str(term)

    def named(self, written: str) -> list[Predicate]:
        """The predicates that a user means by `Damaged`, `Damaged/1` or "is damaged"."""
        name, _, arity = written.partition("/")
        name = name.partition("(")[0].strip()
        fitting = [t for t in self.users if t.kind == "predicate" and arity in ("", str(t.arity))]
        wanted = stems(name)
        found = [term for term in fitting if term.name == name] or [
            term for term in fitting if wanted in (stems(term.name), stems(self.wording(term)))
        ]
        return [(term.name, term.arity) for term in found]

    def suggestions(self, written: str) -> list[str]:
        names = {t.name.lower(): t.name for t in self.users if t.kind == "predicate"}
        wanted = "".join(words(written.partition("/")[0]))
        close = get_close_matches(wanted, names) + [name for name in names if wanted in name]
        return [names[name] for name in dict.fromkeys(close)][:3]
