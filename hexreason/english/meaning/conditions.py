"""Conditionals and lists of clauses, and the subjects that govern the whole of them."""

from dataclasses import replace
from typing import Any

from hexreason.english import lexicon
from hexreason.english.meaning import clauses, individuals, lists, predicates, pronouns, quantifiers
from hexreason.english.meaning.scene import Box, Place, Scene
from hexreason.english.phrases import (
    Clause,
    Conditional,
    Determined,
    Joined,
    Name,
    Noted,
    Noun,
    Owned,
    Pronoun,
    Verb,
    Word,
    inside,
    words_in,
)
from hexreason.logic.formula import TRUE, ForAll, Formula, Iff, Term, Var

_GENERAL = ("every", "any", "no", "bare", "a")
_ASKING = lexicon.word_set("ask wonder know check see doubt care remember decide determine tell")
_THIRD_PERSON = ("he", "she", "it", "they")


def _first_subject(phrase: Any) -> Any:
    while isinstance(phrase, (Joined, Noted, Conditional)):
        if isinstance(phrase, Conditional):
            if phrase.fronted:
                return None
            phrase = phrase.main
        else:
            phrase = phrase.parts[0] if isinstance(phrase, Joined) else phrase.body
    return phrase.subject if isinstance(phrase, Clause) else None


def _refers_back(phrase: Any, subject: Any) -> bool:
    """Whether a phrase has a pronoun, or a "the cat", that may stand for the subject."""
    noun = getattr(subject, "noun", None)
    head = noun.head.lemma if isinstance(noun, Noun) else None
    for item in inside(phrase):
        if isinstance(item, Pronoun) and lexicon.PRONOUNS.get(item.word.lemma) in _THIRD_PERSON:
            return True
        if (
            isinstance(item, Determined)
            and item.determiner == "the"
            and item.noun.head.lemma == head
        ):
            return True
    return False


def _lifted(subject: Any, scene: Scene, place: Place, rest: Any) -> Formula:
    """Let a general subject govern the whole sentence, and not just its own clause."""

    def body(term: Term, inner: Place) -> Formula:
        scene.bound[subject] = term
        formula: Formula = rest(inner)
        del scene.bound[subject]
        return formula

    if place.box.universal or subject.determiner == "some":
        return quantifiers.existential(subject, scene, place, body, True)
    if subject.determiner == "a" and isinstance(subject.noun, Noun):
        clauses.note_generic(subject.noun, scene)
    return quantifiers.universal(subject, scene, place, body, True)


def _is_general(subject: Any, scene: Scene) -> bool:
    if not isinstance(subject, Determined) or subject in scene.bound or subject.noun is None:
        return False
    mass = subject.determiner == "bare" and not quantifiers.is_plural(subject.noun)
    return subject.determiner in _GENERAL and not mass and scene.topic is None


def _is_restated(subject: Any, later: list[Any]) -> bool:
    """As in "People either stay in or people go out"."""
    phrases = (subject, *later)
    if not all(getattr(each, "determiner", "") == "bare" for each in phrases):
        return False
    return len({tuple(word.lemma for word in words_in(each)) for each in phrases}) == 1


def joined(group: Joined, scene: Scene, place: Place) -> Formula:
    def rest(inner: Place) -> Formula:
        return lists.connect(group, scene, inner, lambda part, at: scene.meaning(part, scene, at))

    subject = _first_subject(group)
    later = [_first_subject(part) for part in group.parts[1:]]
    indefinite = isinstance(subject, Determined) and subject.determiner == "some"
    if group.connective == "and" and getattr(subject, "determiner", "") in ("a", "no", "some"):
        return rest(place)
    again = group.connective != "and" and _is_restated(subject, later)
    general = _is_general(subject, scene) or indefinite
    free = subject not in scene.bound and scene.topic is None
    if general and free and (again or _refers_back(tuple(later), subject)):
        return _lifted(subject, scene, place, rest)
    return rest(place)


def conditional(phrase: Conditional, scene: Scene, place: Place) -> Formula:
    if not phrase.fronted and _asks(phrase.main):
        raise scene.unreadable(phrase.condition, "“if” may mean “whether” here", "Put it first.")
    if not phrase.fronted:
        lists.refuse_after_report(phrase.main, phrase.condition, scene)
    subject = _first_subject(phrase.main)
    opener = _first_subject(phrase.condition)
    if phrase.fronted:
        forward = isinstance(opener, Pronoun) and _refers_back(opener, subject)
        forward = forward and not clauses.is_impersonal(_first_clause(phrase.condition), scene)
        linked = forward and not scene.referents
        if linked and not isinstance(subject, Name) and not _is_general(subject, scene):
            linked = not pronouns.continues(opener, scene)
    else:
        linked = _refers_back(phrase.condition, subject) or phrase.kind != "if"
    ruled = (
        _is_general(subject, scene) and subject.determiner in ("a", "bare") and not phrase.fronted
    )
    if ruled or (
        linked and _is_general(subject, scene) and _refers_back(phrase.condition, subject)
    ):
        return _lifted(subject, scene, place, lambda at: conditional(phrase, scene, at))
    if (thing := _antecedent_object(phrase, subject, scene)) is not None:
        return _lifted(thing, scene, place, lambda at: conditional(phrase, scene, at))
    lettered = any(len(token.text) == 1 or token.text[0] in "yYoO" for token in scene.tokens)
    stand_ins = _stand_ins(phrase.condition, scene) if lettered else []
    for word in stand_ins:
        scene.bound[word] = scene.variable()
        scene.note(f"“{word}” is read as standing for anyone or anything")
    if linked or not phrase.fronted:
        _announce(phrase, subject, scene, place)
    formula = _rule(phrase, scene, place)
    for word in reversed(stand_ins):
        variable = scene.bound.pop(word)
        assert isinstance(variable, Var)
        formula = ForAll(variable.name, formula)
    return formula


def _asks(clause: Any) -> bool:
    """Whether it ends as "Tom wonders" or "Tom asked Ann" does."""
    verb = next((item for item in reversed([*inside(clause)]) if isinstance(item, Verb)), None)
    if verb is None or verb.word is None or verb.passive or verb.word.lemma not in _ASKING:
        return False
    return not verb.parts or (verb.word.lemma in ("ask", "tell") and len(verb.parts) == 1)


def _stand_ins(condition: Any, scene: Scene) -> list[str]:
    """The words in a condition that stand for anyone: "you", "x", or "city A"."""
    found = []
    for item in inside(condition):
        if isinstance(item, Word) and item.lemma in ("you", "your"):
            found.append("you")
        elif isinstance(item, Name) and len(item.words) <= 2:
            letter, name = item.words[-1].text, " ".join(word.lemma for word in item.words)
            labelled = len(item.words) == 2 and item.words[0].text.islower() and letter.isalpha()
            lettered = letter.lower() in ("x", "y", "z") or (labelled and len(letter) == 1)
            if lettered and not scene.knows("name", name):
                found.append(name)
    return [word for word in dict.fromkeys(found) if word not in scene.bound]


def _first_clause(phrase: Any) -> Any:
    return next(item for item in inside(phrase) if isinstance(item, Clause))


def _objects(clause: Any) -> list[Any]:
    predicate = clause.predicate if isinstance(clause, Clause) else None
    while hasattr(predicate, "body"):
        predicate = getattr(predicate, "body", None)
    return list(predicate.parts) if isinstance(predicate, Verb) else []


def _antecedent_object(phrase: Conditional, subject: Any, scene: Scene) -> Any:
    """The "a pet" of "Tenants may keep a pet if it is small", which is any pet."""
    conditions = (item for item in inside(phrase.condition) if isinstance(item, Pronoun))
    if phrase.fronted or not any(item.word.lemma in ("it", "its") for item in conditions):
        return None
    noun = getattr(subject, "noun", None)
    thing = isinstance(noun, Noun) and not (
        quantifiers.is_plural(noun) or quantifiers.kind_of(noun)
    )
    if thing or clauses.is_impersonal(_first_clause(phrase.condition), scene):
        return None
    objects = (part for part in _objects(phrase.main) if isinstance(part, Determined))
    found = next((part for part in objects if part.determiner in ("a", "any")), None)
    return None if found in scene.bound or not isinstance(subject, Determined) else found


def _announce(phrase: Conditional, subject: Any, scene: Scene, place: Place) -> None:
    """Let a pronoun in the condition refer to the individuals of the main clause."""
    known = [subject] if isinstance(subject, (Name, Owned, Determined)) else []
    if not phrase.fronted and isinstance(phrase.main, Clause):
        known += _objects(phrase.main)
        scene.predicate = scene.predicate or predicates.core(phrase.main.predicate)
    for item in known:
        definite = isinstance(item, Determined) and item.determiner == "the"
        owned = isinstance(item, Owned) and not isinstance(item.owner, Determined)
        if item in scene.bound:
            continue
        if isinstance(item, Name) or definite or (owned and item is subject):
            individuals.quantify(item, scene, place, lambda *_: TRUE, item is subject)


def _rule(phrase: Conditional, scene: Scene, place: Place) -> Formula:
    first, second = phrase.condition, phrase.main
    if phrase.kind == "only if" or (phrase.kind == "iff" and not phrase.fronted):
        first, second = second, first
    if phrase.kind == "only if" and phrase.fronted:
        _announce(replace(phrase, fronted=False), _first_subject(phrase.condition), scene, place)
    box, mark = Box(True), len(scene.referents)
    place = place._replace(sign=0) if phrase.kind == "iff" else place
    given = Place(box, "condition", negative=True, asserted=False, sign=-place.sign)
    if phrase.kind == "unless":
        scene.note("“unless” is read as “if not”")
        subject = _first_subject(first)
        general = isinstance(subject, Determined) and subject.determiner in ("a", "bare", "some")
        if general and phrase.fronted and _refers_back(_first_subject(second), subject):

            def unless(term: Term, inner: Place) -> Formula:
                scene.bound[subject] = term
                return scene.denied(inner, lambda at: scene.meaning(first, scene, at))

            scene.referred.add(subject)
            condition = quantifiers.existential(subject, scene, given, unless, True)
        else:
            condition = scene.denied(given, lambda at: scene.meaning(first, scene, at))
    else:
        condition = scene.meaning(first, scene, given)
    outcome = place._replace(role="result", negative=False)
    result = scene.scoped(outcome, lambda at: scene.meaning(second, scene, at))
    scene.forget(mark)
    if phrase.kind == "iff":
        return quantifiers.for_all(box.variables, TRUE, Iff(condition, result))
    return quantifiers.for_all(box.variables, condition, result)
