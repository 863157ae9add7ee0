"""Fields of a record that could each be the statement, or the premises."""

import re
from collections.abc import Iterator

from hexreason.benchmarks.fields import Fields
from hexreason.english.dictionary import lemmas, stem
from hexreason.files.raw_record import field_name
from hexreason.logic.parser import looks_like_formula

_INSTRUCTION = re.compile(
    r"\b(?:a|above|according|and|are?|argument|based|be|can|claim|conclu\w+|context|correct|decide"
    r"|determine|do|does|entail\w*|facts?|follow\w*|from|given|holds?|hypothesis|if|infer\w*"
    r"|information|is|it|logically|necessarily|of|on|or|passage|premises?|sentence|statements?|text"
    r"|that|the|these|this|to|uncertain|unknown|valid|we|whether|what|answer|between|draw\w*"
    r"|label|relation\w*|so|support\w*|truth|value|you)\b"
    r"|\b(?:true|yes)(?:\W+(?:or\W+)?(?:false|no|not|neither))?\b"
)
_ONLY_IN_SENTENCES = re.compile(
    r"\b(?:is|are|was|were|has|have|can|may|must|will|if|all|every\w*|some\w*|no|not)\b", re.I
)
_WHOLE_PREMISES = ("premise", "premiss", "context", "theory", "passage", "knowledge")
_LONGEST_NAME = 6
"""In words."""


def rivalry(fields: Fields) -> str | None:
    """Why the user must say which fields to take, if so."""
    for part, doubt in _doubts(fields):
        return f"{doubt}; name the right one with --column {part}=NAME"
    return None


def _doubts(fields: Fields) -> Iterator[tuple[str, str]]:
    for other, asked in fields.passed_over("statement").items():
        for taken, statement in fields.each("statement").items():
            if _gist(asked) not in ([], _gist(statement)):
                yield "statement", f"both {taken!r} and {other!r} could be the statement"
    premises, others = fields.guessed("premises"), fields.passed_over("premises")
    if len(premises) + len(others) < 2:
        return
    stops = any(str(text).rstrip(" ]'\"").endswith(".") for text in (premises | others).values())
    for taken, text in premises.items():
        if not field_name(taken).startswith(_WHOLE_PREMISES) and _is_name(text, stops):
            yield "premises", f"{taken!r} holds {text!r}, which may be a name and no premise"
    if not any(field_name(taken).startswith(_WHOLE_PREMISES) for taken in premises):
        for other, text in others.items():
            if premises and text not in premises.values() and not _is_name(text, stops):
                yield (
                    "premises",
                    f"{other!r} could hold premises, as well as {next(iter(premises))!r}",
                )


def _gist(text: object) -> list[str]:
    """The words of a statement, or of a question about it, without those of an instruction."""
    words = re.findall(r"\w+|[¬~]", _INSTRUCTION.sub(" ", str(text)[:2000].lower()))
    return [stem(word) for word in words]


def _is_name(text: object, others_have_stops: bool) -> bool:
    """Whether a value is like "modus ponens" or "rule 7", and unlike a sentence."""
    if not isinstance(text, str):
        return isinstance(text, int | float)
    words = re.findall(r"[^\W_]+", text[:200].lower())
    if len(words) > _LONGEST_NAME or _ONLY_IN_SENTENCES.search(text) or text.startswith("["):
        return False
    if looks_like_formula(text):
        return text.isalnum() and others_have_stops  # "R1" is a formula only among formulas.
    has_verb = any("verb" in lemmas(word) for word in words[1:] if word not in ("rule", "law"))
    return not has_verb or (others_have_stops and not text.rstrip().endswith("."))
