"""Numbers that are written in several words: "two hundred and five", "half an hour"."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from hexreason.english import lexicon
from hexreason.english.lexicon import DIMENSIONS, NUMBERS, SCALES, UNIT_SPELLINGS, UNITS

STARTERS = frozenset({*NUMBERS, *SCALES, "half", "quarter"})
"""A sentence with no digit and none of these words has no number."""
_HALF, _QUARTER = Decimal("0.5"), Decimal("0.25")
_PARTS = {
    **dict.fromkeys((("a", "half"), ("one", "half")), _HALF),
    **dict.fromkeys((("a", "quarter"), ("one", "quarter")), _QUARTER),
    ("three", "quarters"): 3 * _QUARTER,
}
_LOOKAHEAD = 4


class Numeral(NamedTuple):
    value: Decimal
    end: int
    """The place after its last word."""
    unit: str = ""
    """The unit, if that is among its words."""


class Numerals:
    """Finds the numbers among words in lower case, of which some have `values` of their own."""

    def __init__(self, words: Sequence[str], values: Sequence[Decimal | None]) -> None:
        self._words, self._values = [*words, *[""] * _LOOKAHEAD], [*values, *[None] * _LOOKAHEAD]

    def at(self, start: int) -> Numeral | None:
        """The longest number that starts here.

        >>> words = ["an", "hour", "and", "a", "half"]
        >>> Numerals(words, [None] * 5).at(0)
        Numeral(value=Decimal('1.5'), end=5, unit='hour')
        """
        words = self._words
        if words[start] in ("minus", "negative") and self._may_be_sign(start):
            found = self.at(start + 1)
            return found and found._replace(value=-found.value)
        # In "between one hundred and five thousand", the first "and" belongs to "between".
        ranged = words[start - 1] == "between" and words[start:].count("and") < 2
        if found := self._part(start) or self._below(start, 10**15, ranged):
            return self._with_units(self._with_part(found), ranged)
        if words[start] in ("a", "an"):
            found = self._with_units(Numeral(Decimal(1), start + 1), ranged)
            return found if found.unit else None
        return None

    def _may_be_sign(self, place: int) -> bool:
        """As it is not in "the fee minus $5"."""
        before = self._words[place - 1]
        return before in lexicon.CLOSED or before in ("", "least", "most", "exactly")

    def _part(self, start: int) -> Numeral | None:
        """ "Half a million", "a quarter of an hour" and "a half hour"."""
        words = self._words
        value, end = _PARTS.get((words[start], words[start + 1])), start + 2
        own = _HALF if words[start] == "half" else self._values[start]
        single = own is not None and 0 < own < 1
        if single:
            value, end = own, start + 1
        if value is None:
            return None
        after = end + (words[end] == "of")
        if words[after] in ("a", "an"):
            end = after + 1
        elif single:
            return None
        if words[end] in SCALES:
            return Numeral(value * SCALES[words[end]], end + 1)
        # In "0.5 a day" the day is a period.
        rate = "." in words[start]
        return Numeral(value, end) if words[end] in UNIT_SPELLINGS and not rate else None

    def _below(self, start: int, limit: int, ranged: bool) -> Numeral | None:
        """A number whose scale words are all less than the limit."""
        words, least = self._words, 0
        value, end = self._values[start], start + 1
        if words[start] == "a" and words[end] in SCALES:
            value = Decimal(1)
        if value is None:
            return None
        if words[start] in NUMBERS and value >= 20 and 0 < NUMBERS.get(words[end], 0) < 10:
            value, end = value + NUMBERS[words[end]], end + 1
        if words[start] in NUMBERS and words[end] == "point":
            digits = ""
            while NUMBERS.get(words[end + 1 + len(digits)], 10) < 10:
                digits += str(NUMBERS[words[end + 1 + len(digits)]])
            value, end = Decimal(f"{value}.{digits}"), end + len(digits) + bool(digits)
        while least < (scale := SCALES.get(words[end], 0)) < limit:
            value, end, least = value * scale, end + 1, scale
            after = end + (words[end] == "and" and not ranged)
            rest = self._below(after, scale, ranged) if words[after] in NUMBERS else None
            if rest and rest.value < scale and SCALES.get(words[rest.end]) != scale and scale > 12:
                value, end = value + rest.value, rest.end
        return Numeral(value, end)

    def _added(self, place: int) -> Decimal | None:
        """The "and a half" that stands here."""
        first, *others = self._words[place : place + 3]
        return _PARTS.get((others[0], others[1])) if first == "and" else None

    def _with_part(self, whole: Numeral) -> Numeral:
        """ "Two and a half", and "two and a half million"."""
        if not (part := self._added(whole.end)):
            return whole
        # "A million and a half" adds half a million, but "a hundred and a half" a half.
        last = SCALES.get(self._words[whole.end - 1], 1)
        part *= 1 if last == 100 else last
        scale = SCALES.get(self._words[whole.end + 3])
        return Numeral(_further(whole.value, part) * (scale or 1), whole.end + 3 + bool(scale))

    def _with_units(self, number: Numeral, ranged: bool) -> Numeral:
        """ "Two hours and a half", and "5 feet 10 inches" in the smaller unit."""
        words, value = self._words, number.value
        unit, end = UNIT_SPELLINGS.get(words[number.end]), number.end + 1
        if unit is None:
            return number
        if (part := self._added(end)) and words[end + 3] not in UNIT_SPELLINGS:
            return Numeral(_further(value, part), end + 3, unit)
        sizes = UNITS[DIMENSIONS[unit]]
        while rest := self._below(end + (words[end] == "and" and not ranged), 1000, ranged):
            smaller = UNIT_SPELLINGS.get(words[rest.end], "")
            if not 0 <= rest.value * sizes.get(smaller, -1) < sizes[unit] or smaller not in sizes:
                break
            value = _further(value * sizes[unit] / sizes[smaller], rest.value)
            unit, end = smaller, rest.end + 1
            number = Numeral(value, end, unit)
        return number


def _further(value: Decimal, more: Decimal) -> Decimal:
    """So much further from zero."""
    return value + more.copy_sign(value)
