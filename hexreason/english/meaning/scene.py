"""The state in which one sentence is given its meaning.

How finely a sentence is read depends on the rest of its problem: "owns a dog" is one predicate
until another sentence speaks of dogs. So a sentence *tells* facts about the words that it uses, and
*asks* for the facts that would change its reading. It is read again if the problem has any of them.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple, TypeAlias

from hexreason.english.phrases import Amount, Joined, words_in
from hexreason.english.tokens import Token, Unreadable
from hexreason.logic.formula import (
    TRUE,
    And,
    Apply,
    Atom,
    Const,
    Exists,
    Formula,
    Not,
    Or,
    Term,
    Var,
    Xor,
    conjoin,
    disjoin,
    negate,
)

Fact: TypeAlias = tuple[str, ...]
MAX_STEPS = 2000
_DOT = re.compile(r"\.(?!\d)")


class Referent(NamedTuple):
    """Something that a pronoun can stand for."""

    term: Term | None
    """None for an indefinite that has no variable until something refers to it."""
    phrase: Any
    head: str
    kind: str
    """`he`, `she`, `person`, `thing`, `name`, or nothing if it is not known."""
    plural: bool
    subject: bool

    @property
    def is_kind(self) -> bool:
        """Whether it is a bare object, such as "injustice": a pronoun just repeats the word."""
        bare = getattr(self.phrase, "determiner", "") == "bare"
        return bare and self.term is None and not self.subject


class Memory(NamedTuple):
    """What earlier sentences leave for a later one to refer to. The latest comes first."""

    referents: tuple[tuple[Referent, ...], ...] = ()
    predicate: Any = None
    noun: Any = None


class Piece(NamedTuple):
    """Some words of a predicate's name, or one of its arguments."""

    key: str
    shown: str
    term: Term | None = None
    amount: Amount | None = None


class Slot(NamedTuple):
    """A variable that stands for an indefinite object, and what is said of it."""

    name: str
    restriction: Formula


class Wording(NamedTuple):
    """One way in which the problem says something of a subject."""

    words: tuple[str, ...]
    """Lemmas, with "_" for each term after the subject that is among `terms`."""
    text: str
    terms: tuple[Term, ...]
    formula: Formula
    slots: tuple[Slot, ...]
    role: str


@dataclass
class Box:
    """Variables that are bound around a whole clause, so that later pronouns can reach them."""

    universal: bool = False
    variables: list[str] = field(default_factory=list)


class Place(NamedTuple):
    """Where in the sentence a phrase stands."""

    box: Box
    role: str = "fact"
    """`fact`, `condition` or `result`."""
    negative: bool = False
    """Whether "any" means "some" here."""
    asserted: bool = True
    """Whether what stands here is claimed outright."""
    subject: Term | None = None


class Revisit(Exception):
    """A pronoun refers to an indefinite, which must now be read with a variable of its own."""

    def __init__(self, phrase: Any) -> None:
        self.phrase = phrase


class NeedsMemory(Exception):
    """The sentence refers to an earlier one."""


@dataclass
class Scene:
    tokens: list[Token]
    statement: bool
    known: frozenset[Fact]
    memory: Memory | None
    referred: set[Any]
    """The indefinites that a pronoun refers to."""
    asked: set[Fact] = field(default_factory=set)
    told: set[Fact] = field(default_factory=set)
    notes: dict[str, None] = field(default_factory=dict)
    glossary: dict[str, tuple[str, str]] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    wordings: list[Wording] = field(default_factory=list)
    remarks: list[Formula] = field(default_factory=list)
    presupposed: list[Formula] = field(default_factory=list)
    referents: list[Referent] = field(default_factory=list)
    mentioned: list[Referent] = field(default_factory=list)
    """What the next sentence may refer to."""
    bound: dict[Any, Term] = field(default_factory=dict)
    """Noun phrases that were given their term ahead of their own clause."""
    origins: dict[Any, Any] = field(default_factory=dict)
    """For a noun phrase that was reshaped in reading, the one in the sentence."""
    predicate: Any = None
    noun: Any = None
    topic: Referent | None = None
    silent: bool = False
    variables: int = 0
    steps: int = 0

    def knows(self, *fact: str) -> bool:
        self.asked.add(fact)
        return fact in self.known

    def tell(self, *fact: str) -> None:
        if not self.silent:
            self.told.add(fact)

    @contextmanager
    def silently(self) -> Iterator[None]:
        """For what is only read because another sentence calls for it."""
        before, self.silent = self.silent, True
        yield
        self.silent = before

    def note(self, text: str) -> None:
        self.notes[text] = None

    def recall(self) -> Memory:
        if self.memory is None:
            raise NeedsMemory
        return self.memory

    def variable(self) -> Var:
        number, letter = divmod(self.variables, 3)
        self.variables += 1
        return Var(f"{'xyz'[letter]}{number or ''}")

    def constant(self, words: Iterable[str], english: str) -> Const:
        name = snake_case(words)
        self.names.setdefault(name, english)
        return Const(name)

    def atom(self, name: str, terms: tuple[Term, ...], templates: tuple[str, str]) -> Atom:
        self.spend()
        self.glossary.setdefault(f"{name}/{len(terms)}", templates)
        return Atom(name, terms)

    def spend(self) -> None:
        """Count a step. Lists within lists multiply, so each sentence gets only so many."""
        self.steps += 1
        if self.steps > MAX_STEPS:
            raise Unreadable("this sentence has too many combinations", 0, "Split it up.")

    def unreadable(self, phrase: Any, problem: str, hint: str) -> Unreadable:
        places = [word.place for word in words_in(phrase) if 0 <= word.place < len(self.tokens)]
        return Unreadable(problem, self.tokens[min(places)].at if places else 0, hint)

    def forget(self, mark: int) -> None:
        """Leave a scope: its variables can no longer be referred to, but its individuals can."""
        self.referents[mark:] = [
            each for each in self.referents[mark:] if is_ground(each.term) or each.is_kind
        ]

    def scoped(self, place: Place, build: Callable[[Place], Formula]) -> Formula:
        """Build a formula whose indefinites are bound within it."""
        box, mark = Box(), len(self.referents)
        formula = build(place._replace(box=box, asserted=False))
        self.forget(mark)
        for name in reversed(box.variables):
            formula = Exists(name, formula)
        return formula

    def denied(self, place: Place, build: Callable[[Place], Formula]) -> Formula:
        return negate(self.scoped(place._replace(negative=True), build))

    def connect(
        self, group: Joined, place: Place, read: Callable[[Any, Place], Formula]
    ) -> Formula:
        """Read each part of a list, and join the formulas."""
        connective = group.connective
        if connective == "unread":
            raise self.unreadable(
                group, "the remark after “but” is not understood", "Leave it out."
            )
        if connective == "and":
            return all_of(*(read(part, place) for part in group.parts))
        place = place._replace(negative=place.negative or connective == "nor")

        def one(part: Any) -> Formula:
            return self.scoped(place, lambda inner: read(part, inner))

        parts = [one(part) for part in group.parts]
        if connective == "or" and group.style in ("either", "hedged"):
            self.note("“either … or” is read as allowing both")
            connective = "xor" if self.knows("exclusive", group.style) else "or"
        if connective == "nand" and self.knows("exclusive", "hedged"):
            connective = "xor"
        if connective == "or":
            return disjoin(parts)
        if connective == "nor":
            return conjoin(map(negate, parts))
        if connective == "xor" and len(parts) == 2:
            return Xor(*parts)
        clashes: list[Formula] = []
        for pair in combinations(parts, 2):
            self.spend()
            clashes.append(Not(And(pair)))
        return conjoin([Or(tuple(parts)), *clashes] if connective == "xor" else clashes)


def is_ground(term: Term | None) -> bool:
    if term is None or isinstance(term, Var):
        return False
    return not isinstance(term, Apply) or all(map(is_ground, term.args))


def all_of(*parts: Formula) -> Formula:
    """One flat conjunction."""
    flat = [item for part in parts for item in (part.parts if isinstance(part, And) else (part,))]
    return conjoin(flat) if flat else TRUE


def _letters(text: str) -> list[str]:
    text = text.replace("'", "").replace("+", " plus ").replace("#", " sharp ")
    return "".join(c if c.isalnum() else "_" if c == "." else " " for c in text).split() or ["_"]


def camel_case(words: Iterable[str]) -> str:
    return _camel_case(" ".join(words))


@lru_cache(maxsize=8192)
def _camel_case(text: str) -> str:
    return "".join(word[0].upper() + word[1:].lower() for word in _letters(_DOT.sub("", text)))


def snake_case(words: Iterable[str]) -> str:
    return _snake_case(" ".join(words))


@lru_cache(maxsize=8192)
def _snake_case(text: str) -> str:
    return "_".join(_letters(text.replace(".", ""))).lower()
