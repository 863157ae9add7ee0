"""Verb phrases as conditions on their subject: negation, lists, modals, tense, ellipsis, gaps."""

from dataclasses import replace
from typing import Any

from hexreason.english import lexicon
from hexreason.english.flatten import flattened
from hexreason.english.grammar.verb_actions import having, modal, negated_modal, tensed
from hexreason.english.meaning import allowances, copulas, lists, relations, values
from hexreason.english.meaning.frames import Entailment, Mood
from hexreason.english.meaning.scene import Place, Scene, all_of
from hexreason.english.phrases import (
    Adverbial,
    Clause,
    Elided,
    Floated,
    Gap,
    Gapped,
    Is,
    Joined,
    Modified,
    Negated,
    Noted,
    Pronoun,
    Verb,
    Word,
    inside,
    said,
)
from hexreason.logic.formula import Formula, Implies, Term

_PLAIN = Mood()


def holds(
    phrase: Any, subject: Term | None, scene: Scene, place: Place, mood: Mood = _PLAIN
) -> Formula:
    """That a predicate holds of a subject."""

    def again(part: Any, inner: Place, new: Mood = mood) -> Formula:
        return holds(part, subject, scene, inner, new)

    place = place._replace(subject=subject, tense="")
    if isinstance(phrase, (Verb, Is)) and (
        value := values.equation_of(phrase, subject, scene, place, mood)
    ):
        return value
    if isinstance(phrase, Verb):
        return _verb(phrase, subject, scene, place, _timed(mood, phrase, scene, place))
    if isinstance(phrase, Is):
        mood = _timed(mood, phrase, scene, place)
        if mood.modals or mood.adverbials or subject is None:
            return again(Verb(None, (phrase.what,)), place)
        tense = "past" if mood.tense.startswith(("past", "perfect")) else ""
        return copulas.is_one(phrase.what, subject, scene, place._replace(tense=tense))
    if isinstance(phrase, Negated):
        if getattr(phrase.body, "style", "") == "denied":
            first, *others = phrase.body.parts
            if place.sign < 0 and not scene.statement and not isinstance(first, Is):
                return again(Joined("and", (Negated(first), *others)), place)
            scene.note("“not A and B” is read as “not both”")
        if mood.modals or any(
            isinstance(w, Word) and w.tag in ("ADV", "HEDGE") for w in mood.adverbials
        ):
            return again(phrase.body, place, mood._replace(modals=(*mood.modals, "not")))
        body = _at_any_time(phrase.body, mood) if phrase.never else phrase.body
        return scene.denied(place, lambda at: again(body, at, mood._replace(denied=True)))
    if isinstance(phrase, Joined):
        lists.refuse_stray_names(phrase, scene)
        group = lists.distributed(phrase, mood, scene, place)
        if group is None or lists.may_govern_all(phrase, scene, place):
            return relations.relate(Verb(said("do"), (phrase,)), subject, scene, place, mood)
        group = lists.sharing_objects(group)
        if place.sign < 0 or set(mood.modals) - {"will"}:
            group = lists.sharing_adjuncts(group, scene)
        return lists.connect(group, scene, place, again)
    if isinstance(phrase, Modified):
        if allowances.is_obeyed(phrase.word.lemma, scene, place):
            return again(phrase.body, place)
        return again(phrase.body, place, _with(mood, phrase))
    if isinstance(phrase, Adverbial):
        return again(
            phrase.body, place, mood._replace(adverbials=(*mood.adverbials, *phrase.parts))
        )
    if isinstance(phrase, Noted):
        scene.note(phrase.note)
    if isinstance(phrase, (Noted, Floated)):
        return again(phrase.body, place)
    if isinstance(phrase, Elided):
        return again(_restored(phrase, scene), place)
    if isinstance(phrase, Gapped) and subject is not None:
        return _gapped(phrase.clause, subject, scene, place)
    raise scene.unreadable(phrase, "this cannot be said of its subject", "Write it as a clause.")


def _at_any_time(predicate: Any, mood: Mood) -> Any:
    """What "never" denies. Who did not win may have won before, but "never smokes" is a habit."""
    acts = isinstance(predicate, Verb) and predicate.word is not None
    if acts and not (mood.tense or is_past(predicate)):
        return predicate
    ever = Adverbial((Word("ever", "ever", "PARTICLE"),), predicate)
    return Joined("or", (predicate, ever), "both")


def _with(mood: Mood, phrase: Modified) -> Mood:
    lemma = phrase.word.lemma
    if phrase.kind == "modal":
        past = ("did",) * (mood.tense == "past")
        return mood._replace(modals=(*mood.modals, *past, lemma), tense="")
    if mood.modals:
        return mood._replace(modals=(*mood.modals, *["have"] * (phrase.kind == "tense")))
    if phrase.kind == "aspect":
        return mood._replace(tense="past progressive" if mood.tense == "past" else "progressive")
    return mood._replace(tense="past" if lemma in ("was", "were", "did", "had") else "perfect")


def is_past(verb: Any) -> bool:
    """Whether the verb itself is in the past, as "paid" is."""
    word = verb.word if isinstance(verb, Verb) and not verb.passive else None
    if word is None or not word.tag.endswith(("_s", "_p")):
        return False
    text = word.text.lower()
    if text == word.lemma:
        return word.tag.endswith("_s") and text in (
            "put",
            "set",
            "cut",
            "hit",
            "read",
            "beat",
            "quit",
        )
    return not text.endswith("s")


def _timed(mood: Mood, predicate: Any, scene: Scene, place: Place) -> Mood:
    """The mood with the verb's own tense, or with the one that an assumption gives a rule."""
    if mood.modals:
        return mood
    if mood.tense == "progressive" and place.subject is None:
        return mood._replace(tense="")
    if mood.tense or place.role == "implied":
        return mood
    if is_past(predicate) or (place.role != "fact" and scene.rereads("past")):
        return mood._replace(tense="past")
    future = place.role != "fact" and "will" in scene.words
    return mood._replace(modals=("will",)) if future and scene.rereads("future") else mood


def _verb(verb: Verb, subject: Term | None, scene: Scene, place: Place, mood: Mood) -> Formula:
    lemmas = [part.lemma if isinstance(part, Word) else "" for part in verb.parts]
    if "with" not in lemmas and "without" not in lemmas:
        return relations.relate(verb, subject, scene, place, mood)

    def without(start: int, count: int, inner: Place) -> Formula:
        parts = (*verb.parts[:start], *verb.parts[start + count :])
        return relations.relate(replace(verb, parts=parts), subject, scene, inner, mood)

    if lemmas[-3:] == ["only", "with", ""] and mood.modals in (("can",), ("may",)):
        scene.note("“only with” is read as a necessary condition")
        allowed = without(len(lemmas) - 3, 3, place._replace(sign=-place.sign, role="condition"))
        return Implies(allowed, holds(having(verb.parts[-1]), subject, scene, place))
    whole = relations.relate(verb, subject, scene, place, mood)
    lacked = verb.parts[-1] if lemmas[-2:] == ["without", ""] and verb.word else None
    acting = relations.is_predicate(lacked)
    if acting or getattr(lacked, "determiner", "") in ("a", "bare", "any"):
        absent, tense = (
            Negated(lacked if acting else having(lacked)),
            Mood(tense=mood.tense * acting),
        )
        lacking = scene.aside(place, lambda at: holds(absent, subject, scene, at, tense))
        done = scene.aside(place, lambda at: without(len(lemmas) - 2, 2, at))
        words = " ".join(word.text for word in flattened(lacked) if word.text)
        text = f"“without {words}” holds of whoever {'omits' if acting else 'lacks'} that"
        scene.entailments.append(Entailment("wording", text, all_of(done, lacking), whole))
        if acting and mood.tense == "past" and not mood.adverbials:
            text = f"what was done “without {words}” involved no such thing"
            scene.entailments.append(Entailment("wording", text, whole, lacking))
    return whole


def core(predicate: Any) -> Any:
    """A predicate without its negation: what a later "does" stands for."""
    while isinstance(predicate, (Negated, Noted, Floated)):
        predicate = predicate.body
    if isinstance(predicate, Modified) and predicate.kind != "modal":
        return replace(predicate, body=core(predicate.body))
    if isinstance(predicate, Joined) and predicate.connective == "nor":
        return Joined("or", predicate.parts, "both")
    return predicate


def _restored(elided: Elided, scene: Scene) -> Any:
    last = scene.predicate or scene.recall().predicate
    if last is None:
        raise scene.unreadable(elided, "nothing before it completes this verb", "Repeat the verb.")
    for item in inside(last):
        owned = isinstance(item, Pronoun) and item.word.tag == "HIS"
        if owned or isinstance(item, (Negated, Elided)):
            raise scene.unreadable(elided, "it is unclear what is left out", "Repeat the verb.")
    if elided.word.tag == "MODAL":
        action = last.body if isinstance(last, Modified) else last
        return (negated_modal if elided.denied else modal)(elided.word, action)
    last = last if isinstance(last, Modified) else tensed(elided.word, last)
    # After "likes neither tea nor milk", "doesn't either" says the same again.
    marks = (getattr(item, "connective", getattr(item, "determiner", "")) for item in inside(last))
    negative = any(mark in ("nor", "no") for mark in marks)
    return Negated(last) if elided.denied and not negative else last


def _gapped(clause: Any, term: Term, scene: Scene, place: Place) -> Formula:
    if not any(isinstance(item, Gap) for item in inside(clause)):
        clause = Clause(clause.subject, _with_gap(clause.predicate, scene))
    outer, last = scene.bound.get(Gap), scene.predicate
    scene.bound[Gap] = term
    formula = scene.meaning(clause, scene, place._replace(asserted=False), relative=True)
    scene.bound[Gap], scene.predicate = outer or term, last
    return formula


def _with_gap(predicate: Any, scene: Scene) -> Any:
    """Put the gap after a preposition that has no object, or else after the verb."""
    if isinstance(predicate, Joined):
        return replace(predicate, parts=tuple(_with_gap(part, scene) for part in predicate.parts))
    if isinstance(predicate, (Negated, Modified, Adverbial, Noted)):
        return replace(predicate, body=_with_gap(predicate.body, scene))
    if isinstance(predicate, Verb):
        parts = predicate.parts
        last = parts[-1] if parts else None
        if isinstance(last, Word) and last.lemma in {*lexicon.PREPOSITIONS, "of"}:
            return replace(predicate, parts=(*parts, Gap()))
        if relations.is_predicate(last) and len(parts) <= 2:
            return replace(predicate, parts=(*parts[:-1], _with_gap(last, scene)))
        if predicate.word and (not parts or isinstance(parts[0], Word)):
            return replace(predicate, parts=(Gap(), *parts))
        if predicate.word and predicate.word.lemma in lexicon.DITRANSITIVE:
            return replace(predicate, parts=(Gap(), said("to"), *parts))
    problem = "this clause has no place for the noun before it"
    raise scene.unreadable(predicate, problem, "Make it a sentence of its own.")
