"""Clauses as formulas."""

from dataclasses import replace
from itertools import permutations
from typing import Any

from hexreason.english import lexicon
from hexreason.english.flatten import flattened
from hexreason.english.meaning import individuals, predicates, quantifiers, wording
from hexreason.english.meaning.names import article
from hexreason.english.meaning.quantifiers import is_plural
from hexreason.english.meaning.scene import Body, Place, Scene, all_of
from hexreason.english.phrases import (
    Adverbial,
    Amount,
    Clause,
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
    Verb,
    Word,
    inside,
    said,
    words_in,
)
from hexreason.logic.formula import ForAll, Formula, Term, Var

_OF_A_GROUP = "this may be said of a group, and not of each member"
_OF_KINDS = lexicon.word_set("extinct rare common widespread numerous endangered scarce tend")
"""What is said of a class, and not of its members."""


def clause_of(clause: Clause, scene: Scene, place: Place, relative: bool) -> Formula:
    subject, predicate = clause.subject, clause.predicate

    def body(term: Term | None, inner: Place) -> Formula:
        formula = predicates.holds(predicate, term, scene, inner)
        if not isinstance(predicates.core(predicate), Elided):
            scene.predicate = predicates.core(predicate)
        return formula

    if _addresses_anyone(clause, scene, place):
        variable = scene.bound["you"] = scene.variable()
        scene.note("“you” is read as standing for anyone or anything")
        formula = scene.scoped(place, lambda inner: body(variable, inner))
        del scene.bound["you"]
        return ForAll(variable.name, formula)
    if (whole := _with_floated_all(clause)) is not None:
        return scene.meaning(whole, scene, place)
    if (repeated := _repeated(subject, scene, place)) is not None:
        return body(repeated, place)
    if is_impersonal(clause, scene):
        return body(None, place)
    if isinstance(subject, Determined) and subject not in scene.bound:
        which = subject.determiner
        general = which == "a" and not relative and _is_generic(clause, scene, place)
        general = general or (which in ("a", "some") and _divides(clause, scene, place))
        if which == "every" and isinstance(predicate, Negated):
            if _may_mean_not_all(clause, scene) and place.sign > 0 and not scene.statement:
                scene.note("this may mean only “not all”, and is read so")
                return scene.meaning(Negated(Clause(subject, predicate.body)), scene, place)
            scene.note("“every … is not” is read as “none is”, and not as “not all are”")
        sweeping = general or (which == "bare" and is_plural(subject.noun))
        if sweeping and place.asserted and _is_hedged(predicate):
            scene.note("a hedged claim is kept whole: nothing follows from it about any one member")
            return wording.atom_of(flattened(clause), scene)
        if general:
            note_generic(subject.noun, scene)
            return quantifiers.universal(subject, scene, place, body, True)
        if sweeping and _is_episode(clause, scene) and not relative and place.sign > 0:
            scene.note(f"“{subject.noun.head.text}” is read as “some”, as it tells of one occasion")
            return quantifiers.existential(subject, scene, place, body, True)
        if which == "a" and place.asserted:
            scene.note("“a …” is read as “some …”")
            parts = () if scene.statement else getattr(_main(predicate), "parts", ())
            if each := next((p for p in parts if getattr(p, "determiner", "") == "every"), None):
                return _for_each(each, clause, scene, place)
        if which == "the" and is_plural(subject.noun) and _is_sum(_main(predicate)):
            raise scene.unreadable(subject, _OF_A_GROUP, "Say “each”, or give the group a name.")
        if which == "the only" and isinstance(getattr(predicate, "what", None), Name):
            return clause_of(Clause(predicate.what, Is(subject)), scene, place, relative)
    if isinstance(subject, Joined) and subject.connective == "and" and not _is_each(clause):
        if (mutual := _mutual(predicate)) is not None:
            return clause_of(Clause(subject, mutual), scene, place, relative)
        if any(word.lemma == "each other" for word in words_in(predicate)):
            return _reciprocal(subject, scene, place, body)
        raise scene.unreadable(subject, _OF_A_GROUP, "Say “each”, or give the group a name.")
    return individuals.quantify(subject, scene, place._replace(subject=None), body, True)


def _main(predicate: Any) -> Any:
    """The verb or the noun phrase at the heart of a predicate."""
    while isinstance(predicate, (Negated, Adverbial, Noted, Modified)):
        predicate = predicate.body
    return predicate


def _is_each(clause: Clause) -> bool:
    """Whether what is said of "A and B" is said of each."""
    words, main = words_in(clause), _main(clause.predicate)
    if any(word.text in lexicon.COLLECTIVE or word.lemma == "each other" for word in words):
        return False
    if clause.subject.style == "each" or any(isinstance(i, Floated) for i in inside(main)):
        return True
    if isinstance(main, Is):
        return getattr(main.what, "determiner", "") != "a" and _mutual(main) is None
    joint = isinstance(main, Verb) and main.word and main.word.lemma in lexicon.JOINTLY
    several = any(
        is_plural(p.noun) for p in getattr(main, "parts", ()) if isinstance(p, Determined)
    )
    return not (_is_sum(main) or (joint and not several)) and _mutual(main) is None


def _is_sum(main: Any) -> bool:
    acts = isinstance(main, Verb) and main.word is not None
    return acts and any(isinstance(part, Amount) for part in main.parts)


def _may_mean_not_all(clause: Clause, scene: Scene) -> bool:
    """As "Everyone did not come" and "All that glitters is not gold" may."""
    noun = clause.subject.noun
    anyone = isinstance(noun, Noun) and noun.head.tag == "SOMEONE"
    proverb = (scene.word_at(0).lower(), scene.word_at(1)) == ("all", "that")
    restricted = not isinstance(noun, Noun) or noun.after
    return proverb or (not restricted and (anyone or _is_past(clause.predicate.body)))


def _for_each(each: Determined, clause: Clause, scene: Scene, place: Place) -> Formula:
    """ "A guard stands at every door" may have another guard at each."""

    def body(term: Term, inner: Place) -> Formula:
        scene.bound[each] = term
        return clause_of(clause, scene, inner, relative=True)

    return quantifiers.universal(each, scene, place, body, False)


def _mutual(predicate: Any) -> Any:
    """ "Are friends" as "are friends of each other"."""
    if isinstance(predicate, (Negated, Modified)):
        body = _mutual(predicate.body)
        return body and replace(predicate, body=body)
    other, words = Pronoun(said("each other")), words_in(predicate)
    if len(words) != 1 or lexicon.MUTUAL.isdisjoint((words[0].lemma, words[0].text)):
        return None
    if isinstance(predicate, Verb):
        return replace(predicate, parts=(*predicate.parts, said("to"), other))
    return Is(Determined("a", Noun(words[0], of=other)))


def _with_floated_all(clause: Clause) -> Any:
    """ "The lights are all on or all off" as "all the lights are on or all the lights are off"."""
    subject, predicate = clause.subject, clause.predicate
    tense = predicate if isinstance(predicate, Modified) and predicate.kind == "tense" else None
    predicate = tense.body if tense else predicate
    parts = predicate.parts if isinstance(predicate, Joined) else (predicate,)
    if not any(isinstance(p.body if isinstance(p, Negated) else p, Floated) for p in parts):
        return None
    if isinstance(subject, Determined) and subject.determiner in ("the", "bare"):
        subject = Determined("every", subject.noun)
    elif isinstance(subject, Joined):
        subject = replace(subject, style="each")

    def own_clause(part: Any) -> Any:
        if isinstance(part, Negated) and isinstance(part.body, Floated):
            return Negated(own_clause(part.body))
        part = part.body if isinstance(part, Floated) else part
        return Clause(subject, replace(tense, body=part) if tense else part)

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
    main = _main(clause.predicate)
    # "It is polite to reply" is about replying.
    judges = isinstance(main, Verb) and main.word is None and words and words[0].tag == "ADJ"
    if judges and not scene.referents and any(isinstance(part, Verb) for part in main.parts):
        return True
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
    ruling = isinstance(predicate, Modified) and predicate.kind == "modal"
    ruling = ruling and predicate.word.lemma in ("can", "may", "must", "should")
    if (isinstance(predicate, Modified) and not ruling and not noun.after) or _is_past(predicate):
        return False
    first = predicate.parts[0] if isinstance(predicate, Verb) and predicate.parts else None
    if getattr(first, "tag", "") in ("PREP", "LOCATIVE") and predicate.word is None:
        return False
    if _points(noun) and not ruling:
        return False
    if scene.statement:
        return scene.knows("ruled", noun.head.lemma) or not scene.knows("instance", noun.head.lemma)
    someone = quantifiers.kind_of(noun) or lexicon.is_doer(noun.head.lemma)
    if ruling or noun.after or (isinstance(predicate, Is) and not someone):
        return True
    # "A neighbour is angry" is about one neighbour, but "A square has four sides" about all.
    state = isinstance(predicate, Verb) and (predicate.word is None or predicate.passive)
    single = state and not isinstance(clause.predicate, (Joined, Negated))
    always = scene.words & {"always", "never"}
    likely = (
        isinstance(predicate, Is) or bool(always) or not (single or someone or _points(predicate))
    )
    return likely and scene.rereads("generic")


def _divides(clause: Clause, scene: Scene, place: Place) -> bool:
    """Some texts write "Someone is either A or B" of everyone."""
    noun, predicate = clause.subject.noun, clause.predicate
    anyone = isinstance(noun, Noun) and (
        noun.head.tag == "SOMEONE" or clause.subject.determiner == "a"
    )
    divided = isinstance(predicate, Joined) and predicate.connective in ("or", "xor")
    return anyone and divided and place.asserted and scene.rereads("division")


def _points(phrase: Any) -> bool:
    """Whether it mentions an individual, or "every", outside any relative clause."""
    if isinstance(phrase, Noun):
        phrase = (phrase.of, *(each for each in phrase.after if getattr(each, "attached", False)))
    return any(
        isinstance(i, Name) or getattr(i, "determiner", "") in ("the", "every")
        for i in inside(phrase)
    )


def _is_past(predicate: Any) -> bool:
    tensed = isinstance(predicate, Modified) and predicate.kind != "modal"
    return tensed or predicates.is_past(predicate)


def _is_episode(clause: Clause, scene: Scene) -> bool:
    """ "Students protested" and "Guests are waiting" are not about them all."""
    noun, predicate = clause.subject.noun, clause.predicate
    if not isinstance(noun, Noun) or noun.after or scene.topic:
        return False
    while isinstance(predicate, (Adverbial, Joined)):
        predicate = predicate.parts[0] if isinstance(predicate, Joined) else predicate.body
    main = _main(predicate)
    acts = isinstance(main, Verb) and main.word is not None
    return acts and _is_past(predicate) and not isinstance(getattr(predicate, "body", 0), Negated)


def note_generic(noun: Noun, scene: Scene) -> None:
    word = noun.head.text
    scene.note(f"“{article(word.lower())} {word}” is read as “every {word}”")


def _is_hedged(predicate: Any) -> bool:
    if isinstance(predicate, Joined):
        return predicate.connective == "and" and any(map(_is_hedged, predicate.parts))
    parts = getattr(predicate, "parts", ())
    if any(isinstance(part, Word) and part.lemma in lexicon.HEDGES | _OF_KINDS for part in parts):
        return True
    if isinstance(predicate, Verb) and predicate.word and predicate.word.text in _OF_KINDS:
        return True
    return hasattr(predicate, "body") and _is_hedged(predicate.body)


def _reciprocal(group: Joined, scene: Scene, place: Place, body: Body) -> Formula:
    def pair(one: Any, other: Any) -> Formula:
        def toward(term: Term, inner: Place) -> Formula:
            scene.bound["each other"] = term
            return individuals.quantify(one, scene, inner, body, True)

        return individuals.quantify(other, scene, place, toward)

    return all_of(*(pair(*both) for both in permutations(group.parts, 2)))
