"""Which premises prove nothing, because another sentence may qualify them.

A heading, a list's lead-in or an exception changes what its neighbours say. Unless the neighbour
already says as much itself, it is safer left unread.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from hexreason.english import lexicon
from hexreason.english.dictionary import lemmas, stem, usual_tag
from hexreason.english.lexicon import word_set
from hexreason.logic.parser import looks_like_formula

_NEUTRAL = word_set("""
    fact premise rule policy term condition general note background introduction overview summary
    definition context information detail data knowledge basic scope section part chapter article
    handbook guideline statement follow know assume suppose consider give here true hold apply""")
"""A heading or lead-in made of these alone restricts nothing."""
_DESCRIBING = re.compile(
    r"the following (?:paragraph|passage|sentence|statement|text)s? (?:each )?describes? "
    rf"(?:an? (?:set|group|row) of )?(?:(?:{'|'.join(lexicon.NUMBERS)}|[0-9]+) )?"
    r"(?:object|item|thing)s(?: (?:arranged |placed )?in (?:a )?(?:fixed )?(?:order|row))?[.:]"
)
"""This only says what the text is about, and is no condition on it."""
_TOPICS = word_set("""
    access approval attendance benefit billing conduct eligibility expense fee holiday hour leave
    parking pay payment privacy refund sabbatical safety security study training travel""")
"""A heading that ends in one of these names a subject, and not a class of people."""
_NARROWING = word_set("if when unless only not no never cannot for during before after except")
_DOUBTING = word_set("myth rumour rumor claim allegation draft proposal example scenario option")
_EXCEPTING = re.compile(
    r"\b(?:exempt\w*|exception(?:s)?|excepted|exclu(?:de[sd]?|sions?)|waive[sdr]?|excused|optional"
    r"|overrid\w+|supersede[sd]?|precedence|notwithstanding|repealed|inapplicable"
    r"|(?:not|n't|never|only|longer) (?:apply|applies|applicable|cover(?:ed)?|included?)"
    r"|(?:apply|applies|valid) only|(?:conditions|restrictions|terms) apply)\b"
)
_DENYING = re.compile(
    r"(?:not |n't |\bin)(eligible|entitled|qualify|count|affected|\w{4,}able)\.?$"
)
"""These make an exception too, unless another premise says what they mean."""
_POINTING = re.compile(
    r"(?:\w+,? )?(?:this|that|these|those|such|the (?:above|rule|offer|policy|requirement))\b"
    r"|(?:except|unless|only|provided|otherwise|subject to|not|if so)\b"
    r"|(?:or|at least|just|until|before|after|during|while|when|for|on|in|with|without)\b[^,]*$"
    r"|.* only\.?$"
)
_LOOKING_BACK = ("the offer", "the rule ", "the policy ", "the requirement ", "alternatively")
_CONTRASTING = re.compile(r"(?:\w+ ){0,4}\w*,? ?however\b|(?:but|yet|nevertheless|nonetheless)\b")
SCOPING = re.compile(
    r"\b(?:this (?:section|part|chapter)|\w+ below|(?:what|that) follows?|the next \w+(?: \w+)?)"
    r" (?:only )?(?:appl|cover|concern|is for|are for)"
)
"""In lower case: a sentence that says whom the next ones are about."""
_ANNOUNCING = re.compile(
    r"\b(?:the following|as follows|listed below|of these \w*+ ?(?:hold|appl|is|are))"
    r"|^(?:imagine|pretend) (?:an?|the|that|if|you|we)\b"
    rf"|{SCOPING.pattern}"
)
_FOLLOWING_ON = re.compile(
    r"(?:Then|And then|As a result)\b(?!,? (?:if|when|all|every|no)\b)"
    r"|(?:He|She|It|They) (?:will|would)\b"
)
_AFTERTHOUGHT = re.compile(r";|\b(?:but|although|though|however)\b")
_GENERAL = word_set("all every each any no only anyone everyone nobody whoever")
_CONDITIONS = word_set("if when whenever unless who that which whose provided")
_UNMARKED = "this looks like a heading"
_LONGEST_SEEN = 400


class _Outline(NamedTuple):
    """What can be told of a sentence without reading it."""

    words: tuple[str, ...]
    stems: frozenset[str]
    """Of its nouns, verbs and adjectives."""
    particular: bool
    """Whether it tells a fact about someone who is named."""
    cue: str
    """Its words that make an exception."""
    level: int
    """How many marks of a heading it has."""


@lru_cache(maxsize=2048)
def _shape(text: str) -> _Outline:
    text = text[:_LONGEST_SEEN].replace("’", "'")
    written = re.findall(r"[^\W_]+", text)
    words = tuple(word.lower() for word in written)
    stems = frozenset(stem(word) for word in words if word not in lexicon.CLOSED)
    first = words[0] if words else "the"
    labelled = any(c.isdigit() or c.isupper() for c in "".join(written[1:2]))
    name = not (lemmas(first) and usual_tag(first)) or first in lexicon.FIRST_NAMES or labelled
    named = (name and first not in lexicon.CLOSED) or first in ("he", "she", "i", "my")
    plural = not {"are", "must", "may", "can", "will"}.isdisjoint(words[1:2]) and first[-1] == "s"
    particular = named and not plural and _CONDITIONS.isdisjoint(set(words) - {"who", "that"})
    cue = _EXCEPTING.search(text.lower())
    marks = None if _is_comment(text) else re.match(r"#++(?!\d)", text)
    level = marks.end() if marks else 0
    return _Outline(words, stems, particular, cue.group() if cue else "", level)


def says_nothing(text: str) -> bool:
    """Whether this is a heading or a lead-in with nothing in it to read."""
    if text[:1] != "#" and text[-1:] != ":":
        return False
    shape = _shape(text)
    return _is_neutral(shape) or _is_comment(text) or (shape.level > 0 and text[-1] not in ".!")


def _is_comment(text: str) -> bool:
    return text.startswith("# ") and text.endswith(".")


@lru_cache(maxsize=4096)
def _is_marked(text: str) -> bool:
    """Whether a sentence that was understood could have any bearing on another."""
    low = text[:_LONGEST_SEEN].lower()
    starts = (
        low.startswith(("#", "this ", *_LOOKING_BACK))
        or _FOLLOWING_ON.match(text)
        or _CONTRASTING.match(low)
    )
    return bool(
        starts
        or text[-1:] != "."
        or _ANNOUNCING.search(low)
        or _EXCEPTING.search(low)
        or _DENYING.search(low)
    )


def withheld(texts: Sequence[str], unread: Collection[int]) -> dict[int, str]:
    """The places of the premises that must prove nothing, each with the reason.

    `texts` are the premises in order, and `unread` the places of those that were not understood.
    A formula is never withheld, and withholds nothing.
    """
    if not (unread or any(map(_is_marked, texts))):
        return {}
    english = {i: text for i, text in enumerate(texts) if not looks_like_formula(text[:2000])}
    lost = frozenset(unread)
    found = (*_introduced(english, lost), *_headed(english, lost), *_excepted(english, lost))
    return {place: reason for place, reason in reversed(found) if place not in lost}


def _quoted(text: str) -> str:
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def _is_neutral(shape: _Outline) -> bool:
    plain = all(word in _NEUTRAL or word.isdigit() for word in shape.stems)
    return plain and {*shape.words}.isdisjoint({*_NARROWING, "any", "some", "none", "either"})


def _level(texts: dict[int, str], place: int, unread: frozenset[int]) -> int:
    """How deep a heading is, or 0. One with no marks is deeper than any with them."""
    text = texts[place]
    shape = _shape(text)
    if shape.level or text[-1:] in ".!?;," or len(shape.words) > 5:
        return shape.level
    verbless = lexicon.AUXILIARIES.keys().isdisjoint(shape.words) and bool(shape.words)
    nouns = verbless and not shape.particular and usual_tag(shape.words[-1])[:2] == "NN"
    stops = texts.get(place + 1, "")[-1:] == "."
    return 9 if verbless and text[-1] != ":" and (place in unread or (nouns and stops)) else 0


def _headed(texts: dict[int, str], unread: frozenset[int]) -> Iterator[tuple[int, str]]:
    levels = {place: _level(texts, place, unread) for place in texts}
    titled = [place for place, level in levels.items() if level == 1] == [0]
    above: list[int] = []
    for place, level in levels.items():
        if level:
            above = [each for each in above if levels[each] < level]
            title = titled and place == 0 and _is_plain(_shape(texts[0]))
            above += [] if title else [place]
            if level == 9:
                yield place, _UNMARKED
            continue
        for heading in above:
            if not _stands_under(_shape(texts[place]), _shape(texts[heading])):
                yield place, f"the heading {_quoted(texts[heading])} may limit this"


def _is_plain(heading: _Outline) -> bool:
    """Whether a heading only names something, and sets no condition."""
    dated = any(word.isdigit() and len(word) == 4 for word in heading.words)
    doubted = any(stem(word) in _DOUBTING or word in _DOUBTING for word in heading.words)
    return _NARROWING.isdisjoint(heading.words) and not (dated or doubted)


def _stands_under(sentence: _Outline, heading: _Outline) -> bool:
    """Whether a sentence means the same with its heading and without."""
    if _is_neutral(heading):
        return True
    if not _is_plain(heading):
        return False
    topic = {word for word in heading.stems if word not in _NEUTRAL and not word.isdigit()}
    if sentence.particular or topic <= sentence.stems or heading.words[0] in ("who", "what", "how"):
        return True
    people = any(lexicon.PEOPLE & {stem(word)} or word in _GENERAL for word in sentence.words[:3])
    bare_duty = "must" in sentence.words and _CONDITIONS.isdisjoint(sentence.words)
    return stem(heading.words[-1]) in _TOPICS and people and not bare_duty


def _introduced(texts: dict[int, str], unread: frozenset[int]) -> Iterator[tuple[int, str]]:
    """Nothing shows where a list without marks ends, so it runs to the next heading."""
    lead = None
    for place, text in texts.items():
        start, colon, rest = text.partition(": ")
        # A lead-in that holds its own items has them after semicolons.
        open_ended = place in unread and rest[:1].isupper() and not {",", ";"} & {*rest}
        announces = not colon and _ANNOUNCING.search(text.lower())
        announces = announces if announces and not _DESCRIBING.fullmatch(text.lower()) else None
        if _shape(text).level:
            lead = None
        elif text[-1:] == ":" or open_ended or announces:
            lead = None if _is_neutral(_shape(start)) else text
        elif _FOLLOWING_ON.match(text) and _may_hang_on(text, texts.get(place - 1, "")):
            yield place, f"this may hang on the condition in {_quoted(texts[place - 1])}"
        elif lead:
            yield place, f"this may be an item under {_quoted(lead)}"


def _may_hang_on(text: str, before: str) -> bool:
    """A sentence that speaks of the condition itself settles it, and is no further result."""
    condition = re.search(r"\b(?:if|might|could)\b[^,]*", before[:_LONGEST_SEEN], re.IGNORECASE)
    if condition is None:
        return False
    about = {stem(word) for word in _shape(condition.group()).words if word not in lexicon.CLOSED}
    return text.startswith(("Then", "And", "As")) or about.isdisjoint(_shape(text).stems)


def _excepted(texts: dict[int, str], unread: frozenset[int]) -> Iterator[tuple[int, str]]:
    shapes = {place: _shape(text) for place, text in texts.items()}
    rules = [p for p, shape in shapes.items() if not (shape.particular or shape.cue or shape.level)]
    applied = {s.cue for s in shapes.values() if s.cue and _is_applied(s)}
    waiting, last = set(rules), None
    uses = Counter(word for shape in shapes.values() for word in shape.stems)
    for place, text in texts.items():
        shape, low = shapes[place], text[:80].lower()
        bare = shape.words[:1] == ("this",) and any(map(_is_finite, shape.words[1:2]))
        points = bare or low.startswith(_LOOKING_BACK) or (place in unread and _POINTING.match(low))
        excepts = shape.cue and shape.cue not in applied
        reached = (
            {last} if last is not None and (excepts or points or _CONTRASTING.match(low)) else set()
        )
        if points or (excepts and _POINTING.match(low)):
            reached |= {place - 1} & texts.keys()
        if excepts:
            # "Children are exempt" does not say from what.
            source = shape.words[shape.words.index("from") :] if "from" in shape.words else ()
            about = {rule for rule in waiting if shapes[rule].stems & {*map(stem, source)}}
            reached |= about or waiting
        denied = None if shape.particular else _DENYING.search(text[-40:].lower())
        if denied and uses[stem(denied[1])] == 1 and last is not None:
            root = denied[1].removesuffix("able")
            reached |= (
                {last} if root == denied[1] or {root, f"{root}e"} & shapes[last].stems else set()
            )
        if excepts and _AFTERTHOUGHT.search(text[:_LONGEST_SEEN].partition(shape.cue)[0]):
            reached.add(place)
        waiting -= reached
        yield from ((rule, f"{_quoted(text)} may make an exception to this") for rule in reached)
        last = place if place in waiting else last


def _is_finite(word: str) -> bool:
    verb = usual_tag(word) in ("VBZ", "VBD", "MD", "RB") or word in lexicon.AUXILIARIES
    return verb or (word.endswith("s") and "verb" in lemmas(word))


def _is_applied(shape: _Outline) -> bool:
    """As in "Visitors pay unless they are exempt", which leaves no bare rule behind."""
    first = shape.cue.split()[0]
    before = shape.words[: shape.words.index(first)] if first in shape.words else ()
    return "unless" in before or "non" in before or ("not" in before and "who" in before)
