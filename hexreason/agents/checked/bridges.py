"""One phrase written at two arities: `Wears(x, boots)` here and `WearsBoots(x)` there."""

import re
from collections.abc import Iterator
from itertools import permutations

from hexreason.agents.checked.vocabulary import Link, Vocabulary, always, variables
from hexreason.agents.checked.words import PREPOSITIONS, key, says, stems, words
from hexreason.logic.formula import (
    And,
    Atom,
    Const,
    Equal,
    ForAll,
    Formula,
    Iff,
    Implies,
    Term,
    Var,
)
from hexreason.logic.printer import show
from hexreason.logic.walk import Predicate, fresh_variable, substitute, variable_names
from hexreason.records.assumption import Assumption, Grade

KIND = "arity-bridges"
_LIGHT = (PREPOSITIONS - {"from", "by", "to"}) | {"have"}


def bridge_links(vocabulary: Vocabulary) -> Iterator[Link]:
    translated = [symbol for symbol in vocabulary.uses if vocabulary.sources(symbol)]
    for narrow, wide in permutations(translated, 2):
        if narrow[1] + 1 == wide[1] and narrow[1]:
            yield from _folded(vocabulary, narrow, wide)
    for kind in (symbol for symbol in translated if symbol[1] == 1):
        for constant in vocabulary.constants:
            if key(constant) == key(kind[0]) and vocabulary.sources(constant):
                yield from _class_as_individual(vocabulary, kind, constant)


def _link(formula: Formula, text: str, places: list[int], safe: bool) -> Link:
    return Link(
        Assumption(grade=Grade.ENTAILED, kind=KIND, text=text, formula=always(formula)),
        tuple(places),
        safe,
    )


def _folded(vocabulary: Vocabulary, narrow: Predicate, wide: Predicate) -> Iterator[Link]:
    """An argument that one formula spells out, and another folds into the name or leaves out."""
    plain = Atom(narrow[0], variables(narrow[1]))
    places = [*vocabulary.places(narrow), *vocabulary.places(wide)]
    own, verb = set(stems(narrow[0])) - _LIGHT, set(stems(wide[0])) - _LIGHT
    slots = (
        (slot, term)
        for use in vocabulary.uses[wide]
        for slot, term in enumerate(use.atom.args)
        if isinstance(term, Const)
    )
    for slot, term in dict.fromkeys(slots):
        named = set(stems(term.name)) - _LIGHT
        if not own or (own.isdisjoint(verb) and vocabulary.is_proper(term.name)):
            continue
        if not (own <= verb | named and (named <= own or own == verb)):
            continue
        phrase = [word for word in key(f"{wide[0]} {term.name}") if word not in _LIGHT]
        spelled = all(says(text, phrase) for text in vocabulary.sources(narrow))
        full = Atom(wide[0], (*plain.args[:slot], term, *plain.args[slot:]))
        if slot > 0 and (spelled or (named <= own and own & verb)):
            safe = spelled or own == verb | named
            yield _link(Iff(plain, full), f"{show(plain)} means {show(full)}", places, safe)
    if key(narrow[0]) == key(wide[0]):
        full = Atom(wide[0], variables(wide[1]))
        shorter = Atom(narrow[0], full.args[:-1])
        text = f"{show(full)} is a case of {show(shorter)}"
        yield _link(Implies(full, shorter), text, places, safe=False)


def _class_as_individual(vocabulary: Vocabulary, kind: Predicate, constant: str) -> Iterator[Link]:
    """A name that is also written as a class, or "a boat" written as the individual `boat`."""
    it, x = Const(constant), Var("x")
    places = [*vocabulary.places(kind), *vocabulary.places(constant)]
    member = Atom(kind[0], (x,))
    if vocabulary.is_proper(constant):
        text = f"{kind[0]} holds of {constant} alone"
        yield _link(Iff(member, Equal(x, it)), text, places, _is_only_name(vocabulary, kind, it))
        return
    sources = vocabulary.sources(constant)
    common = all(
        _is_counted(constant, text) or " ".join(words(constant)) in text for text in sources
    )
    yield _link(Atom(kind[0], (it,)), f"{constant} is one of the class {kind[0]}", places, common)
    for place in vocabulary.places(constant):
        if place != vocabulary.statement_place and _is_generic(vocabulary, constant, place):
            formula = vocabulary.formulas[place]
            each = Var(fresh_variable(variable_names(formula)))
            rule = Implies(Atom(kind[0], (each,)), substitute(formula, {it: each}))
            text = f"{constant} stands for every {kind[0]} in {show(formula)}"
            yield _link(
                rule, text, places, safe=_is_generic(vocabulary, constant, place, bare=True)
            )
    for symbol, uses in vocabulary.uses.items():
        for place, atom, asserted in uses:
            if it not in atom.args[1:] or asserted or symbol[1] > 3:
                continue
            slot, general = atom.args.index(it, 1), variables(symbol[1])
            args: tuple[Term, ...] = (*general[:slot], it, *general[slot + 1 :])
            found = And((Atom(atom.name, general), Atom(kind[0], (general[slot],))))
            text = f"{constant} stands for any {kind[0]} in {show(Atom(atom.name, args))}"
            safe = _is_counted(constant, vocabulary.english.get(place, ""))
            yield _link(Implies(found, Atom(atom.name, args)), text, places, safe)


def _is_only_name(vocabulary: Vocabulary, kind: Predicate, it: Const) -> bool:
    """Whether nothing suggests a real class, as `Texas(x)` for "x is in Texas" would be."""
    if any(_is_counted(it.name, english) for english in vocabulary.prose):
        return False
    for place, atom, asserted in vocabulary.uses[kind]:
        formula = vocabulary.formulas[place]
        if isinstance(atom.args[0], Const) and atom.args[0] != it:
            return False
        if asserted and isinstance(formula, ForAll) and place != vocabulary.statement_place:
            return False
        spoken = " ".join(words(vocabulary.english.get(place, "")))
        if re.search(rf"\b(?:in|from|at|is|are) {re.escape(' '.join(words(it.name)))}", spoken):
            return False
    return True


def _is_generic(vocabulary: Vocabulary, constant: str, place: int, *, bare: bool = False) -> bool:
    """Whether the sentence opens with "Boats", or unless `bare` with "A boat"."""
    english, own = vocabulary.english.get(place, ""), key(constant)
    spoken = words(english)
    plural = spoken[: len(own)] != own and spoken[0:1] not in [("a",), ("an",), ("the",)]
    return key(english)[: len(own)] == own and (plural or (not bare and spoken[0] != "the"))


def _is_counted(constant: str, english: str) -> bool:
    """Whether the English puts "a", "any" or "all" before it, as before a class."""
    phrase = re.escape(" ".join(words(constant)))
    return bool(
        re.search(
            rf"\b(?:an?|any|all|every|some|no) (?:\w+ ){{0,2}}{phrase}", " ".join(words(english))
        )
    )
