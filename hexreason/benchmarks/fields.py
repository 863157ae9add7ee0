"""Which field of a record holds which part of a question, and the forms that its value takes."""

import ast
import json
import re
import reprlib
import warnings
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from hexreason.errors import InputError
from hexreason.files.raw_record import field_name
from hexreason.files.text import tidy

# For each part, groups of names. A later group counts only where no earlier one is present.
_NAMES = {
    "premises": (
        "premises premise premisses premiss context theory facts fact rules rule assumptions "
        "passage knowledge knowledgebase",
        "text story paragraph background scenario given givens evidence sentence1",
    ),
    "statement": (
        "statement conclusion hypothesis claim",
        "question query",
        "statements conclusions claims questions assertion proposition goal sentence2",
    ),
    "label": (
        "answer label gold goldlabel goldanswer expect expected expectedanswer expectedverdict "
        "expectedlabel expectedresult correctanswer groundtruth answerkey",
        "verdict truth truthvalue target answers labels result outcome solution class",
    ),
    "options": ("options choices answeroptions answerchoices",),
    "id": ("id", "exampleid questionid qid uid caseid identifier", "no number name"),
    "story": ("storyid",),
    "hops": ("hops", "qdep depth"),
    "formulas": ("premisesfol premisefol contextfol",),
    "statement_formula": ("conclusionfol statementfol hypothesisfol",),
    "nl2fol": ("nl2fol",),
    "translations": ("translations",),
    "judgements": ("judgements judgments",),
    "reasoning": ("reasoning", "explanation"),
}
_PARTS = {
    name: (part, rank)
    for part, groups in _NAMES.items()
    for rank, group in enumerate(groups)
    for name in group.split()
}
_NUMBERED = re.compile(r"(?:premises?|fact|rule|p)\d+")
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_STRAIGHT = str.maketrans("‘’‚‛“”„‟", "''''\"\"\"\"")
_LITERAL = re.compile(r"""\s*(?:\[\s*(?:["'{].*)?\]|\{\s*["'].*\})\s*""", re.S)
_LONGEST_PYTHON_LITERAL = 1_000_000

COLUMNS = "premises (or context) and statement (or conclusion, hypothesis, question)"


def is_header(cells: Sequence[str]) -> bool:
    return {"premises", "statement"} <= _layout(tuple(cells)).keys()


class Fields:
    """A record's values, by the part that they play."""

    def __init__(self, record: Mapping[str, Any]) -> None:
        self._record = record
        self._layout = _layout(tuple(record))

    def __contains__(self, part: str) -> bool:
        return part in self._layout

    def each(self, part: str) -> dict[str, Any]:
        """The fields that hold a part and are not blank."""
        values = {key: self._record[key] for key in self._layout.get(part, ())}
        return {key: value for key, value in values.items() if value not in (None, "")}

    def get(self, part: str) -> Any:
        return next(iter(self.each(part).values()), None)

    def others(self) -> dict[str, Any]:
        used = {key for keys in self._layout.values() for key in keys}
        return {key: value for key, value in self._record.items() if key not in used}


@lru_cache(maxsize=16)
def _layout(keys: tuple[str, ...]) -> dict[str, list[str]]:
    ranked: dict[str, dict[int, list[str]]] = {}
    for key in keys:
        name = field_name(key)
        if found := ("premises", 0) if _NUMBERED.fullmatch(name) else _PARTS.get(name):
            ranked.setdefault(found[0], {}).setdefault(found[1], []).append(key)
    return {part: groups[min(groups)] for part, groups in ranked.items()}


def as_text(value: object, what: str) -> str:
    """Text as it would be typed in a plain editor."""
    if not isinstance(value, str):
        raise InputError(f"{what} must be text, not {reprlib.repr(value)}")
    text = tidy(value).strip()
    if text.isascii():
        return text
    if half := _SURROGATE.search(text):
        raise InputError(f"there is half a character ({half.group()!a}) in {what}")
    return text.translate(_STRAIGHT)


def unpacked(value: Any, what: str) -> Any:
    """A list or an object that was saved in a cell, as JSON or as Python prints it."""
    if not isinstance(value, str):
        return value
    for text in dict.fromkeys((value, as_text(value, what))):
        if not _LITERAL.fullmatch(text):
            continue
        try:
            return json.loads(text, strict=False)
        except (ValueError, RecursionError):
            pass
        try:
            with warnings.catch_warnings(action="ignore"):
                # NumPy prints one item a line with no commas, and Python would join them.
                items = re.sub(r"""(?<=["'])\s+(?=["'][^\s,\]])""", ", ", text.strip())
                return ast.literal_eval(items[:_LONGEST_PYTHON_LITERAL])
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            pass
    if _LITERAL.fullmatch(value):
        raise InputError(f"{what} looks like a list, but its quotes or commas are wrong")
    return value
