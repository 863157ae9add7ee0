"""A sentence to its words, with contractions opened, and numbers and dates worked out."""

import re
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple
from unicodedata import category, normalize

from hexreason.english import dates
from hexreason.english.lexicon import (
    CURRENCIES,
    MONEY,
    NUMBERS,
    ORDINALS,
    SCALES,
    SMALL_CLASSES,
    UNIT_SPELLINGS,
)
from hexreason.english.numerals import STARTERS, Numerals
from hexreason.english.sentences import TITLES


class Unreadable(Exception):
    """A sentence that the reader will not guess at. `at` is an offset in it."""

    def __init__(self, problem: str, at: int, hint: str) -> None:
        super().__init__(problem, at, hint)
        self.problem, self.at, self.hint = problem, at, hint


class Token(NamedTuple):
    text: str
    at: int
    kind: str = "word"
    """`word`, `mark`, `quoted`, `number`, `date`, or `clock` for a time of day."""
    value: Decimal | None = None


_SAME_LENGTH = str.maketrans("’‘`´“”‑‐*", "''''\"\"-- ")
_TOKEN = re.compile(
    r"""(?P<quoted>"[^"]+"|(?<!\w)'[^']+'(?!\w))
    |(?P<date>(?=[^\n]{0,40}?[0-9])"""
    + dates.DATE
    + r""")
    |(?P<clock>(?P<hour>[0-9]{1,2})(?:[:.](?P<minute>[0-5][0-9]))?\ ?(?P<half>[aApP])\.?[mM]\b\.?
        |(?P<hour24>[0-9]{1,2}):(?P<minute24>[0-5][0-9])\b)
    |(?P<span>(?:1[5-9]|20)[0-9]{2}[-–][0-9]{2,4}\b|9-5\b)
    |(?P<number>(?P<sign>(?<![\w.%])[-−])?
        (?:(?P<currency>[A-Z]{0,3}\$|[€£¥₹]|USD|EUR|GBP)\ ?(?P<inner_sign>[-−])?)?
        (?P<size>(?=[0-9¼-¾⅐-⅞]|(?<![\w.])\.[0-9])
            (?P<digits>(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?![0-9]|[/⁄][0-9])(?:\.[0-9]+)?|\.[0-9]+)?
            (?:(?(digits)[-\ ]?)(?P<fraction>[¼-¾⅐-⅞]|[0-9]{1,2}[/⁄][0-9]{1,2}(?![0-9/])))?)
        (?(digits)|(?(fraction)|(?!)))
        (?P<suffix>%|\+|°[CF]?|[$€£]|[^\W\d]\w*(?:/h\b)?)?(?P<joined>(?:-[^\W\d]+)*))
    |(?P<per>per\ cent\b|(?<=\w)/(?=[a-z]{2}))
    |(?P<word>(?:[^\W\d]\.){2,}|\#\d+|km/h|and/or|(?:he|she|his|her|him)/(?:he|she|his|her|him)\b
        |\w+(?:[-'&/.]\w+)*(?:\+\+|\#)?|&|%)
    |(?P<mark>\S)""",
    re.VERBOSE,
)
_CONTRACTION = re.compile(r"(.+?)(n't|'s|'re|'ve|'ll|'m|'d)$", re.IGNORECASE)
_ENDINGS = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'m": "am"}
_STEMS = {"wo": "will", "ca": "can", "sha": "shall"}
_RUN_TOGETHER = re.compile(r"(can)(not)|(does|do|is|are|did|has|have|was|ca)(nt)", re.IGNORECASE)
_ABBREVIATED = TITLES | {"inc", "ltd", "co", "corp", "jr", "sr", "no", "vs"}
_EITHER_SEX = {"he": "he", "she": "she", "his": "their", "her": "their"}
_MAX_DIGITS = 24
_RUNS_ON = re.compile(r"[.,'_^/][0-9]|\s[0-9]{3}\b")
_LABEL = re.compile(r"[0-9]+(?:[A-Z]\w*|[a-fp]|s|st|nd|rd|th)")
"""As in "seat 12A", "the 1990s" and "5th Avenue"."""
_AFTER_NAME = re.compile(r"\b[A-Z]\w* $")
_NO_UNIT = re.compile(r"[0-9]+[GHMP]|[0-9]{3,}p")
"""The "5G" of a phone is no weight, and the "1080p" of a screen no price."""
_SHORT_SCALES = {"k": "thousand", "m": "million", "mn": "million", "b": "billion", "bn": "billion"}
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
_ORDINAL_WORDS = {value: word for word, value in ORDINALS.items()}
_IN_AMOUNTS = frozenset({*NUMBERS, *SCALES, *UNIT_SPELLINGS, "and", "a", "half", "old"})
_PLAIN = re.compile(r"[A-Za-z]+(?: [A-Za-z]+)*\.?")
_SPECIAL = {*STARTERS, "cannot"} | {
    f"{verb}nt" for verb in ("does", "do", "is", "are", "did", "has", "have", "was", "ca")
}


def tokenize(sentence: str) -> list[Token]:
    """Brackets and dashes become commas, and the closing full stop is left out."""
    if _PLAIN.fullmatch(sentence):
        return _plain(sentence)
    tokens: list[Token] = []
    for match in _TOKEN.finditer(normalize("NFC", sentence).translate(_SAME_LENGTH)):
        kind, text, at = match.lastgroup, match.group(), match.start()
        if kind == "word" and category(text[0])[0] == "N":
            raise _garbled(at)
        if kind in ("word", "span"):
            tokens += _word(text, at)
        elif kind == "mark":
            _add_mark(tokens, text, at)
        elif kind == "quoted":
            tokens.append(Token(text[1:-1].strip(" .,") or text, at, "quoted"))
        elif kind == "per":
            tokens.append(Token("per" if text == "/" else "percent", at))
        elif kind == "date":
            tokens.append(_date(match))
        elif kind == "clock":
            tokens.append(_clock(match))
        else:
            tokens += _number(match)
    while tokens and tokens[-1].kind == "mark" and tokens[-1].text in ".!,;":
        tokens.pop()
    counts = any(t.kind == "number" or t.text.lower() in STARTERS for t in tokens)
    return _join_numbers(tokens) if counts else tokens


def _plain(sentence: str) -> list[Token]:
    tokens, at = [], 0
    for text in sentence.removesuffix(".").split(" "):
        if text.lower() in _SPECIAL:
            return tokenize(sentence + " ")
        tokens.append(Token(text, at))
        at += len(text) + 1
    return tokens


def _word(text: str, at: int) -> list[Token]:
    low = text.lower()
    if "'" in text and (found := _CONTRACTION.match(text)):
        first, ending = found.group(1), found.group(2).lower()
        first = _STEMS.get(first.lower(), first) if ending == "n't" else first
        return [*_word(first, at), Token(_ENDINGS.get(ending, ending), at + found.start(2))]
    if found := _RUN_TOGETHER.fullmatch(low):
        first = found.group(1) or found.group(3)
        return [Token(_STEMS.get(first, first), at), Token("not", at + len(first))]
    if low in NUMBERS:
        return [Token(text, at, "number", NUMBERS[low])]
    if "-" in text and low.partition("-")[0] in NUMBERS:
        parts = low.split("-")
        if _IN_AMOUNTS.issuperset(parts):
            return [token for part in parts for token in _word(part, at)]
    if "/" in text:
        if low == "and/or":
            return [Token("or", at)]
        if low.partition("/")[0] in ("he", "she", "his", "her", "him"):
            return [Token(_EITHER_SEX.get(low.partition("/")[0], "them"), at)]
    return [Token("and" if text == "&" else text, at)]


def _add_mark(tokens: list[Token], text: str, at: int) -> None:
    last = tokens[-1] if tokens else Token(",", 0, "mark")
    touching = last.at + len(last.text) == at
    if text == "'" and touching and last.text.endswith("s"):
        tokens.append(Token("'", at, "mark"))
    elif text in "-–" and ((touching and last.kind == "number") or _is_sum(tokens, at)):
        tokens.append(Token("to", at))
    elif text in "()[]—–-,":
        if last.text != ",":
            tokens.append(Token(",", at, "mark"))
    elif text != "." or not (
        last.text.lower() in _ABBREVIATED or re.fullmatch(r"[A-Z]|\w+\.\w+", last.text)
    ):
        tokens.append(Token(text, at, "mark"))


def _is_sum(tokens: list[Token], end: int) -> bool:
    """Whether a number with a currency sign before it ends here."""
    number = tokens[-2] if len(tokens) > 1 else Token("", 0)
    return number.kind == "number" and number.at + len(number.text) + 1 == end


def _clock(match: re.Match[str]) -> Token:
    hour = int(match["hour"] or match["hour24"])
    if match["half"]:
        hour = hour % 12 + 12 * (match["half"].lower() == "p")
    minutes = Decimal(match["minute"] or match["minute24"] or 0)
    return Token(match.group().rstrip("."), match.start(), "clock", hour + round(minutes / 60, 3))


def _date(match: re.Match[str]) -> Token:
    try:
        return Token(dates.spelt(match.group()), match.start(), "date")
    except dates.BadDate as error:
        hint = "Write a date as 3 April 2025 or 2025-04-03."
        raise Unreadable(str(error), match.start(), hint) from None


def _garbled(at: int) -> Unreadable:
    return Unreadable("this number cannot be read", at, "Write it as 1500, 1,500 or 1.5.")


def _value(match: re.Match[str]) -> Decimal:
    digits = re.sub("[^0-9.]", "", match["digits"] or "0")
    if len(digits) > _MAX_DIGITS:
        hint = f"Use at most {_MAX_DIGITS} digits."
        raise Unreadable("this number is too long", match.start(), hint)
    if _RUNS_ON.match(match.string, match.end()) and not match["suffix"]:
        raise _garbled(match.start())
    value = Decimal(digits)
    if match["fraction"]:
        above, below = map(int, re.findall("[0-9]+", normalize("NFKC", match["fraction"])))
        # A third has no exact decimal.
        if "." in digits or above >= below or above * 10**6 % below:
            raise _garbled(match.start())
        value += Decimal(above) / below
    return -value if match["sign"] or match["inner_sign"] else value


def _number(match: re.Match[str]) -> list[Token]:
    at, suffix, currency = match.start(), match["suffix"] or "", match["currency"]
    value, after = _value(match), match["joined"].split("-")[1:]
    if after and after[0].lower() not in UNIT_SPELLINGS and not suffix:
        return [Token(match.group(), at)]
    low, following = suffix.lower(), match.string[match.end() :][:20].split()[:1] or [""]
    if low in ("k", "bn") or (low in _SHORT_SCALES and (currency or (suffix == "M" and value % 1))):
        after = [_SHORT_SCALES[low]]
    elif suffix == "+":
        after = ["or", "more"]
    elif suffix in CURRENCIES or (low in UNIT_SPELLINGS and not _NO_UNIT.fullmatch(match.group())):
        after = [CURRENCIES.get(suffix, low), *after]
    elif low in _ORDINAL_ENDINGS and value in _ORDINAL_WORDS and not following[0].istitle():
        return [Token("-".join([_ORDINAL_WORDS[int(value)], *after]), at)]
    elif suffix:
        measures = following[0].rstrip(".,") in UNIT_SPELLINGS and low not in _ORDINAL_ENDINGS
        named = len(suffix) == 1 and _AFTER_NAME.search(match.string[max(at - 30, 0) : at])
        if measures or not (named or _LABEL.fullmatch(match.group().partition("-")[0])):
            raise _garbled(at)
        return [Token(match.group(), at)]
    if currency:
        name = CURRENCIES.get(currency.replace("US$", "$"), currency.lower())
        if name not in UNIT_SPELLINGS:
            raise Unreadable("this currency is not known", at, "Give all amounts in one currency.")
        after = [name, *after]
    text = match.string[
        match.start("digits" if match["digits"] else "fraction") : match.end("size")
    ]
    return [Token("-" * (value < 0) + text, at, "number", value), *(Token(w, at) for w in after)]


def _join_numbers(tokens: list[Token]) -> list[Token]:
    """ "Two hundred", "half an" and "$3 million" each become one number."""
    for place, (number, unit) in enumerate(pairwise(tokens[:-1]), 1):
        # The unit of "$3 million" comes from the sign, and belongs after the scale.
        signed = number.at == unit.at and UNIT_SPELLINGS.get(unit.text) in MONEY
        if signed and tokens[place + 1].text.lower() in SCALES:
            tokens[place : place + 2] = tokens[place + 1], unit
    words = [token.text.lower() if token.kind in ("word", "number") else "," for token in tokens]
    numerals = Numerals(words, [t.value if t.kind == "number" else None for t in tokens])
    joined: list[Token] = []
    place = 0
    while place < len(tokens):
        token, found = tokens[place], numerals.at(place)
        if found is None:
            joined.append(token)
            place += 1
            continue
        number = Token(
            " ".join(t.text for t in tokens[place : found.end]), token.at, "number", found.value
        )
        following = Token(found.unit, token.at) if found.unit else None
        _check_apart(joined, number, following or next(iter(tokens[found.end :]), None))
        joined += [number, following] if following else [number]
        place = found.end
    return joined


def _check_apart(before: list[Token], number: Token, following: Token | None) -> None:
    """Refuse a number that is only a piece of one, as in "1 50 kg" and "5 feet 10"."""
    third, second, last = [*[Token("", 0)] * 3, *before[-3:]][-3:]
    hyphenated = following is not None and following.at == number.at
    alike = last.text[:1].isalpha() == number.text[0].isalpha()
    if last.kind == "number" and alike and not (hyphenated and last.text.isalpha()):
        raise _garbled(last.at)
    ends = following is None or following.text in SMALL_CLASSES["DIMENSION"]
    if second.kind == "number" and last.text.lower() in UNIT_SPELLINGS and ends:
        raise _garbled(second.at)
    low = third if second.at == third.at else second
    scale = SCALES.get(number.text.rpartition(" ")[2].lower(), 0)
    ranged = last.text in ("to", "or") or (
        last.text == "and" and "between" in (t.text for t in before)
    )
    if ranged and 0 < (low.value or 0) * scale < (number.value or 0):
        hint = "Write both numbers in full: “1 million to 2 million”."
        raise Unreadable("it is unclear how large the first number is", low.at, hint)
