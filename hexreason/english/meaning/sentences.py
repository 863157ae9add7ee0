"""A sentence's phrases as a formula."""

from dataclasses import replace
from typing import Any

from hexreason.english.flatten import flattened
from hexreason.english.meaning import clauses, conditions, individuals, lists, quantifiers, wording
from hexreason.english.meaning.rosters import roster
from hexreason.english.meaning.scene import Place, Referent, Scene, all_of
from hexreason.english.phrases import (
    About,
    Because,
    Clause,
    Conditional,
    Determined,
    Joined,
    Negated,
    Noted,
    Noun,
    Roster,
    ThereIs,
    inside,
)
from hexreason.logic.formula import TRUE, ForAll, Formula, Term
from hexreason.logic.walk import terms


def meaning(phrase: Any, scene: Scene, place: Place, relative: bool = False) -> Formula:
    if isinstance(phrase, Clause):
        return clauses.clause_of(phrase, scene, place, relative)
    if isinstance(phrase, Conditional):
        return conditions.conditional(phrase, scene, place)
    if isinstance(phrase, Joined):
        return conditions.joined(phrase, scene, place)
    if isinstance(phrase, Negated):
        if isinstance(phrase.body, Conditional) and place.asserted and not scene.statement:
            scene.note("to deny a conditional is not to claim its condition, so it is kept whole")
            return wording.atom_of(flattened(phrase), scene)
        return scene.denied(place, lambda inner: meaning(phrase.body, scene, inner))
    if isinstance(phrase, ThereIs):
        return _there_is(phrase.what, scene, place)
    if isinstance(phrase, Because):
        return _because(phrase, scene, place)
    if isinstance(phrase, About):
        return (_for_all if type(phrase.topic) is tuple else _about)(phrase, scene, place)
    if isinstance(phrase, Roster):
        return roster(phrase, scene, place)
    assert isinstance(phrase, Noted)
    scene.note(phrase.note)
    return meaning(phrase.body, scene, place)


def _because(phrase: Because, scene: Scene, place: Place) -> Formula:
    """Two facts do not show that one is the reason for the other."""
    link = wording.atom_of(flattened(phrase), scene)
    denies = any(isinstance(item, Negated) for item in inside(phrase.main))
    if denies and not scene.is_set_off(phrase.main, phrase.reason):
        scene.note("the “not” may deny only the reason, so the sentence is kept whole")
        return link
    clauses_in_order = sorted((phrase.main, phrase.reason), key=_start)
    return all_of(*(meaning(clause, scene, place) for clause in clauses_in_order), link)


def _start(phrase: Any) -> int:
    return min((word.place for word in flattened(phrase) if word.place >= 0), default=0)


def _there_is(what: Any, scene: Scene, place: Place) -> Formula:
    if isinstance(what, Joined):
        return lists.connect(what, scene, place, lambda part, at: _there_is(part, scene, at))
    which = what.determiner if isinstance(what, Determined) else ""
    if which == "no":
        return scene.denied(place, lambda at: _there_is(Determined("any", what.noun), scene, at))
    if which in ("a", "bare", "some", "any"):
        noun = what.noun
        if isinstance(noun, Joined):
            group = replace(noun, parts=tuple(replace(what, noun=part) for part in noun.parts))
            return _there_is(group, scene, place)
        formula = quantifiers.existential(what, scene, place, lambda *_: TRUE, True)
        # After "there are some cats", "all of them" is all cats.
        scene.noun = scene.noun and replace(scene.noun, partial=False)
        return formula
    if which == "" or which in quantifiers.VAGUE:
        formula = individuals.quantify(what, scene, place, lambda *_: TRUE, True)
        if formula != TRUE:
            return formula
    raise scene.unreadable(what, "this cannot follow “there is”", "Write “there is a …”.")


def _for_all(phrase: About, scene: Scene, place: Place) -> Formula:
    variables = {word.lemma: scene.variable() for word in phrase.topic}
    scene.bound.update(variables)
    formula = scene.scoped(place, lambda inner: meaning(phrase.body, scene, inner))
    for variable in reversed(variables.values()):
        formula = ForAll(variable.name, formula)
    return formula


def _about(phrase: About, scene: Scene, place: Place) -> Formula:
    topic = phrase.topic
    noun = getattr(topic, "noun", None)
    head = noun.head.lemma if isinstance(noun, Noun) else ""
    general = isinstance(topic, Determined)

    def body(term: Term, inner: Place) -> Formula:
        outer = scene.topic
        scene.topic = Referent(term, topic, head, "", False, True) if general else None
        formula = meaning(phrase.body, scene, inner)
        scene.topic = outer
        if term in terms(formula):
            return formula
        problem = "the rest of the sentence does not refer to this"
        raise scene.unreadable(topic, problem, "Refer to it with “it” or “they”, or leave it out.")

    if general and topic.determiner in ("a", "any"):
        return quantifiers.universal(topic, scene, place, body, True)
    return individuals.quantify(topic, scene, place, body, True)
