"""What one predicate says, in parts that an assumption can compare."""

from decimal import Decimal
from typing import NamedTuple, TypeAlias

from hexreason.english.phrases import Amount, Parts
from hexreason.logic.formula import Atom, Formula, Term

TENSES = ("", "past", "perfect", "progressive", "past progressive")
"""The simple present is the empty one. Only a passive tells the perfect from the past."""
Signature: TypeAlias = tuple[tuple[str, ...], str, tuple[str, ...]]


class Mood(NamedTuple):
    """What stands before a verb, and reaches each verb of a list."""

    modals: tuple[str, ...] = ()
    tense: str = ""
    adverbials: Parts = ()
    denied: bool = False


Mark: TypeAlias = tuple[Decimal, int]
"""A value, and 1 for just above it, -1 for just below it or else 0."""


class Span(NamedTuple):
    """The values that an amount or a date allows, where it stays in a predicate's name."""

    key: str
    """What it is the amount or the date of."""
    bare: str
    """The same with no circumstances, if there are some and they can be left out."""
    scale: str
    low: Mark
    high: Mark
    each: bool = False
    """Whether it holds of each of them, as a permission does, and not only of some."""
    sure: bool = True
    """False if it may be about all of them, as "avoided meat in March" is."""


class Chunk(NamedTuple):
    """A word of a predicate's name, or one of its arguments."""

    key: str
    shown: str
    role: str = ""
    """Before a noun: `article`, `adjective`, `participle`, `degree` or `compound`. Otherwise
    `noun`, `quality`, `verb`, `adverb`, `preposition` or `owner`, `setting` for a time or place,
    or `word` in a reported clause."""
    term: Term | None = None
    amount: Amount | None = None
    span: Span | None = None


class Frame(NamedTuple):
    subject: Term | None
    """None for the "it" of "it rains"."""
    pieces: tuple[Chunk, ...]
    verb: str = "be"
    """Its lemma. A passive's participle is the first piece."""
    passive: bool = False
    modals: tuple[str, ...] = ()
    tense: str = ""
    once: bool = False
    """Whether it tells of one occasion, and not of a habit or a rule."""

    @property
    def terms(self) -> tuple[Term, ...]:
        terms = [piece.term for piece in self.pieces if piece.term is not None]
        return tuple(terms) if self.subject is None else (self.subject, *terms)

    @property
    def signature(self) -> Signature:
        """The same for all frames that say the same of their terms."""
        words = [
            "_" if piece.term else f"{piece.key}/n" if piece.role == "noun" else piece.key
            for piece in self.pieces
        ]
        start = ("it" * (self.subject is None), "be" if self.passive else self.verb)
        return self.modals, self.tense, (*start, *filter(None, words))


class Occurrence(NamedTuple):
    """A frame as one sentence has it."""

    frame: Frame
    signature: Signature
    atom: Atom
    role: str
    sign: int


class Entailment(NamedTuple):
    """How a phrase that is kept whole relates to its parts, where its form shows that."""

    kind: str
    text: str
    given: Formula
    follows: Formula
