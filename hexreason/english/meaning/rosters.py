"""A class with its members: "There are three jars: a tin jar, a clay jar and a glass jar"."""

from itertools import combinations
from typing import Any

from hexreason.english.meaning import classes, individuals, quantifiers
from hexreason.english.meaning.scene import Place, Scene, all_of
from hexreason.english.phrases import Determined, Name, Noun, Roster, Verb
from hexreason.logic.formula import Const, Equal, Formula, Not, Term, one_of

MOST_MEMBERS = 20


def roster(phrase: Roster, scene: Scene, place: Place) -> Formula:
    if phrase.number.value != len(phrase.members) or len(phrase.members) > MOST_MEMBERS:
        problem = f"this is not the length of the list, or is over {MOST_MEMBERS}"
        raise scene.unreadable(phrase.number, problem, "Name each member once.")
    members = [_member(each, scene, place) for each in phrase.members]
    if len(set(members)) < len(members):
        hint = "Give each a name or a description of its own."
        raise scene.unreadable(phrase.members, "two of these cannot be told apart", hint)
    apart = [Not(Equal(*pair)) for pair in combinations(members, 2)]
    setting = phrase.where[-1] if phrase.where else None
    head = getattr(getattr(setting, "noun", None), "head", None)
    kind = "claimed" if phrase.claim else head.lemma if head else ""
    if not scene.statement:
        scene.tell("roster", phrase.noun.head.lemma, kind, *(member.name for member in members))
    if phrase.claim:
        # Ann's three children need not be children.
        return all_of(scene.meaning(phrase.claim, scene, place), *apart)
    after = (Verb(None, phrase.where, attached=True),) if phrase.where else ()
    noun = Noun(phrase.noun.head, phrase.noun.before, after=after)
    stated = [classes.members(noun, member, scene, place) for member in members]
    if getattr(setting, "determiner", "the") != "the":
        return all_of(*stated, *apart)  # There may be more on another shelf.

    def among(term: Term, _: Place) -> Formula:
        return one_of(term, members)

    return all_of(
        *stated,
        *apart,
        quantifiers.universal(Determined("every", noun), scene, place, among, False),
    )


def _member(phrase: Any, scene: Scene, place: Place) -> Const:
    term = None
    if isinstance(phrase, Name):
        term = individuals.named(phrase, scene, place, False)
    elif isinstance(phrase, Determined) and phrase.determiner in ("a", "the", "bare"):
        plain = isinstance(phrase.noun, Noun) and not (phrase.noun.after or phrase.noun.of)
        term = individuals.one(phrase.noun, "the", scene, place, False) if plain else None
    if not isinstance(term, Const):
        raise scene.unreadable(
            phrase, "this does not name one thing", "Write “a tin jar” or “Tom”."
        )
    return term
