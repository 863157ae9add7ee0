"""Facts as JSON or a dict in a rulebook's vocabulary, checked against its types.

{"today": "2024-03-05", "c1": {"zone": "europe", "nights": 2, "HasReceipt": true}}
"""

import re
import reprlib
from collections.abc import Iterator, Mapping
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from difflib import get_close_matches
from typing import Any, TypeAlias

from hexreason.english.meaning.names import snake_case
from hexreason.errors import InputError
from hexreason.logic.formula import (
    And,
    Atom,
    Compare,
    Const,
    Date,
    Equal,
    Formula,
    Listed,
    Not,
    Number,
    Term,
)
from hexreason.logic.printer import show
from hexreason.rulebooks.rulebook import Rulebook
from hexreason.rulebooks.vocabulary import TypedTerm, squeezed

CaseFacts: TypeAlias = Mapping[str, Any]

_ISO = re.compile(r"\d{4}-\d\d-\d\d([T ].+)?")
_MOST_DIGITS = 100
_WANTED = {
    "predicate": "true or false",
    "number": "a number",
    "count": "a whole number, 0 or more",
    "date": "a date such as 2024-03-01",
    "time": "a time such as 2024-03-01T14:30, in whole seconds and with no time zone",
    "value": "a number, a date or text",
}


def premises_of(facts: CaseFacts, book: Rulebook | None) -> list[str]:
    """A formula for each fact. A null, like a missing key, says nothing."""
    if not isinstance(facts, Mapping):
        raise InputError(f"facts must be an object or a dict, not {type(facts).__name__}")
    if book is None:
        raise InputError("facts are in a rulebook's vocabulary, so they need a rulebook")
    spellings: dict[str, str] = {}
    found: list[Formula] = []
    for key, value in facts.items():
        place = f"facts.{key}"
        if not isinstance(value, Mapping):
            found += _stated(_term(book, key, place, of_things=False), (), value, place)
            continue
        thing = _thing(key, place)
        if book.types.declared(thing):
            raise InputError(f"{place}: {thing.name} is a term, so it cannot name a thing")
        if spellings.setdefault(thing.name, key) != key:
            raise InputError(f"{place} and facts.{spellings[thing.name]} would be one name")
        for name, given in value.items():
            term = _term(book, name, f"{place}.{name}", of_things=True)
            found += _stated(term, (thing,), given, f"{place}.{name}")
    # A lone word, such as `Holiday`, would be taken for English.
    return [f"{text}()" if text.isidentifier() else text for text in map(show, found)]


def _thing(name: object, place: str) -> Const:
    """Named as the reader names it, so that "Dana Smith" in a statement is the same."""
    if not (isinstance(name, str | int) and re.search(r"[^\W_]", str(name))):
        raise InputError(f"{place}: {reprlib.repr(name)} is not a name")
    return Const(snake_case([str(name)]))


def _term(book: Rulebook, key: object, place: str, *, of_things: bool) -> TypedTerm:
    named = book.spellings.get(squeezed(str(key)), [])
    fitting = [term for term in named if bool(term.variables) == of_things]
    fitting = [term for term in fitting if term.name == key] or fitting
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise InputError(f"{place} may mean {' or '.join(term.term for term in fitting)}")
    if named:
        shape = f'{{"{key}": …}}' if of_things else f'{{"NAME": {{"{key}": …}}}}'
        raise InputError(f"{place}: the term is {named[0].term}, so give it as {shape}")
    close = get_close_matches(squeezed(str(key)), book.spellings)
    names = " or ".join(book.spellings[spelling][0].name for spelling in close)
    hint = f"did you mean {names}?" if close else "'hexreason review' lists the vocabulary"
    raise InputError(f"{place}: the rulebook has no such term; {hint}")


def _stated(
    term: TypedTerm, things: tuple[Term, ...], value: object, place: str
) -> Iterator[Formula]:
    """A further argument is a further level of keys. A list of names is short for all true."""
    if value is None:
        return
    if len(things) == len(term.variables):
        try:
            yield valued(term, things, value)
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
    elif isinstance(value, Mapping):
        for name, inner in value.items():
            yield from _stated(term, (*things, _thing(name, place)), inner, f"{place}.{name}")
    elif isinstance(value, list | tuple) and term.type == "predicate":
        for index, name in enumerate(value):
            inner = f"{place}[{index}]"
            yield from _stated(term, (*things, _thing(name, inner)), True, inner)
    else:
        raise InputError(f"{place}: the term is {term.term}, so give an object with names as keys")


def valued(term: TypedTerm, things: tuple[Term, ...], value: object) -> Formula:
    """That the term has this value for these things, or `InputError` if its type does not allow."""
    kind, subject = term.type, term.of(*things)
    if isinstance(value, bool):
        if kind == "predicate":
            return Atom(term.name, things) if value else Not(Atom(term.name, things))
    elif kind == "listed":
        if isinstance(value, str | int) and (listed := term.value_named(str(value))):
            return Equal(subject, listed)
    elif (number := _number(value)) is not None:
        if kind in ("number", "value") or (kind == "count" and 0 <= number == int(number)):
            return Equal(subject, Number(number))
    elif found := _moment(value):
        moment, whole_day = found
        if kind == "time" and whole_day and moment < datetime.max - timedelta(days=1):
            end = Date(moment + timedelta(days=1))
            return And((Compare("≥", subject, Date(moment)), Compare("<", subject, end)))
        if kind in ("time", "value") or (kind == "date" and moment.time() == time.min):
            return Equal(subject, Date(moment))
    elif kind == "value" and isinstance(value, str) and not _ISO.fullmatch(value):
        return Equal(subject, Listed(value))
    wanted = _WANTED.get(kind) or f"one of {term.choices}"
    raise InputError(f"expected {wanted}, not {reprlib.repr(value)}")


def _number(value: object) -> Decimal | None:
    if not isinstance(value, int | float | Decimal):
        return None
    number = Decimal(repr(float(value)) if isinstance(value, float) else value)
    return number if number.is_finite() and abs(number.adjusted()) < _MOST_DIGITS else None


def _moment(value: object) -> tuple[datetime, bool] | None:
    """Its start, and whether it is a whole day."""
    text = value.isoformat() if isinstance(value, date) else value
    if not (isinstance(text, str) and (found := _ISO.fullmatch(text))):
        return None
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    return None if moment.tzinfo or moment.microsecond else (moment, not found[1])
