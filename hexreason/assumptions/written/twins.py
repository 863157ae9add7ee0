"""Two names for one phrase of the English. Alike spelling alone is no evidence."""

from collections.abc import Iterator
from itertools import combinations

from hexreason.assumptions.written.symbols import Symbols, mend, variables
from hexreason.assumptions.written.words import NEGATIONS, cased_words, key, says, stems
from hexreason.english.dictionary import lemmas
from hexreason.logic.formula import Atom, Const, Equal, Iff, Not
from hexreason.logic.walk import Predicate
from hexreason.records.assumption import Assumption

KIND = "twin-names"
Symbol = Predicate | str


def twins(symbols: Symbols) -> Iterator[Assumption]:
    for sort in (symbols.uses, symbols.constants):
        translated: list[Symbol] = [symbol for symbol in sort if symbols.sources(symbol)]
        translated.sort(key=lambda symbol: (len(key(_name(symbol))), _name(symbol)))
        for short, long in combinations(translated, 2):
            alike = isinstance(short, str) or short[1] == long[1]
            if alike and (link := _link(symbols, short, long)):
                yield link


def _name(symbol: Symbol) -> str:
    return symbol if isinstance(symbol, str) else symbol[0]


def _link(symbols: Symbols, short: Symbol, long: Symbol) -> Assumption | None:
    few, many = key(_name(short)), key(_name(long))
    contrasted = not {*symbols.places(short)}.isdisjoint(symbols.places(long))
    if contrasted and _name(short).lower() != _name(long).lower():
        return None
    if isinstance(short, str) or isinstance(long, str):
        rivals = sum(set(few) <= set(key(other)) for other in symbols.constants) > 2
        if (rivals and few != many) or not _same(symbols, short, long):
            return None
        same = Equal(Const(_name(short)), Const(_name(long)))
        return mend(KIND, f"{long} is another name for {short}", same)
    one, other = (Atom(name, variables(arity)) for name, arity in (short, long))
    if many[0] in ("not", "non") and many[1:] == few:
        return mend(KIND, f"{other.name} is the negation of {one.name}", Iff(other, Not(one)))
    if _same(symbols, short, long):
        return mend(KIND, f"{other.name} means the same as {one.name}", Iff(one, other))
    return None


def _same(symbols: Symbols, short: Symbol, long: Symbol) -> bool:
    """Whether the English shows that they were written for the same words."""
    few, many = key(_name(short)), key(_name(long))
    roots, more_roots = stems(_name(short)), stems(_name(long))
    if "".join(few) == "".join(many):
        same_numbers = [*filter(str.isdigit, few)] == [*filter(str.isdigit, many)]
        return same_numbers and not _both_written(symbols, _name(short), _name(long))
    extra = set(more_roots) - set(roots)
    if not set(roots) <= set(more_roots) or extra & {*NEGATIONS, "by"}:
        return False
    if set(few) == set(many):
        both_said = all(any(says(t, phrase) for t in symbols.prose) for phrase in (few, many))
        return not both_said and (isinstance(short, str) or short[1] == 1)
    if not extra and all(says(text, few) for text in symbols.sources(long)):
        return True
    return all(says(text, many) for text in symbols.sources(short))


def _both_written(symbols: Symbols, first: str, second: str) -> bool:
    """Whether the English has two names: William and Williams, or Turkey and turkey."""
    written = {
        word
        for text in symbols.prose
        for place, word in enumerate(cased_words(text))
        if place or not lemmas(word.lower())
    }
    if first.lower() == second.lower():
        return {first, second} <= written
    own, other = ({word.title() for word in cased_words(name)} for name in (first, second))
    return all(side and side <= written for side in (own - other, other - own))
