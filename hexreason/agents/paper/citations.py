"""Finding the premises that an argument in prose cites."""

import re
from collections.abc import Iterable

from hexreason.agents.case import Reason

_NUMBER = r"[#(]?\d{1,6}\b\)?"
_CITATION = re.compile(rf"\bpremises? ?{_NUMBER}(?:(?:, and |, ?| and | & ){_NUMBER})*", re.I)
_ANSWER = re.compile(r"\W*(?:(?:final )?(?:answer|verdict)\W+)?(?:true|false|unknown)\W*", re.I)


def cited(text: str) -> list[int]:
    """The numbers in phrases such as "by premises 2 and 5"."""
    return [int(n) for phrase in _CITATION.findall(text) for n in re.findall(r"\d+", phrase)]


def places(numbers: Iterable[int], premises: int) -> tuple[int, ...]:
    """Premises' numbers as 0-based places. A number that no premise has is dropped."""
    return tuple(sorted({number - 1 for number in numbers if 1 <= number <= premises}))


def argument_lines(text: str) -> list[str]:
    """The lines of an argument, less a last one that only states the verdict."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    return lines[:-1] if lines and _ANSWER.fullmatch(lines[-1]) else lines


def reasons_in(text: str, premises: int) -> tuple[Reason, ...]:
    lines = argument_lines(text)
    return tuple(Reason(text=line, cites=places(cited(line), premises)) for line in lines)
