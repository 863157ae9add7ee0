"""A noun phrase after "be": a class that the subject is in, or someone who it is."""

from dataclasses import replace
from typing import Any

from hexreason.english import lexicon
from hexreason.english.dictionary import stem
from hexreason.english.flatten import flattened
from hexreason.english.meaning import classes, individuals, lists, quantifiers
from hexreason.english.meaning.frames import Mood
from hexreason.english.meaning.scene import Place, Scene, all_of
from hexreason.english.phrases import (
    Described,
    Determined,
    Joined,
    Name,
    Negated,
    Noun,
    Owned,
    Pronoun,
    Verb,
    said,
)
from hexreason.logic.formula import Apply, Const, Equal, Formula, Term
from hexreason.logic.walk import is_ground


def is_one(what: Any, term: Term, scene: Scene, place: Place) -> Formula:
    if isinstance(what, Joined):
        return lists.connect(what, scene, place, lambda part, at: is_one(part, term, scene, at))
    if isinstance(what, Negated):
        return scene.denied(place, lambda inner: is_one(what.body, term, scene, inner))
    if isinstance(what, Name):
        return _is_named(what, term, scene, place)
    if isinstance(what, Owned):
        if isinstance(what.owner, Pronoun):
            # In "is their parent", the owner is someone other than the subject.
            what = Owned(Pronoun(what.owner.word._replace(tag="HIM")), what.noun)
        if individuals.speaker(what.owner, scene) and _is_known(what, scene, place):
            return _same(what, term, scene, place)
        return classes.members(replace(what.noun, of=what.owner), term, scene, place, claimed=True)
    if isinstance(what, Determined):
        return _is_of_class(what, term, scene, place)
    if isinstance(what, (Pronoun, Described)):
        return _same(what, term, scene, place)
    raise scene.unreadable(what, "this cannot follow “is”", "Say what it is: “is a member”.")


def _is_known(what: Owned | Determined, scene: Scene, place: Place) -> bool:
    """Who was the manager need not be the one that the problem now calls so."""
    former = place.tense and scene.knows("current", what.noun.head.lemma)
    return individuals.is_spoken_of(what, scene) and not former


def _is_of_class(what: Determined, term: Term, scene: Scene, place: Place) -> Formula:
    which, noun = what.determiner, what.noun
    if which == "the" and _is_known(what, scene, place):
        return _same(what, term, scene, place)
    if isinstance(noun, Noun) and not (noun.before or noun.after or noun.of):
        scene.tell("predicated", noun.head.lemma)
        if noun.head.lemma in lexicon.ANYONE | lexicon.ANYTHING and noun.head.tag != "SOMEONE":
            return classes.kind(flattened(noun), term, scene, place)
    if isinstance(noun, Noun) and is_ground(term):
        scene.tell("instance", noun.head.lemma)
        scene.tell("instance of", getattr(term, "name", ""))
    if isinstance(noun, Noun) and which in ("a", "bare", "one"):
        scene.tell("one of", noun.head.lemma)
    if (
        which == "the"
        and not quantifiers.is_plural(noun)
        and scene.knows("one of", noun.head.lemma)
    ):
        # A manager need not be the manager.
        member = classes.members(noun, term, scene, place, claimed=True)
        alone = Verb(None, (said("the"), Determined("bare", noun)))
        return all_of(member, scene.holds(alone, term, scene, place, Mood(tense=place.tense)))
    if which == "the only":
        return quantifiers.sole(noun, term, scene, place)
    if which == "no" and (not isinstance(noun, Noun) or noun.after or noun.head.tag != "SOMEONE"):
        return scene.denied(place, lambda at: classes.members(noun, term, scene, at, claimed=True))
    if which in ("a", "bare", "one", "some", "every", "the") or (which == "any" and place.negative):
        return classes.members(noun, term, scene, place, union=which == "one", claimed=True)
    raise scene.unreadable(what, "this cannot follow “is”", "Say what it is: “is a member”.")


def _same(what: Any, term: Term, scene: Scene, place: Place) -> Formula:
    scene.tell("identity", "")
    inner = place._replace(tense="")
    return individuals.quantify(what, scene, inner, lambda one, _: Equal(term, one))


def _is_named(name: Name, term: Term, scene: Scene, place: Place) -> Formula:
    """ "Clark is Superman" is an identity, but "Tom is Flemish" is a description."""
    *words, last = (word.text.lower() for word in name.words)
    if scene.knows("class", " ".join([*words, stem(last)])) and not name.article:
        noun = Noun(name.words[-1]._replace(lemma=stem(last)), name.words[:-1])
        return classes.kind(flattened(noun), term, scene, place)
    described = isinstance(term, Const) and scene.names.get(term.name, "").startswith("the ")
    personal = bool(words) or last in lexicon.FIRST_NAMES
    known = scene.knows("name", " ".join([*words, last]))
    if described or personal or isinstance(term, Apply) or known:
        return _same(name, term, scene, place)
    return scene.holds(Verb(None, name.words), term, scene, place, Mood(tense=place.tense))
