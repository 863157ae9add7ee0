"""Words as the pieces of a predicate, and a frame as an atom with its English."""

from functools import lru_cache
from typing import Any

from hexreason.english import lexicon, separable
from hexreason.english.dictionary import (
    WORDS_CACHED,
    is_nationality,
    lemmas,
    singulars,
    usual_tag,
    verb_forms,
    with_s,
)
from hexreason.english.meaning.frames import TENSES, Chunk, Frame, Occurrence
from hexreason.english.meaning.names import camel_case, escaped
from hexreason.english.meaning.scene import Place, Scene
from hexreason.english.phrases import Name, Noun, Word, words_in
from hexreason.english.tagger import VERBAL
from hexreason.logic.formula import Atom, Formula, negate

_DENIED_MODALS = {"can": "cannot", "must": "does not have to", "might": "will certainly not"}
_MODIFIERS = {
    "ADJ": "adjective",
    "QUALITY": "adjective",
    "VERB_en": "participle",
    "DEGREE": "degree",
    "ADV": "degree",
}
_ROLES = {
    **dict.fromkeys(("ADV", "HEDGE", "PARTICLE", "DEGREE"), "adverb"),
    **dict.fromkeys(("PREP", "LOCATIVE", "TEMPORAL", "WHICH", "LINKER"), "preposition"),
    "ARTICLE": "article",
    "ADJ": "quality",
    "QUALITY": "quality",
    "TIME": "setting",
    "WORD": "word",
}
_ALIKE = lexicon.word_set("human male female adult mortal vegan vegetarian")
"""Words that say the same as a noun and as an adjective, as "patient" does not."""


def singular(head: Word, scene: Scene) -> str:
    """The singular of a noun. That of a made-up plural is the one that the problem uses."""
    text = head.text.lower()
    if not lemmas(text) and text.isalpha():
        if not head.tag.endswith("NOUN_p"):
            scene.tell("singular", text)
        elif text.endswith("s"):
            options = (*singulars(text), text)
            return next((one for one in options if scene.knows("singular", one)), head.lemma)
    return head.lemma


def modifier_words(noun: Noun) -> list[str]:
    return [word.text.lower() for word in words_in(noun.before)] if noun.before else []


def is_setting(phrase: Any) -> bool:
    """Whether a noun phrase is known to name a real time or place."""
    noun = getattr(phrase, "noun", None)
    if isinstance(noun, Noun):
        return noun.head.lemma in separable.PLACES or noun.head.lemma in lexicon.TIMES
    return isinstance(phrase, Name) and phrase.words[0].lemma not in lexicon.FIRST_NAMES


@lru_cache(maxsize=WORDS_CACHED)
def is_person(noun: str) -> bool:
    """Whether a noun is known to name a person, or is made from a verb as "worker" is."""
    roots = (noun[:-2], noun[:-1], noun[:-3]) if noun[3:].endswith(("er", "or")) else ()
    made = any(usual_tag(verb_forms(root)[2][0]) for root in roots if "verb" in lemmas(root))
    listed = noun in lexicon.PEOPLE or noun in lexicon.ANYONE
    return listed or made or noun.endswith(("ist", "ian", "man", "eer"))


def is_ranking(word: str) -> bool:
    """Whether a modifier picks one out of a range, as "oldest" and "first" do."""
    listed = word in ("only", "favourite", "favorite", "main", "most", "least", "top")
    ordinal = word in lexicon.SMALL_CLASSES["ORDINAL"] or "-most" in word
    return listed or ordinal or usual_tag(word) in ("JJS", "RBS")


def piece_of(word: Word, scene: Scene) -> Chunk:
    low, (part, _, tag) = word.text.lower(), word.tag.partition(" ")
    common = word.place == 0 and "NAME" not in word.tag and not is_nationality(word.text)
    shown = low if common else word.text
    if part == "HEAD":
        return Chunk(singular(word, scene), shown, "noun")
    if part == "MODIFIER":
        return Chunk(low, shown, _MODIFIERS.get(tag, "compound"))
    if part.startswith(VERBAL):
        return Chunk(low if part[-2:] in ("en", "ng") else word.lemma, shown, "verb")
    if part == "WORD" and lexicon.PRONOUNS.get(low) in ("he", "she", "they"):
        return Chunk("they", shown, "word")
    supplied = not part and (low in lexicon.PREPOSITIONS or low == "of")
    role = "preposition" if supplied else _ROLES.get(part, "")
    return Chunk(word.lemma if role == "article" else low, shown, role)


def is_marked(key: str, tense: str, scene: Scene) -> bool:
    """Whether a name must show its tense, as the problem has the same word in another."""
    scene.tell("tense", key, tense)
    return bool(tense) and any(scene.knows("tense", key, t) for t in TENSES if t != tense)


def said_of(frame: Frame, scene: Scene, place: Place) -> Formula:
    """The atom for a frame. Its terms are the arguments, and its other words the name."""
    words = [piece for piece in frame.pieces if piece.key and not piece.term]
    if frame.verb == "be" and not frame.modals and words and words[0].key.startswith("non-"):
        plain = words[0]._replace(key=words[0].key[4:], shown=words[0].shown[4:])
        if len(words) == 1 or plain.role == "quality":
            pieces = tuple(plain if piece is words[0] else piece for piece in frame.pieces)
            denied = place._replace(sign=-place.sign)
            return negate(said_of(frame._replace(pieces=pieces), scene, denied))
    keys = [piece.key for piece in words]
    key = " ".join(keys) if frame.verb == "be" else frame.verb
    marked = is_marked(key, frame.tense, scene)
    affirmed, denied_verb = verb_of(frame if marked else frame._replace(tense=""))
    if not marked and frame.tense.startswith("past"):
        scene.note("tense is left out, as the problem has these words in no other")
    unnamed = affirmed == "is" and not _is_homonym(words, scene)
    name = camel_case([*[affirmed] * (not unnamed or not keys), *keys])
    atom = scene.atom(name, frame.terms, _templates(frame, affirmed, denied_verb))
    scene.uses.append(Occurrence(frame, frame.signature, atom, place.role, place.sign))
    return atom


def _is_homonym(words: list[Chunk], scene: Scene) -> bool:
    if len(words) != 1 or words[0].role != "quality" or words[0].key in _ALIKE:
        return False
    word = words[0].key
    return "adj" in lemmas(word) and words[0].shown == word and scene.knows("class", word)


def verb_of(frame: Frame) -> tuple[str, str]:
    """The verb with its auxiliaries, affirmed and denied."""
    verb, tense = "be" if frame.passive else frame.verb, frame.tense
    if frame.modals:
        first, *others = frame.modals
        denied = _DENIED_MODALS.get(first, f"{first} not")
        return " ".join([*frame.modals, verb]), " ".join([denied, *others, verb])
    be = "was" if tense.startswith("past") else "is"
    if tense.endswith("progressive"):
        doing = "being" if verb == "be" else next(iter(verb_forms(verb)[2]), f"{verb}ing")
        return f"{be} {doing}", f"{be} not {doing}"
    if verb == "be":
        return ("has been", "has not been") if tense == "perfect" else (be, f"{be} not")
    return (f"did {verb}", f"did not {verb}") if tense else (with_s(verb), f"does not {verb}")


def _templates(frame: Frame, affirmed: str, denied: str) -> tuple[str, str]:
    numbers = iter(range(len(frame.pieces) + 1))
    subject = "it" if frame.subject is None else f"{{{next(numbers)}}}"
    rest = (f"{{{next(numbers)}}}" if p.term else escaped(p.shown) for p in frame.pieces)
    ending = "".join(f" {word}" for word in rest if word)
    return f"{subject} {escaped(affirmed)}{ending}", f"{subject} {escaped(denied)}{ending}"


def english_of(frame: Frame) -> str:
    """A frame without its subject, and with dots for its other terms."""
    rest = ("…" if piece.term else piece.shown for piece in frame.pieces)
    return " ".join([verb_of(frame)[0], *filter(None, rest)])


def atom_of(words: list[Word], scene: Scene) -> Atom:
    """A whole clause as one proposition."""
    pieces = [piece_of(word, scene) for word in words]
    text = escaped(" ".join(piece.shown for piece in pieces if piece.shown))
    name = camel_case(piece.key for piece in pieces)
    return scene.atom(name, (), (text, f"it is not true that {text}"))
