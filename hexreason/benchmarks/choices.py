"""A question in multiple-choice form: its instruction, its options and its lettered answer."""

import re
import reprlib
from string import ascii_uppercase

from hexreason.benchmarks.fields import as_text, unpacked
from hexreason.errors import InputError
from hexreason.files.labels import read_label, verdict_named
from hexreason.logic.verdict import Verdict

_CHOICE = r"(?:true|false|yes|no|unknown|uncertain|neither|correct|incorrect|not)"
_CHOICES = rf"{_CHOICE}(?:(?:\s*[,/]\s*(?:or\s+)?|\s+or\s+){_CHOICE})*"
_PREFACE = r"(?:(?:based on|given|according to|using|from)\b[^?:.]{0,80}?,?\s+)?"
_NOUN = r"(?:statement|conclusion|claim|hypothesis|sentence)"
_INSTRUCTIONS = [
    re.compile(_PREFACE + pattern, re.I | re.S)
    for pattern in (
        rf"is (?:the following|this)(?: {_NOUN})? {_CHOICES}\s*[?:.]\s*(.*)",
        rf"(?:determine|decide|say) (?:whether|if) the following(?: {_NOUN})? is {_CHOICES}"
        r"\s*[?:.]\s*(.*)",
        rf"is (?:(?:the|this)(?: \w+){{1,3}}:?\s*)?['\"](.*)['\"][,.]?\s*{_CHOICES}\s*[?.]?",
        rf"is the {_NOUN}(?: that|:) (.*?),? {_CHOICES}\s*\?",
        rf"(?:is it )?true(?:,| or) {_CHOICES}\s*[?:]\s*(.*)",
    )
]
_LETTERED = re.compile(r"\(?([A-Za-z])\s*(?:[).:]\s*(.*))?", re.S)
_BETWEEN_OPTIONS = re.compile(r"\s*[|;,/\n]\s*|\s+(?=\(?[A-Da-d][).:]\s*\w)")


def without_instruction(question: str) -> str:
    """The statement in "Is the following statement true or false? Tom is a cat." and its like."""
    for instruction in _INSTRUCTIONS:
        if found := instruction.fullmatch(question):
            return found[1].strip()
    return question


def read_options(value: object) -> dict[str, Verdict]:
    """Each option's verdict, by its letter. An option with no letter has that of its place."""
    value = unpacked(value, "the options")
    if value is None:
        return {}
    if isinstance(value, dict):
        value = [f"{letter}) {text}" for letter, text in value.items()]
    elif not isinstance(value, list):
        value = list(filter(None, _BETWEEN_OPTIONS.split(as_text(value, "the options"))))
    options: dict[str, Verdict] = {}
    for letter, option in zip(ascii_uppercase, value, strict=False):
        text = str(option) if isinstance(option, bool) else as_text(option, "an option")
        if (lettered := _LETTERED.fullmatch(text)) and lettered[2]:
            letter, text = lettered[1].upper(), lettered[2]
        if (verdict := verdict_named(text)) is None:
            raise InputError(f"the option {reprlib.repr(text)} is not True, False or Unknown")
        if letter in options:
            raise InputError(f"two options have the letter {letter}")
        options[letter] = verdict
    return options


def read_answer(answer: object, options: dict[str, Verdict]) -> Verdict | None:
    """The label, which is a verdict in words or an option's letter."""
    lettered = isinstance(answer, str) and _LETTERED.fullmatch(as_text(answer, "the answer"))
    if not lettered:
        return read_label(answer)
    letter, words = lettered[1].upper(), lettered[2]
    chosen = options.get(letter)
    if words and (named := read_label(words)) and chosen not in (None, named):
        raise InputError(f"the answer says {named}, but option {letter} is {chosen}")
    if verdict := chosen or verdict_named(words or letter):
        return verdict
    fault = f"the options are {', '.join(options)}" if options else "the row has no options"
    raise InputError(f"the answer is the letter {letter}, but {fault}")
