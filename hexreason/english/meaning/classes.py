"""Nouns as conditions on a term: "is a retired teacher who sings"."""

from dataclasses import replace
from typing import Any

from hexreason.english import lexicon, separable
from hexreason.english.flatten import flattened
from hexreason.english.meaning import lists, wording
from hexreason.english.meaning.frames import Chunk, Frame, Mood
from hexreason.english.meaning.names import article
from hexreason.english.meaning.scene import Place, Scene, all_of
from hexreason.english.phrases import Joined, Noun, Verb, Word, said, words_in
from hexreason.logic.formula import Formula, Term
from hexreason.logic.walk import is_ground

_COMPLEMENTS = ("for", "to", "against", "toward", "towards")


def is_unrestricted(noun: Noun, scene: Scene) -> bool:
    """Whether the noun itself puts no condition on its members, as "thing" does."""
    head = noun.head
    general = head.lemma in lexicon.ANYONE or head.lemma in lexicon.ANYTHING
    return head.tag == "SOMEONE" or (general and not scene.knows("predicated", head.lemma))


def members(
    noun: Any, term: Term, scene: Scene, place: Place, *, union: bool = False, claimed: bool = False
) -> Formula:
    """That a term is in a class.

    In a `union`, "cats and dogs" covers both. A `claimed` class is one that follows "is".
    """
    if noun is None:
        noun = scene.noun or scene.recall().noun
        if noun is None:
            raise scene.unreadable(noun, "no class was spoken of before", "Name the class.")
        if noun.partial and place.sign <= 0 and scene.words & {"them", "both", "Both", "Each"}:
            problem = "this is about some members of a class, and it is unclear which"
            raise scene.unreadable(None, problem, "Say which: “every guest who is late”.")

    def again(other: Any, inner: Place) -> Formula:
        return members(other, term, scene, inner, claimed=claimed)

    if isinstance(noun, Joined):
        group = lists.sharing_nouns(noun) if place.sign < 0 else noun
        return lists.connect(
            replace(group, connective="or") if union else group, scene, place, again
        )
    choice = next((each for each in noun.before if isinstance(each, Joined)), None)
    if choice is not None:
        befores = (tuple(part if m is choice else m for m in noun.before) for part in choice.parts)
        nouns = tuple(replace(noun, before=before) for before in befores)
        return lists.connect(replace(choice, parts=nouns), scene, place, again)
    if (
        noun.head.lemma in lexicon.KINDS
        and getattr(noun.of, "determiner", "") == "bare"
        and not noun.before
    ):
        own = again(noun.of.noun, place)
    else:
        noun = _with_complement(noun, scene, claimed)
        own = _own_words(noun, term, scene, place)
    phrases = (
        scene.holds(part, term, scene, place, Mood(tense=place.tense * _is_phrase(part)))
        for part in noun.after
    )
    return all_of(own, *phrases)


def _is_phrase(predicate: Any) -> bool:
    return isinstance(predicate, Verb) and predicate.attached


def _with_complement(noun: Noun, scene: Scene, claimed: bool) -> Noun:
    """A phrase stays with its noun unless it says where the thing is.

    A threat to whales is not "to whales", a doctor in the play may be no doctor, and the highest
    hill in Kent is not the highest hill.
    """
    if not noun.after or not _is_phrase(noun.after[0]) or is_unrestricted(noun, scene):
        return noun
    parts = noun.after[0].parts
    preposition, what = parts[0].lemma, parts[-1]
    words = " ".join(word.lemma for word in flattened(parts) if word.lemma)
    subject_matter = getattr(what, "determiner", "") == "bare" and preposition in ("in", "on", "at")
    of = noun.of if noun.of is None or type(noun.of) is tuple else (said("of"), noun.of)
    whole = replace(noun, of=(*(of or ()), *parts), after=noun.after[1:])
    if any(map(wording.is_ranking, wording.modifier_words(noun))):
        return _with_complement(whole, scene, claimed)
    if wording.is_setting(what) and preposition in separable.SPATIAL:
        if not claimed:
            scene.tell("located", noun.head.lemma)
        located = noun.head.lemma in separable.SITES or not claimed
        if located or scene.knows("located", noun.head.lemma):
            return noun
        return _with_complement(whole, scene, claimed)
    # "Is in good standing" shows that the phrase can stand alone.
    if (
        scene.knows("tense", words, "")
        if subject_matter
        else claimed and scene.knows("placed", words)
    ):
        return noun
    unreal = preposition == "in" and words.rpartition(" ")[2] in lexicon.MAKE_BELIEVE
    if not (claimed or unreal or subject_matter or preposition in _COMPLEMENTS):
        scene.tell("placed", words)
        return noun
    return _with_complement(whole, scene, claimed)


def _own_words(noun: Noun, term: Term, scene: Scene, place: Place) -> Formula:
    free = is_unrestricted(noun, scene)
    if not {"male", "female"}.isdisjoint(wording.modifier_words(noun)) and is_ground(term):
        scene.tell("of one sex", noun.head.lemma)
    count = 0
    while count < len(noun.before) and _stands_alone(noun, count, free, scene):
        count += 1
    parts = [_quality(modifier, term, scene, place) for modifier in noun.before[:count]]
    rest = Noun(noun.head, noun.before[count:])
    if free and not rest.before and noun.of is None:
        return all_of(*parts)
    if noun.of is None:
        return all_of(*parts, kind(flattened(rest), term, scene, place))
    scene.tell("relational", noun.head.lemma)
    *modifiers, head = flattened(rest)
    words = [*modifiers, head._replace(text=wording.singular(head, scene))]
    start = Word(article(words[0].text.lower()), "", "ARTICLE")
    complement = noun.of if type(noun.of) is tuple else (said("of"), noun.of)
    relation = Verb(None, (start, *words, *complement))
    return all_of(*parts, scene.holds(relation, term, scene, place, Mood(tense=place.tense)))


def _stands_alone(noun: Noun, index: int, free: bool, scene: Scene) -> bool:
    """Whether "a red van" is something red and a van. A red wine glass need not be red."""
    words = words_in(noun.before[index:])
    if any(word.tag not in ("ADJ", "VERB_en", "DEGREE", "ADV") for word in words):
        return False
    word = noun.before[index]
    if free or not isinstance(word, Word):
        return free
    quality, head = word.text.lower(), noun.head.lemma
    if separable.is_of_a_role(quality, head):
        scene.told.add(("goes with", quality, head))
        if scene.knows("shared", quality):
            return False
    return separable.is_intersective(quality, head)


def _quality(modifier: Any, term: Term, scene: Scene, place: Place) -> Formula:
    *degrees, word = words_in(modifier)
    passive = word.tag == "VERB_en"
    quality = Verb(word, tuple(degrees), True) if passive else Verb(None, (*degrees, word))
    return scene.holds(quality, term, scene, place, Mood(tense=place.tense))


def kind(words: list[Word], term: Term, scene: Scene, place: Place) -> Formula:
    """A noun and the modifiers that stay with it, as one predicate."""
    *modifiers, head = (wording.piece_of(word, scene) for word in words)
    pieces = (*modifiers, head._replace(shown=head.key))
    text, tense = " ".join(piece.key for piece in pieces), place.tense
    scene.tell("class", text)
    scene.tell("head", head.key)
    if not tense and scene.knows("tense", text, "past") and scene.rereads("past"):
        tense = "past"
    frame = Frame(term, (Chunk("", article(text), "article"), *pieces), tense=tense)
    return wording.said_of(frame, scene, place)
