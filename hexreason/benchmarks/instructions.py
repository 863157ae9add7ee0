"""The instruction in a question's field: one round a statement, or one for multiple choice."""

import re
import reprlib
from typing import NamedTuple

from hexreason.errors import InputError
from hexreason.logic.verdict import Verdict

_CHOICE = r"(?:true|false|yes|no|unknown|uncertain|neither|correct|incorrect|not)"
_CHOICES = rf"{_CHOICE}(?:(?:\s*[,/]\s*(?:or\s+)?|\s+or\s+){_CHOICE})*"
_PREFACE = r"(?:(?:based on|given|according to|using|from)\b[^?:.]{0,80}?,?\s+)?"
_NOUN = r"(?:statement|conclusion|claim|hypothesis|sentence)"
_ROUND_A_STATEMENT = [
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

_TRUE, _FALSE, _OPEN = (frozenset([v]) for v in (Verdict.TRUE, Verdict.FALSE, Verdict.UNKNOWN))
_INFERRED = r"be (?:\w+ly )?(?:inferred|concluded|deduced)"
_WANTED = {
    r"(?:is|are)(?: necessarily| definitely| also)? (?:true|correct)|must(?: also)? be true"
    rf"|(?:logically )?follows?(?: logically)?|can {_INFERRED}": _TRUE,
    r"(?:could|can|may|might) be true|(?:is|are) possible": _TRUE | _OPEN,
    r"(?:cannot|can't|can not|could not|couldn't) be true|must be false"
    r"|(?:is|are) (?:false|not true|incorrect|impossible)": _FALSE,
    r"(?:could|can|may|might) be false|(?:need not be|is not necessarily) true|does not follow"
    rf"|cannot {_INFERRED}": _FALSE | _OPEN,
}
_TEXT = (
    r"(?:all )?(?:the |these |this )?(?:above|(?:above |given )?"
    r"(?:information|premises|statements|passage|text|facts|conditions|context)(?: above| given)?)"
)
_OPTIONS = rf"(?:of (?:the following|these|the)(?: (?:{_NOUN}|option)s)?|{_NOUN}|option)"
_MULTIPLE_CHOICE = re.compile(
    rf"(?:(?:based on|given|according to|using|from) {_TEXT},? |if {_TEXT} (?:is|are) true,? "
    r"|(?:if|suppose(?: that)?|assuming(?: that)?|given that) (?P<condition>[^?]+?)[,.] )?"
    rf"(?:then )?(?:(?:which|what)(?: one)?(?: {_OPTIONS})? (?P<one>.+?)"
    rf"|(?:each|all|any)(?: one)? {_OPTIONS} (?P<others>.+?),? except)"
    rf"(?:,? (?:from|given|based on|according to) {_TEXT})? ?[?:.]?",
    re.I,
)


class Instruction(NamedTuple):
    wanted: frozenset[Verdict]
    """The verdicts that make an option the answer."""
    condition: str | None
    """A further premise, as in "If Ann is third, which must be true?"."""


def without_instruction(question: str) -> str:
    """The statement in "Is the following statement true or false? Tom is a cat." and its like."""
    for instruction in _ROUND_A_STATEMENT:
        if found := instruction.fullmatch(question):
            return found[1].strip()
    return question


def instruction_in(question: str) -> Instruction | None:
    """What a multiple-choice question asks for, if it is of a kind that logic can settle."""
    if found := _MULTIPLE_CHOICE.fullmatch(question):
        condition = found["condition"]
        condition = condition and f"{condition[0].upper()}{condition[1:]}."
        for words, wanted in _WANTED.items():
            if re.fullmatch(words, found["one"] or found["others"], re.I):
                return Instruction(
                    wanted if found["one"] else frozenset(Verdict) - wanted, condition
                )
    return None


def not_an_instruction(question: str, option: str) -> InputError:
    return InputError(
        f"the option {reprlib.repr(option)} is not True, False or Unknown, and {question[:80]!r} "
        "does not ask which option must, could or cannot be true"
    )
