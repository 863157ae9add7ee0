"""What the grammar builds: the structure of a sentence, before its meaning is worked out."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from decimal import Decimal
from typing import Any, NamedTuple, TypeAlias


class Word(NamedTuple):
    text: str
    lemma: str
    tag: str = ""
    place: int = -1
    """Which token it is. A word that the grammar supplies has none."""
    value: Decimal | None = None


def said(text: str) -> Word:
    """A word that the grammar supplies."""
    return Word(text, text)


@dataclass(eq=False)
class Phrase:
    """Phrases are compared by identity: two mentions of "a dog" are two dogs. None is changed."""


@dataclass(eq=False)
class Joined(Phrase):
    """Phrases of any one kind under `and`, `or`, `xor`, `nor`, `nand` or `iff`."""

    connective: str
    parts: tuple[Any, ...]
    style: str = ""
    """For `or`: `either` if it was so introduced, `both` if it is plainly inclusive. For `and`:
    `loose` beside an "or", `denied` after a "not", and `each` if it is plainly said of each."""


@dataclass(eq=False)
class Negated(Phrase):
    body: Any
    never: bool = False


@dataclass(eq=False)
class Noun(Phrase):
    """A class: "red vans of the firm that are parked outside"."""

    head: Word
    before: tuple[Any, ...] = ()
    """Modifiers: a Word, a tuple of words that belong together, an Amount, or these Joined."""
    of: Any = None
    after: tuple[Any, ...] = ()
    """Predicates that its members satisfy."""
    partial: bool = False
    """Whether only some members were spoken of, so that "all of them" is not the class."""


@dataclass(eq=False)
class Name(Phrase):
    words: tuple[Word, ...]
    article: bool = False


@dataclass(eq=False)
class Pronoun(Phrase):
    word: Word


@dataclass(eq=False)
class Gap(Phrase):
    """What a relative clause is about, as after "wrote" in "a book that Ann wrote"."""


@dataclass(eq=False)
class Determined(Phrase):
    determiner: str
    noun: Any
    """A Noun, several Joined, or None for the class that was last spoken of."""
    pointer: str = ""
    """The "this" or "that" which stood for "the", or the "another" for "a"."""


@dataclass(eq=False)
class Counted(Phrase):
    """So many members of a class: "at least two cats"."""

    relation: str
    number: Word
    noun: Any


@dataclass(eq=False)
class Owned(Phrase):
    owner: Any
    noun: Noun


@dataclass(eq=False)
class Described(Phrase):
    """An individual with a remark on the side: "Juno, who is a camper"."""

    who: Any
    remark: Any
    presupposed: bool = False


@dataclass(eq=False)
class Only(Phrase):
    who: Any


@dataclass(eq=False)
class Amount(Phrase):
    bounds: tuple[tuple[str, Word], ...]
    """Relations to numbers, all of which hold."""
    unit: str = ""
    counted: Noun | None = None
    measure: tuple[Word, ...] = ()
    """Words that say what is measured, such as "old" or "of experience"."""


@dataclass(eq=False)
class Verb(Phrase):
    """A verb and what follows it: words, noun phrases and further predicates, in order."""

    word: Word | None
    """None for "be"."""
    parts: tuple[Any, ...] = ()
    passive: bool = False
    attached: bool = False
    """Whether it is a phrase after a noun, as "in Paris" is in "shops in Paris"."""


@dataclass(eq=False)
class Is(Phrase):
    what: Any


@dataclass(eq=False)
class Modified(Phrase):
    """A predicate under a `modal`, a past `tense`, or the progressive `aspect`."""

    kind: str
    word: Word
    body: Any


@dataclass(eq=False)
class Adverbial(Phrase):
    """A predicate with words that stood before it, and are read as if they followed it."""

    parts: tuple[Any, ...]
    body: Any


@dataclass(eq=False)
class Floated(Phrase):
    """A predicate after an "all" that belongs to the subject: "the lights are all on"."""

    body: Any


@dataclass(eq=False)
class Elided(Phrase):
    """The predicate that was last used, as in "but Felix doesn't"."""

    word: Word
    denied: bool = False


@dataclass(eq=False)
class Gapped(Phrase):
    """A clause with a Gap in it, used as a predicate."""

    clause: Any


@dataclass(eq=False)
class Clause(Phrase):
    subject: Any
    predicate: Any


@dataclass(eq=False)
class Conditional(Phrase):
    kind: str
    """`if`, `unless`, `only if` or `iff`."""
    condition: Any
    main: Any
    fronted: bool = False


@dataclass(eq=False)
class Because(Phrase):
    """Two clauses that both hold, and of which the second is given as the reason."""

    main: Any
    reason: Any


@dataclass(eq=False)
class ThereIs(Phrase):
    what: Any


@dataclass(eq=False)
class Roster(Phrase):
    """All the members of a class, by name: "there are two cats: Tom and Rex"."""

    number: Word
    noun: Noun
    members: tuple[Any, ...]
    where: tuple[Any, ...] | None = None
    claim: Clause | None = None
    """What stands before the colon, if that is not "there are"."""


@dataclass(eq=False)
class About(Phrase):
    """A clause under "For every cat," or "For Tom,"."""

    topic: Any
    body: Any


@dataclass(eq=False)
class Noted(Phrase):
    """A phrase whose reading is a convention that the user should be told of."""

    note: str
    body: Any


Parts: TypeAlias = tuple[Any, ...]


def inside(phrase: Any) -> Iterator[Any]:
    """The phrase and every phrase and word in it."""
    stack = [phrase]
    while stack:
        item = stack.pop()
        if isinstance(item, Phrase):
            yield item
            stack += reversed(item.__dict__.values())
        elif isinstance(item, Word):
            yield item
        elif isinstance(item, tuple):
            stack += reversed(item)


def words_in(phrase: Any) -> list[Word]:
    if type(phrase) is Word:
        return [phrase]
    found: list[Word] = []
    items = vars(phrase).values() if isinstance(phrase, Phrase) else phrase
    for item in items if isinstance(phrase, (Phrase, tuple)) else ():
        if type(item) is Word:
            found.append(item)
        elif item and type(item) is not str:
            found += words_in(item)
    return found


def swapped(phrase: Any, old: Phrase, new: Phrase) -> Any:
    """A copy of the phrase with one phrase in it replaced."""
    if phrase is old:
        return new
    if isinstance(phrase, Phrase):
        parts = {
            part.name: swapped(getattr(phrase, part.name), old, new) for part in fields(phrase)
        }
        return replace(phrase, **parts)
    return tuple(swapped(item, old, new) for item in phrase) if type(phrase) is tuple else phrase
