"""A class that a rule asks for, and that the translation puts nothing in."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from hexreason.agents.checked.vocabulary import Link, Vocabulary, always, symbol_stems
from hexreason.agents.checked.words import (
    FUNCTION_WORDS,
    NEGATIONS,
    is_noun,
    key,
    stems,
    word_set,
    words,
)
from hexreason.logic.formula import Atom, Const, Exists, ForAll, Formula, Implies, Var
from hexreason.logic.walk import Predicate, predicates
from hexreason.records.assumption import Assumption, Grade

if TYPE_CHECKING:
    from hexreason.agents.checked.predicate_graph import PredicateGraph

KIND = "class-conditions"
_EVERYTHING = word_set("thing entity something")
_PERSON = word_set("person individual someone")
_HEDGES = NEGATIONS | word_set(
    "if or unless whether when whenever may might could would should perhaps maybe probably "
    "possibly false say says said claim claims think thinks believe believes suppose were"
)


def class_links(vocabulary: Vocabulary, graph: "PredicateGraph") -> Iterator[Link]:
    for symbol, uses in vocabulary.uses.items():
        if symbol[1] != 1 or all(use.asserted for use in uses) or not vocabulary.sources(symbol):
            continue
        stated = {use.atom.args[0] for use in uses}
        for constant in vocabulary.constants:
            if Const(constant) not in stated and (places := _said(vocabulary, symbol, constant)):
                text = f"{constant} is in the class {symbol[0]}, as the English says"
                yield _link(Atom(symbol[0], (Const(constant),)), text, places, safe=True)
    for symbol in graph.unsatisfied_classes():
        if vocabulary.sources(symbol):
            yield from _presumed(vocabulary, graph, symbol)
    for place, formula in vocabulary.formulas.items():
        match formula:
            case ForAll(variable, Implies(Atom(name, (Var(),)) as member, _)):
                if place != vocabulary.statement_place and _is_subject(vocabulary, name, place):
                    text = f"the class {name} is not empty"
                    yield _link(Exists(variable, member), text, [place], safe=False)


def _is_subject(vocabulary: Vocabulary, name: str, place: int) -> bool:
    """Whether the sentence tells what such things are, as in "Boats float" or "A boat floats"."""
    return key(vocabulary.english.get(place, ""))[: len(key(name))] == key(name)


def _link(formula: Formula, text: str, places: list[int], safe: bool) -> Link:
    return Link(
        Assumption(grade=Grade.ENTAILED, kind=KIND, text=text, formula=always(formula)),
        tuple(places),
        safe,
    )


def _presumed(vocabulary: Vocabulary, graph: "PredicateGraph", symbol: Predicate) -> Iterator[Link]:
    name, places = symbol[0], vocabulary.places(symbol)
    noun = " ".join(key(name))
    rules = [place for place in places if place != vocabulary.statement_place]
    asked = (
        u.place == vocabulary.statement_place and not u.asserted for u in vocabulary.uses[symbol]
    )
    if any(asked) and not _is_asked_of_others(vocabulary, symbol):
        return
    if not rules or not all(place in vocabulary.english for place in rules):
        return
    anything = Atom(name, (Var("x"),))
    if noun in _EVERYTHING:
        yield _link(anything, f"everything is in the class {name}", places, safe=True)
        return
    for constant in graph.candidates(symbol):
        safe = noun in _PERSON and _is_personal_name(vocabulary, constant)
        text = f"{constant} is in the class {name}"
        yield _link(Atom(name, (Const(constant),)), text, places, safe)
    if noun in _PERSON:
        yield _link(anything, f"everything is in the class {name}", places, safe=False)


def _is_asked_of_others(vocabulary: Vocabulary, symbol: Predicate) -> bool:
    """Whether the statement only ranges over the class. What it asks must not be presumed."""
    own = (use for use in vocabulary.uses[symbol] if use.place == vocabulary.statement_place)
    others = len(predicates(vocabulary.formulas[vocabulary.statement_place])) > 1
    return others and all(isinstance(use.atom.args[0], Var) for use in own)


def _is_personal_name(vocabulary: Vocabulary, constant: str) -> bool:
    """A proper name with no article, which the English puts in no class of its own."""
    name = re.escape(" ".join(words(constant)))
    classed = rf"\b(?:the|an?) {name}\b|\b{name} (?:is |was )?(?:an?|the) "
    spoken = (" ".join(words(text)) for text in vocabulary.prose[:-1] if not _is_hedged(text))
    return (
        bool(vocabulary.sources(constant))
        and vocabulary.is_proper(constant)
        and not any(re.search(classed, text) for text in spoken)
    )


def _is_hedged(english: str) -> bool:
    return bool(_HEDGES & set(words(english)))


def _said(vocabulary: Vocabulary, symbol: Predicate, constant: str) -> list[int]:
    """A premise that says "Ada is a pilot", "Ada, a pilot," or "the pilot Ada"."""
    kind, name = (" ".join(map(re.escape, words(text))) for text in (symbol[0], constant))
    if not kind or not name or not is_noun(key(symbol[0])[-1]):
        return []
    ends = rf"(?= ,|$| (?:{'|'.join(sorted(FUNCTION_WORDS - {'s', 'of'}))})\b)"
    pattern = (
        rf"^(?:the )?{name} (?:is|,) an? {kind}{ends}|\b{name} , an? {kind}(?= ,|$)"
        rf"|\bthe {kind} (?:, )?{name}\b"
    )
    for place in vocabulary.constants[constant]:
        english = vocabulary.english.get(place, "")
        if place == vocabulary.statement_place or _is_hedged(english):
            continue
        spoken = " , ".join(" ".join(words(part)) for part in english.split(","))
        if re.search(pattern, spoken) and set(stems(symbol[0])) - symbol_stems(Atom(constant)):
            return [place]
    return []
