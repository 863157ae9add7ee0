"""Noun phrases that range over a class: every, some, no, only, bare plurals, numbers."""

from __future__ import annotations

from dataclasses import replace
from itertools import combinations
from typing import Any

from hexreason.english.meaning import classes, individuals
from hexreason.english.meaning.scene import Box, Place, Referent, Scene, all_of
from hexreason.english.phrases import Counted, Determined, Joined, Name, Noun
from hexreason.logic.formula import (
    TRUE,
    And,
    Equal,
    Exists,
    ForAll,
    Formula,
    Implies,
    Not,
    Or,
    Term,
    conjoin,
    negate,
)

HEDGED = ("most", "many", "few")
MAX_COUNTED = 5
_OF_GROUP = {"every": "and", "no": "nor", "some": "or", "one": "or", "any": "or"}
_ONE_OF_GROUP = {"=": "xor", "≥": "or", "≤": "at most one"}


def quantified(
    phrase: Determined, scene: Scene, place: Place, body: individuals.Body, subject: bool
) -> Formula:
    which, noun = phrase.determiner, phrase.noun
    if noun is None and which in _OF_GROUP and (group := _group(scene)):
        listed = Joined(_OF_GROUP[which], group, "both")
        return individuals.quantify(listed, scene, place, body, subject)

    def unsatisfied(term: Term, inner: Place) -> Formula:
        return scene.denied(inner, lambda deeper: body(term, deeper))

    def every(rest: individuals.Body) -> Formula:
        return universal(phrase, scene, place, rest, subject)

    def some(rest: individuals.Body) -> Formula:
        return scene.scoped(place, lambda at: existential(phrase, scene, at, rest, subject))

    if which == "the only":
        scene.note("“the only …” is read as “every …”")
        return every(body)
    if which == "every" or (which == "any" and not place.negative):
        return every(body)
    if which == "no":
        return every(unsatisfied)
    if which == "not all":
        return some(unsatisfied)
    if which == "some but not all":
        return And((some(body), some(unsatisfied)))
    if which == "all or none":
        return Or((every(body), every(unsatisfied)))
    if which in HEDGED:
        hint = "Use “all”, “some” or “no”."
        raise scene.unreadable(phrase, f"“{which}” has no exact meaning here", hint)
    if which == "bare" and isinstance(noun, Noun) and not individuals.is_plural(noun):
        counted_noun = scene.knows("class", noun.head.lemma)
        spoken = " ".join(individuals.description(noun))
        if not counted_noun and (subject or scene.knows("name", spoken)):
            return body(individuals.one(noun, "", scene, place, subject), place)
    if which == "bare" and subject and not (place.box.universal and phrase in scene.referred):
        formula = every(body)
        if place.box.universal:
            scene.referents.append(_referent(None, phrase, subject))
        return formula
    return existential(phrase, scene, place, body, subject)


def _group(scene: Scene) -> tuple[Any, ...]:
    """The "Tom and Ann" that a later "one of them" ranges over, if no class was spoken of since."""
    if scene.noun is not None:
        return ()
    near = [each for each in scene.mentioned if each.head == "group"]
    if not near:
        earlier = [each for referents in scene.recall().referents[:3] for each in referents]
        plural = next((each for each in earlier if each.plural), None)
        near = [plural] if plural and plural.head == "group" else []
    return tuple(near[-1].phrase.parts) if near else ()


def _referent(term: Term | None, phrase: Determined, subject: bool) -> Referent:
    noun = phrase.noun
    head = noun.head.lemma if isinstance(noun, Noun) else ""
    kind = "thing" if head == "thing" else individuals.kind_of(noun)
    return Referent(term, phrase, head, kind, individuals.is_plural(noun), subject)


def _restriction(phrase: Determined, term: Term, scene: Scene, place: Place, top: bool) -> Formula:
    noun = phrase.noun
    scene.referents.append(_referent(term, phrase, top))
    union = individuals.is_plural(noun) or phrase.determiner in ("every", "no", "any")
    formula = classes.members(noun, term, scene, place, union=union)
    if isinstance(noun, Noun) and noun.head.tag != "SOMEONE" and (top or scene.noun is None):
        scene.noun = noun
    return formula


def for_all(names: list[str], condition: Formula, result: Formula) -> Formula:
    if isinstance(result, Implies) and condition != TRUE:
        condition, result = all_of(condition, result.left), result.right
    formula = result if condition == TRUE else Implies(condition, result)
    for name in reversed(names):
        formula = ForAll(name, formula)
    return formula


def universal(
    phrase: Determined, scene: Scene, place: Place, body: individuals.Body, subject: bool
) -> Formula:
    variable, mark = scene.variable(), len(scene.referents)
    box = Box(True, [variable.name])
    inner = Place(box, "condition", negative=True, asserted=False, subject=place.subject)
    condition = _restriction(phrase, variable, scene, inner, subject)
    if subject and place.asserted and isinstance(phrase.noun, Noun):
        scene.tell("ruled", phrase.noun.head.lemma)
        if phrase.determiner != "no":
            scene.mentioned.append(_referent(None, phrase, True)._replace(plural=True))
    role = "result" if subject and place.role == "fact" else place.role
    result = scene.scoped(place._replace(role=role), lambda at: body(variable, at))
    scene.forget(mark)
    return for_all(box.variables, condition, result)


def potential(phrase: Determined, scene: Scene, place: Place, subject: bool) -> None:
    """Record an indefinite that has no variable of its own, in case a pronoun needs one."""
    referent = _referent(None, phrase, subject)
    scene.referents.append(referent)
    if place.asserted and not referent.plural and phrase.determiner != "bare":
        scene.mentioned.append(referent)
        scene.tell("mention", referent.head)


def is_introduced(phrase: Determined, scene: Scene, place: Place) -> bool:
    """Whether this is the "a dog" that a later sentence calls "the dog" or "it"."""
    noun = phrase.noun
    if not place.asserted or scene.statement or individuals.is_plural(noun):
        return False
    return phrase.determiner != "bare" and scene.knows("introduced", noun.head.lemma)


def _takes_topic(phrase: Determined, scene: Scene) -> bool:
    """In "For all cats, if a cat purrs", the two are one."""
    noun, topic = phrase.noun, scene.topic
    if topic is None or not isinstance(noun, Noun):
        return False
    return noun.head.lemma == topic.head or classes.is_unrestricted(noun, scene)


def existential(
    phrase: Determined, scene: Scene, place: Place, body: individuals.Body, subject: bool
) -> Formula:
    if subject and scene.topic and scene.topic.term and _takes_topic(phrase, scene):
        term, scene.topic = scene.topic.term, None
        noun = replace(phrase.noun, head=phrase.noun.head._replace(tag="SOMEONE"))
        return all_of(classes.members(noun, term, scene, place), body(term, place))
    if is_introduced(phrase, scene, place):
        head = phrase.noun.head.lemma
        scene.note(f"this {head} is taken to be the one that is spoken of later")
        scene.tell("mention", head)
        term = scene.constant([head], f"the {head}")
        return all_of(_restriction(phrase, term, scene, place, subject), body(term, place))
    variable = scene.variable()
    if phrase in scene.referred or (subject and place.box.universal):
        place.box.variables.append(variable.name)
        if subject and place.box.universal and isinstance(phrase.noun, Noun):
            scene.tell("ruled", phrase.noun.head.lemma)
        restriction = _restriction(phrase, variable, scene, place, subject)
        return all_of(restriction, body(variable, place))
    mark = len(scene.referents)
    restriction = _restriction(phrase, variable, scene, place, subject)
    rest = body(variable, place)
    scene.referents[mark:] = [each for each in scene.referents[mark:] if each.term != variable]
    potential(phrase, scene, place, subject)
    if subject and individuals.is_plural(phrase.noun):
        scene.mentioned.append(Referent(None, None, "", "", True, True))
    return Exists(variable.name, conjoin((restriction, rest)))


def only(who: Any, scene: Scene, place: Place, body: individuals.Body) -> Formula:
    """ "Only members vote": whoever votes is a member. "Only Tom votes" adds that he does."""
    members = who.parts if isinstance(who, Joined) else (who,)
    named = all(isinstance(member, Name) for member in members)
    stated = individuals.quantify(who, scene, place, body, True) if named else TRUE
    variable, mark = scene.variable(), len(scene.referents)
    box = Box(True, [variable.name])
    scene.referents.append(Referent(variable, who, "", "", True, True))
    condition = body(variable, Place(box, "condition", True, False, place.subject))
    either = Joined("or", members, "both") if isinstance(who, Joined) else who
    if isinstance(who, Determined) and isinstance(who.noun, Joined):
        either = Determined(who.determiner, replace(who.noun, connective="or"))
    inner = place._replace(role="result")
    result = scene.scoped(inner, lambda at: classes.is_one(either, variable, scene, at))
    scene.forget(mark)
    if result == TRUE:
        raise scene.unreadable(who, "“only” limits nothing here", "Name the class.")
    return conjoin((stated, for_all(box.variables, condition, result)))


def sole(noun: Any, term: Term, scene: Scene, place: Place) -> Formula:
    """That a term is the only member of a class."""
    scene.tell("identity")
    every = Determined("every", noun)
    others = universal(every, scene, place, lambda member, _: Equal(member, term), subject=False)
    return all_of(classes.members(noun, term, scene, place), others)


def counted(phrase: Counted, scene: Scene, place: Place, body: individuals.Body) -> Formula:
    value = phrase.number.value
    if value is None or value % 1 or not 0 <= value <= MAX_COUNTED or phrase.relation == "after":
        problem = f"members of a class can be counted only up to {MAX_COUNTED}"
        raise scene.unreadable(
            phrase, problem, "Make the count an amount: “The club has 9 members”."
        )
    if phrase.noun is None and (group := _group(scene)):
        if value != 1 or phrase.relation not in _ONE_OF_GROUP:
            raise scene.unreadable(phrase, "only one of a list can be counted", "Spell it out.")
        listed = Joined(_ONE_OF_GROUP[phrase.relation], group, "both")
        return individuals.quantify(listed, scene, place, body, True)
    some = Determined("some", phrase.noun)
    scene.tell("identity")

    def at_least(count: int) -> Formula:
        variables, mark = [scene.variable() for _ in range(count)], len(scene.referents)

        def member(term: Term) -> Formula:
            def build(at: Place) -> Formula:
                return conjoin((_restriction(some, term, scene, at, True), body(term, at)))

            return scene.scoped(place, build)

        apart = [Not(Equal(*pair)) for pair in combinations(variables, 2)]
        formula = conjoin([*map(member, variables), *apart])
        scene.forget(mark)
        for variable in reversed(variables):
            formula = Exists(variable.name, formula)
        return formula

    count, relation = int(value), phrase.relation
    if relation == "=":
        return conjoin((at_least(count), negate(at_least(count + 1))))
    reached = at_least(count + (relation in (">", "≤")))
    return reached if relation in (">", "≥") else negate(reached)
