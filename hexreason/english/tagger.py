"""The word classes that a token may have, each at a cost. The parser chooses among them."""

import re
from functools import lru_cache
from typing import NamedTuple

from hexreason.english import lexicon
from hexreason.english.dictionary import (
    WORDS_CACHED,
    is_nationality,
    lemmas,
    singulars,
    usual_tag,
    verb_forms,
)
from hexreason.english.sentences import TITLES

VERBAL = ("VERB", "ALONE", "DOES", "GIVE", "SEEM", "ENJOY", "LET_")
"""How the names of the classes of main verbs begin."""

Costs = tuple[tuple[str, int], ...]


class Entry(NamedTuple):
    costs: Costs
    noun: str
    """The lemma as a noun."""
    verb: str
    """The lemma as a verb."""


_ADJECTIVE_ENDING = re.compile(r"(?:ous|ful|less|ive|[ai]ble|al|ic|ish|ary|[ae]nt|y|like|free)$")
_NOT_PLURAL = ("ss", "us", "is", "ics")
_ENDS_PHRASE = frozenset({"and", "then", "is", "does"})
_BEFORE_VERB = frozenset({"someone", "something", "they", "it", "he", "she", "not"})
_SPECIAL = lexicon.word_set("PREP PARTICLE NAME NUMBER SCALE TIME UNIT VERB_en ORDINAL")
_MISMATCH = 9
_OTHER_CLASSES = {"NOUN_s": "ADJ", "ADV": "ADJ", "ADJ": "ADV"}
_OTHER_NUMBER = {"s": "p", "p": "s"}


@lru_cache(maxsize=WORDS_CACHED)
def entry(text: str, kind: str, first: bool, evidence: str = "", lenient: bool = False) -> Entry:
    """`evidence` is how the problem uses the word elsewhere: as a "name" or a "verb". It may
    also be what the word stands after.

    A `lenient` entry also allows, at a price, a verb or noun of the wrong number.
    """
    low = text.lower()
    costs: dict[str, int] = {}
    noun = verb = low
    if kind == "quoted":
        costs.update(NAME=0, QUOTED=0)
    elif kind == "date":
        costs.update(DATE=0, NAME=4)
    elif kind == "clock":
        costs["CLOCK"] = 0
    elif kind == "number":
        costs = {"NUMBER": 0, "ONE": 0} if low in ("one", "1") else {"NUMBER": 0}
        costs |= {"NOUN_s": 7} if low == "one" else {}
    elif kind == "word":
        costs = _function_classes(low)
        if low not in lexicon.CLOSED:
            noun, verb = _content_classes(low, costs)
        if text != low or low in ("x", "y", "z") or any(letter.isdigit() for letter in text):
            _capitalised(text, first, costs)
    if evidence == "after a name":
        # "Jake drinks" is seldom a kind of drink.
        if costs.get("VERB_s", 9) <= 2 and "NOUN_p" in costs:
            costs["NOUN_p"] += 3
    elif evidence == "after a person":
        # "A teacher working at a pool" is no kind of working.
        if "VERB_ing" in costs and "NOUN_s" in costs and usual_tag(low) == "VBG":
            costs["NOUN_s"] += 5
    elif evidence == "after not":
        costs["ADV"] = costs.pop("FILLER", 0)
    elif evidence == "after have":
        # "Have spread" is a perfect, and "has limited means" is not.
        if low == verb and "VERB_en" in costs:
            costs["VERB_en"] = costs["ALONE_en"] = -1
        elif "VERB_en" in costs and usual_tag(low) == "JJ":
            costs["ATTRIBUTIVE"] = 0
    elif evidence == "after a modal":
        if "NOUN_s" in costs and text == low:
            costs.setdefault("VERB_base", 4)
    elif evidence:
        _favour(evidence, costs)
    if lenient:
        for tag, cost in list(costs.items()):
            name, _, number = tag.partition("_")
            if number in _OTHER_NUMBER and name != "HE":
                costs.setdefault(f"{name}_{_OTHER_NUMBER[number]}", cost + _MISMATCH)
            if tag in ("VERB_s", "VERB_ing"):
                costs.setdefault("VERB_base", cost + 2 * _MISMATCH)
            if tag in _OTHER_CLASSES and low not in lexicon.CLOSED:
                costs.setdefault(_OTHER_CLASSES[tag], cost + _MISMATCH)
    if low not in lexicon.CONNECTIVES and kind != "mark":
        costs["WORD"] = 0
    if lenient:
        costs["ANY"] = 0
    return Entry(tuple(costs.items()), noun, verb)


def _function_classes(low: str) -> dict[str, int]:
    classes = lexicon.AUXILIARIES.get(low, "").split()
    classes += [name for name, words in lexicon.PRONOUN_CLASSES.items() if low in words]
    for name, words in (
        ("PREP", lexicon.PREPOSITIONS),
        ("PARTICLE", lexicon.PARTICLES),
        ("FILLER", lexicon.FILLERS),
        ("OPENER", lexicon.OPENERS),
        ("DEGREE", lexicon.DEGREES),
        ("MODAL", lexicon.MODALS),
        ("SOMEONE", lexicon.QUANTIFIED),
        ("UNIT", lexicon.UNIT_SPELLINGS),
        ("COMPARATIVE", lexicon.COMPARATIVES),
        ("TIME", lexicon.TIMES),
        ("ADV", lexicon.HEDGES),
        *lexicon.SMALL_CLASSES.items(),
    ):
        if low in words:
            classes.append(name)
    costs = dict.fromkeys(classes, 0)
    if "HEDGE" in costs:
        costs["ADV"] = 2
    if low == "'s":
        costs = {"BE_s": 3, "HAVE_s": 4}
    if low in ("was", "were"):
        costs.setdefault("BE_p", 4)
        costs.setdefault("BE_s", 4)
    if low in ("will", "can", "might", "being"):
        costs["NOUN_s"] = 8
    return costs


def _content_classes(low: str, costs: dict[str, int]) -> tuple[str, str]:
    """Add the classes of an ordinary word, and return its lemmas as a noun and as a verb."""
    prefix, hyphen, last = low.rpartition("-")
    word = last if hyphen and not lemmas(low) else low
    prefix = low.removesuffix(word)
    known, usual = dict(lemmas(word)), usual_tag(word)
    if word in ("have", "has", "had", "having", "do", "does", "did"):
        known = {"verb": "have" if word[0] == "h" else "do"}
    guessed = not known
    if guessed:
        known = _guess(word, usual)
    special = 4 if costs.keys() & {"PREP", "FILLER", "PARTICLE", "DEGREE"} else 0
    special = 0 if low in ("free", "late", "early", "first", "daily") else special
    noun, verb = known.get("noun", word), known.get("verb", word)
    if "verb" in known:
        cost = 5 if guessed and usual[:2] != "VB" else _verb_cost(verb, usual)
        cost = 0 if known.keys() == {"verb"} else cost
        _add_verb(word, verb, cost + 2 * bool(prefix) + 3 * ("PARTICLE" in costs), costs)
    if "noun" in known:
        nouny = usual_tag(noun)[:2] == "NN"
        cost = 0 if usual[:2] in ("NN", "") else 1 if nouny else 2 if usual == "VBG" else 3
        noun = _add_noun(word, noun, usual, cost + special, costs)
    participle = "VERB_en" in costs and word != verb and word not in ("left", "born")
    if ("adj" in known or usual[:2] == "JJ" or hyphen) and not (participle and not hyphen):
        costs["ADJ"] = special // 2 + (0 if usual[:2] in ("JJ", "") or hyphen else 1)
        if usual[:2] != "NN":
            costs["QUALITY"] = costs["ADJ"]
    if ("adv" in known or usual[:2] == "RB") and not costs.keys() & {"FILLER", "PARTICLE"}:
        costs.setdefault("ADV", 0 if usual[:2] == "RB" or word.endswith("ly") else 3)
    if hyphen:
        costs.setdefault("NOUN_p" if "NOUN_p" in costs else "NOUN_s", 3)
        costs.setdefault("ADV", 5)
    elif not costs.keys() & {"NOUN_s", "NOUN_p"} and "ADJ" in costs:
        costs["NOUN_s"] = 6
    elif "VERB_ing" in costs:
        costs.setdefault("NOUN_s", 3)
    elif "VERB_base" in costs:
        costs.setdefault("NOUN_s", 7)
    if "VERB_s" in costs and word.endswith("s") and "NOUN_p" not in costs:
        costs["NOUN_p"], noun = 7, verb
    return prefix + noun, prefix + verb


def _guess(word: str, usual: str) -> dict[str, str]:
    """The parts of speech of an unlisted word, from its ending."""
    if usual[:2] == "RB" or (word.endswith("ly") and len(word) > 5):
        return {"adv": word} if usual[:2] == "RB" else {"adv": word, "adj": word}
    if ending := re.search(r"(?<=...)(?:ed|ing)$", word):
        root = word[: ending.start()]
        root += "e" * bool(re.search(r"(?:[cvz]|[^s]s|at|[^aeiou]l|ur|dg)$", root))
        root = re.sub(r"([^ls])\1$", r"\1", root)
        return {"verb": root, "noun": word} if word[-1] == "g" else {"verb": root}
    if word.endswith("s") and not word.endswith(_NOT_PLURAL) and len(word) > 2:
        options = singulars(word)
        root = next((option for option in options if lemmas(option)), options[0])
        return {"noun": root, "verb": root}
    if usual[:2] == "NN" and not _ADJECTIVE_ENDING.search(word):
        return {"noun": word, "verb": word}
    return {"noun": word, "adj": word, "verb": word}


def _verb_cost(lemma: str, usual: str) -> int:
    """Nearly any noun can be a verb. The more of its forms are known as verbs, the likelier."""
    if usual[:2] == "VB":
        return 0
    if usual_tag(lemma)[:2] == "VB" or lemma == "like":
        return 1
    attested = sum(any(usual_tag(f)[:2] == "VB" for f in forms) for forms in verb_forms(lemma)[1:])
    return (6, 4, 2, 1)[attested]


def _add_verb(word: str, lemma: str, cost: int, costs: dict[str, int]) -> None:
    past, participle, *_ = verb_forms(lemma)
    regular = word != lemma and word.endswith("ed")
    forms = []
    if word == lemma or word in ("found", "lay"):
        forms += ["p", "base"]
    if word in past or regular:
        forms += ["s", "p"]
    if word in participle or regular or word in ("born", "got"):
        forms.append("en")
    if word != lemma and not forms:
        forms += ["ing"] if word.endswith("ing") else ["s"] if word[-1] == "s" else ["s", "p", "en"]
    for form in forms:
        # "Tom set": a past that is spelt like the present is the less likely reading.
        own = cost + 2 * (word == lemma and form in ("s", "en"))
        # "Do" and "have" are verbs in their own right only before an object.
        costs[f"{'DOES' if lemma in ('do', 'have') else 'VERB'}_{form}"] = own
        if lemma not in ("do", "have"):
            # With nothing after it, a word that is more often a noun is seldom a verb.
            costs[f"ALONE_{form}"] = own + max(0, cost - 1)
        for name, verbs in (
            ("GIVE", lexicon.DITRANSITIVE),
            ("SEEM", lexicon.LINKING),
            ("ENJOY", lexicon.CATENATIVE),
            ("LET", lexicon.CAUSATIVE),
        ):
            if lemma in verbs:
                costs[f"{name}_{form}"] = own


def _add_noun(word: str, lemma: str, usual: str, cost: int, costs: dict[str, int]) -> str:
    if word in lexicon.ZERO_PLURALS or (word == lemma and word.endswith(("fish", "ese"))):
        costs["NOUN_s"] = costs["NOUN_p"] = cost
        return word
    if lemma != word and (usual != "NN" or word.endswith("s")) and not word.endswith("ss"):
        costs["NOUN_p"] = cost
        if word.endswith("ics") or usual == "NN":
            costs["NOUN_s"] = cost
        elif not lemmas(word):
            costs["NOUN_s"] = cost + 5
        return lemma
    costs["NOUN_s"] = cost
    if usual == "NNS" or word.endswith("s"):
        costs["NOUN_p"] = cost + 3 * (usual != "NNS")
    return word


def _capitalised(text: str, first: bool, costs: dict[str, int]) -> None:
    low = text.lower()
    if len(text) == 1 and not first and text != "I":
        costs.update(LETTER=0, NOUN_s=3, NOUN_p=3)
    if text == "US":
        costs.clear()
        costs["NAME"] = 0
        return
    if low in lexicon.CLOSED:
        if low in ("will", "may") or (not first and low != "i"):
            costs["NAME"] = 8 if text.isupper() and low != "a" and low != "us" else 2
        return
    if first and text[1:] == low[1:] and text.replace("-", "").isalpha() and low not in TITLES:
        proper = usual_tag(text) == "NNP" and lemmas(low).get("noun", low) == low
        if not proper and costs.keys() & {"OPENER", "HEDGE", "FILLER"}:
            return
        common = bool(lemmas(low.rpartition("-")[2])) or "NOUN_p" in costs
        costs["NAME"] = 0 if not common or (proper and not usual_tag(low)) else 2
        if "NOUN_p" in costs and usual_tag(text) == "NNP" and not lemmas(low):
            costs["NAME"] = 0
        if not costs["NAME"]:
            for tag in costs.keys() - {"NAME"}:
                costs[tag] += 2
        if is_nationality(text):
            costs["ADJ"] = 0
        return
    for tag in list(costs):
        if tag.startswith(VERBAL) and not (first or text.isupper()):
            del costs[tag]
        elif tag not in ("TIME", "UNIT", "SCALE", "LETTER", "VARIABLE"):
            costs[tag] += 3 if tag[:4] in ("NOUN", "ADJ") else 9
    if is_nationality(text):
        costs["ADJ"] = 0
    costs.setdefault("NOUN_s", 4 + 4 * ("NOUN_p" in costs))
    costs["NAME"] = 0


def _favour(evidence: str, costs: dict[str, int]) -> None:
    for tag in costs:
        verbal = tag.startswith(VERBAL)
        if evidence == "name":
            costs[tag] += 8
        else:
            costs[tag] = 0 if verbal == (evidence == "verb") else costs[tag] + 4
    if evidence == "name":
        costs["NAME"] = 0


def narrowed(words: list[str], costs: list[Costs]) -> list[Costs]:
    """Settle the words whose neighbours leave little doubt, as "visits" in "it visits the cat".

    Many sentences then have the same classes, and are parsed only once.
    """
    settled = list(costs)
    following = "end"
    for place in range(len(words) - 1, 0, -1):
        word, before = words[place], words[place - 1]
        if word in lexicon.CLOSED or word in lexicon.AUXILIARIES:
            following = "article" if word == "the" else "end" if word in _ENDS_PHRASE else ""
            continue
        wanted = ""
        if following == "article" and (before in _BEFORE_VERB or words[place - 2] == "the"):
            wanted = "VERB"
        elif following == "end" and before == "the":
            wanted = "NOUN"
        elif following == "end" and before in ("is", "are"):
            wanted = "ADJ"
        only = wanted and _only(costs[place], wanted)
        if only:
            settled[place] = only
        following = "end" if only and wanted == "VERB" else ""
    return settled


@lru_cache(maxsize=WORDS_CACHED)
def _only(costs: Costs, wanted: str) -> Costs:
    """The classes of one part of speech, if the word is likely to be that and is not special."""
    tags = dict(costs)
    special = tags.keys() & _SPECIAL
    if special or not any(tag.startswith(wanted) and cost <= 2 for tag, cost in costs):
        return ()
    starts = ("VERB", "GIVE", "SEEM") if wanted == "VERB" else wanted
    return tuple((tag, 0) for tag, cost in costs if tag.startswith(starts) and cost <= 2)
