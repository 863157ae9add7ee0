"""The words that people use for the three verdicts."""

import re
import reprlib

from hexreason.errors import InputError
from hexreason.files.text import tidy
from hexreason.logic.verdict import Verdict

# The foreign words are what a spreadsheet in that language makes of True and False.
_WORDS = {
    Verdict.TRUE: "true, t, yes, y, entailment, entailed, entails, follows, correct, supported, "
    "supports, valid, proved, proven, wahr, vrai, verdadero, verdadeiro, vero, waar",
    Verdict.FALSE: "false, f, no, n, contradiction, contradicted, contradicts, contradictory, "
    "incorrect, refuted, refutes, disproved, disproven, falsch, faux, falso, onwaar",
    Verdict.UNKNOWN: "unknown, u, ?, unk, uncertain, neutral, undetermined, indeterminate, maybe, "
    "neither, unsure, unclear, inconclusive, not enough info, not enough information, nei, "
    "insufficient information, cannot be determined, cannot tell, can't tell, not sure",
}
_VERDICTS = {word: verdict for verdict, words in _WORDS.items() for word in words.split(", ")}

DOES_NOT_FOLLOW = "does not follow"
"""A label that both False and Unknown meet."""
_DENIALS = re.compile(
    r"(?:not?|non|does not|doesn't) ?(?:follows?|entail(?:s|ed|ment)?|valid)|invalid|non sequitur"
)


def verdict_named(label: object) -> Verdict | None:
    """The verdict that a word or a Boolean stands for, if any."""
    return _VERDICTS.get(_words(label))


def label_named(label: object) -> str | None:
    """As `verdict_named`, or else `DOES_NOT_FOLLOW`."""
    return DOES_NOT_FOLLOW if _DENIALS.fullmatch(_words(label)) else verdict_named(label)


def meets(answer: str | None, label: str) -> bool:
    if label == DOES_NOT_FOLLOW:
        return answer in (Verdict.FALSE, Verdict.UNKNOWN)
    return answer == label


def _words(label: object) -> str:
    if not isinstance(label, str | bool):
        return ""
    word = re.sub(r"[\s_-]+", " ", tidy(str(label)).lower().replace("’", "'"))
    return word.strip(" .!*\"'‘“”")


def read_label(label: object) -> Verdict | None:
    """The verdict of a label, or None for a blank one. Anything else is an `InputError`."""
    if label is None or (isinstance(label, str) and not tidy(label).strip()):
        return None
    if verdict := verdict_named(label):
        return verdict
    shown = reprlib.repr(label)
    if re.fullmatch(r"'?\s*-?\d+(\.0)?\s*'?", shown):
        fault = "is ambiguous, since data sets number their labels differently"
    else:
        fault = "is not a verdict"
    raise InputError(f"the label {shown} {fault}: write True, False or Unknown")
