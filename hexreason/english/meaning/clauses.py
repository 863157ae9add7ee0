"""Clauses and sentences as formulas."""

from __future__ import annotations

from dataclasses import replace
from itertools import permutations
from typing import Any

from hexreason.english import lexicon
from hexreason.english.meaning import classes, individuals, predicates, pronouns, quantifiers
from hexreason.english.meaning.scene import Box, Place, Referent, Scene, all_of, camel_case
from hexreason.english.phrases import (
    About,
    Adverbial,
    Clause,
    Conditional,
    Determined,
    Elided,
    Is,
    Joined,
    Modified,
    Name,
    Negated,
    Noted,
    Noun,
    Owned,
    Pronoun,
    ThereIs,
    Verb,
    Word,
    inside,
    words_in,
)
from hexreason.logic.formula import TRUE, ForAll, Formula, Iff, Term, Var, conjoin, negate
from hexreason.logic.walk import terms

_GENERAL = ("every", "any", "no", "bare", "a")
_THIRD_PERSON = ("he", "she", "it", "they")


def meaning(phrase: Any, scene: Scene, place: Place, relative: bool = False) -> Formula:
    if isinstance(phrase, Clause):
        return _clause(phrase, scene, place, relative)
    if isinstance(phrase, Conditional):
        return _conditional(phrase, scene, place)
    if isinstance(phrase, Joined):
        return _joined(phrase, scene, place)
    if isinstance(phrase, Negated):
        inner = place._replace(negative=True)
        return negate(scene.scoped(inner, lambda at: meaning(phrase.body, scene, at)))
    if isinstance(phrase, ThereIs):
        return _there_is(phrase.what, scene, place)
    if isinstance(phrase, About):
        return _about(phrase, scene, place)
    if isinstance(phrase, Noted):
        scene.note(phrase.note)
        return meaning(phrase.body, scene, place)
    hint = "Put the phrase in the clause that it belongs to."
    raise scene.unreadable(phrase, "it is unclear what a phrase here applies to", hint)


def _clause(clause: Clause, scene: Scene, place: Place, relative: bool) -> Formula:
    subject, predicate = clause.subject, clause.predicate

    def body(term: Term | None, inner: Place) -> Formula:
        formula = predicates.holds(predicate, term, scene, inner)
        if not isinstance(predicate, Elided):
            scene.predicate = predicates.core(predicate)
        return formula

    if _addresses_anyone(clause, scene, place):
        variable = scene.bound["you"] = scene.variable()
        scene.note("“you” is read as standing for anyone or anything")
        formula = scene.scoped(place, lambda inner: body(variable, inner))
        del scene.bound["you"]
        return ForAll(variable.name, formula)
    if (repeated := _repeated(subject, scene, place)) is not None:
        return body(repeated, place)
    if _is_impersonal(clause, scene):
        return body(None, place)
    if isinstance(subject, Determined) and subject not in scene.bound:
        general = subject.determiner == "a" and not relative and _is_generic(clause, scene, place)
        if _is_sweeping(clause, scene, place):
            return quantifiers.universal(subject, scene, place, body, True)
        hedged = (general or subject.determiner == "bare") and _is_hedged(predicate)
        hedged = hedged and place.asserted
        if subject.determiner in quantifiers.HEDGED or (hedged and _is_class(subject, general)):
            return _hedged(clause, scene, place, body)
        if subject.determiner == "a" and not general and place.asserted:
            scene.note(f"“a …” is read as “some …”")
        if general:
            _note_generic(subject.noun, scene)
            return quantifiers.universal(subject, scene, place, body, True)
    if isinstance(subject, Determined) and subject.determiner == "the only":
        if isinstance(predicate, Is) and isinstance(predicate.what, Name):
            return _clause(Clause(predicate.what, Is(subject)), scene, place, relative)
    if isinstance(subject, Joined) and subject.connective == "and":
        if any(word.lemma == "each other" for word in words_in(predicate)):
            return _reciprocal(subject, scene, place, body)
    return individuals.quantify(subject, scene, place._replace(subject=None), body, True)


def _addresses_anyone(clause: Clause, scene: Scene, place: Place) -> bool:
    """As in "You can't board without a passport"."""
    if not (isinstance(clause.subject, Pronoun) and clause.subject.word.lemma == "you"):
        return False
    rule = any(word.lemma == "without" for word in words_in(clause.predicate))
    return rule and place.asserted and not scene.statement and "you" not in scene.bound


def _repeated(subject: Any, scene: Scene, place: Place) -> Term | None:
    """In "If a bird is small, then a bird is light", the second bird is the first."""
    if not isinstance(subject, Determined) or subject.determiner not in ("a", "bare"):
        return None
    noun = subject.noun
    if not isinstance(noun, Noun) or noun.after or noun.of or place.role == "condition":
        return None
    for each in scene.referents:
        earlier = getattr(each.phrase, "noun", None)
        if each.subject and isinstance(each.term, Var) and isinstance(earlier, Noun):
            same = individuals.description(earlier) == individuals.description(noun)
            if same and subject not in scene.bound:
                scene.note(f"“{noun.head.text}” is taken to be the same both times")
                return each.term
    return None


def _is_impersonal(clause: Clause, scene: Scene) -> bool:
    """Whether the subject is the "it" of "it rains"."""
    subject = clause.subject
    if not isinstance(subject, Pronoun) or subject.word.lemma != "it":
        return False
    if isinstance(clause.predicate, Elided):
        return scene.predicate is not None and _is_impersonal(Clause(subject, scene.predicate), scene)
    words = [word for word in words_in(clause.predicate) if word.lemma not in lexicon.CLOSED]
    words = [word for word in words if word.tag[:2] not in ("DO", "HA") and word.tag != "DEGREE"]
    if len(words) > 1 and words[0].lemma in ("get", "become", "turn", "start", "stop", "grow"):
        words = [word for word in words[1:] if word.lemma != "to"]
    first = {words[0].lemma, words[0].text.lower()} if words else set()
    if first & (lexicon.WEATHER - {"outside"}):
        return True
    things = [each for each in scene.referents if each.kind in ("", "thing", "name")]
    outside = any(word.lemma == "outside" for word in words)
    return bool(first & lexicon.AMBIENT) and (outside or not things)


def _is_generic(clause: Clause, scene: Scene, place: Place) -> bool:
    """Whether "a cat" is about every cat, as in "A cat is a mammal"."""
    noun = clause.subject.noun
    if place.role != "fact" or place.box.universal or not isinstance(noun, Noun) or scene.topic:
        return False
    predicate = clause.predicate
    while isinstance(predicate, (Negated, Adverbial, Noted, Joined)):
        predicate = predicate.parts[0] if isinstance(predicate, Joined) else predicate.body
    if isinstance(predicate, Modified):
        if predicate.kind == "tense":
            return False
    elif isinstance(predicate, Verb) and not predicate.passive:
        word, first = predicate.word, predicate.parts[0] if predicate.parts else None
        if word is None and isinstance(first, Word) and first.lemma in ("in", "on", "at", "under"):
            return False
        if word is not None and not word.text.endswith("s"):
            return False
    plain = not (noun.before or noun.after or noun.of)
    state = isinstance(predicate, Verb) and (predicate.word is None or predicate.passive)
    if plain and state and not isinstance(clause.predicate, Joined) and not scene.statement:
        if all(isinstance(part, Word) for part in predicate.parts):
            # "A neighbour is angry" is about one neighbour more often than about all.
            return scene.knows("general", "someone")
    head = noun.head.lemma
    if not scene.statement or scene.knows("ruled", head):
        return True
    return not scene.knows("instance", head) and not isinstance(noun.of, Name)


def _is_sweeping(clause: Clause, scene: Scene, place: Place) -> bool:
    """ "Someone is either A or B" may be meant of everyone. That is only ever an assumption."""
    subject, predicate = clause.subject, predicates.core(clause.predicate)
    anyone = isinstance(subject.noun, Noun) and subject.noun.head.tag == "SOMEONE"
    divided = isinstance(predicate, Joined) and predicate.connective in ("or", "xor")
    doubtful = anyone and divided and subject.determiner == "some" and place.asserted
    return doubtful and scene.knows("general", "someone")


def _note_generic(noun: Noun, scene: Scene) -> None:
    word = noun.head.text
    scene.note(f"“{classes.article(word.lower())} {word}” is read as “every {word}”")


def _is_class(subject: Determined, general: bool) -> bool:
    return general or individuals.is_plural(subject.noun)


def _is_hedged(predicate: Any) -> bool:
    if isinstance(predicate, Joined):
        return predicate.connective == "and" and any(map(_is_hedged, predicate.parts))
    parts = getattr(predicate, "parts", ())
    if any(isinstance(part, Word) and part.lemma in lexicon.HEDGES for part in parts):
        return True
    if isinstance(predicate, Verb) and predicate.word and predicate.word.lemma == "tend":
        return True
    return hasattr(predicate, "body") and _is_hedged(predicate.body)


def _hedged(clause: Clause, scene: Scene, place: Place, body: individuals.Body) -> Formula:
    """ "Most birds fly" is kept whole. All that follows from it is that some do."""
    if any(not isinstance(each.phrase, Name) for each in scene.referents):
        raise scene.unreadable(clause, "a hedge has no exact meaning here", "Use “all” or “some”.")
    which = clause.subject.determiner
    words = [which] * (which in quantifiers.HEDGED)
    keys = list(words)
    for item in inside((clause.subject.noun, clause.predicate)):
        if isinstance(item, Word) and item.tag[:2] not in ("DO", "BE"):
            words.append(item.text.lower())
            keys.append(item.lemma)
        elif isinstance(item, (Negated, Joined, Determined)):
            extra = getattr(item, "connective", getattr(item, "determiner", "not"))
            words += [extra] * (extra != "bare")
            keys += [extra] * (extra not in ("bare", "a"))
    text = " ".join(words).replace("{", "{{").replace("}", "}}")
    whole = scene.atom(camel_case(keys), (), (text, f"it is not true that {text}"))
    scene.note("a hedged claim is kept whole: nothing follows from it about any one member")
    if which not in ("most", "many"):
        return whole
    some = Determined("some", clause.subject.noun)
    return conjoin((whole, quantifiers.existential(some, scene, place, body, True)))


def _reciprocal(group: Joined, scene: Scene, place: Place, body: individuals.Body) -> Formula:
    def pair(one: Any, other: Any) -> Formula:
        def toward(term: Term, inner: Place) -> Formula:
            scene.bound["each other"] = term
            return individuals.quantify(one, scene, inner, body, True)

        return individuals.quantify(other, scene, place, toward)

    return all_of(*(pair(*both) for both in permutations(group.parts, 2)))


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
        if isinstance(item, Determined) and item.determiner == "the" and item.noun.head.lemma == head:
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
        _note_generic(subject.noun, scene)
    return quantifiers.universal(subject, scene, place, body, True)


def _is_general(subject: Any, scene: Scene) -> bool:
    if not isinstance(subject, Determined) or subject in scene.bound or subject.noun is None:
        return False
    mass = subject.determiner == "bare" and not individuals.is_plural(subject.noun)
    return subject.determiner in _GENERAL and not mass and scene.topic is None


def _is_restated(subject: Any, later: list[Any]) -> bool:
    """As in "People either stay in or people go out"."""
    phrases = (subject, *later)
    if not all(getattr(each, "determiner", "") == "bare" for each in phrases):
        return False
    return len({tuple(word.lemma for word in words_in(each)) for each in phrases}) == 1


def _joined(group: Joined, scene: Scene, place: Place) -> Formula:
    def rest(inner: Place) -> Formula:
        return scene.connect(group, inner, lambda part, at: meaning(part, scene, at))

    subject = _first_subject(group)
    later = [_first_subject(part) for part in group.parts[1:]]
    indefinite = isinstance(subject, Determined) and subject.determiner == "some"
    if group.connective == "and" and getattr(subject, "determiner", "") in ("a", "no", "some"):
        return rest(place)
    again = group.connective != "and" and _is_restated(subject, later)
    if (_is_general(subject, scene) or indefinite) and (again or _refers_back(tuple(later), subject)):
        if subject not in scene.bound and scene.topic is None:
            return _lifted(subject, scene, place, rest)
    return rest(place)


def _conditional(phrase: Conditional, scene: Scene, place: Place) -> Formula:
    subject = _first_subject(phrase.main)
    opener = _first_subject(phrase.condition)
    if phrase.fronted:
        forward = isinstance(opener, Pronoun) and _refers_back(opener, subject)
        forward = forward and not _is_impersonal(_first_clause(phrase.condition), scene)
        linked = forward and not scene.referents
        if linked and not isinstance(subject, Name) and not _is_general(subject, scene):
            linked = not pronouns.continues(opener, scene)
    else:
        linked = _refers_back(phrase.condition, subject) or phrase.kind != "if"
    if linked and _is_general(subject, scene) and _refers_back(phrase.condition, subject):
        return _lifted(subject, scene, place, lambda at: _conditional(phrase, scene, at))
    if (thing := _antecedent_object(phrase, subject, scene)) is not None:
        return _lifted(thing, scene, place, lambda at: _conditional(phrase, scene, at))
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
    thing = isinstance(noun, Noun) and not (individuals.is_plural(noun) or individuals.kind_of(noun))
    if thing or _is_impersonal(_first_clause(phrase.condition), scene):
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
    if phrase.kind in ("only if", "iff"):
        scene.tell("exception")
    if phrase.kind == "only if" and phrase.fronted:
        _announce(replace(phrase, fronted=False), _first_subject(phrase.condition), scene, place)
    box, mark = Box(True), len(scene.referents)
    given = Place(box, "condition", negative=True, asserted=False)
    if phrase.kind == "unless":
        scene.note("“unless” is read as “if not”")
        scene.tell("exception")
        subject = _first_subject(first)
        general = isinstance(subject, Determined) and subject.determiner in ("a", "bare", "some")
        if general and phrase.fronted and _refers_back(_first_subject(second), subject):

            def unless(term: Term, inner: Place) -> Formula:
                scene.bound[subject] = term
                return scene.denied(inner, lambda at: meaning(first, scene, at))

            scene.referred.add(subject)
            condition = quantifiers.existential(subject, scene, given, unless, True)
        else:
            condition = scene.denied(given, lambda at: meaning(first, scene, at))
    else:
        condition = meaning(first, scene, given)
    outcome = place._replace(role="result", negative=False)
    result = scene.scoped(outcome, lambda at: meaning(second, scene, at))
    scene.forget(mark)
    if phrase.kind == "iff":
        return quantifiers.for_all(box.variables, TRUE, Iff(condition, result))
    return quantifiers.for_all(box.variables, condition, result)


def _there_is(what: Any, scene: Scene, place: Place) -> Formula:
    if isinstance(what, Joined):
        return scene.connect(what, place, lambda part, at: _there_is(part, scene, at))
    if isinstance(what, Determined) and what.determiner == "no":
        return scene.denied(place, lambda at: _there_is(Determined("some", what.noun), scene, at))
    if not isinstance(what, Determined):
        formula = individuals.quantify(what, scene, place, lambda *_: TRUE, True)
        if formula != TRUE:
            return formula
    elif what.determiner in ("a", "bare", "some", "any", "several", "many"):
        return quantifiers.existential(what, scene, place, lambda *_: TRUE, True)
    raise scene.unreadable(what, "this cannot follow “there is”", "Write “there is a …”.")


def _about(phrase: About, scene: Scene, place: Place) -> Formula:
    topic = phrase.topic
    if isinstance(topic, Determined) and isinstance(topic.noun, Noun):
        noun = topic.noun
        if noun.head.lemma == "human" and not scene.knows("predicated", "human"):
            scene.note("“for all humans” is read as “for everyone”: nobody is said to be human")
            topic = replace(topic, noun=replace(noun, head=noun.head._replace(tag="SOMEONE")))
        scene.tell("topic", noun.head.lemma)

    def body(term: Term, inner: Place) -> Formula:
        outer = scene.topic
        noun = getattr(topic, "noun", None)
        head = noun.head.lemma if isinstance(noun, Noun) else ""
        general = isinstance(topic, Determined)
        scene.topic = Referent(term, topic, head, "", False, True) if general else None
        formula = meaning(phrase.body, scene, inner)
        scene.topic = outer
        if term in terms(formula):
            return formula
        problem = "the rest of the sentence does not refer to this"
        raise scene.unreadable(topic, problem, "Refer to it with “it” or “they”, or leave it out.")

    if isinstance(topic, Determined) and topic.determiner in ("a", "any"):
        return quantifiers.universal(topic, scene, place, body, True)
    return individuals.quantify(topic, scene, place, body, True)
