"""A class that a rule asks for, and that the translation puts nothing in."""

import re
from collections.abc import Iterator

from hexreason.assumptions.written.predicate_graph import PredicateGraph
from hexreason.assumptions.written.symbols import Symbols, mend, symbol_stems
from hexreason.assumptions.written.words import (
    FUNCTION_WORDS,
    NEGATIONS,
    is_noun,
    key,
    stems,
    words,
)
from hexreason.english.lexicon import word_set
from hexreason.logic.formula import Atom, Const, Var
from hexreason.logic.walk import Predicate, predicates
from hexreason.records.assumption import Assumption, Grade

KIND = "class-conditions"
_EVERYTHING = word_set("thing entity something")
_PERSON = word_set("person individual someone")
_HEDGES = NEGATIONS | word_set(
    "if or unless whether when whenever may might could would should perhaps maybe probably "
    "possibly false say says said claim claims think thinks believe believes suppose were"
)


def memberships(symbols: Symbols) -> Iterator[Assumption]:
    for symbol, uses in symbols.uses.items():
        if symbol[1] != 1 or all(use.asserted for use in uses) or not symbols.sources(symbol):
            continue
        stated = {use.atom.args[0] for use in uses}
        for constant in symbols.constants:
            if Const(constant) not in stated and _said(symbols, symbol, constant):
                text = f"{constant} is in the class {symbol[0]}, as the English says"
                yield mend(KIND, text, Atom(symbol[0], (Const(constant),)))
    graph = PredicateGraph(symbols)
    for symbol in graph.unsatisfied_classes():
        if symbols.sources(symbol):
            yield from _presumed(symbols, graph, symbol)


def _presumed(symbols: Symbols, graph: PredicateGraph, symbol: Predicate) -> Iterator[Assumption]:
    name, places = symbol[0], symbols.places(symbol)
    noun = " ".join(key(name))
    rules = [place for place in places if place != symbols.statement_place]
    asked = (u.place == symbols.statement_place and not u.asserted for u in symbols.uses[symbol])
    if any(asked) and not _is_asked_of_others(symbols, symbol):
        return
    if not rules or not all(place in symbols.english for place in rules):
        return
    if noun in _EVERYTHING:
        yield mend(KIND, f"everything is in the class {name}", Atom(name, (Var("x"),)))
        return
    for constant in graph.candidates(symbol):
        text, member = f"{constant} is in the class {name}", Atom(name, (Const(constant),))
        if noun in _PERSON and _is_personal_name(symbols, constant):
            yield mend(KIND, f"{text}, going by the name", member)
        else:
            yield mend("classes", text, member, Grade.CONVENTION)
    if noun in _PERSON:
        everyone = Atom(name, (Var("x"),))
        yield mend("classes", f"everything is in the class {name}", everyone, Grade.CONVENTION)


def _is_asked_of_others(symbols: Symbols, symbol: Predicate) -> bool:
    """Whether the statement only ranges over the class. What it asks must not be presumed."""
    own = (use for use in symbols.uses[symbol] if use.place == symbols.statement_place)
    others = len(predicates(symbols.formulas[symbols.statement_place])) > 1
    return others and all(isinstance(use.atom.args[0], Var) for use in own)


def _is_personal_name(symbols: Symbols, constant: str) -> bool:
    """A proper name with no article, which the English puts in no class of its own."""
    name = re.escape(" ".join(words(constant)))
    classed = rf"\b(?:the|an?) {name}\b|\b{name} (?:is |was )?(?:an?|the) "
    spoken = (" ".join(words(text)) for text in symbols.prose[:-1] if not _is_hedged(text))
    return (
        bool(symbols.sources(constant))
        and symbols.is_proper(constant)
        and not any(re.search(classed, text) for text in spoken)
    )


def _is_hedged(english: str) -> bool:
    return bool(_HEDGES & set(words(english)))


def _said(symbols: Symbols, symbol: Predicate, constant: str) -> bool:
    """Whether a premise says "Ada is a pilot", "Ada, a pilot," or "the pilot Ada"."""
    kind, name = (" ".join(map(re.escape, words(text))) for text in (symbol[0], constant))
    if not kind or not name or not is_noun(key(symbol[0])[-1]):
        return False
    ends = rf"(?= ,|$| (?:{'|'.join(sorted(FUNCTION_WORDS - {'s', 'of'}))})\b)"
    pattern = (
        rf"^(?:the )?{name} (?:is|,) an? {kind}{ends}|\b{name} , an? {kind}(?= ,|$)"
        rf"|\bthe {kind} (?:, )?{name}\b"
    )
    for place in symbols.constants[constant]:
        english = symbols.english.get(place, "")
        if place == symbols.statement_place or _is_hedged(english):
            continue
        spoken = " , ".join(" ".join(words(part)) for part in english.split(","))
        if re.search(pattern, spoken) and set(stems(symbol[0])) - symbol_stems(Atom(constant)):
            return True
    return False
