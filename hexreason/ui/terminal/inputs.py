"""Sentences from the command line. Nothing heavy is imported, so bad input is refused at once."""

import argparse
import os
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from hexreason.english.sentences import split_premises, split_sentences
from hexreason.errors import InputError
from hexreason.files.text import check_length, name_of, read_text, tidy

if TYPE_CHECKING:
    from hexreason.records.question import Question

_OPTION = re.compile(
    r"-|--|-[pfh]|--[a-z][a-z0-9-]*(?:=.*)?|-[0-9.]+|-f[^(]+|-p.*\s.*[^)]", re.DOTALL
)
_DATA_FILES = (".json", ".jsonl", ".csv", ".tsv", ".xlsx", ".parquet")


def shield_negations(argv: Sequence[str]) -> list[str]:
    """Put a space before each word like `-Cat(tom)`, which argparse would take for an option."""
    return [
        f" {word}" if word.startswith("-") and not _OPTION.fullmatch(word) else word
        for word in argv
    ]


def add_premise_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-p",
        "--premise",
        action="append",
        default=[],
        help="a sentence, several, or a formula; may be repeated",
    )
    parser.add_argument(
        "-f",
        "--file",
        action="append",
        default=[],
        help="a text file of premises, or - for standard input; may be repeated",
    )


def typed(word: str) -> str:
    """An argument as the text that was typed, whatever the locale made of its bytes."""
    if re.search("[\udc80-\udcff]", word):
        try:
            word = os.fsencode(word).decode()
        except UnicodeError:
            raise InputError(f"the argument {word[:40]!a} is not UTF-8 text") from None
    return tidy(word).strip()


def premises_in(source: str) -> list[str]:
    text = read_text(source)
    if source.lower().endswith(_DATA_FILES) or re.match(r'\s*+\[?\s*+\{\s*+"', text):
        raise InputError(
            f"{name_of(source)} is a data file, not premises as text:"
            " use 'hexreason bench' for questions, --facts for facts, or --rulebook for a rulebook"
        )
    check_length(text, name_of(source))
    if not (sentences := split_sentences(text)):
        raise InputError(f"{name_of(source)} has no sentences in it")
    return sentences


def premises_from(args: argparse.Namespace) -> list[str]:
    """Those of the files, and then those of `-p`."""
    if args.file.count("-") > 1:
        raise InputError("standard input can be read only once")
    premises = [sentence for source in args.file for sentence in premises_in(source.lstrip(" "))]
    for number, word in enumerate(args.premise, 1):
        if not split_sentences(typed(word)):
            raise InputError(f"-p number {number} is empty")
    return premises + split_premises(map(typed, args.premise))


def question_of(premises: Sequence[str], statement: str, **more: Any) -> "Question":
    statement = " ".join(statement.split())
    if not statement:
        raise InputError("the statement is empty")
    from pydantic import ValidationError

    from hexreason.records.question import Question
    from hexreason.records.record import input_error

    try:
        return Question(premises=tuple(premises), statement=statement, **more)
    except ValidationError as error:
        raise input_error(error) from None
