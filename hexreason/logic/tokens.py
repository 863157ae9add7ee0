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
    "(": "( [",
    ")": ") ]",
    ",": ",",
    ".": ". :",
}
SIGNS = {spelling: sign for sign, known in _SPELLINGS.items() for spelling in known.split()}
KEYWORDS = frozenset(spelling for spelling in SIGNS if spelling.isalpha())
CONNECTIVES = frozenset("∧∨⊕→↔")

LOOKS_LIKE_VARIABLE = re.compile(r"[u-z]\d*")
"""An unbound name of this shape is a free variable. Any other is a constant."""

_SYMBOLS = "|".join(map(re.escape, sorted(SIGNS.keys() - KEYWORDS, key=len, reverse=True)))
_TOKEN = re.compile(
    rf"""(?P<number>-?[0-9]+(?:\.[0-9]+)?(?!\w))|(?P<name>\w+)|(?P<quoted>"(?:[^"\\]|\\.)*")"""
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
    """`name`, `quoted`, `number`, `end`, or the Unicode form of a sign."""
    text: str
    at: int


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
        else:
            kind = SIGNS.get(word, kind)
        tokens.append(Lexeme(kind, word, at))
    tokens.append(Lexeme("end", "", len(text)))
    return tokens
