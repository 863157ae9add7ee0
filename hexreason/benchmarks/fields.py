"""Which field of a record holds which part of a question, and the forms that its value takes."""

import ast
import json
import re
import reprlib
import warnings
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

from hexreason.benchmarks.instructions import instruction_in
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
    "merged": ("merged",),
    "story": ("storyid",),
    "hops": ("hops", "qdep depth"),
    "formulas": ("premisesfol premisefol contextfol",),
    "statement_formula": ("conclusionfol statementfol hypothesisfol",),
    "nl2fol": ("nl2fol",),
    "translations": ("translations",),
    "judgements": ("judgements judgments",),
    "reasoning": ("reasoning", "explanation"),
}
PARTS = tuple(_NAMES)
_RANKS = {
    name: (part, rank)
    for part, groups in _NAMES.items()
    for rank, group in enumerate(groups)
    for name in group.split()
}
_NUMBERED = re.compile(r"(?:premises?|fact|rule|p)\d+")
_ONE_OPTION = re.compile(r"(?:option|choice)[a-h0-9]")
_LETTERS = "letters"
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_STRAIGHT = str.maketrans("‘’‚‛“”„‟", "''''\"\"\"\"")
_LITERAL = re.compile(r"""\s*(?:\[\s*(?:["'{].*)?\]|\{\s*["'].*\})\s*""", re.S)
_LONGEST_PYTHON_LITERAL = 1_000_000

COLUMNS = "premises (or context) and statement (or conclusion, hypothesis, question)"

Columns: TypeAlias = tuple[tuple[str, str], ...]
"""Parts, each with a field that the user says holds it, or with "" if none does."""


def is_header(cells: Sequence[str], columns: Columns = ()) -> bool:
    return {"premises", "statement"} <= _layout(tuple(cells), columns).keys()


class Fields:
    """A record's values, by the part that they play."""

    def __init__(self, record: Mapping[str, Any], columns: Columns = ()) -> None:
        self._record, self._columns = record, columns
        self._layout = _layout(tuple(record), columns)
        # Columns A, B and C may as well hold a syllogism's terms.
        if _LETTERS in self._layout and instruction_in(str(self.get("statement")).strip()[:1000]):
            self._layout = _layout(tuple(record), columns, lettered=True)

    def __contains__(self, part: str) -> bool:
        return part in self._layout

    @property
    def taken(self) -> dict[str, list[str]]:
        """The names of the fields that hold each part."""
        return {part: groups[0] for part, groups in self._layout.items() if part in PARTS}

    def each(self, part: str) -> dict[str, Any]:
        """The fields that hold a part and are not blank."""
        return self._filled(self._layout.get(part, ())[:1])

    def guessed(self, part: str) -> dict[str, Any]:
        """As `each`, unless the user named them."""
        return {} if part in dict(self._columns) else self.each(part)

    def passed_over(self, part: str) -> dict[str, Any]:
        """The fields that would hold a part if those with likelier names were not there."""
        return self._filled(self._layout.get(part, ())[1:])

    def get(self, part: str) -> Any:
        return next(iter(self.each(part).values()), None)

    def others(self) -> dict[str, Any]:
        used = {key for keys in self.taken.values() for key in keys}
        return {key: value for key, value in self._record.items() if key not in used}

    def _filled(self, groups: Sequence[list[str]]) -> dict[str, Any]:
        values = {key: self._record[key] for keys in groups for key in keys}
        return {key: value for key, value in values.items() if value not in (None, "")}


@lru_cache(maxsize=16)
def _layout(
    keys: tuple[str, ...], columns: Columns, lettered: bool = False
) -> dict[str, list[list[str]]]:
    """For each part, the groups of fields that could hold it, the likeliest first."""
    ranked: dict[str, dict[int, list[str]]] = {}
    named = [(part, key) for part, name in columns for key in matching(name, keys)]
    for part, key in named:
        ranked.setdefault(part, {0: []})[0].append(key)
    for key in keys:
        part, rank = _usual_part(field_name(key), lettered)
        if part and part not in dict(columns) and all(key != own for _, own in named):
            ranked.setdefault(part, {}).setdefault(rank, []).append(key)
    ranked.get("options", {}).get(1, []).sort(key=field_name)
    found = ((part, sorted(ranked[part].items())) for part in (*PARTS, _LETTERS) if part in ranked)
    return {part: [group for _, group in groups] for part, groups in found}


def matching(name: str, keys: Sequence[str]) -> list[str]:
    return (
        [name] if name in keys else [k for k in keys if name and field_name(k) == field_name(name)]
    )


def _usual_part(name: str, lettered: bool) -> tuple[str, int]:
    if _NUMBERED.fullmatch(name):
        return "premises", 0
    if re.fullmatch("[a-h]", name):
        return ("options", 1) if lettered else (_LETTERS, 0)
    if _ONE_OPTION.fullmatch(name):
        return "options", 1
    return _RANKS.get(name, ("", 0))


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
