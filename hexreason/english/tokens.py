"""A sentence to its words, with contractions opened and numbers worked out."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from hexreason.english.lexicon import CURRENCIES, NUMBERS, SCALES, UNIT_SPELLINGS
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
    """`word`, `mark`, `quoted`, `number`, or `clock` for a time of day."""
    value: Decimal | None = None


_SAME_LENGTH = str.maketrans("’‘`´“”‑‐*", "''''\"\"-- ")
_TOKEN = re.compile(
    r"""(?P<quoted>"[^"]+"|(?<!\w)'[^']+'(?!\w))
    |(?P<clock>(?P<hour>[0-9]{1,2})(?:[:.](?P<minute>[0-5][0-9]))?\ ?(?P<half>[aApP])\.?[mM]\b\.?
        |(?P<hour24>[0-9]{1,2}):(?P<minute24>[0-5][0-9])\b)
    |(?P<span>(?:1[5-9]|20)[0-9]{2}[-–][0-9]{2,4}\b|9-5\b)
    |(?P<number>(?:(?P<currency>[$€£¥₹])\ ?)?(?P<digits>(?:(?<![\w.])[-−])?
        (?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?)
        (?P<suffix>%|\+|°[CF]?|[$€£]|[^\W\d]\w*(?:/h)?)?(?P<joined>(?:-[^\W\d]+)*))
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
_PLAIN = re.compile(r"[A-Za-z]+(?: [A-Za-z]+)*\.?")
_SPECIAL = {*NUMBERS, "cannot"} | {
    f"{verb}nt" for verb in ("does", "do", "is", "are", "did", "has", "have", "was", "ca")
}


def tokenize(sentence: str) -> list[Token]:
    """Brackets and dashes become commas, and the closing full stop is left out."""
    if _PLAIN.fullmatch(sentence):
        return _plain(sentence)
    tokens: list[Token] = []
    for match in _TOKEN.finditer(unicodedata.normalize("NFC", sentence).translate(_SAME_LENGTH)):
        kind, text, at = match.lastgroup, match.group(), match.start()
        if kind in ("word", "span"):
            tokens += _word(text, at)
        elif kind == "mark":
            _add_mark(tokens, text, at)
        elif kind == "quoted":
            tokens.append(Token(text[1:-1].strip(" .,") or text, at, "quoted"))
        elif kind == "clock":
            tokens.append(_clock(match))
        else:
            tokens += _number(match)
    while tokens and tokens[-1].kind == "mark" and tokens[-1].text in ".!,;":
        tokens.pop()
    return _join_numbers(tokens) if any(t.value is not None for t in tokens) else tokens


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
        if all(part in NUMBERS or part in UNIT_SPELLINGS or part == "old" for part in parts):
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
    elif text in "-–" and touching and last.kind == "number":
        tokens.append(Token("to", at))
    elif text in "()[]—–-,":
        if last.text != ",":
            tokens.append(Token(",", at, "mark"))
    elif text != "." or not (
        last.text.lower() in _ABBREVIATED or re.fullmatch(r"[A-Z]|\w+\.\w+", last.text)
    ):
        tokens.append(Token(text, at, "mark"))


def _clock(match: re.Match[str]) -> Token:
    hour = int(match["hour"] or match["hour24"])
    if match["half"]:
        hour = hour % 12 + 12 * (match["half"].lower() == "p")
    minutes = Decimal(match["minute"] or match["minute24"] or 0)
    return Token(match.group().rstrip("."), match.start(), "clock", hour + round(minutes / 60, 3))


def _number(match: re.Match[str]) -> list[Token]:
    at, suffix = match.start("currency" if match["currency"] else "digits"), match["suffix"] or ""
    digits = match["digits"].replace(",", "").replace("−", "-")
    if len(digits) > _MAX_DIGITS:
        raise Unreadable("this number is too long", at, f"Use at most {_MAX_DIGITS} digits.")
    value, after = Decimal(digits), match["joined"].split("-")[1:]
    if after and after[0].lower() not in UNIT_SPELLINGS and not suffix:
        return [Token(match.group(), at)]
    if suffix in ("k", "K") or (suffix in ("m", "M") and match["currency"]):
        value *= 1000 if suffix in "kK" else 10**6
    elif suffix == "+":
        after = ["or", "more"]
    elif suffix in CURRENCIES or suffix.lower() in UNIT_SPELLINGS:
        after = [CURRENCIES.get(suffix, suffix.lower()), *after]
    elif suffix:
        return [Token(match.group().strip(), at)]
    if match["currency"]:
        after = [CURRENCIES[match["currency"]], *after]
    return [Token(match["digits"], at, "number", value), *(Token(word, at) for word in after)]


def _join_numbers(tokens: list[Token]) -> list[Token]:
    """ "two hundred", "twenty one" and "$3 million" each become one number."""
    joined: list[Token] = []
    for token in tokens:
        scale = SCALES.get(token.text)
        place = -2 if scale and len(joined) > 1 and joined[-1].text in CURRENCIES.values() else -1
        last = joined[place] if joined else Token("", 0)
        text = f"{last.text} {token.text}"
        if scale and last.value is not None and last.value < 1000:
            joined[place] = Token(text, last.at, "number", last.value * scale)
        elif last.value and token.value and token.text in NUMBERS and _adds(last, token.value):
            joined[-1] = Token(text, last.at, "number", last.value + token.value)
        else:
            joined.append(token)
    return joined


def _adds(last: Token, value: Decimal) -> bool:
    room = 10 if value < 10 else 100
    total = last.value or Decimal(0)
    return last.text[0].isalpha() and total >= 20 and total % room == 0
