"""Nouns as conditions on a term: "is a retired teacher who sings"."""

from dataclasses import replace
from typing import Any

from hexreason.english import lexicon
from hexreason.english.dictionary import lemmas, singulars, stem
from hexreason.english.meaning import individuals, predicates, quantifiers, relations, wording
from hexreason.english.meaning.scene import (
    Piece,
    Place,
    Scene,
    Wording,
    all_of,
    camel_case,
    is_ground,
)
from hexreason.english.phrases import (
    Described,
    Determined,
    Joined,
    Name,
    Negated,
    Noun,
    Owned,
    Pronoun,
    Verb,
    Word,
    words_in,
)
from hexreason.logic.formula import Apply, Const, Equal, Formula, Term, negate

_COMPLEMENTS = ("for", "to", "against", "toward", "towards")


def head_of(noun: Noun, scene: Scene) -> str:
    """The singular of a noun. That of a made-up plural is the one that the problem uses."""
    head = noun.head
    text = head.text.lower()
    if not lemmas(text) and text.isalpha():
        if head.tag != "NOUN_p":
            scene.tell("singular", text)
        elif text.endswith("s"):
            options = (*singulars(text), text)
            return next((one for one in options if scene.knows("singular", one)), head.lemma)
    return head.lemma


def modifier_words(noun: Noun) -> list[str]:
    return [word.text.lower() for word in words_in(noun.before)] if noun.before else []


def is_unrestricted(noun: Noun, scene: Scene) -> bool:
    """Whether the noun itself puts no condition on its members, as "thing" does."""
    head = noun.head
    general = head.lemma in lexicon.ANYONE or head.lemma in lexicon.ANYTHING
    return head.tag == "SOMEONE" or (general and not scene.knows("predicated", head.lemma))


def members(noun: Any, term: Term, scene: Scene, place: Place, *, union: bool = False) -> Formula:
    """That a term is in a class. In a `union`, "cats and dogs" covers both."""
    if noun is None:
        noun = scene.noun or scene.recall().noun
        if noun is None:
            raise scene.unreadable(noun, "no class was spoken of before", "Name the class.")
    if isinstance(noun, Joined):
        group = replace(noun, connective="or") if union else noun
        return scene.connect(group, place, lambda part, at: members(part, term, scene, at))
    if noun.head.lemma in lexicon.KINDS and isinstance(noun.of, Determined) and not noun.before:
        inner = members(noun.of.noun, term, scene, place)
        return all_of(inner, *(predicates.holds(p, term, scene, place) for p in noun.after))
    noun = _with_complement(noun)
    parts = _own_words(noun, term, scene, place)
    return all_of(parts, *(predicates.holds(part, term, scene, place) for part in noun.after))


def _with_complement(noun: Noun) -> Noun:
    """In "a threat to whales", the phrase belongs to the noun: the threat is not "to whales"."""
    first = noun.after[0] if noun.after and noun.of is None else None
    if isinstance(first, Verb) and first.word is None and isinstance(first.parts[0], Word):
        lemma = noun.head.lemma
        tied = first.parts[0].lemma in _COMPLEMENTS or lemma in lexicon.RELATIONAL
        if tied and noun.head.tag != "SOMEONE" and lemma not in lexicon.ANYONE | lexicon.ANYTHING:
            return replace(noun, of=first.parts, after=noun.after[1:])
    return noun


def _own_words(noun: Noun, term: Term, scene: Scene, place: Place) -> Formula:
    head, free = head_of(noun, scene), is_unrestricted(noun, scene)
    separate, joined, after_noun = [], [], False
    privative = any(word in lexicon.PRIVATIVE for word in modifier_words(noun))
    for modifier in noun.before:
        if isinstance(modifier, Joined) or (
            not privative and _stands_alone(modifier, head, free, scene, after_noun)
        ):
            role = place.role if free else f"{place.role} modifier"
            separate.append(_adjective(modifier, term, scene, place._replace(role=role)))
        else:
            joined += [word.text.lower() for word in words_in(modifier)]
            after_noun = after_noun or joined[-1] not in lexicon.RELATIVE
    words = [*joined, head]
    if free and not joined and noun.of is None:
        return all_of(*separate)
    if noun.of is None:
        role = f"{place.role} modifier" if separate else place.role
        parts = [kind(words, term, scene, place._replace(role=role))]
    else:
        scene.tell("relational", " ".join(words))
        complement = noun.of if type(noun.of) is tuple else (Word("of", "of"), noun.of)
        lead = (Piece(" ".join(words), f"{article(words[0])} {' '.join(words)}"),)
        parts = [relations.relate(None, complement, term, scene, place, start=lead)]
    if not privative and not free and head not in lexicon.QUANTITIES:
        for start in range(noun.of is None, len(words)):
            wider = " ".join(words[start:])
            if scene.knows("class", wider) or scene.knows("indefinite", wider):
                with scene.silently():
                    parts.append(kind(words[start:], term, scene, place._replace(role="implied")))
    whole = all_of(*separate, *parts)
    if (separate or len(parts) > 1) and noun.of is None:
        spoken = (*modifier_words(noun), head)
        text = f"is {article(spoken[0])} {' '.join(spoken)}"
        scene.wordings.append(Wording(("be", *spoken), text, (term,), whole, (), place.role))
    return whole


def _stands_alone(modifier: Any, head: str, free: bool, scene: Scene, after_noun: bool) -> bool:
    """Whether "a red van" is something red and a van."""
    word = words_in(modifier)[-1]
    low = word.text.lower()
    if free or (word.tag in ("ADJ", "VERB_en") and not after_noun and low not in lexicon.RELATIVE):
        return True
    if low in lexicon.EVALUATIVE or (low in lexicon.RELATIVE and head.endswith(lexicon.AGENTS)):
        return False
    if not scene.knows("adjective", low):
        return False
    scene.note(f"“{low}” before a noun is read as “is {low}”, which the problem also says")
    return True


def _adjective(modifier: Any, term: Term, scene: Scene, place: Place) -> Formula:
    if isinstance(modifier, Joined):
        return scene.connect(modifier, place, lambda part, at: _adjective(part, term, scene, at))
    with scene.silently():
        return relations.relate(None, tuple(words_in(modifier)), term, scene, place)


def article(word: str) -> str:
    return "an" if word[0] in "aeio" or (word[0] == "u" and word[2:3] not in "aeiou") else "a"


def kind(words: list[str], term: Term, scene: Scene, place: Place) -> Formula:
    if len(words) == 1 and words[0].startswith("non-"):
        return negate(kind([words[0][4:]], term, scene, place))
    text = " ".join(words)
    scene.tell("class", text)
    english = wording.escaped(f"{article(text)} {text}")
    templates = (f"{{0}} is {english}", f"{{0}} is not {english}")
    atom = scene.atom(camel_case(words), (term,), templates)
    scene.wordings.append(Wording(("be", *words), f"is {english}", (term,), atom, (), place.role))
    return atom


def _same(what: Any, term: Term, scene: Scene, place: Place) -> Formula:
    scene.tell("identity")
    return individuals.quantify(what, scene, place, lambda one, _: Equal(term, one))


def is_one(what: Any, term: Term, scene: Scene, place: Place) -> Formula:
    """That a term is what a noun phrase after "be" says."""
    if isinstance(what, Joined):
        return scene.connect(what, place, lambda part, at: is_one(part, term, scene, at))
    if isinstance(what, Negated):
        return scene.denied(place, lambda inner: is_one(what.body, term, scene, inner))
    if isinstance(what, Name):
        return _is_named(what, term, scene, place)
    if isinstance(what, Owned):
        if isinstance(what.owner, Pronoun):
            # In "is their parent", the owner is someone other than the subject.
            what = Owned(Pronoun(what.owner.word._replace(tag="HIM")), what.noun)
        noun = replace(what.noun, of=what.owner)
        if individuals.is_spoken_of(what, scene):
            return _same(what, term, scene, place)
        return members(noun, term, scene, place)
    if isinstance(what, Determined):
        noun = what.noun
        if what.determiner == "the" and individuals.is_spoken_of(what, scene):
            return _same(what, term, scene, place)
        if isinstance(noun, Noun) and not (noun.before or noun.after or noun.of):
            scene.tell("predicated", noun.head.lemma)
            if noun.head.lemma in lexicon.ANYONE | lexicon.ANYTHING and noun.head.tag != "SOMEONE":
                return kind([noun.head.lemma], term, scene, place)
        if isinstance(noun, Noun) and is_ground(term):
            scene.tell("instance", noun.head.lemma)
        if what.determiner == "the only":
            return quantifiers.sole(noun, term, scene, place)
        if what.determiner == "no":
            return scene.denied(place, lambda inner: members(noun, term, scene, inner))
        if what.determiner in ("a", "bare", "one", "some", "any", "every", "the"):
            return members(noun, term, scene, place, union=what.determiner == "one")
    if isinstance(what, (Pronoun, Described)):
        return _same(what, term, scene, place)
    raise scene.unreadable(what, "this cannot follow “is”", "Say what it is: “is a member”.")


def _is_named(name: Name, term: Term, scene: Scene, place: Place) -> Formula:
    """ "Clark is Superman" is an identity, but "Tom is Flemish" is a description."""
    words = [word.text.lower() for word in name.words]
    if scene.knows("class", " ".join([*words[:-1], stem(words[-1])])) and not name.article:
        return kind([*words[:-1], stem(words[-1])], term, scene, place)
    described = isinstance(term, Const) and scene.names.get(term.name, "").startswith("the ")
    personal = len(words) > 1 or words[0] in lexicon.MALE | lexicon.FEMALE
    if described or personal or isinstance(term, Apply) or scene.knows("name", " ".join(words)):
        return _same(name, term, scene, place)
    return relations.relate(None, name.words, term, scene, place)
