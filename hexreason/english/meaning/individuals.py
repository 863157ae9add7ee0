"""Noun phrases as terms: names, pronouns, descriptions and possessives."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeAlias

from hexreason.english import lexicon
from hexreason.english.meaning import classes, predicates, pronouns, quantifiers
from hexreason.english.meaning.scene import (
    Place,
    Referent,
    Revisit,
    Scene,
    all_of,
    camel_case,
    is_ground,
    snake_case,
)
from hexreason.english.phrases import (
    Counted,
    Described,
    Determined,
    Gap,
    Joined,
    Name,
    Negated,
    Noun,
    Only,
    Owned,
    Pronoun,
    Word,
    inside,
    words_in,
)
from hexreason.logic.formula import TRUE, Apply, Atom, Formula, Term, Var

Body: TypeAlias = Callable[[Term, Place], Formula]
"""The rest of a clause, waiting for the term that a noun phrase stands for."""


def quantify(phrase: Any, scene: Scene, place: Place, body: Body, subject: bool = False) -> Formula:
    """What a clause says, given one of its noun phrases."""
    scene.spend()
    if phrase in scene.bound:
        if getattr(phrase, "determiner", "") == "no":
            return scene.denied(place, lambda inner: body(scene.bound[phrase], inner))
        return body(scene.bound[phrase], place)
    if isinstance(phrase, Name):
        return body(named(phrase, scene, subject), place)
    if isinstance(phrase, Determined):
        if phrase.determiner == "the":
            return _definite(phrase, scene, place, body, subject)
        return quantifiers.quantified(phrase, scene, place, body, subject)
    if isinstance(phrase, Pronoun):
        return _pronoun(phrase, scene, place, body, subject)
    if isinstance(phrase, Joined):
        formula = scene.connect(phrase, place, lambda p, at: quantify(p, scene, at, body, subject))
        if subject and phrase.connective == "and":
            scene.mentioned.append(Referent(None, phrase, "group", "", True, True))
        return formula
    if isinstance(phrase, Negated):
        return scene.denied(place, lambda at: quantify(phrase.body, scene, at, body, subject))
    if isinstance(phrase, Owned):
        return _owned(phrase, scene, place, body, subject)
    if isinstance(phrase, Described):
        return _described(phrase, scene, place, body, subject)
    if isinstance(phrase, Only):
        return quantifiers.only(phrase.who, scene, place, body)
    if isinstance(phrase, Counted):
        return quantifiers.counted(phrase, scene, place, body)
    if isinstance(phrase, Gap) and Gap in scene.bound:
        return body(scene.bound[Gap], place)
    raise scene.unreadable(phrase, "this phrase does not say who or what", "Use a name or a class.")


def kind_of(noun: Any) -> str:
    lemma = noun.head.lemma if isinstance(noun, Noun) else ""
    if lemma in lexicon.ANYONE or lemma in lexicon.PEOPLE:
        return "he" if lemma in lexicon.MALE else "she" if lemma in lexicon.FEMALE else "person"
    return ""


def is_plural(noun: Any) -> bool:
    return not isinstance(noun, Noun) or noun.head.tag == "NOUN_p"


def mention(referent: Referent, scene: Scene) -> None:
    scene.referents.append(referent)
    if is_ground(referent.term):
        scene.mentioned.append(referent)


def named(name: Name, scene: Scene, subject: bool) -> Term:
    texts = [word.text for word in name.words]
    lows = [text.lower() for text in texts]
    if (variable := scene.bound.get(" ".join(lows))) is not None:
        return variable
    if len(lows) == 1 and lows[0].removesuffix("s") in lexicon.WEEKDAYS:
        lows, texts = [lows[0].removesuffix("s")], [texts[0].removesuffix("s")]
    if lows[0] == "the" and len(lows) > 1:
        del lows[0]
    term = scene.constant(lows, "the " * name.article + " ".join(texts))
    scene.tell("name", " ".join(lows))
    if (name.words[0].place != 0 and texts[0] != lows[0]) or (
        name.words[0].place == 0 and subject and lows[0].endswith("s")
    ):
        scene.tell("capitalised", lows[0])
    kind = "he" if lows[0] in lexicon.MALE else "she" if lows[0] in lexicon.FEMALE else "name"
    plural = name.article and lows[-1].endswith("s")
    mention(Referent(term, name, "", "" if name.article else kind, plural, subject), scene)
    return term


def _pronoun(pronoun: Pronoun, scene: Scene, place: Place, body: Body, subject: bool) -> Formula:
    referent = pronouns.antecedent(pronoun, scene, place)
    if referent is None:
        problem = f"nothing before it says what “{pronoun.word.text}” stands for"
        raise scene.unreadable(pronoun, problem, "Use the name in its place.")
    if referent.phrase is None:
        problem = (
            f"“{pronoun.word.text}” stands for some members of a class, and it is unclear which"
        )
        raise scene.unreadable(pronoun, problem, "Join the two sentences with “and”.")
    if referent.term is None:
        return quantify(referent.phrase, scene, place, body, subject)
    if subject and is_ground(referent.term) and referent.head not in pronouns.SPEAKERS:
        person = lexicon.PRONOUNS.get(pronoun.word.lemma, "")
        kind = person if person in ("he", "she") else "thing" if person == "it" else referent.kind
        mention(referent._replace(phrase=pronoun, subject=True, kind=kind), scene)
    return body(referent.term, place)


def description(noun: Noun) -> list[str]:
    """The words by which a definite phrase is known."""
    if noun.of is None and not noun.after:
        return [*classes.modifier_words(noun), noun.head.text.lower()]
    rest = [
        item.lemma if isinstance(item, Word) else "not"
        for item in inside((noun.of, noun.after))
        if isinstance(item, Negated)
        or (isinstance(item, Word) and item.lemma not in lexicon.AUXILIARIES)
    ]
    return [*classes.modifier_words(noun), noun.head.text.lower(), *rest]


def _english(noun: Noun) -> str:
    words = [*words_in(noun.before), noun.head, *words_in(noun.after)]
    return " ".join(w.text.lower() if w.place == 0 and w.tag != "NAME" else w.text for w in words)


def _speaker(owner: Any, scene: Scene) -> str:
    """ "my", "our" or "your", if that is the owner."""
    person = lexicon.PRONOUNS.get(owner.word.lemma) if isinstance(owner, Pronoun) else None
    return owner.word.lemma if person in pronouns.SPEAKERS and person not in scene.bound else ""


def _role(noun: Noun) -> str:
    return " ".join([*classes.modifier_words(noun), noun.head.text.lower()])


def is_spoken_of(phrase: Owned | Determined, scene: Scene) -> bool:
    """Whether the problem anywhere uses this description to pick out one individual."""
    noun = phrase.noun
    if not isinstance(noun, Noun) or is_plural(noun):
        return False
    if isinstance(phrase, Owned) and (speaker := _speaker(phrase.owner, scene)):
        return scene.knows("term", " ".join([speaker, *description(noun)]))
    if isinstance(phrase, Owned) or noun.of is not None:
        return scene.knows("function", _role(noun))
    return scene.knows("term", " ".join(description(noun)))


def _definite(phrase: Determined, scene: Scene, place: Place, body: Body, subject: bool) -> Formula:
    noun = phrase.noun
    if not noun.after and noun.of is None:
        words = set(classes.modifier_words(noun))
        for referent in reversed(scene.referents):
            earlier = getattr(referent.phrase, "noun", None)
            if (
                referent.head == noun.head.lemma
                and not is_ground(referent.term)
                and isinstance(earlier, Noun)
                and words <= set(classes.modifier_words(earlier))
            ):
                if referent.term is None:
                    raise Revisit(referent.phrase)
                return body(referent.term, place)
    supposed = subject and place.box.universal and not is_plural(noun) and noun.of is None
    if supposed and scene.knows("class", noun.head.lemma) and scene.knows("general", "the"):
        return quantifiers.existential(phrase, scene, place, body, subject)
    if is_plural(noun) and _covers_a_class(noun, scene, subject):
        scene.note(f"“the {_english(noun)}” is read as all of them")
        return quantifiers.universal(phrase, scene, place, body, subject)
    general = noun.after and any(isinstance(referent.term, Var) for referent in scene.referents)
    if general and any(isinstance(item, (Pronoun, Gap)) for item in inside(noun.after)):
        return quantifiers.existential(phrase, scene, place, body, subject)
    if noun.of is not None:
        return _owned(Owned(noun.of, replace(noun, of=None)), scene, place, body, subject)
    return body(one(noun, "the", scene, place, subject), place)


def _covers_a_class(noun: Noun, scene: Scene, subject: bool) -> bool:
    if noun.of is not None:
        words = [*classes.modifier_words(noun), noun.head.lemma]
        return scene.knows("relational", " ".join(words))
    return (subject and bool(noun.after)) or scene.knows("class", noun.head.lemma)


def one(noun: Noun, article: str, scene: Scene, place: Place, subject: bool) -> Term:
    """The constant for "the cat", "my cat" or, with no article, "water"."""
    words = description(noun) if article in ("the", "") else [article, *description(noun)]
    scene.tell("term" if article else "name", " ".join(words))
    term = scene.constant(words, f"{article} {_english(noun)}".strip())
    mention(Referent(term, noun, noun.head.lemma, kind_of(noun), is_plural(noun), subject), scene)
    if article or noun.after:
        _presuppose(noun, term, scene, place)
    return term


def _presuppose(noun: Noun, term: Term, scene: Scene, place: Place) -> None:
    """ "The red van" is red and a van. That is only worth saying if the problem has those words."""
    head, modifiers = noun.head.lemma, classes.modifier_words(noun)
    names = dict.fromkeys((head, " ".join([*modifiers, head])))
    if (
        noun.after
        or any(scene.knows("class", name) or scene.knows("indefinite", name) for name in names)
        or any(scene.knows("adjective", word) for word in modifiers)
    ):
        inner = place._replace(role="implied", negative=False)
        quiet, scene.silent = scene.silent, scene.silent or not noun.after
        formula = scene.scoped(inner, lambda at: classes.members(noun, term, scene, at))
        scene.silent = quiet
        if formula != TRUE:
            scene.presupposed.append(formula)


def _owned(phrase: Owned, scene: Scene, place: Place, body: Body, subject: bool) -> Formula:
    noun = phrase.noun
    if is_plural(noun) and _covers_a_class(replace(noun, of=phrase.owner), scene, subject):
        whole = Determined("every", replace(noun, of=phrase.owner))
        return quantifiers.universal(whole, scene, place, body, subject)
    if speaker := _speaker(phrase.owner, scene):
        return body(one(noun, speaker, scene, place, subject), place)
    role = _role(noun)
    words = [*role.split(), *description(noun)[len(words_in(noun.before)) + 1 :]]
    name = snake_case(words)
    scene.tell("function", role)
    scene.glossary.setdefault(f"{name}/1", (f"the {name.replace('_', ' ')} of {{0}}", ""))

    def with_owner(owner: Term, inner: Place) -> Formula:
        term, head = Apply(name, (owner,)), noun.head.lemma
        mention(Referent(term, phrase, head, kind_of(noun), is_plural(noun), subject), scene)
        if is_ground(owner):
            _presuppose(replace(noun, of=None), term, scene, inner)
            if scene.knows("relational", role):
                scene.presupposed.append(Atom(camel_case([role, "of"]), (term, owner)))
        return body(term, inner)

    if isinstance(phrase.owner, Determined) and phrase.owner.determiner == "bare":
        return quantifiers.quantified(phrase.owner, scene, place, with_owner, subject)
    general = isinstance(phrase.owner, Determined) and phrase.owner.determiner != "the"
    return quantify(phrase.owner, scene, place, with_owner, subject and general)


def _described(phrase: Described, scene: Scene, place: Place, body: Body, subject: bool) -> Formula:
    def remarked(term: Term, inner: Place) -> Formula:
        if isinstance(phrase.who, Determined) and phrase.who.determiner in ("a", "bare"):
            return all_of(predicates.holds(phrase.remark, term, scene, inner), body(term, inner))
        if not is_ground(term):
            hint = "Leave out the commas if the remark narrows the class."
            raise scene.unreadable(phrase.remark, "this remark is not about an individual", hint)
        aside = inner._replace(role="fact", negative=False)
        remark = scene.scoped(aside, lambda at: predicates.holds(phrase.remark, term, scene, at))
        (scene.presupposed if phrase.presupposed else scene.remarks).append(remark)
        return body(term, inner)

    return quantify(phrase.who, scene, place, remarked, subject)
