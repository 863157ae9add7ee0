"""Noun phrases that range over a class: every, some, no, only, bare plurals, numbers."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from itertools import combinations
from typing import Any

from hexreason.english import lexicon
from hexreason.english.flatten import flattened
from hexreason.english.meaning import classes
from hexreason.english.meaning.names import camel_case, escaped
from hexreason.english.meaning.scene import Body, Box, Place, Referent, Scene, all_of
from hexreason.english.phrases import Counted, Determined, Noun
from hexreason.logic.formula import (
    TRUE,
    And,
    Apply,
    Compare,
    Equal,
    Exists,
    ForAll,
    Formula,
    Implies,
    Not,
    Number,
    Or,
    Term,
    conjoin,
    negate,
)

VAGUE = ("almost all", "most", "many", "several", "few")
_COUNTED_ONE_BY_ONE = 6


def kind_of(noun: Any) -> str:
    lemma = noun.head.lemma if isinstance(noun, Noun) else ""
    if lemma in lexicon.ANYONE or lemma in lexicon.PEOPLE:
        return "he" if lemma in lexicon.MALE else "she" if lemma in lexicon.FEMALE else "person"
    return ""


def is_plural(noun: Any) -> bool:
    return not isinstance(noun, Noun) or noun.head.tag == "NOUN_p"


def quantified(
    phrase: Determined, scene: Scene, place: Place, body: Body, subject: bool
) -> Formula:
    which = phrase.determiner

    def unsatisfied(term: Term, inner: Place) -> Formula:
        return scene.denied(inner, lambda deeper: body(term, deeper))

    def every(rest: Body) -> Formula:
        return universal(phrase, scene, place, rest, subject)

    def some(rest: Body) -> Formula:
        return scene.scoped(place, lambda at: existential(phrase, scene, at, rest, subject))

    if which == "the only":
        scene.note("“the only …” is read as “every …”")
        return every(body)
    if (
        which == "every"
        or (which == "unsaid" and scene.rereads("generic"))
        or (which == "any" and not place.negative)
    ):
        return every(body)
    if which == "no":
        return every(unsatisfied)
    if which == "not all":
        return some(unsatisfied)
    if which == "some but not all":
        return And((some(body), some(unsatisfied)))
    if which == "all or none":
        return Or((every(body), every(unsatisfied)))
    if which in VAGUE:
        return _vague(phrase, scene, place, body)
    if which == "bare" and subject and not (place.box.universal and phrase in scene.referred):
        formula = every(body)
        if place.box.universal:
            scene.referents.append(_referent(None, phrase, subject, scene))
        return formula
    return existential(phrase, scene, place, body, subject)


def _referent(term: Term | None, phrase: Determined, subject: bool, scene: Scene) -> Referent:
    noun = phrase.noun or scene.noun
    head = noun.head.lemma if isinstance(noun, Noun) else ""
    kind = "thing" if head == "thing" else kind_of(noun)
    return Referent(term, phrase, head, kind, is_plural(noun), subject)


def _restriction(phrase: Determined, term: Term, scene: Scene, place: Place, top: bool) -> Formula:
    noun = phrase.noun
    scene.referents.append(
        _referent(term, phrase, top, scene)._replace(salient=place.role == "fact")
    )
    union = is_plural(noun) or phrase.determiner in ("every", "no", "any")
    formula = classes.members(noun, term, scene, place, union=union)
    if isinstance(noun, Noun) and noun.head.tag != "SOMEONE" and (top or scene.noun is None):
        some = phrase.determiner in ("some", "a", "not all")
        scene.noun = replace(noun, partial=True) if some else noun
    return formula


def for_all(names: list[str], condition: Formula, result: Formula) -> Formula:
    if isinstance(result, Implies) and condition != TRUE:
        condition, result = all_of(condition, result.left), result.right
    formula = result if condition == TRUE else Implies(condition, result)
    for name in reversed(names):
        formula = ForAll(name, formula)
    return formula


def universal(phrase: Determined, scene: Scene, place: Place, body: Body, subject: bool) -> Formula:
    variable, mark = scene.variable(), len(scene.referents)
    box = Box(True, [variable.name])
    inner = Place(box, "condition", True, False, place.subject, -place.sign)
    condition = _restriction(phrase, variable, scene, inner, subject)
    if subject and place.asserted and isinstance(phrase.noun, Noun):
        scene.tell("ruled", phrase.noun.head.lemma)
        if phrase.determiner != "no":
            scene.mentioned.append(_referent(None, phrase, True, scene)._replace(plural=True))
    role = "result" if subject and place.role == "fact" else place.role
    result = scene.scoped(place._replace(role=role), lambda at: body(variable, at))
    scene.forget(mark)
    return for_all(box.variables, condition, result)


def potential(phrase: Determined, scene: Scene, place: Place, subject: bool) -> None:
    """Record an indefinite that has no variable of its own, in case a pronoun needs one."""
    referent = _referent(None, phrase, subject, scene)
    scene.referents.append(referent)
    if place.asserted and not referent.plural and phrase.determiner != "bare":
        scene.mentioned.append(referent)
        scene.tell("mention", referent.head)


def is_introduced(phrase: Determined, scene: Scene, place: Place) -> bool:
    """Whether this is the "a dog" that a later sentence calls "the dog" or "it"."""
    noun = phrase.noun
    if not place.asserted or scene.statement or is_plural(noun):
        return False
    return phrase.determiner != "bare" and scene.knows("introduced", noun.head.lemma)


def _takes_topic(phrase: Determined, scene: Scene) -> bool:
    """In "For all cats, if a cat purrs", the two are one."""
    noun, topic = phrase.noun, scene.topic
    if topic is None or not isinstance(noun, Noun):
        return False
    return noun.head.lemma == topic.head or classes.is_unrestricted(noun, scene)


def existential(
    phrase: Determined, scene: Scene, place: Place, body: Body, subject: bool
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
    if subject and is_plural(phrase.noun):
        scene.mentioned.append(Referent(None, None, "", "", True, True))
    return Exists(variable.name, conjoin((restriction, rest)))


def sole(noun: Any, term: Term, scene: Scene, place: Place) -> Formula:
    """That a term is the only member of a class."""
    scene.tell("identity", "")
    every = Determined("every", noun)
    others = universal(
        every, scene, place._replace(tense=""), lambda one, _: Equal(one, term), False
    )
    return all_of(classes.members(noun, term, scene, place), others)


def _group(
    noun: Any, size: Callable[[Term], Formula], scene: Scene, place: Place, body: Body
) -> Formula:
    """That all of some group of a class do so, where `size` says how large the group is."""
    group, member, mark = scene.variable(), scene.variable(), len(scene.referents)
    among = scene.atom("Among", (member, group), ("{0} is among {1}", "{0} is not among {1}"))
    some = Determined("some", noun)
    each = scene.scoped(
        place, lambda at: conjoin((_restriction(some, member, scene, at, True), body(member, at)))
    )
    scene.forget(mark)
    parts = (size(group), Exists(member.name, among), ForAll(member.name, Implies(among, each)))
    return Exists(group.name, And(parts))


def _vague(phrase: Determined, scene: Scene, place: Place, body: Body) -> Formula:
    """ "Most birds fly" says that some do, and nothing of any one bird."""
    which = phrase.determiner
    if which == "few":
        many = replace(phrase, determiner="many")
        return scene.denied(place, lambda inner: _vague(many, scene, inner, body))
    words = [which, *(w.lemma for w in flattened(phrase.noun or scene.noun) if which != "several")]
    text = escaped(" ".join(filter(None, words)))
    templates = f"{{0}} is a group of {text}", f"{{0}} is not a group of {text}"
    scene.note(f"“{which}” is not exact: nothing follows from it about any one member")

    def size(group: Term) -> Formula:
        return scene.atom(camel_case(["group of", *words]), (group,), templates)

    return _group(phrase.noun, size, scene, place, body)


def counted(phrase: Counted, scene: Scene, place: Place, body: Body) -> Formula:
    value, relation = phrase.number.value, phrase.relation
    if value is None or value % 1 or value < 0 or relation in ("after", "within"):
        raise scene.unreadable(phrase, "this is not a count", "Use a whole number.")
    some = Determined("some", phrase.noun)
    place = place._replace(sign={"≥": place.sign, ">": place.sign}.get(relation, 0))

    def member(term: Term) -> Formula:
        return scene.scoped(
            place, lambda at: conjoin((_restriction(some, term, scene, at, True), body(term, at)))
        )

    def at_least(count: int) -> Formula:
        if count > _COUNTED_ONE_BY_ONE:
            scene.glossary.setdefault("size/1", ("the size of {0}", ""))
            least = Number(Decimal(count))
            return _group(
                phrase.noun, lambda g: Compare("≥", Apply("size", (g,)), least), scene, place, body
            )
        scene.tell("identity", "")
        variables, mark = [scene.variable() for _ in range(count)], len(scene.referents)
        apart = [Not(Equal(*pair)) for pair in combinations(variables, 2)]
        formula = conjoin([*map(member, variables), *apart])
        scene.forget(mark)
        for variable in reversed(variables):
            formula = Exists(variable.name, formula)
        return formula

    count = int(value)
    if relation in ("=", "only"):
        return conjoin((at_least(count), negate(at_least(count + 1))))
    reached = at_least(count + (relation in (">", "≤")))
    return reached if relation in (">", "≥") else negate(reached)
