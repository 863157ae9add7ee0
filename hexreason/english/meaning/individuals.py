"""Noun phrases as terms: names, pronouns, descriptions and possessives."""

from dataclasses import replace
from typing import Any

from hexreason.english import lexicon
from hexreason.english.dictionary import is_nationality, stem
from hexreason.english.flatten import flattened
from hexreason.english.meaning import classes, lists, pronouns, quantifiers
from hexreason.english.meaning.names import snake_case
from hexreason.english.meaning.quantifiers import is_plural, kind_of
from hexreason.english.meaning.scene import (
    Body,
    Box,
    Place,
    Referent,
    Revisit,
    Scene,
    all_of,
)
from hexreason.english.meaning.wording import modifier_words
from hexreason.english.phrases import (
    Counted,
    Described,
    Determined,
    Gap,
    Is,
    Joined,
    Name,
    Negated,
    Noun,
    Only,
    Owned,
    Pronoun,
    Word,
    inside,
)
from hexreason.logic.formula import TRUE, Apply, Formula, Term, Var, conjoin
from hexreason.logic.walk import is_ground

_OF_GROUP = {"every": "and", "no": "nor", "some": "or", "one": "or", "any": "or"}
_ONE_OF_GROUP = {"=": "xor", "only": "xor", "≥": "or", "≤": "at most one"}


def quantify(phrase: Any, scene: Scene, place: Place, body: Body, subject: bool = False) -> Formula:
    """What a clause says, given one of its noun phrases."""
    scene.spend()
    if phrase in scene.bound:
        if getattr(phrase, "determiner", "") == "no":
            return scene.denied(place, lambda inner: body(scene.bound[phrase], inner))
        return body(scene.bound[phrase], place)
    if isinstance(phrase, Name):
        return body(named(phrase, scene, place, subject), place)
    if (
        isinstance(phrase, (Determined, Counted))
        and phrase.noun is None
        and (group := _group(scene))
    ):
        return quantify(_among(phrase, group, scene), scene, place, body, subject)
    if isinstance(phrase, Determined):
        if phrase.determiner == "the":
            return _definite(phrase, scene, place, body, subject)
        if is_mass(phrase, scene, subject):
            return body(one(phrase.noun, "", scene, place, subject), place)
        return quantifiers.quantified(phrase, scene, place, body, subject)
    if isinstance(phrase, Pronoun):
        return _pronoun(phrase, scene, place, body, subject)
    if isinstance(phrase, Joined):
        shared = lists.sharing_nouns(phrase) if subject else phrase
        formula = lists.connect(
            shared, scene, place, lambda part, at: quantify(part, scene, at, body, subject)
        )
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
        return _only(phrase.who, scene, place, body)
    if isinstance(phrase, Counted):
        return quantifiers.counted(phrase, scene, place, body)
    if isinstance(phrase, Gap) and Gap in scene.bound:
        return body(scene.bound[Gap], place)
    raise scene.unreadable(phrase, "this phrase does not say who or what", "Use a name or a class.")


def _group(scene: Scene) -> tuple[Any, ...]:
    """The "Tom and Ann" that a later "one of them" ranges over, if no class was spoken of since."""
    if scene.noun is not None:
        return ()
    near = [each for each in scene.mentioned if each.head == "group"]
    if not near:
        earlier = [each for referents in scene.recall().referents[:3] for each in referents]
        plural = next((each for each in earlier if each.plural), None)
        near = [plural] if plural and plural.head == "group" else []
    return tuple(near[-1].phrase.parts) if near else ()


def _among(phrase: Determined | Counted, group: tuple[Any, ...], scene: Scene) -> Joined:
    if isinstance(phrase, Determined):
        connective = _OF_GROUP.get(phrase.determiner)
    else:
        connective = _ONE_OF_GROUP.get(phrase.relation) if phrase.number.value == 1 else None
    if connective is None:
        raise scene.unreadable(phrase, "only one of a list can be counted", "Spell it out.")
    return Joined(connective, group, "both")


def is_mass(phrase: Determined, scene: Scene, subject: bool) -> bool:
    """Whether a noun with no article names one thing, as "water" does."""
    noun = phrase.noun
    if phrase.determiner != "bare" or is_plural(noun) or scene.knows("class", noun.head.lemma):
        return False
    return subject or scene.knows("name", " ".join(description(noun)))


def _only(who: Any, scene: Scene, place: Place, body: Body) -> Formula:
    """ "Only members vote": whoever votes is a member. "Only Tom votes" adds that he does."""
    members = who.parts if isinstance(who, Joined) else (who,)
    named = all(isinstance(member, Name) for member in members)
    stated = quantify(who, scene, place, body, True) if named else TRUE
    variable, mark = scene.variable(), len(scene.referents)
    box = Box(True, [variable.name])
    scene.referents.append(Referent(variable, who, "", "", True, True))
    condition = body(variable, Place(box, "condition", True, False, place.subject, -place.sign))
    either = Joined("or", members, "both") if isinstance(who, Joined) else who
    if isinstance(who, Determined) and isinstance(who.noun, Joined):
        either = Determined(who.determiner, replace(who.noun, connective="or"))
    inner = place._replace(role="result")
    result = scene.scoped(inner, lambda at: scene.holds(Is(either), variable, scene, at))
    scene.forget(mark)
    if result == TRUE:
        raise scene.unreadable(who, "“only” limits nothing here", "Name the class.")
    return conjoin((stated, quantifiers.for_all(box.variables, condition, result)))


def mention(referent: Referent, scene: Scene, place: Place) -> None:
    scene.referents.append(referent._replace(salient=place.role == "fact"))
    if referent.is_definite:
        scene.mentioned.append(referent._replace(salient=place.asserted or referent.subject))


def named(name: Name, scene: Scene, place: Place, subject: bool) -> Term:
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
    if len(lows) == 1 and texts[0].istitle() and not name.article:
        scene.tell("proper", lows[0])
    if (name.words[0].place != 0 and texts[0] != lows[0]) or (
        name.words[0].place == 0 and subject and lows[0].endswith("s")
    ):
        scene.tell("capitalised", lows[0])
    kind = "he" if lows[0] in lexicon.MALE else "she" if lows[0] in lexicon.FEMALE else "name"
    plural, first = name.article and lows[-1].endswith("s"), name.words[0].place
    before, after = scene.word_at(first - 1), scene.word_at(first + len(lows))
    if kind == "name" and not subject:
        # Neither a place, a language nor an owner is what a later pronoun is likely to mean.
        goes = before == "to" and stem(scene.word_at(first - 2)) in ("go", "fly", "travel", "move")
        placed = before in ("in", "at", "on", "about", "of") or goes or texts[0].isupper()
        kind = "" if placed or is_nationality(texts[0]) else "person" if after == "'s" else kind
    kind = "" if name.article else kind
    mention(Referent(term, name, "", kind, plural, subject), scene, place)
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
    if subject and referent.is_definite and referent.head not in pronouns.SPEAKERS:
        person = lexicon.PRONOUNS.get(pronoun.word.lemma, "")
        kind = person if person in ("he", "she") else "thing" if person == "it" else referent.kind
        mention(referent._replace(phrase=pronoun, subject=True, kind=kind), scene, place)
    return body(referent.term, place)


def description(noun: Noun) -> list[str]:
    """The words by which a definite phrase is known."""
    if noun.of is None and not noun.after:
        return [*modifier_words(noun), noun.head.text.lower()]
    rest = flattened((noun.of, noun.after))
    kept = (word.lemma for word in rest if word.lemma not in ("be", "that"))
    return [*modifier_words(noun), noun.head.text.lower(), *filter(None, kept)]


def _english(noun: Noun) -> str:
    plain = not (noun.before or noun.of or noun.after)
    words = [noun.head] if plain else [word for word in flattened(noun) if word.text]
    return " ".join(
        w.text.lower() if w.place == 0 and "NAME" not in w.tag else w.text for w in words
    )


def speaker(owner: Any, scene: Scene) -> str:
    """ "my", "our" or "your", if that is the owner."""
    person = lexicon.PRONOUNS.get(owner.word.lemma) if isinstance(owner, Pronoun) else None
    return owner.word.lemma if person in pronouns.SPEAKERS and person not in scene.bound else ""


def role_of(noun: Noun) -> str:
    return " ".join([*modifier_words(noun), noun.head.text.lower()])


def is_spoken_of(phrase: Owned | Determined, scene: Scene) -> bool:
    """Whether the problem anywhere uses this description to pick out one individual."""
    noun = phrase.noun
    if not isinstance(noun, Noun) or is_plural(noun):
        return False
    if isinstance(phrase, Owned) and (whose := speaker(phrase.owner, scene)):
        return scene.knows("term", " ".join([whose, *description(noun)]))
    if isinstance(phrase, Owned) or noun.of is not None:
        return scene.knows("function", role_of(noun))
    return scene.knows("term", " ".join(description(noun)))


def _definite(phrase: Determined, scene: Scene, place: Place, body: Body, subject: bool) -> Formula:
    noun = phrase.noun
    if noun.head.lemma in lexicon.OFFICES and any(map(_is_year, scene.words)):
        # The mayor who opened the canal in 1820 is not the mayor of today.
        noun = replace(noun, before=(Word("then", "then"), *noun.before))
    if not noun.after and noun.of is None:
        words = set(modifier_words(noun))
        for referent in reversed(scene.referents):
            earlier = getattr(referent.phrase, "noun", None) or scene.noun
            if (
                referent.head == noun.head.lemma
                and not referent.is_definite
                and isinstance(earlier, Noun)
                and words <= set(modifier_words(earlier))
            ):
                if referent.term is None:
                    raise Revisit(referent.phrase)
                return body(referent.term, place)
    supposed = subject and place.box.universal and not is_plural(noun) and noun.of is None
    if supposed and scene.knows("class", noun.head.lemma) and scene.rereads("member"):
        return quantifiers.existential(phrase, scene, place, body, subject)
    # "The dogs barked" may be about only some dogs, unless it is what is asked.
    plain = noun.of is None and not noun.after
    if (
        is_plural(noun)
        and _covers_a_class(noun, scene, subject)
        and (not plain or (subject and (scene.statement or _may_be_each(scene))))
    ):
        scene.note(f"“the {_english(noun)}” is read as all of them")
        return quantifiers.universal(phrase, scene, place, body, subject)
    general = noun.after and any(isinstance(referent.term, Var) for referent in scene.referents)
    if general and any(isinstance(item, (Pronoun, Gap)) for item in inside(noun.after)):
        return quantifiers.existential(phrase, scene, place, body, subject)
    if noun.of is not None and getattr(noun.of, "determiner", "") != "bare":
        return _owned(Owned(noun.of, replace(noun, of=None)), scene, place, body, subject)
    if phrase.pointer:
        scene.tell("pointed", phrase.pointer, noun.head.lemma)
    if phrase.pointer == "that" and scene.knows("pointed", "this", noun.head.lemma):
        return body(one(noun, "that", scene, place, subject), place)
    return body(one(noun, "the", scene, place, subject), place)


def _may_be_each(scene: Scene) -> bool:
    return lexicon.JOINTLY.isdisjoint(map(stem, scene.words)) and scene.rereads("each")


def _is_year(word: str) -> bool:
    return len(word) == 4 and word.isdigit()


def _covers_a_class(noun: Noun, scene: Scene, subject: bool) -> bool:
    if noun.of is not None:
        return scene.knows("relational", noun.head.lemma)
    return (subject and bool(noun.after)) or scene.knows("class", noun.head.lemma)


def one(noun: Noun, article: str, scene: Scene, place: Place, subject: bool) -> Term:
    """The constant for "the cat", "my cat" or, with no article, "water"."""
    words = description(noun) if article in ("the", "") else [article, *description(noun)]
    if article == "the" and (words[0] in lexicon.FIRST_NAMES or scene.knows("proper", *words)):
        words = ["the", *words]  # Bill is not the bill.
    scene.tell("term" if article else "name", " ".join(words))
    scene.tell("term of", noun.head.lemma)
    term = scene.constant(words, f"{article} {_english(noun)}".strip())
    mention(
        Referent(term, noun, noun.head.lemma, kind_of(noun), is_plural(noun), subject), scene, place
    )
    if article or noun.after:
        _presuppose(noun, term, scene, place)
    return term


def _presuppose(noun: Noun, term: Term, scene: Scene, place: Place) -> None:
    """ "The red van" is red and a van. That is only worth saying if the problem has those words."""
    head = noun.head.lemma
    # "If Tom has a son, his son is tall" does not take it that he has one.
    if any(each.head == head and not each.is_definite for each in scene.referents):
        return
    qualities = (scene.knows("tense", word, "") for word in modifier_words(noun))
    spoken = (scene.knows(fact, head) for fact in ("head", "indefinite", "relational"))
    if noun.after or any(spoken) or any(qualities):
        inner = place._replace(role="implied", negative=False, sign=1, tense="")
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
    if whose := speaker(phrase.owner, scene):
        return body(one(noun, whose, scene, place, subject), place)
    role = role_of(noun)
    name = snake_case(description(noun))
    scene.tell("function", role)
    scene.tell("term of", noun.head.lemma)
    scene.glossary.setdefault(f"{name}/1", (f"the {name.replace('_', ' ')} of {{0}}", ""))

    def with_owner(owner: Term, inner: Place) -> Formula:
        term, head = Apply(name, (owner,)), noun.head.lemma
        mention(Referent(term, phrase, head, kind_of(noun), is_plural(noun), subject), scene, inner)
        if is_ground(owner) and noun.of is None:
            _presuppose(noun, term, scene, inner)
            if scene.knows("relational", head):
                scene.bound[known := Gap()] = owner
                _presuppose(replace(noun, of=known, after=()), term, scene, inner)
        return body(term, inner)

    if isinstance(phrase.owner, Determined) and phrase.owner.determiner == "bare":
        return quantifiers.quantified(phrase.owner, scene, place, with_owner, subject)
    general = isinstance(phrase.owner, Determined) and phrase.owner.determiner != "the"
    return quantify(phrase.owner, scene, place, with_owner, subject and general)


def _described(phrase: Described, scene: Scene, place: Place, body: Body, subject: bool) -> Formula:
    def remarked(term: Term, inner: Place) -> Formula:
        if isinstance(phrase.who, Determined) and phrase.who.determiner in ("a", "bare"):
            return all_of(scene.holds(phrase.remark, term, scene, inner), body(term, inner))
        if not is_ground(term):
            hint = "Leave out the commas if the remark narrows the class."
            raise scene.unreadable(phrase.remark, "this remark is not about an individual", hint)
        aside = inner._replace(role="fact", negative=False, sign=1)
        remark = scene.scoped(aside, lambda at: scene.holds(phrase.remark, term, scene, at))
        (scene.presupposed if phrase.presupposed else scene.remarks).append(remark)
        return body(term, inner)

    who, kind = phrase.who, getattr(getattr(phrase.remark, "what", None), "noun", None)
    if phrase.presupposed and isinstance(who, Name) and isinstance(kind, Noun):
        # The painter Picasso is not the goat called Picasso.
        name = " ".join(word.text for word in who.words)
        scene.tell("goes with", name, kind.head.lemma)
        if scene.knows("shared", name):
            who = Name((*who.words, Word(f"the {kind.head.lemma}", kind.head.lemma)))
    return quantify(who, scene, place, remarked, subject)
