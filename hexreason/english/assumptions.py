"""Assumptions that may settle what the literal reading leaves open."""

from typing import NamedTuple

from hexreason.english.meaning.scene import Fact
from hexreason.english.problem import Sentence
from hexreason.english.reading import Link, Reading
from hexreason.english.sense import Sense
from hexreason.english.vocabulary import Vocabulary


class Evidence(NamedTuple):
    parts: list[Sentence]
    senses: list[Sense]
    facts: set[Fact]
    vocabulary: Vocabulary


def links(reading: Reading) -> list[list[Link]]:
    return []
