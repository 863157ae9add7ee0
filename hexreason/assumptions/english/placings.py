"""What a wording says about order: on which scale, towards which end, and in which place."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hexreason.english import lexicon
from hexreason.english.dictionary import lemmas, usual_tag
from hexreason.english.meaning.frames import Frame
from hexreason.logic.formula import (
    Const,
)

_STILL = "be(?: located| placed| seated| parked| positioned| standing| sitting)?|sit|stand|lie"
RACING = "finish|come(?: in)?|place|rank|be ranked|arrive"
_VERB = re.compile(
    rf"(?:(?P<racing>{RACING})|{_STILL}) (?P<directly>directly |immediately )?(?P<rest>.+)"
)
_RELATIONS = {
    "before": ("turn", True),
    "after": ("turn", False),
    "ahead of": ("queue", True),
    "in front of": ("queue", True),
    "behind": ("queue", False),
    "to the left of": ("row", True),
    "to the right of": ("row", False),
    "above": ("height", True),
    "below": ("height", False),
}
_ENDS = {
    "left": ("row", True), "right": ("row", False), "top": ("height", True),
    "bottom": ("height", False), "front": ("queue", True), "back": ("queue", False),
}  # fmt: skip
_NTH = f"(?:(?P<nth>{'|'.join(lexicon.ORDINALS)}) ?)?"
_CONTEXT = r"(?: (?P<context>(?:in|on|at) .+))?"
_RELATION = re.compile(f"(?P<words>{'|'.join(_RELATIONS)}) _{_CONTEXT}")
_FROM_AN_END = re.compile(
    rf"(?:(?:at|on) )?{_NTH}(?:from (?:the )?)?(?P<end>{'|'.join(_ENDS)})(?P<most> ?most)?"
    rf"(?(most)(?: (?P<noun>\w+))?){_CONTEXT}"
)
_IN_TURN = re.compile(rf"(?:in )?{_NTH}(?P<last>(?:to )?last)?(?: place| in line)?{_CONTEXT}")
_SUPERLATIVE = re.compile(
    rf"{_NTH}(?:(?P<degree>most|least) )?(?P<word>\w+)(?: (?P<noun>\w+))?{_CONTEXT}"
)
_OPPOSITES = {
    "short": "tall", "young": "old", "new": "old", "light": "heavy", "small": "large",
    "slow": "fast", "low": "high", "poor": "rich", "weak": "strong", "late": "early", "bad": "good",
    "cheap": "expensive", "little": "much",
}  # fmt: skip


class Placing(NamedTuple):
    """What a wording says about order."""

    scale: str
    forward: bool
    """Whether it puts its subject towards the first end, or counts from that end."""
    nth: int = 0
    """The subject's place, or 0 if the wording relates it to another thing."""
    directly: bool = False
    noun: str = ""
    context: str = ""


def _graded(word: str, degree: str | None) -> tuple[str, bool]:
    """The scale of an adjective, and whether more of it is towards the first end."""
    base = word if degree else lemmas(word).get("adj") or lemmas(word).get("adv", word)
    base = {"big": "large", "less": "little"}.get(base, base)
    return _OPPOSITES.get(base, base), (base in _OPPOSITES) == (degree in ("less", "least"))


def _comparative(words: Sequence[str]) -> Placing | None:
    """As "be taller than _", "be more careful than _" and "run faster than _" are."""
    if words[-2:] != ["than", "_"] or len(words) not in (4, 5):
        return None
    verb, *degree, word = words[:-2]
    first = words[1]
    if degree not in ([], ["more"], ["less"]) or "_" in words[:-1]:
        return None
    if usual_tag(first) not in ("JJR", "RBR") and first not in lexicon.COMPARATIVES:
        return None
    scale, forward = _graded(word, "".join(degree))
    return Placing(scale if verb == "be" else f"{verb} {scale}", forward)


def placing_of(frame: Frame) -> Placing | None:
    if frame.modals or frame.subject is None:
        return None
    words = [word.removesuffix("/n") for word in frame.signature[2][1:]]
    if found := _comparative(words):
        return found
    if not (verb := _VERB.fullmatch(" ".join(words).replace("-", " "))):
        return None
    relation = _RELATION.fullmatch(verb["rest"])
    # A place such as "the top", or a race, is known by its name.
    others = frame.terms[2 if relation else 1 :]
    names = (term.name if isinstance(term, Const) else "_" for term in others)
    start = relation.end("words") + 2 if relation else 0
    rest = verb["rest"][:start] + re.sub(r"\b_\b", lambda _: next(names, "_"), verb["rest"][start:])
    race = verb["racing"] and verb["racing"].removesuffix(" in").replace("be ranked", "rank")
    if "_" in rest[start:].split():
        return None
    if relation := _RELATION.fullmatch(rest):
        axis, forward = _RELATIONS[relation["words"]]
        if (race and axis == "row") or (verb["directly"] and not race and axis == "height"):
            return None
        directly = bool(verb["directly"])
        return Placing(race or axis, forward, 0, directly, "", relation["context"] or "")
    return None if verb["directly"] else _ordinal(rest, race, words[0] == "be")


def _ordinal(text: str, race: str | None, stated: bool) -> Placing | None:
    scale, forward, noun = "", True, None
    if (found := _IN_TURN.fullmatch(text)) and (found["nth"] or found["last"] == "last"):
        scale, forward = race or "queue", not found["last"]
    elif not race and (found := _FROM_AN_END.fullmatch(text)):
        # "On the left" and "at the back" are places that many can share.
        if found["nth"] or found["most"] or text.startswith(("at top", "on top", "at bottom")):
            (scale, forward), noun = _ENDS[found["end"]], found["noun"]
    elif not race and stated and (found := _SUPERLATIVE.fullmatch(text)):
        word, noun = found["word"], found["noun"]
        inflected = word.endswith("st") and lemmas(word).get("adj", word) != word
        if found["degree"] or (inflected and word not in ("most", "least")):
            scale, forward = _graded(word, found["degree"])
    if not (scale and found):
        return None
    nth = lexicon.ORDINALS.get(found["nth"], 1)
    return Placing(scale, forward, nth, False, noun or "", found["context"] or "")
