"""Clauses as formulas."""

from dataclasses import replace
from itertools import permutations
from typing import Any

from hexreason.english import lexicon, separable
from hexreason.english.flatten import flattened
from hexreason.english.meaning import individuals, lists, predicates, quantifiers, wording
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
_OF_KINDS = lexicon.word_set("""
    extinct rare common widespread numerous endangered scarce plentiful abundant tend outnumber""")
"""What is said of a class, and not of its members."""
_SUCCESSION = lexicon.word_set("change rotate alternate vary elect appoint replace choose")
"""What is said of an office, and not of its holder."""
_EVERYWHERE = lexicon.word_set("sun moon earth sea ocean sky air water wild ground truth law")
"""With "the", these are the same for every speaker."""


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
        if place.asserted and _is_of_the_whole(clause):
            scene.note("this may be said of a class or an office, and not of any one in it")
            return wording.atom_of(flattened(clause), scene)
        if sweeping and place.asserted and _is_hedged(predicate):
            scene.note("a hedged claim is kept whole: nothing follows from it about any one member")
            return wording.atom_of(flattened(clause), scene)
        if general:
            note_generic(subject.noun, scene)
            return quantifiers.universal(subject, scene, place, body, True)
        if sweeping and not relative and place.sign > 0 and _is_of_some(clause, scene, place):
            scene.note(f"“{subject.noun.head.text}” may mean only “some”, and is read so")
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
    if place.asserted and _may_be_joint(clause, scene) and not scene.rereads("each"):
        scene.note("this may be said of the group, so nothing follows about each member")
        return wording.atom_of(flattened(clause), scene)
    subject = _as_people(clause, scene, place)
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
    if not {"same", "different"}.isdisjoint(word.lemma for word in words):
        return False
    if clause.subject.style == "each" or any(isinstance(i, Floated) for i in inside(main)):
        return True
    if lists.is_one_activity(clause.subject):
        return False
    if isinstance(main, Is):
        return getattr(main.what, "determiner", "") != "a" and _mutual(main) is None
    joint = isinstance(main, Verb) and main.word and main.word.lemma in lexicon.JOINTLY
    several = any(
        is_plural(p.noun) for p in getattr(main, "parts", ()) if isinstance(p, Determined)
    )
    return not (_is_sum(main) or (joint and not several)) and _mutual(main) is None


def _may_be_joint(clause: Clause, scene: Scene) -> bool:
    """Whether "A and B" do something to one thing, with a verb that is not known to be of each."""
    group, main = clause.subject, _main(clause.predicate)
    if not isinstance(group, Joined) or group.connective != "and" or group.style or scene.statement:
        return False
    if not (isinstance(main, Verb) and main.word and main.parts) or main.passive:
        return False
    classes = any(is_plural(part.noun) for part in group.parts if isinstance(part, Determined))
    known = main.word.lemma in separable.REAL or main.word.lemma in ("need", "want")
    return not (known or classes or isinstance(main.parts[0], Word))


def _as_people(clause: Clause, scene: Scene, place: Place) -> Any:
    """The subject, with "someone" as "some person" where the problem says the same of a thing."""
    subject = clause.subject
    noun = subject.noun if isinstance(subject, Determined) and place.role == "fact" else None
    if not (isinstance(noun, Noun) and (words := words_in(_main(clause.predicate)))):
        return subject
    if subject.determiner == "the" and not wording.is_person(noun.head.lemma):
        scene.tell("of a thing", words[0].lemma)
    anyone = noun.head.tag == "SOMEONE" and noun.head.lemma == "person" and not noun.after
    free = subject not in scene.bound and subject not in scene.referred
    if not (anyone and free and scene.knows("of a thing", words[0].lemma)):
        return subject
    person = Verb(None, (Determined("a", Noun(Word("person", "person", "NOUN_s"))),))
    return replace(subject, noun=replace(noun, after=(person,)))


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
    parts = main.parts if isinstance(main, Verb) else ()
    if any(isinstance(p, Word) and (p.tag, p.lemma) == ("EMBEDDING", "that") for p in parts[:2]):
        return main.passive or bool(judges)  # "It is rumoured that …"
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
    if ruling and getattr(predicate.body, "kind", "") == "tense":
        return not noun.after and scene.rereads("generic")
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
    always = scene.words & {"always", "never"}
    if not ruling and _points(predicate) and not _has_relative(noun):
        return bool(noun.after or always) and scene.rereads("generic")
    if ruling or noun.after or (isinstance(predicate, Is) and not someone):
        return True
    # "A neighbour is angry" is about one neighbour, but "A square has four sides" about all.
    state = isinstance(predicate, Verb) and (predicate.word is None or predicate.passive)
    single = state and not isinstance(clause.predicate, (Joined, Negated))
    likely = isinstance(predicate, Is) or bool(always) or not (single or someone)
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
        isinstance(i, Name)
        or getattr(i, "determiner", "") in ("the", "every")
        or (isinstance(i, Word) and i.lemma in ("my", "mine"))
        for i in inside(phrase)
    )


def _is_past(predicate: Any) -> bool:
    tensed = isinstance(predicate, Modified) and predicate.kind != "modal"
    return tensed or predicates.is_past(predicate)


def _has_relative(noun: Noun) -> bool:
    """Whether a clause narrows the noun, which is the mark of a rule."""
    phrases = (
        isinstance(each, Verb) and (each.attached or (each.word and each.word.place < 0))
        for each in noun.after
    )
    return not all(phrases)


def _is_of_some(clause: Clause, scene: Scene, place: Place) -> bool:
    """Whether a bare plural may be about only some of its class.

    "Students protested" tells of one occasion, and "Mice live in the attic" of one place.
    """
    noun, predicate = clause.subject.noun, clause.predicate
    if not isinstance(noun, Noun) or _has_relative(noun) or scene.topic:
        return False
    while isinstance(predicate, (Adverbial, Joined)):
        predicate = predicate.parts[0] if isinstance(predicate, Joined) else predicate.body
    main = _main(predicate)
    acts = isinstance(main, Verb) and main.word is not None
    if isinstance(predicate, Negated) or isinstance(getattr(predicate, "body", 0), Negated):
        return False
    if acts and _is_past(predicate):
        return not noun.after or not (scene.statement or scene.rereads("generic"))
    if not place.asserted or scene.statement or noun.after or not isinstance(main, Verb):
        return False
    if scene.words & {"but", "though", "although"} and scene.words & {"most", "many", "few"}:
        return True  # Ticks carry disease, though most do not.
    if acts and main is predicate and scene.knows("of one sex", noun.head.lemma):
        return True  # Ducks lay eggs, but not the drakes.
    modal = predicate.word.lemma if getattr(predicate, "kind", "") == "modal" else ""
    first = main.parts[0] if main.parts else None
    if getattr(first, "lemma", "") == "available":
        return not scene.rereads("generic")
    if modal == "can" and not acts and getattr(first, "tag", "") == "ADJ":
        return not scene.rereads("generic")
    if main is not predicate or not _is_tied_to_one(main):
        return False
    # What people do is often a rule, and where a kind lives is often told by a place's name.
    likely = wording.is_person(noun.head.lemma) or any(
        isinstance(part, Name) for part in main.parts
    )
    return not (acts and likely and scene.rereads("generic"))


def _is_tied_to_one(verb: Verb) -> bool:
    """Whether it says where, or has an object that is one particular thing."""
    one, *others = verb.parts or (None,)
    if isinstance(one, Word):
        return one.lemma in separable.SPATIAL and any(map(_is_particular, others[:1]))
    return verb.word is not None and not verb.passive and _is_particular(one)


def _is_particular(phrase: Any) -> bool:
    the = getattr(phrase, "determiner", "") == "the" and not is_plural(phrase.noun)
    return (the and phrase.noun.head.lemma not in _EVERYWHERE) or isinstance(phrase, Name)


def note_generic(noun: Noun, scene: Scene) -> None:
    word = noun.head.text
    scene.note(f"“{article(word.lower())} {word}” is read as “every {word}”")


def _is_of_the_whole(clause: Clause) -> bool:
    """As "Trams come in many colours" and "The chair changes every year" are."""
    noun, main = clause.subject.noun, clause.predicate
    if not (isinstance(noun, Noun) and isinstance(main, Verb) and main.word) or _has_relative(noun):
        return False
    if clause.subject.determiner == "the":
        repeated = any(getattr(part, "tag", "") in ("WHICH", "ADV") for part in main.parts)
        bare = all(isinstance(part, Word) for part in main.parts)
        return main.word.lemma in _SUCCESSION and repeated and bare and not _is_past(main)
    if clause.subject.determiner != "bare" or not is_plural(noun):
        return False
    words = [word.lemma for word in words_in(main)]
    several = any(getattr(part, "determiner", "") in ("many", "several") for part in main.parts)
    varied = several or not {"different", "various"}.isdisjoint(words)
    return varied or words[:2] == ["come", "in"] or words[0] == "cause"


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
