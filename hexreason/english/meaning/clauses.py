"""Clauses as formulas."""

from __future__ import annotations

from dataclasses import replace
from itertools import permutations
from typing import Any

from hexreason.english import lexicon
from hexreason.english.meaning import (
    classes,
    conditions,
    individuals,
    predicates,
    quantifiers,
)
from hexreason.english.meaning.scene import Place, Referent, Scene, all_of, camel_case
from hexreason.english.phrases import (
    About,
    Adverbial,
    Clause,
    Conditional,
    Determined,
    Elided,
    Floated,
    Is,
    Joined,
    Modified,
    Name,
    Negated,
    Noted,
    Noun,
    Pronoun,
    ThereIs,
    Verb,
    Word,
    inside,
    words_in,
)
from hexreason.logic.formula import TRUE, ForAll, Formula, Term, Var, conjoin, negate
from hexreason.logic.walk import terms


def meaning(phrase: Any, scene: Scene, place: Place, relative: bool = False) -> Formula:
    if isinstance(phrase, Clause):
        return _clause(phrase, scene, place, relative)
    if isinstance(phrase, Conditional):
        return conditions.conditional(phrase, scene, place)
    if isinstance(phrase, Joined):
        return conditions.joined(phrase, scene, place)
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
    if (whole := _with_floated_all(clause)) is not None:
        return meaning(whole, scene, place)
    if (repeated := _repeated(subject, scene, place)) is not None:
        return body(repeated, place)
    if is_impersonal(clause, scene):
        return body(None, place)
    if isinstance(subject, Determined) and subject not in scene.bound:
        general = subject.determiner == "a" and not relative and _is_generic(clause, scene, place)
        if subject.determiner == "every" and isinstance(predicate, Negated):
            scene.note("“every … is not” is read as “none is”, and not as “not all are”")
        if _is_sweeping(clause, scene, place):
            return quantifiers.universal(subject, scene, place, body, True)
        if _is_episode(clause, scene) and place.asserted:
            scene.note(f"“{subject.noun.head.text}” is read as “some”, as it tells of the past")
            return quantifiers.existential(subject, scene, place, body, True)
        hedged = (general or subject.determiner == "bare") and _is_hedged(predicate)
        hedged = hedged and place.asserted
        if subject.determiner in quantifiers.HEDGED or (hedged and _is_class(subject, general)):
            return _hedged(clause, scene, place, body)
        if subject.determiner == "a" and not general and place.asserted:
            scene.note("“a …” is read as “some …”")
        if general:
            note_generic(subject.noun, scene)
            return quantifiers.universal(subject, scene, place, body, True)
    sole = isinstance(subject, Determined) and subject.determiner == "the only"
    if sole and isinstance(predicate, Is) and isinstance(predicate.what, Name):
        return _clause(Clause(predicate.what, Is(subject)), scene, place, relative)
    if isinstance(subject, Joined) and subject.connective == "and":
        if any(word.text in lexicon.COLLECTIVE for word in words_in(clause)):
            problem = "this is said of a group, and not of each member"
            raise scene.unreadable(subject, problem, "Give the group a name of its own.")
        if any(word.lemma == "each other" for word in words_in(predicate)):
            return _reciprocal(subject, scene, place, body)
    return individuals.quantify(subject, scene, place._replace(subject=None), body, True)


def _with_floated_all(clause: Clause) -> Any:
    """ "The lights are all on or all off" as "all the lights are on or all the lights are off"."""
    subject, predicate = clause.subject, clause.predicate
    while isinstance(predicate, Modified) and predicate.kind == "tense":
        predicate = predicate.body
    parts = predicate.parts if isinstance(predicate, Joined) else (predicate,)
    if not any(isinstance(p.body if isinstance(p, Negated) else p, Floated) for p in parts):
        return None
    if isinstance(subject, Determined) and subject.determiner in ("the", "bare"):
        subject = Determined("every", subject.noun)

    def own_clause(part: Any) -> Any:
        if isinstance(part, Negated) and isinstance(part.body, Floated):
            return Negated(Clause(subject, part.body.body))
        return Clause(subject, part.body if isinstance(part, Floated) else part)

    clauses = tuple(map(own_clause, parts))
    return replace(predicate, parts=clauses) if isinstance(predicate, Joined) else clauses[0]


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


def is_impersonal(clause: Clause, scene: Scene) -> bool:
    """Whether the subject is the "it" of "it rains"."""
    subject = clause.subject
    if not isinstance(subject, Pronoun) or subject.word.lemma != "it":
        return False
    if isinstance(clause.predicate, Elided):
        return scene.predicate is not None and is_impersonal(
            Clause(subject, scene.predicate), scene
        )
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
    state = state and all(isinstance(part, Word) for part in predicate.parts)
    if plain and state and not isinstance(clause.predicate, Joined) and not scene.statement:
        # "A neighbour is angry" is about one neighbour more often than about all.
        return scene.knows("general", "someone")
    head = noun.head.lemma
    if not scene.statement or scene.knows("ruled", head):
        return True
    return not scene.knows("instance", head) and not isinstance(noun.of, Name)


def _is_episode(clause: Clause, scene: Scene) -> bool:
    """ "People fled the town" is not about everyone."""
    subject, predicate = clause.subject, clause.predicate
    noun = subject.noun
    if subject.determiner != "bare" or not isinstance(noun, Noun) or scene.topic:
        return False
    if noun.before or noun.after or noun.of or noun.head.lemma not in lexicon.ANYONE:
        return False
    while isinstance(predicate, Adverbial):
        predicate = predicate.body
    if isinstance(predicate, Modified):
        return predicate.kind == "tense" and predicate.word.lemma == "were"
    word = predicate.word if isinstance(predicate, Verb) and not predicate.passive else None
    return word is not None and word.text != word.lemma and not word.text.endswith("s")


def _is_sweeping(clause: Clause, scene: Scene, place: Place) -> bool:
    """ "Someone is either A or B" may be meant of everyone. That is only ever an assumption."""
    subject, predicate = clause.subject, predicates.core(clause.predicate)
    anyone = isinstance(subject.noun, Noun) and subject.noun.head.tag == "SOMEONE"
    divided = isinstance(predicate, Joined) and predicate.connective in ("or", "xor")
    doubtful = anyone and divided and subject.determiner == "some" and place.asserted
    return doubtful and scene.knows("general", "someone")


def note_generic(noun: Noun, scene: Scene) -> None:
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
