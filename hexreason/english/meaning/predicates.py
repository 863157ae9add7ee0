"""Verb phrases as conditions on their subject: negation, lists, modals, ellipsis and gaps."""

from dataclasses import replace
from typing import Any

from hexreason.english import lexicon
from hexreason.english.grammar.noun_actions import EXCEPTION
from hexreason.english.grammar.verb_actions import modal, negated_modal
from hexreason.english.meaning import classes, clauses, relations
from hexreason.english.meaning.scene import Place, Scene, all_of
from hexreason.english.phrases import (
    Adverbial,
    Clause,
    Elided,
    Floated,
    Gap,
    Gapped,
    Goal,
    Is,
    Joined,
    Modified,
    Negated,
    Noted,
    Parts,
    Verb,
    Word,
    inside,
    words_in,
)
from hexreason.logic.formula import Formula, Term, disjoin


def holds(
    phrase: Any,
    subject: Term | None,
    scene: Scene,
    place: Place,
    modals: tuple[str, ...] = (),
    trail: Parts = (),
) -> Formula:
    """That a predicate holds of a subject. `modals` and `trail` reach each verb in it."""

    def again(part: Any, inner: Place) -> Formula:
        return holds(part, subject, scene, inner, modals, trail)

    if isinstance(phrase, Verb):
        return _verb(phrase, subject, scene, place._replace(subject=subject), modals, trail)
    if isinstance(phrase, Is):
        if modals or trail or subject is None:
            return again(Verb(None, (phrase.what,)), place)
        return classes.is_one(phrase.what, subject, scene, place._replace(subject=subject))
    if isinstance(phrase, Negated):
        if modals or any(isinstance(w, Word) and w.lemma in lexicon.HEDGES for w in trail):
            return holds(phrase.body, subject, scene, place, (*modals, "not"), trail)
        return scene.denied(place, lambda inner: again(phrase.body, inner))
    if isinstance(phrase, Joined):
        return scene.connect(phrase, place, again)
    if isinstance(phrase, Modified):
        if phrase.kind == "modal":
            scene.tell(
                "modal", phrase.word.lemma, next((w.lemma for w in words_in(phrase.body)), "")
            )
        more = (*modals, phrase.word.lemma) if phrase.kind == "modal" else modals
        if phrase.word.lemma in ("was", "were") and _is_state(phrase.body):
            if scene.knows("timed"):
                more = (*modals, "formerly")
            else:
                scene.note(f"“{phrase.word.lemma}” is read as the present: tense is ignored")
        return holds(phrase.body, subject, scene, place, more, trail)
    if isinstance(phrase, Adverbial):
        return holds(phrase.body, subject, scene, place, modals, (*trail, *phrase.parts))
    if isinstance(phrase, Noted):
        scene.note(phrase.note)
        if phrase.note == EXCEPTION:
            scene.tell("exception")
        return again(phrase.body, place)
    if isinstance(phrase, Goal):
        word = next((word.lemma for word in words_in(phrase)), "")
        ways = [way for way in ("can", "may") if scene.knows("modal", way, word)]
        options = (holds(phrase.body, subject, scene, place, (way,), trail) for way in ways)
        return disjoin((again(phrase.body, place), *options))
    if isinstance(phrase, Floated):
        return again(phrase.body, place)
    if isinstance(phrase, Elided):
        return again(_restored(phrase, scene), place)
    if isinstance(phrase, Gapped) and subject is not None:
        return _gapped(phrase.clause, subject, scene, place)
    raise scene.unreadable(phrase, "this cannot be said of its subject", "Write it as a clause.")


def _is_state(predicate: Any) -> bool:
    """Whether "was …" tells of a state that may have ended, and not of an event."""
    predicate = core(predicate)
    if isinstance(predicate, Joined):
        return all(map(_is_state, predicate.parts))
    return isinstance(predicate, Is) or (isinstance(predicate, Verb) and predicate.word is None)


def _verb(
    verb: Verb,
    subject: Term | None,
    scene: Scene,
    place: Place,
    modals: tuple[str, ...],
    trail: Parts,
) -> Formula:
    parts = (*verb.parts, *trail)
    if verb.word is None and len(trail) == 1 and isinstance(verb.parts[0], Word):
        parts = (*trail, *verb.parts)
    for index, part in enumerate(parts[:-1]):
        without = isinstance(part, Word) and part.lemma == "without" and (verb.word or index)
        if without and (not modals or place.negative):
            lacked = parts[index + 1]
            if not isinstance(lacked, relations.PREDICATES):
                lacked = Verb(Word("has", "have"), (lacked,))
            rest = replace(verb, parts=(*parts[:index], *parts[index + 2 :]))
            done = holds(rest, subject, scene, place, modals)
            return all_of(done, holds(Negated(lacked), subject, scene, place))
    return relations.relate(verb.word, parts, subject, scene, place, modals, verb.passive)


def core(predicate: Any) -> Any:
    """A predicate without its negation and tense: what a later "does" stands for."""
    while isinstance(predicate, (Negated, Noted, Floated)) or (
        isinstance(predicate, Modified) and predicate.kind == "tense"
    ):
        predicate = predicate.body
    if isinstance(predicate, Joined) and predicate.connective == "nor":
        return Joined("or", predicate.parts, "both")
    return predicate


def _restored(elided: Elided, scene: Scene) -> Any:
    last = scene.predicate or scene.recall().predicate
    if last is None:
        raise scene.unreadable(elided, "nothing before it completes this verb", "Repeat the verb.")
    if elided.word.tag == "MODAL":
        action = last.body if isinstance(last, Modified) else last
        return (negated_modal if elided.denied else modal)(elided.word, action)
    # After "likes neither tea nor milk", "doesn't either" says the same again.
    marks = (getattr(item, "connective", getattr(item, "determiner", "")) for item in inside(last))
    negative = any(mark in ("nor", "no") for mark in marks)
    return Negated(last) if elided.denied and not negative else last


def _gapped(clause: Any, term: Term, scene: Scene, place: Place) -> Formula:
    if not any(isinstance(item, Gap) for item in inside(clause)):
        clause = Clause(clause.subject, _with_gap(clause.predicate, scene))
    outer, last = scene.bound.get(Gap), scene.predicate
    scene.bound[Gap] = term
    formula = clauses.meaning(clause, scene, place._replace(asserted=False), relative=True)
    scene.bound[Gap], scene.predicate = outer or term, last
    return formula


def _with_gap(predicate: Any, scene: Scene) -> Any:
    """Put the gap after a preposition that has no object, or else after the verb."""
    if isinstance(predicate, Joined):
        return replace(predicate, parts=tuple(_with_gap(part, scene) for part in predicate.parts))
    if isinstance(predicate, (Negated, Modified, Adverbial, Noted)):
        return replace(predicate, body=_with_gap(predicate.body, scene))
    if isinstance(predicate, Verb):
        parts = predicate.parts
        last = parts[-1] if parts else None
        if isinstance(last, Word) and last.lemma in {*lexicon.PREPOSITIONS, "of"}:
            return replace(predicate, parts=(*parts, Gap()))
        if isinstance(last, relations.PREDICATES) and len(parts) <= 2:
            return replace(predicate, parts=(*parts[:-1], _with_gap(last, scene)))
        if predicate.word and (not parts or isinstance(parts[0], Word)):
            return replace(predicate, parts=(Gap(), *parts))
        if predicate.word and predicate.word.lemma in lexicon.DITRANSITIVE:
            return replace(predicate, parts=(Gap(), Word("to", "to"), *parts))
    problem = "this clause has no place for the noun before it"
    raise scene.unreadable(predicate, problem, "Make it a sentence of its own.")
