"""The words inside a symbol's name, and finding them in English."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from hexreason.english.dictionary import lemmas, stem, usual_tag
from hexreason.english.lexicon import word_set

Words = tuple[str, ...]

FILLERS = word_set("a an the is are be do does s")
PREPOSITIONS = word_set("of in on at to for from by with as into about than")
NEGATIONS = word_set("not no non never neither nor none nobody nothing cannot without")
FUNCTION_WORDS = (
    FILLERS
    | PREPOSITIONS
    | word_set(
        "and or if then either both all every each some any that who which it its he she his her "
        "was were been did they their them there has have had can will also "
        "someone something everyone anyone"
    )
)

_DENYING = word_set("do does did not")
_SYMMETRIC = {(word,) for word in word_set("and or nor is was")}
_LONGEST_PHRASE = 4

_PIECE = re.compile(
    r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+(?:\.\d+)?|[^\W\d_]+|[+#]"
)


@lru_cache(maxsize=16_384)
def cased_words(text: str) -> Words:
    """The words of a name or a sentence, without accents: `livesInSãoPaulo` has four."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return tuple(_PIECE.findall(re.sub(r"n['’]t\b", " not", plain)))


def words(text: str) -> Words:
    return tuple(word.lower() for word in cased_words(text))


def unmarked(word: str) -> str:
    """A word without the -s of number or person. Tense and voice can change a meaning, so stay."""
    return (
        stem(word) if word.endswith("s") or word in ("people", "men", "women", "children") else word
    )


@lru_cache(maxsize=16_384)
def key(text: str) -> Words:
    """What is left of a name or a sentence once spelling conventions are set aside."""
    found = words(text)
    kept = [w for w in found[:-1] if w not in FILLERS or (w == "a" and len(found) == 2)]
    return tuple(map(unmarked, (*kept, *found[-1:])))


@lru_cache(maxsize=16_384)
def stems(text: str) -> Words:
    return tuple(map(stem, key(text)))


def says(english: str, phrase: Sequence[str]) -> bool:
    """Whether the sentence has these words in a row, but for prepositions that it puts between."""
    found = [word for word in key(english) if word in phrase or word not in PREPOSITIONS]
    return f" {' '.join(phrase)} " in f" {' '.join(found)} "


def is_converse(one: str, other: str) -> bool:
    """Whether, denials aside, two short phrases have changed places about the words between."""
    first, second = ([w for w in words(text) if w not in _DENYING] for text in (one, other))
    if len(first) != len(second):
        return False
    ours, theirs = [*map(stem, first)], [*map(stem, second)]
    if not (differing := [place for place, word in enumerate(ours) if word != theirs[place]]):
        return False
    start, end = differing[0], differing[-1] + 1
    return any(
        theirs[start:end] == [*ours[right:end], *ours[left:right], *ours[start:left]]
        for left, right in product(
            range(start + 1, start + _LONGEST_PHRASE + 1), range(end - _LONGEST_PHRASE, end)
        )
        if left < right and tuple(first[left:right]) not in _SYMMETRIC
    )


def is_noun(word: str) -> bool:
    return usual_tag(word).startswith("NN") or set(lemmas(word)) == {"noun"}


def is_name(word: str) -> bool:
    """Whether a word, as capitalised, is usually a proper noun or is in no dictionary."""
    return word.istitle() and (usual_tag(word) or usual_tag(word.lower())) in ("NNP", "")
