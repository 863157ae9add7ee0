"""A trace's formulas in English."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count

from hexreason.english.paraphrase import Paraphraser
from hexreason.records.translation import Translation


def paraphraser(translation: Translation) -> Paraphraser:
    return Paraphraser(translation.glossary, translation.names)


def letters(taken: Collection[str]) -> Iterator[str]:
    """Names for individuals whom no sentence names. None is the letter of a position."""
    names = (f"{letter}{number + 1 if number else ''}" for number in count() for letter in "XZWV")
    return (name for name in names if name not in taken)


def numbered(noun: str, numbers: Sequence[object]) -> str:
    """ "premise 2", or "premises 1, 2 and 5"."""
    return f"{noun}{'s' if len(numbers) > 1 else ''} {listed([*map(str, numbers)])}"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
