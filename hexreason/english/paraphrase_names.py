"""Wording for a bare name such as `lives_in` or `HasWings`, where no glossary gives one."""

import re
from functools import lru_cache

from hexreason.english.dictionary import lemmas, usual_tag, with_s
from hexreason.english.lexicon import PEOPLE
from hexreason.english.lexicon import PREPOSITIONS as _PLACES

Templates = tuple[str, str]
"""Affirmative and negative wording, with `{0}`, `{1}`... for the arguments."""

_BOUNDARY = re.compile(r"[\s_]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
PREPOSITIONS = _PLACES | {"of"}
_NOUNS = PEOPLE | {"key", "square", "animal", "individual", "professional", "criminal", "minor"}
"""Nouns that the word lists take for something else."""
_ADJECTIVES = ("kind", "brass", "gold", "fun", "light", "safe", "cold")
_MEASURES = ("age", "weight", "height", "length", "price", "score", "salary", "size", "value")
_MODALS = ("can", "could", "may", "might", "must", "should", "will", "would")
_COPULAS = {"is": "is", "are": "is", "be": "is", "was": "was", "were": "was"}
_ADJECTIVE_ENDING = re.compile(r"(?:ed|ing|ous|ful|less|able|ible|ive|ish|ly)$")


def words_of(name: str) -> list[str]:
    """The words of a name, in lower case unless they are initials."""
    words = [word for word in _BOUNDARY.split(name) if word] or [name]
    return [word if word.isupper() and word != "A" else word.lower() for word in words]


def individual(name: str) -> str:
    """A constant as a proper name."""
    if len(name) == 1:
        return name
    return " ".join(word[:1].upper() + word[1:] for word in words_of(name))


def with_article(phrase: str) -> str:
    vowel = re.match(r"(?!uni|us[eu]|eu|one\b)[aeiou]|hour|honest|heir", phrase.lower())
    return f"{'an' if vowel else 'a'} {phrase}"


@lru_cache(maxsize=4_096)
def templates(name: str, arity: int) -> Templates:
    words = [word.replace("{", "{{").replace("}", "}}") for word in words_of(name)]
    slots = [f"{{{place}}}" for place in range(arity)]
    if len(name) <= 2 and name not in ("in", "on", "at", "is", "In", "On", "At", "Is"):
        words = [name.replace("{", "{{").replace("}", "}}")]
        if arity == 1:
            return f"{{0}} is {words[0]}", f"{{0}} is not {words[0]}"
    elif arity in (1, 2):
        affirmed, denied = _verb_phrases(words, transitive=arity == 2)
        ending = " {1}" if arity == 2 else ""
        return f"{{0}} {affirmed}{ending}", f"{{0}} {denied}{ending}"
    quoted = '"' + " ".join(words) + '"'
    things = f" of {', '.join(slots[:-1])} and {slots[-1]}" if slots else ""
    return f"{quoted} holds{things}", f"{quoted} does not hold{things}"


def _verb_phrases(words: list[str], transitive: bool) -> Templates:
    first, *rest = words

    def phrases(affirmed: str, denied: str) -> Templates:
        return " ".join([affirmed, *rest]), " ".join([denied, *rest])

    if first in _COPULAS:
        complement = [_complement(rest, transitive)] if rest else []
        return " ".join([_COPULAS[first], *complement]), " ".join(
            [_COPULAS[first], "not", *complement]
        )
    if first in _MEASURES and transitive and not rest:
        return f"has {first}", f"does not have {first}"
    if first in _MODALS and rest:
        return phrases(first, "cannot" if first == "can" else f"{first} not")
    lemma = "have" if first in ("has", "have") else lemmas(first).get("verb")
    if lemma and first == with_s(lemma) and (rest or transitive or _seldom_a_noun(lemma)):
        return phrases(first, f"does not {lemma}")
    if lemma and first == lemma and _is_verb(first, rest, transitive):
        return phrases(with_s(lemma), f"does not {lemma}")
    if lemma and first != lemma and _is_past(first, rest, transitive):
        return phrases(first, f"did not {lemma}")
    complement = [_complement(words, transitive)]
    return f"is {complement[0]}", f"is not {complement[0]}"


def _seldom_a_noun(lemma: str) -> bool:
    return lemma not in PEOPLE and lemma not in ("dog", "bird", "fish", "bear", "duck")


def _is_verb(word: str, rest: list[str], transitive: bool) -> bool:
    if word == "have" or usual_tag(word) in ("VB", "VBP"):
        return True
    if usual_tag(word).startswith("JJ") and word not in ("own", "live"):
        return False
    if rest:
        return rest[0] in _PLACES
    return transitive and word not in PEOPLE


def _is_past(word: str, rest: list[str], transitive: bool) -> bool:
    """A past tense takes an object, where a participle takes a preposition or nothing."""
    tag = usual_tag(word)
    if tag not in ("VBD", "VBN"):
        return False
    if not word.endswith("ed"):
        return tag == "VBD"
    return rest[0] not in PREPOSITIONS and not _is_person(rest[-1]) if rest else transitive


def _is_person(word: str) -> bool:
    return word in PEOPLE or word == "person"


def _complement(words: list[str], transitive: bool) -> str:
    """What follows "is"."""
    phrase = " ".join(words)
    before = next((i for i, word in enumerate(words) if word in PREPOSITIONS), len(words))
    if before == 0 or words[0] in ("a", "an", "the"):
        return phrase
    head = words[before - 1]
    tag = usual_tag(head)
    noun = (
        head in _NOUNS or tag in ("NN", "NNP") or (not tag and not _ADJECTIVE_ENDING.search(head))
    )
    if "adj" in lemmas(head) and words[before:] and words[before] != "of":
        noun = False
    if head in _ADJECTIVES and "of" not in words:
        noun = False
    if transitive and before == len(words):
        phrase += " of" if noun else " than" if tag in ("JJR", "RBR") else " to"
    return with_article(phrase) if noun else phrase
