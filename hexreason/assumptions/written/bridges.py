"""One phrase written at two arities: `Wears(x, boots)` here and `WearsBoots(x)` there."""

import re
from collections.abc import Iterator
from itertools import permutations

from hexreason.assumptions.written.symbols import Symbols, mend, variables
from hexreason.assumptions.written.words import PREPOSITIONS, key, says, stems, words
from hexreason.logic.formula import (
    And,
    Atom,
    Const,
    Equal,
    ForAll,
    Iff,
    Implies,
    Term,
    Var,
)
from hexreason.logic.printer import show
from hexreason.logic.walk import Predicate, fresh_variable, substitute, variable_names
from hexreason.records.assumption import Assumption

KIND = "arity-bridges"
_LIGHT = (PREPOSITIONS - {"from", "by", "to"}) | {"have"}


def bridges(symbols: Symbols) -> Iterator[Assumption]:
    translated = [symbol for symbol in symbols.uses if symbols.sources(symbol)]
    for narrow, wide in permutations(translated, 2):
        if narrow[1] + 1 == wide[1] and narrow[1]:
            yield from _folded(symbols, narrow, wide)
    for kind in (symbol for symbol in translated if symbol[1] == 1):
        for constant in symbols.constants:
            if key(constant) == key(kind[0]) and symbols.sources(constant):
                yield from _class_as_individual(symbols, kind, constant)


def _folded(symbols: Symbols, narrow: Predicate, wide: Predicate) -> Iterator[Assumption]:
    """An argument that one formula spells out, and another folds into the name."""
    plain = Atom(narrow[0], variables(narrow[1]))
    own, verb = set(stems(narrow[0])) - _LIGHT, set(stems(wide[0])) - _LIGHT
    slots = (
        (slot, term)
        for use in symbols.uses[wide]
        for slot, term in enumerate(use.atom.args)
        if isinstance(term, Const)
    )
    for slot, term in dict.fromkeys(slots):
        named = set(stems(term.name)) - _LIGHT
        if not own or (own.isdisjoint(verb) and symbols.is_proper(term.name)):
            continue
        if not (own <= verb | named and (named <= own or own == verb)):
            continue
        phrase = [word for word in key(f"{wide[0]} {term.name}") if word not in _LIGHT]
        spelled = all(says(text, phrase) for text in symbols.sources(narrow))
        full = Atom(wide[0], (*plain.args[:slot], term, *plain.args[slot:]))
        if slot > 0 and (spelled or (named <= own and own & verb)):
            yield mend(KIND, f"{show(plain)} means {show(full)}", Iff(plain, full))


def _class_as_individual(symbols: Symbols, kind: Predicate, constant: str) -> Iterator[Assumption]:
    """A name that is also written as a class, or "a boat" written as the individual `boat`."""
    it, x = Const(constant), Var("x")
    if symbols.is_proper(constant):
        if _is_only_name(symbols, kind, it):
            only = Iff(Atom(kind[0], (x,)), Equal(x, it))
            yield mend(KIND, f"{kind[0]} holds of {constant} alone", only)
        return
    sources = symbols.sources(constant)
    if all(_is_counted(constant, text) or " ".join(words(constant)) in text for text in sources):
        yield mend(KIND, f"{constant} is one of the class {kind[0]}", Atom(kind[0], (it,)))
    for place in symbols.places(constant):
        if place != symbols.statement_place and _is_generic(symbols, constant, place):
            formula = symbols.formulas[place]
            each = Var(fresh_variable(variable_names(formula)))
            rule = Implies(Atom(kind[0], (each,)), substitute(formula, {it: each}))
            text = f"{constant} stands for every {kind[0]} in {show(formula)}"
            yield mend(KIND, text, rule)
    for symbol, uses in symbols.uses.items():
        for place, atom, asserted in uses:
            if it not in atom.args[1:] or asserted or symbol[1] > 3:
                continue
            slot, general = atom.args.index(it, 1), variables(symbol[1])
            args: tuple[Term, ...] = (*general[:slot], it, *general[slot + 1 :])
            found = And((Atom(atom.name, general), Atom(kind[0], (general[slot],))))
            text = f"{constant} stands for any {kind[0]} in {show(Atom(atom.name, args))}"
            if _is_counted(constant, symbols.english.get(place, "")):
                yield mend(KIND, text, Implies(found, Atom(atom.name, args)))


def _is_only_name(symbols: Symbols, kind: Predicate, it: Const) -> bool:
    """Whether nothing suggests a real class, as `Texas(x)` for "x is in Texas" would be."""
    if any(_is_counted(it.name, english) for english in symbols.prose):
        return False
    for place, atom, asserted in symbols.uses[kind]:
        formula = symbols.formulas[place]
        if isinstance(atom.args[0], Const) and atom.args[0] != it:
            return False
        if asserted and isinstance(formula, ForAll) and place != symbols.statement_place:
            return False
        spoken = " ".join(words(symbols.english.get(place, "")))
        if re.search(rf"\b(?:in|from|at|is|are) {re.escape(' '.join(words(it.name)))}", spoken):
            return False
    return True


def _is_generic(symbols: Symbols, constant: str, place: int) -> bool:
    """Whether the sentence opens with "Boats" or "A boat"."""
    english, own = symbols.english.get(place, ""), key(constant)
    return key(english)[: len(own)] == own and words(english)[0] != "the"


def _is_counted(constant: str, english: str) -> bool:
    """Whether the English puts "a", "any" or "all" before it, as before a class."""
    phrase = re.escape(" ".join(words(constant)))
    return bool(
        re.search(
            rf"\b(?:an?|any|all|every|some|no) (?:\w+ ){{0,2}}{phrase}", " ".join(words(english))
        )
    )
