"""The state in which one sentence is given its meaning.

How finely a sentence is read depends on the rest of its problem: "owns a dog" is one predicate
until another sentence speaks of dogs. So a sentence *tells* facts about the words that it uses, and
*asks* for the facts that would change its reading. It is read again if the problem has any of them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from hexreason.english.meaning.frames import Entailment, Occurrence
from hexreason.english.meaning.names import snake_case
from hexreason.english.phrases import words_in
from hexreason.english.tokens import Token, Unreadable
from hexreason.logic.formula import (
    TRUE,
    And,
    Atom,
    Const,
    Exists,
    Formula,
    Term,
    Var,
    conjoin,
    negate,
)
from hexreason.logic.walk import is_ground, nth_variable

Clue: TypeAlias = tuple[str, ...]
MAX_STEPS = 2000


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
    salient: bool = True
    """False for what was only supposed or denied."""

    @property
    def is_definite(self) -> bool:
        """Whether it is one particular individual."""
        return self.term is not None and is_ground(self.term)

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
    broken: bool = False
    """Whether an unread sentence came before those."""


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
    sign: int = 1
    """1 where saying more makes the sentence stronger, -1 where weaker, and 0 where neither."""
    tense: str = ""
    """That of the "be" before a noun."""


Body: TypeAlias = Callable[[Term, Place], Formula]
"""The rest of a clause, waiting for the term that a noun phrase stands for."""


class Revisit(Exception):
    """A pronoun refers to an indefinite, which must now be read with a variable of its own."""

    def __init__(self, phrase: Any) -> None:
        self.phrase = phrase


class NeedsMemory(Exception):
    """The sentence refers to an earlier one."""


@dataclass
class Scene:
    meaning: Callable[..., Formula]
    holds: Callable[..., Formula]
    """A noun may contain a clause or a predicate. These two read them, from further up."""
    tokens: list[Token]
    statement: bool
    known: frozenset[Clue]
    memory: Memory | None
    referred: set[Any]
    """The indefinites that a pronoun refers to."""
    asked: set[Clue] = field(default_factory=set)
    told: set[Clue] = field(default_factory=set)
    notes: dict[str, None] = field(default_factory=dict)
    glossary: dict[str, tuple[str, str]] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    uses: list[Occurrence] = field(default_factory=list)
    entailments: list[Entailment] = field(default_factory=list)
    remarks: list[Formula] = field(default_factory=list)
    presupposed: list[Formula] = field(default_factory=list)
    referents: list[Referent] = field(default_factory=list)
    mentioned: list[Referent] = field(default_factory=list)
    """What the next sentence may refer to."""
    bound: dict[Any, Term] = field(default_factory=dict)
    """Noun phrases that were given their term ahead of their own clause."""
    predicate: Any = None
    noun: Any = None
    topic: Referent | None = None
    silent: bool = False
    variables: int = 0
    steps: int = 0

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(token.text for token in self.tokens)

    def knows(self, *fact: str) -> bool:
        self.asked.add(fact)
        return fact in self.known

    def rereads(self, way: str) -> bool:
        """Whether an assumption asks for another reading than the literal one."""
        return not self.statement and self.knows("reading", way)

    def tell(self, *fact: str) -> None:
        if not self.silent:
            self.told.add(fact)

    @contextmanager
    def silently(self) -> Iterator[None]:
        """For what is only read because another sentence calls for it."""
        before, self.silent = self.silent, True
        yield
        self.silent = before

    def aside(self, place: Place, build: Callable[[Place], Formula]) -> Formula:
        """Build a formula that is no part of the sentence, and leaves nothing to refer to."""
        referents, mentioned, noun = list(self.referents), list(self.mentioned), self.noun
        formula = self.scoped(place._replace(role="implied"), build)
        self.referents, self.mentioned, self.noun = referents, mentioned, noun
        return formula

    def word_at(self, place: int) -> str:
        return self.tokens[place].text if 0 <= place < len(self.tokens) else ""

    def between(self, first: Any, second: Any) -> set[str]:
        """The words and marks that stand between two phrases."""
        before, after = ([w.place for w in words_in(p) if w.place >= 0] for p in (first, second))
        return {t.text for t in self.tokens[max(before, default=0) + 1 : min(after, default=0)]}

    def is_set_off(self, first: Any, second: Any) -> bool:
        return "," in self.between(first, second)

    def note(self, text: str) -> None:
        self.notes[text] = None

    def recall(self) -> Memory:
        if self.memory is None:
            raise NeedsMemory
        return self.memory

    def variable(self) -> Var:
        name = nth_variable(self.variables)
        self.variables += 1
        return Var(name)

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
            each for each in self.referents[mark:] if each.is_definite or each.is_kind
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
        return negate(self.scoped(place._replace(negative=True, sign=-place.sign), build))


def all_of(*parts: Formula) -> Formula:
    """One flat conjunction."""
    flat = [item for part in parts for item in (part.parts if isinstance(part, And) else (part,))]
    return conjoin(flat) if flat else TRUE
