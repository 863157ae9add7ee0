"""The words and signs of formula notation, in Unicode and ASCII."""

import json
import re
from typing import NamedTuple

from hexreason.errors import InputError

_SPELLINGS = {
    "¬": "¬ ~ ∼ ! - not",
    "∧": "∧ & && /\\ ^ · • and",
    "∨": "∨ | || \\/ or",
    "⊕": "⊕ ⊻ xor",
    "→": "→ ⊃ ⇒ ⟶ ⟹ -> => --> ==> implies",
    "↔": "↔ ≡ ⇔ ⟷ ⟺ <-> <=> <--> iff",
    "∀": "∀ all forall",
    "∃": "∃ exists exist some",
    "⊤": "⊤ $true",
    "⊥": "⊥ $false",
    "=": "= ==",
    "≠": "≠ !=",
    "<": "<",
    "≤": "≤ <=",
    ">": ">",
    "≥": "≥ >=",
    "∈": "∈",
    "∉": "∉",
    "+": "+",
    "−": "−",
    "*": "* ×",
    "/": "/ ÷",
    "{": "{",
    "}": "}",
    "set": "$nat $int",
    "(": "( [",
    ")": ") ]",
    ",": ",",
    ".": ". :",
}
SIGNS = {spelling: sign for sign, known in _SPELLINGS.items() for spelling in known.split()}
KEYWORDS = frozenset(spelling for spelling in SIGNS if spelling.isalpha())
QUANTIFIERS = ("∀", "∃")
ORDERS = ("<", "≤", ">", "≥")
RELATIONS = frozenset(("=", "≠", "∈", "∉", *ORDERS))
CONNECTIVES = frozenset("∧∨⊕→↔")

LOOKS_LIKE_VARIABLE = re.compile(r"[u-z]\d*")
"""An unbound name of this shape is a free variable. Any other is a constant."""

_SYMBOLS = "|".join(map(re.escape, sorted(SIGNS.keys() - KEYWORDS, key=len, reverse=True)))
LISTED = r"(?<![\w\\])'(?:[^'\\]|\\.)*+'(?!\w)"
_TOKEN = re.compile(
    r"(?P<date>[0-9]{4}-[0-9]{2}-[0-9]{2}(?:T[0-9]{2}(?::[0-9]{2}){1,2})?(?!\w))"
    r"|(?P<number>[-−]?[0-9]+(?:\.[0-9]+)?(?!\w))"
    r"|(?P<among>(?:not\s++)?in(?=\s*+[{$]|\s++[ℕℤ]))"
    rf"""|(?P<name>\w+)|(?P<quoted>"(?:[^"\\]|\\.)*")|(?P<listed>{LISTED})"""
    rf"|(?P<sign>{_SYMBOLS})|(?P<stray>\S)"
)


class FormulaError(InputError):
    """Text that is not a formula. `at` is the offset at which reading stopped."""

    def __init__(self, reason: str, text: str, at: int) -> None:
        super().__init__(reason, text, at)
        self.reason, self.text, self.at = reason, text, at

    def __str__(self) -> str:
        return f"{self.reason} at column {self.at + 1}"

    def pointer(self) -> str:
        """The text, with a caret under the place."""
        return f"{self.text}\n{' ' * self.at}^"


class Lexeme(NamedTuple):
    kind: str
    """`name`, `quoted`, `listed`, `number`, `date`, `set`, `end`, or the Unicode form of a sign."""
    text: str
    at: int


def is_minus(token: Lexeme) -> bool:
    """Whether it can be a minus sign, or is a number that starts with one."""
    return token.kind in ("¬", "−", "number") and token.text[0] in "-−"


def follows_term(token: Lexeme) -> bool:
    """Whether it is a sign that only a term can stand before."""
    return token.kind in RELATIONS or token.kind in ("+", "*", "/") or is_minus(token)


def is_wedge(token: Lexeme) -> bool:
    """Textbooks type ∨ as a letter. It is one only where a connective must stand."""
    return token.kind == "name" and token.text in ("v", "V")


def tokenize(text: str) -> list[Lexeme]:
    tokens = []
    for match in _TOKEN.finditer(text):
        kind, word, at = match.lastgroup or "", match.group(), match.start()
        if kind == "stray":
            raise FormulaError(f"{word!r} has no meaning in a formula", text, at)
        if kind == "quoted":
            try:
                word = json.loads(word)
            except ValueError:
                raise FormulaError("this quoted name is malformed", text, at) from None
        elif kind == "among":
            kind = "∈" if word == "in" else "∉"
        else:
            kind = SIGNS.get(word, kind)
        tokens.append(Lexeme(kind, word, at))
    tokens.append(Lexeme("end", "", len(text)))
    return tokens


def listed_text(written: str) -> str:
    """The text between single quotes, whose escapes are JSON's and `\\'`."""
    swapped = {"\\'": "'", '"': '\\"'}
    body = re.sub(r'\\.|"', lambda match: swapped.get(match[0], match[0]), written[1:-1])
    return str(json.loads(f'"{body}"'))
