"""Listed values: "the status of T1 is 'closed'" is `status(t1) = 'closed'`, and so is no other."""

import re
from typing import Any

from hexreason.english import lexicon
from hexreason.english.meaning import individuals, lists, wording
from hexreason.english.meaning.frames import Mood
from hexreason.english.meaning.names import snake_case
from hexreason.english.meaning.scene import Place, Scene
from hexreason.english.phrases import (
    Determined,
    Is,
    Joined,
    Name,
    Noun,
    Verb,
    Word,
    inside,
    words_in,
)
from hexreason.logic.formula import Apply, Const, Equal, Formula, Listed, Term

_ATTRIBUTES = lexicon.SMALL_CLASSES["ATTRIBUTE"]
_SINGLE = _ATTRIBUTES - lexicon.word_set("category class department method reason region role")
"""Who "has the role 'admin'" may have another too, unlike one whose "role is" that."""
_STATUSES = lexicon.word_set("""
    active approved archived cancelled closed completed delivered draft expired failed inactive open
    paid pending processed processing published refunded rejected resolved returned shipped
    submitted suspended unpaid""") | {"in progress", "on hold"}
_COLOURS = lexicon.word_set("black blue brown green grey orange pink purple red white yellow")
_USUAL = {"status": _STATUSES, "colour": _COLOURS, "color": _COLOURS}
"""Values that need no quotes. Any other word may only describe: "its status is unclear"."""
_SPELLINGS = {"canceled": "cancelled", "gray": "grey"}


def equation_of(
    phrase: Any, subject: Term | None, scene: Scene, place: Place, mood: Mood
) -> Formula | None:
    """The equation, if the predicate gives an attribute its value."""
    if mood.modals or mood.adverbials or subject is None:
        return None
    word = getattr(phrase, "word", None)
    if word and word.lemma == "have":
        mood = mood._replace(tense="past") if word.text == "had" else mood
        return _owned(phrase, subject, scene, place, mood) if len(phrase.parts) == 1 else None
    if (
        not isinstance(subject, (Apply, Const))
        or subject.name.rpartition("_")[2] not in _ATTRIBUTES
    ):
        return None
    if word and phrase.passive == mood.tense.endswith("progressive"):
        return None
    return _equated(subject, phrase.what if isinstance(phrase, Is) else phrase, scene, place, mood)


def _owned(verb: Verb, owner: Term, scene: Scene, place: Place, mood: Mood) -> Formula | None:
    """ "Has a status of 'closed'"."""
    phrase = verb.parts[0]
    noun = phrase.noun if isinstance(phrase, Determined) and phrase.determiner == "a" else None
    if not isinstance(noun, Noun) or noun.head.lemma not in _SINGLE or noun.after or not noun.of:
        return None
    name = snake_case([individuals.role_of(noun)])
    formula = _equated(Apply(name, (owner,)), noun.of, scene, place, mood)
    if formula is not None:
        scene.glossary.setdefault(f"{name}/1", (f"the {name.replace('_', ' ')} of {{0}}", ""))
    return formula


def _equated(
    term: Apply | Const, what: Any, scene: Scene, place: Place, mood: Mood
) -> Formula | None:
    attribute = term.name.rpartition("_")[2]
    options = what.parts if isinstance(what, Joined) else (what,)
    values = {option: _value(option, attribute, scene) for option in options}
    if not all(values.values()):
        return None
    tense = "past" if mood.tense.startswith(("past", "perfect")) else ""
    if wording.is_marked(f"value of {term.name}", tense, scene):
        name = f"past_{term.name}"
        term = Apply(name, term.args) if isinstance(term, Apply) else Const(name)

    def equation(option: Any, _: Place) -> Formula:
        return Equal(term, Listed(values[option]))

    return (
        lists.connect(what, scene, place, equation)
        if isinstance(what, Joined)
        else equation(what, place)
    )


def _value(phrase: Any, attribute: str, scene: Scene) -> str:
    """In one spelling, or nothing if the phrase is not known to be a value."""
    plain = all(
        isinstance(part, (Word, Name, Noun, Verb)) or getattr(part, "determiner", "") == "bare"
        for part in inside(phrase)
    )
    words = words_in(phrase)
    if not plain or not words:
        return ""
    text = " ".join(re.split(r"[\s_-]+", " ".join(word.text for word in words).lower()))
    text = _SPELLINGS.get(text, text)
    if "'" in text:
        return ""
    own = scene.tokens[words[0].place :][:1] if len(words) == 1 else ()
    if any(token.kind == "quoted" and token.text == words[0].text for token in own):
        scene.tell("value", attribute, text)
        return text
    usual = text in _USUAL.get(attribute, ())
    return text if usual or scene.knows("value", attribute, text) else ""
