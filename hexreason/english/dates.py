"""Dates as people write them. Each gets one spelling, from which its days can be found again."""

import re
from calendar import monthrange
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from hexreason.english.lexicon import ORDINALS

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August", "September"),
    *("October", "November", "December"),
)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_LEAP_YEAR = 2000
_SHORT = "|".join([*(month[:3] for month in MONTHS if month != "May"), "Sept"])
_MONTH = rf"(?:(?:{'|'.join(MONTHS)})\b|(?:{_SHORT})\b\.?)"
_DAY = r"[0-3]?[0-9](?i:st|nd|rd|th)?\b(?![.,:][0-9]{1,3}\b)"
_SPELT = rf"(?:(?:twenty|thirty)[- ])?(?:{'|'.join(ORDINALS)}|thirtieth)\b"
_YEAR = r"[12][0-9]{3}\b(?![.,][0-9])"
DATE = rf"""(?:(?:{"|".join(f"{day[:3]}(?:{day[3:]})?" for day in _WEEKDAYS)}),?\ (?:the\ )?)?
    (?:[0-9]{{4}}[-/.][0-9]{{1,2}}[-/.][0-9]{{1,2}}\b
    |[0-9]{{1,2}}[-/.][0-9]{{1,2}}[-/.](?:[0-9]{{2}}){{1,2}}\b
    |(?i:(?:{_DAY}|{_SPELT})(?:\ of)?[-\ ]{_MONTH},?[-\ ]{_YEAR}
        |{_MONTH}\ (?:the\ )?(?:{_DAY}|{_SPELT})(?:,\ ?|\ ){_YEAR}
        |{_MONTH}(?:,|\ of)?\ {_YEAR})
    |{_DAY}(?:\ of)?\ {_MONTH}|{_MONTH}\ (?:the\ )?{_DAY})"""
"""A verbose pattern. With no year, "may" and "march" are months only if capitalised."""
_SPELLING = re.compile(rf"(?:([0-9]+) )?({'|'.join(MONTHS)})(?: ([0-9]{{4}}))?", re.IGNORECASE)
_MONTH_NUMBERS = {month[:3].lower(): number for number, month in enumerate(MONTHS, 1)}


class BadDate(Exception):
    """Its one argument says what is wrong."""


class Period(NamedTuple):
    first: date
    last: date
    yearless: bool = False
    """If so, the year of its days means nothing."""


def spelt(text: str) -> str:
    """What `DATE` matched, as "3 March 2024", "March 2024" or "3 March".

    >>> spelt("Sunday, Mar. 3rd, 2024"), spelt("25/12/2024")
    ('3 March 2024', '25 December 2024')
    """
    weekday = next((n for n, name in enumerate(_WEEKDAYS) if text.startswith(name[:3])), None)
    day, month, year = _parts(text)
    try:
        found = date(_LEAP_YEAR if year is None else year, month, 1 if day is None else day)
    except ValueError:
        raise BadDate("there is no such date") from None
    if weekday is not None and (day is None or (year and found.weekday() != weekday)):
        raise BadDate(f"this date is not a {_WEEKDAYS[weekday]}")
    return " ".join(str(part) for part in (day, MONTHS[month - 1], year and f"{year:04}") if part)


def _parts(text: str) -> tuple[int | None, int, int | None]:
    """The day, the month and the year."""
    numbers, words = re.findall("[0-9]+", text), re.findall("[a-z]+", text.lower())
    month = next((_MONTH_NUMBERS[w[:3]] for w in words if w[:3] in _MONTH_NUMBERS), None)
    if month:
        year = int(numbers.pop()) if len(numbers[-1]) == 4 else None
        tens = {"twenty": 20, "thirty": 30, "thirtieth": 30}
        day = sum(ORDINALS.get(word) or tens.get(word, 0) for word in words)
        return int(numbers[0]) if numbers else day or None, month, year
    first, second, third = map(int, numbers)
    if len(numbers[0]) == 4:
        return third, second, first
    if len(numbers[2]) < 4:
        raise BadDate("it is unclear which of these numbers is the year")
    if first != second and max(first, second) <= 12:
        raise BadDate("it is unclear which number is the day and which the month")
    return max(first, second), min(first, second), third


@lru_cache(maxsize=1024)
def period(text: str) -> Period | None:
    """The days of a date in its one spelling, in any case."""
    found = _SPELLING.fullmatch(text)
    if not found or not (found[1] or found[3]):
        return None
    year, month = int(found[3] or _LEAP_YEAR), _MONTH_NUMBERS[found[2][:3].lower()]
    first, last = (int(found[1]),) * 2 if found[1] else (1, monthrange(year, month)[1])
    return Period(date(year, month, first), date(year, month, last), not found[3])
