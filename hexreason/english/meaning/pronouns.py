"""What a pronoun stands for: the one fit in its own sentence, or else in those before it."""

from collections.abc import Sequence

from hexreason.english.lexicon import PRONOUNS, is_doer, word_set
from hexreason.english.meaning.scene import Place, Referent, Revisit, Scene
from hexreason.english.phrases import Pronoun, inside, words_in
from hexreason.logic.formula import Const, Term, Var

SPEAKERS = ("I", "we", "you")
_ORDINALS = {"the first": 0, "the second": 1, "the third": 2}
_ANIMALS = word_set("animal dog cat bird mouse rat fox wolf rabbit horse cow lion bear fish snake")
_NEVER = 3
_FIT = {
    "he": {"he": 0, "person": 0, "name": 0, "": 1},
    "she": {"she": 0, "person": 0, "name": 0, "": 1},
    "it": {"thing": 0, "": 0, "name": 0, "person": 2},
    "they": {"thing": 2, "": 2, "name": 1, "person": 1, "he": 2, "she": 2},
}


def _fit(pronoun: str, referent: Referent) -> int:
    general = isinstance(referent.term, Var) and referent.subject
    if pronoun == "they" and (referent.plural or general):
        return 0 if referent.subject or referent.term else 1
    if (referent.plural and not general) or (referent.is_kind and pronoun != "it"):
        return _NEVER
    if pronoun in ("he", "she") and not referent.kind and not referent.subject:
        return 1 if referent.is_definite else _NEVER
    return _FIT[pronoun].get(referent.kind, _NEVER)


def antecedent(pronoun: Pronoun, scene: Scene, place: Place) -> Referent | None:
    text, subject = pronoun.word.lemma, place.subject
    person = PRONOUNS.get(text)
    if text in _ORDINALS:
        unknowns = [each for each in scene.referents if not each.is_definite]
        return _reached(unknowns[_ORDINALS[text]]) if len(unknowns) > _ORDINALS[text] else None
    if person is None:
        other = scene.bound.get(text)
        return Referent(other, pronoun, "", "", False, False) if other else None
    if text.endswith(("self", "selves")) and subject is not None:
        return Referent(subject, pronoun, "", "", False, True)
    if person in SPEAKERS:
        term = scene.bound.get(person) or scene.constant([person], person)
        return Referent(term, pronoun, person, "person", False, True)
    if chosen := _choice(pronoun, scene.referents, scene, place):
        return _reached(chosen)
    if scene.statement and scene.knows("unnamed", person):
        return _unnamed(pronoun, scene)
    memory = scene.recall()
    for referents in memory.referents:
        if chosen := _choice(pronoun, referents, scene, place, earlier=True):
            return _remembered(pronoun, chosen, scene)
    return None if memory.broken or pronoun.word.tag == "HIM" else _unnamed(pronoun, scene)


def _reached(referent: Referent) -> Referent:
    if referent.term is None and not referent.is_kind:
        raise Revisit(referent.phrase)
    return referent


def _choice(
    pronoun: Pronoun,
    referents: Sequence[Referent],
    scene: Scene,
    place: Place,
    earlier: bool = False,
) -> Referent | None:
    """The best fit. If another fits as well, the sentence has two meanings and is not read."""
    person, tag = PRONOUNS[pronoun.word.lemma], pronoun.word.tag
    barred = {r.term for r in referents if r.kind in ("he", "she") and _fit(person, r) == _NEVER}
    if tag == "HIM":
        # An object is not its own subject, nor the noun just before, as in "a cure for it".
        barred.add(place.subject)
        near = range(pronoun.word.place - 2, pronoun.word.place)
        referents = [
            r
            for r in referents
            if earlier or r.term or not any(w.place in near for w in words_in(r.phrase))
        ]
    if tag == "HIS":
        # "Her editor" is not the editor's editor.
        referents = [
            r for r in referents if r.head != scene.word_at(pronoun.word.place + 1) or not r.head
        ]
    others = [r for r in referents if r.term is None or r.term not in barred]
    others = [r for r in others if not (r.is_kind and pronoun in inside(r.phrase))]
    best = min((_fit(person, referent) for referent in others), default=_NEVER)
    if best == _NEVER:
        return None
    fitting = [referent for referent in others if _fit(person, referent) == best]

    if spoken := [r for r in fitting if r.subject and isinstance(r.phrase, Pronoun)]:
        return spoken[-1]

    def rank(referent: Referent) -> tuple[bool, bool, bool]:
        own = tag == "HIS" and referent.subject and referent.term == place.subject
        ruling = isinstance(referent.term, Var) and referent.subject
        # In "Bo has the key. Ann wants it", the object stays the object.
        in_place = referent.subject != (tag == "HIM" and person == "it" and not ruling)
        return own, ruling and not earlier, in_place

    chosen = max(fitting, key=rank)
    for other in fitting:
        same = other.term == chosen.term if other.term else other.phrase is chosen.phrase
        if not same and _rivals(other, chosen, rank(chosen)[0], earlier):
            problem = f"“{pronoun.word.text}” may stand for more than one of those spoken of"
            raise scene.unreadable(pronoun, problem, "Use the name or the noun in its place.")
    return chosen


def _rivals(other: Referent, chosen: Referent, own: bool, earlier: bool) -> bool:
    if other.is_kind or (earlier and not other.salient) or (own and other.subject):
        return False
    if chosen.subject and not (earlier or chosen.salient):
        # A rule goes on to speak of its own subject, unless that has a like companion.
        if other.is_definite:
            return chosen.is_definite
        heads = (chosen.head, other.head)
        alike = all(map(is_doer, heads)) or _ANIMALS.issuperset(heads) or len({*heads}) == 1
        anyone = any(word.tag == "SOMEONE" for word in words_in(chosen.phrase)[:1])
        return alike and not anyone
    return chosen.subject or not other.subject


def continues(pronoun: Pronoun, scene: Scene) -> bool:
    """Whether a pronoun fits the subject of the sentence before."""
    person = PRONOUNS[pronoun.word.lemma]
    last = next(iter(scene.recall().referents), ())
    return any(each.subject and _fit(person, each) == 0 for each in last)


def _unnamed(pronoun: Pronoun, scene: Scene) -> Referent:
    """Someone whom the text knows only as "she"."""
    person = PRONOUNS[pronoun.word.lemma]
    scene.tell("unnamed", person)
    kind = {"it": "thing", "they": ""}.get(person, person)
    return Referent(scene.constant([person], person), pronoun, "", kind, person == "they", True)


def _remembered(pronoun: Pronoun, referent: Referent, scene: Scene) -> Referent:
    if referent.term is None and not referent.plural:
        scene.tell("term", referent.head)
        referent = referent._replace(term=scene.constant([referent.head], f"the {referent.head}"))
    scene.note(f"“{pronoun.word.lemma}” is taken to be {_english(referent.term, referent)}")
    return referent


def _english(term: Term | None, referent: Referent) -> str:
    if isinstance(term, Const):
        name = term.name.replace("_", " ")
        return name.title() if referent.head == "" else f"the {name}"
    return f"the {referent.head} spoken of before"
