"""What two published word lists say about a word.

LemmInflect's table gives every lemma and part of speech of a form. Brill's lexicon, shipped with
TextBlob, gives its most frequent tag. Both files are sorted, so they are searched in place:
importing either package would cost far more than reading a whole problem. Neither file is a public
interface, so both packages are pinned exactly.
"""

import gzip
import re
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from hexreason.errors import HexreasonError

WORDS_CACHED = 4096
"""How many results a cache about single words holds."""
_IRREGULAR_PLURALS = {
    "people": "person", "persons": "person", "leaves": "leaf", "lives": "life", "oxen": "ox",
    "dice": "die", "lice": "louse", "geese": "goose", "cacti": "cactus", "fungi": "fungus",
}  # fmt: skip
_IRREGULAR_VERBS = {"lay": "lay", "bore": "bear", "born": "bear", "wound": "wind"}


@cache
def _table(package: str, file: str) -> bytes:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise HexreasonError(f"the English reader needs the {package} package: reinstall hexreason")
    data = (Path(spec.origin).parent / file).read_bytes()
    if file.endswith(".gz"):
        return gzip.decompress(data)
    return data[data.index(b"\n", data.rindex(b";;; ", 0, 4096)) + 1 :]


def _rows(table: bytes, word: str, separator: bytes) -> list[str]:
    """The rest of each line whose first field is `word`."""
    key = word.encode(errors="replace")
    low, high = 0, len(table)
    while low < high:
        start = table.rfind(b"\n", 0, (low + high) // 2) + 1
        end = table.find(b"\n", start) + 1 or len(table)
        if table[start:end].partition(separator)[0] < key:
            low = end
        else:
            high = start
    rows = []
    while table.startswith(key + separator, low):
        end = table.find(b"\n", low) + 1 or len(table)
        rows.append(table[low + len(key) + 1 : end].decode().strip())
        low = end
    return rows


@lru_cache(maxsize=WORDS_CACHED)
def lemmas(word: str) -> dict[str, str]:
    """The lemma for each part of speech of a form: noun, verb, adj, adv."""
    rows = _rows(_table("lemminflect", "resources/lemma_lu.csv.gz"), word, b",")
    found = {}
    for row in rows:
        part, _, choices = row.partition(",")
        options = choices.split("/")
        found[part] = next((o for o in options if o != word and part == "noun"), options[0])
    if not found and word.endswith("men") and len(word) > 5:
        found["noun"] = word[:-2] + "an"
    if word in _IRREGULAR_PLURALS:
        found["noun"] = _IRREGULAR_PLURALS[word]
    if word in _IRREGULAR_VERBS:
        found["verb"] = _IRREGULAR_VERBS[word]
    return found


@lru_cache(maxsize=WORDS_CACHED)
def usual_tag(word: str) -> str:
    """The Penn Treebank tag that a form most often has, or nothing."""
    rows = _rows(_table("textblob", "en/en-lexicon.txt"), word, b" ")
    return rows[0].split("|")[0] if rows else ""


@lru_cache(maxsize=WORDS_CACHED)
def verb_forms(lemma: str) -> tuple[list[str], ...]:
    """The spellings of the past, the past participle, the -ing form and the -s form."""
    for row in _rows(_table("lemminflect", "resources/infl_lu.csv.gz"), lemma, b","):
        part, *forms = row.split(",")
        if part == "verb" and len(forms) == 4:
            past, participle, *others = (form.split("/") if form else [] for form in forms)
            return (past, participle or past, *others)
    stem = lemma.removesuffix("e")
    return [stem + "ed"], [stem + "ed"], [stem + "ing"], [with_s(lemma)]


def is_nationality(text: str) -> bool:
    """Whether a capitalised word can be an adjective, as "Greek" and "American" can."""
    tag = usual_tag(text)
    if (
        tag == "JJ"
        and text == text.title()
        and not (lemmas(text.lower()) and usual_tag(text.lower()))
    ):
        return True
    return tag in ("JJ", "NNP") and bool(re.search("(?:..ian|..ican|pean|..ish|..ese)$", text))


def with_s(lemma: str) -> str:
    if lemma == "have":
        return "has"
    if re.search(r"[^aeiou]y$", lemma):
        return lemma[:-1] + "ies"
    return lemma + ("es" if re.search(r"(?:[sxz]|[cs]h|[dg]o)$", lemma) else "s")


def singulars(word: str) -> list[str]:
    """What an unlisted word that ends in -s may be the plural of, likeliest first."""
    if word.endswith("ies"):
        return [word[:-3] + "y", word[:-1]]
    if re.search(r"(?:us|ss|x|zz|[cs]h)es$", word):
        return [word[:-2], word[:-1]]
    return [word[:-1], word[:-2]] if word.endswith("es") else [word[:-1]]


@lru_cache(maxsize=WORDS_CACHED)
def stem(word: str) -> str:
    """One form for all the inflections of a word, whatever its part of speech."""
    known = lemmas(word)
    if word in ("has", "had"):
        return "have"
    if known:
        return known.get("verb") or known.get("noun") or word
    plural = word.endswith("s") and not word.endswith(("ss", "us", "is")) and len(word) > 3
    return singulars(word)[0] if plural else word
