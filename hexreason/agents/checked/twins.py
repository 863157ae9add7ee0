"""Two spellings of one name. The evidence is the English beside each."""

from collections.abc import Iterator
from itertools import combinations

from hexreason.agents.checked.vocabulary import Link, Vocabulary, always, variables
from hexreason.agents.checked.words import (
    NEGATIONS,
    cased_words,
    is_known,
    key,
    one_slip_apart,
    says,
    stems,
)
from hexreason.english.dictionary import lemmas
from hexreason.logic.formula import Atom, Const, Equal, Formula, Iff, Implies, Not
from hexreason.logic.walk import Predicate
from hexreason.records.assumption import Assumption, Grade

KIND = "twin-names"
Symbol = Predicate | str


def twin_links(vocabulary: Vocabulary) -> Iterator[Link]:
    for symbols in (vocabulary.uses, vocabulary.constants):
        translated: list[Symbol] = [symbol for symbol in symbols if vocabulary.sources(symbol)]
        for first, second in combinations(translated, 2):
            if isinstance(first, str) or first[1] == second[1]:
                short, long = sorted((first, second), key=lambda s: len(key(_name(s))))
                if link := _link(vocabulary, short, long):
                    yield link


def _name(symbol: Symbol) -> str:
    return symbol if isinstance(symbol, str) else symbol[0]


def _link(vocabulary: Vocabulary, short: Symbol, long: Symbol) -> Link | None:
    few, many = key(_name(short)), key(_name(long))
    places = (*vocabulary.places(short), *vocabulary.places(long))
    contrasted = len(set(places)) < len(places)
    if not few or (contrasted and _name(short).lower() != _name(long).lower()):
        return None

    def link(formula: Formula, relation: str, safe: bool) -> Link:
        text = f"{_name(long)} {relation} {_name(short)}"
        return Link(
            Assumption(grade=Grade.ENTAILED, kind=KIND, text=text, formula=always(formula)),
            places,
            safe,
        )

    if isinstance(short, str) or isinstance(long, str):
        safe = _same(vocabulary, short, long)
        formula = Equal(Const(_name(short)), Const(_name(long)))
        rivals = sum(set(few) <= set(key(other)) for other in vocabulary.constants) > 2
        if (
            safe is None
            or (rivals and few != many)
            or not (safe or vocabulary.is_proper(_name(short)))
        ):
            return None
        return link(formula, "is another name for", safe)
    one, other = (Atom(name, variables(arity)) for name, arity in (short, long))
    if many[0] in ("not", "non") and many[1:] == few:
        return link(Iff(other, Not(one)), "is the negation of", safe=True)
    safe = _same(vocabulary, short, long)
    if safe is None:
        return None
    if not safe and len(few) < len(many) and (many[-len(few) :] == few or len(many) > len(few) + 1):
        return link(Implies(other, one), "is a case of", safe=False)
    return link(Iff(one, other), "means the same as", safe)


def _same(vocabulary: Vocabulary, short: Symbol, long: Symbol) -> bool | None:
    """True if the English shows that they are one, False if they only look alike, else None."""
    few, many = key(_name(short)), key(_name(long))
    roots, more_roots = stems(_name(short)), stems(_name(long))
    if "".join(few) == "".join(many):
        same_numbers = [*filter(str.isdigit, few)] == [*filter(str.isdigit, many)]
        return (same_numbers and not _both_written(vocabulary, _name(short), _name(long))) or None
    if len(few) == len(many) and roots != more_roots:
        differing = [pair for pair in zip(few, many, strict=True) if pair[0] != pair[1]]
        if len(differing) == 1 and one_slip_apart(*differing[0]):
            return _is_slip(vocabulary, *differing[0])
    extra = set(more_roots) - set(roots)
    if not set(roots) <= set(more_roots) or extra & {*NEGATIONS, "by"}:
        return None
    if set(few) == set(many):
        both_said = all(any(says(t, phrase) for t in vocabulary.prose) for phrase in (few, many))
        return (not both_said and (isinstance(short, str) or short[1] == 1)) or None
    if not extra and all(says(text, few) for text in vocabulary.sources(long)):
        return True
    return all(says(text, many) for text in vocabulary.sources(short))


def _both_written(vocabulary: Vocabulary, first: str, second: str) -> bool:
    """Whether the English has two names: William and Williams, or Turkey and turkey."""
    written = {
        word
        for text in vocabulary.prose
        for place, word in enumerate(cased_words(text))
        if place or not lemmas(word.lower())
    }
    if first.lower() == second.lower():
        return {first, second} <= written
    own, other = ({word.title() for word in cased_words(name)} for name in (first, second))
    return all(side and side <= written for side in (own - other, other - own))


def _is_slip(vocabulary: Vocabulary, first: str, second: str) -> bool | None:
    """True if one spelling is in no dictionary, and the English has only one of them."""
    if (is_known(first) and is_known(second)) or _both_written(vocabulary, first, second):
        return None
    written = {word for text in vocabulary.prose for word in key(text)}
    if (first in written) != (second in written):
        return True
    return False if is_known(first) or is_known(second) else None
