"""A question's options, and the label that picks one of them."""

import re
import reprlib
from collections.abc import Mapping
from string import ascii_uppercase

from hexreason.benchmarks.fields import as_text, unpacked
from hexreason.errors import InputError
from hexreason.files.labels import label_named, read_label, verdict_named

_LETTERED = re.compile(r"\(?([A-Za-z])\s*(?:[).:]\s*(.*))?", re.S)
_BEFORE_A_LETTER = re.compile(r"[\s|;,/]+(?=\(?[A-Za-z]\)\s*\w|[A-Ha-h][.:]\s*\w)")
_ABOUT_OTHER_OPTIONS = re.compile(
    r"(?:none|all|both|neither|any|either)(?: [a-h] (?:and|n?or) [a-h]| of (?:the|these|them)"
    r"(?: (?:above|others?|options|choices|answers|statements))*)?"
    r"(?: (?:is|are) (?:true|correct|false))?\.?",
    re.I,
)


def read_options(value: object) -> dict[str, str]:
    """Each option's text, by its letter. An option with no letter has that of its place."""
    value = unpacked(value, "the options")
    if isinstance(value, dict):
        value = [f"{letter}) {text}" for letter, text in value.items()]
    elif not isinstance(value, list | None):
        value = _split(as_text(value, "the options"))
    texts = [str(o) if isinstance(o, bool) else as_text(o, "an option") for o in value or ()]
    if len(texts) > len(ascii_uppercase):
        raise InputError(f"there are more than {len(ascii_uppercase)} options")
    marks = [_LETTERED.fullmatch(text) for text in texts]
    options: dict[str, str] = {}
    for letter, text, mark in zip(ascii_uppercase, texts, marks, strict=False):
        # In a list with no letters, "J. Smith is first" keeps its initial.
        if mark and mark[2] and (all(marks) or verdict_named(mark[2])):
            letter, text = mark[1].upper(), mark[2]
        if letter in options:
            raise InputError(f"two options have the letter {letter}")
        options[letter] = " ".join(text.split())
    return options


def _split(cell: str) -> list[str]:
    """A statement may hold a comma, so the surest separator that the cell has is taken."""
    pieces = _BEFORE_A_LETTER.split(cell) if _LETTERED.fullmatch(cell) else [cell]
    words = [word for piece in pieces for word in re.split(r"\s*[|;,/\n]\s*", piece) if word]
    if all(verdict_named(re.sub(r"^\(?\w\s*[).:]", "", word)) for word in words):
        return words
    if "\n" in cell or len(pieces) == 1:
        pieces = cell.splitlines() if "\n" in cell else re.split(r"\||(?<=[.!?])\s*;", cell)
    return [piece for piece in pieces if piece.strip()]


def check_statements(options: Mapping[str, str]) -> None:
    """Refuse options that could not each be asked as a statement."""
    if len(options) < 2:
        raise InputError("multiple choice needs two options or more: give one a line, or a list")
    for text in options.values():
        if verdict_named(text) or _ABOUT_OTHER_OPTIONS.fullmatch(text):
            raise InputError(f"the option {reprlib.repr(text)} is not a statement")


def read_answer(answer: object, options: Mapping[str, str]) -> str | None:
    """The label where the options are verdicts, or there are none: in words, or as a letter."""
    lettered = isinstance(answer, str) and _LETTERED.fullmatch(as_text(answer, "the answer"))
    if not lettered:
        return label_named(answer) or read_label(answer)
    letter, words = lettered[1].upper(), lettered[2]
    chosen = verdict_named(options.get(letter))
    if words and (named := read_label(words)) and chosen not in (None, named):
        raise InputError(f"the answer says {named}, but option {letter} is {chosen}")
    if verdict := chosen or verdict_named(words or letter):
        return verdict
    fault = f"the options are {', '.join(options)}" if options else "the row has no options"
    raise InputError(f"the answer is the letter {letter}, but {fault}")


def read_choice(answer: object, options: Mapping[str, str]) -> str:
    """The label of a multiple-choice question, from an option's letter, its text, or both."""
    text = " ".join(as_text(answer, "the answer").split()) if isinstance(answer, str) else ""
    lettered = _LETTERED.fullmatch(text)
    for letter, option in options.items():
        marked = lettered and lettered[1].upper() == letter and lettered[2] in (None, "", option)
        if marked or text == option:
            return letter
    raise InputError(
        f"the answer {reprlib.repr(answer)} is not one of the options {', '.join(options)}"
    )
