"""Words as the names of predicates, functions and constants."""

import re
from collections.abc import Iterable
from functools import lru_cache

from hexreason.english.dictionary import WORDS_CACHED

_DOT = re.compile(r"\.(?!\d)")
_RUN = re.compile(r"(?:[^\W_]|\.)+")


@lru_cache(maxsize=WORDS_CACHED)
def _runs(text: str) -> list[str]:
    text = text.replace("'", "").replace("+", " plus ").replace("#", " sharp ")
    return [run.replace(".", "_") for run in _RUN.findall(text)] or ["_"]


def camel_case(words: Iterable[str]) -> str:
    return "".join(run[0].upper() + run[1:].lower() for run in _runs(_DOT.sub("", " ".join(words))))


def snake_case(words: Iterable[str]) -> str:
    return "_".join(_runs(" ".join(words).replace(".", ""))).lower()


def escaped(text: str) -> str:
    """Text that can stand in a glossary's template."""
    return text.replace("{", "{{").replace("}", "}}")


def article(word: str) -> str:
    return "an" if word[0] in "aeio" or (word[0] == "u" and word[2:3] not in "aeiou") else "a"
