"""Files of questions. An item keeps what only scoring may see apart from the question."""

import hashlib
import re
import reprlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from string import ascii_uppercase
from typing import Any, TypeAlias

from pydantic import ValidationError

from hexreason.api.multiple_choice import Choices
from hexreason.benchmarks.choices import check_statements, read_answer, read_choice, read_options
from hexreason.benchmarks.fields import COLUMNS, Fields, as_text, is_header, unpacked
from hexreason.benchmarks.instructions import (
    instruction_in,
    not_an_instruction,
    without_instruction,
)
from hexreason.benchmarks.legend import USUAL, Legend
from hexreason.benchmarks.rivals import rivalry
from hexreason.english.sentences import listed_together, split_sentences
from hexreason.errors import InputError
from hexreason.files.formats import read_records
from hexreason.files.labels import DOES_NOT_FOLLOW, verdict_named
from hexreason.files.raw_record import RawRecord
from hexreason.files.text import check_length
from hexreason.limits import MAX_PREMISES, MAX_QUESTION_CHARS, MAX_SENTENCE_CHARS
from hexreason.logic.parser import looks_like_formula
from hexreason.logic.verdict import Verdict
from hexreason.records.question import Given, Question
from hexreason.records.record import input_error

_NEEDS_SPLITTING = re.compile(r"[.!?]\S*\s*[^\W_]|[\n\r\t]|  |^\W|^\w{1,5}[.)]")
_AFTER_STOP = re.compile(r"(?<=[.!?])[ \t]*[|;]+")
_LONGEST_TAG = 100

Task: TypeAlias = tuple[int, RawRecord, Legend]
"""The arguments of `item_of`."""


@dataclass(frozen=True)
class Item:
    index: int
    """The 0-based place in the file, counting bad rows too."""
    line: int
    question: Question | None = None
    """None for a bad row, which has an `error`."""
    label: str | None = None
    """A verdict, `DOES_NOT_FOLLOW`, or for multiple choice an option's letter."""
    story: str = ""
    """The same for questions that share their premises."""
    id: str | None = None
    hops: int | None = None
    """The length of the reference proof, where the file gives it."""
    tags: dict[str, str | float | bool] = field(default_factory=dict)
    """The record's other short fields."""
    choices: Choices | None = None
    """For multiple choice, in which the question's statement is the instruction."""
    error: str | None = None


def read_items(source: str | Path) -> Iterator[Item]:
    """The questions of a file, or of standard input for "-", one at a time."""
    for index, record in enumerate(question_records(source)):
        yield item_of(index, record)


def question_records(
    source: str | Path, name: str | None = None, legend: Legend = USUAL
) -> Iterator[RawRecord]:
    wanted = f"the columns of {legend}" if legend.columns else f"{COLUMNS}, and no --column does"
    return read_records(source, partial(is_header, columns=legend.columns), wanted, name)


def item_of(index: int, record: RawRecord, legend: Legend = USUAL) -> Item:
    fields = Fields(record.fields, legend.columns)
    name = None if (given := fields.get("id")) is None else _short(given)
    try:
        if record.error:
            raise InputError(record.error)
        for part in ("statement", "premises"):
            if part not in fields:
                found = ", ".join(map(reprlib.repr, list(record.fields)[:8])) or "none"
                raise InputError(f"no field holds the {part}; the fields are {found}")
        if doubt := rivalry(fields):
            raise InputError(doubt)
        options = read_options(_options(fields))
        verdicts = set(map(verdict_named, options.values()))
        question, choices = _question(fields, verdicts == {Verdict.TRUE, Verdict.FALSE}), None
        if None in verdicts:
            question, choices = _multiple_choice(question, options)
        read = read_choice if choices else read_answer
        labels = {key: legend.meant(value) for key, value in fields.each("label").items()}
        label = _agreed({key: read(value, options) for key, value in labels.items() if value != ""})
        merged = fields.get("merged")
        if label is Verdict.UNKNOWN and (
            merged in (1, "1") or verdict_named(merged) is Verdict.TRUE
        ):
            label = DOES_NOT_FOLLOW
    except (InputError, ValidationError) as error:
        cause = input_error(error) if isinstance(error, ValidationError) else error
        fault = f"line {record.line}: {cause}".encode(errors="backslashreplace").decode()
        return Item(index, record.line, story=f"line {record.line}", id=name, error=fault)
    story, hops = _story(fields, question), _hops(fields, question)
    return Item(index, record.line, question, label, story, name, hops, _tags(fields), choices)


def _question(fields: Fields, two_valued: bool) -> Question:
    listed: list[str] = []
    for value in fields.each("premises").values():
        more = _premises(value)
        if more != listed:
            listed += more
    if len(listed) > MAX_PREMISES or sum(map(len, listed)) > MAX_QUESTION_CHARS:
        Question(premises=tuple(listed), statement="?")  # names the limit, before any splitting
    premises = tuple(sentence for text in listed_together(listed) for sentence in _sentences(text))
    statements = {key: _statement(value) for key, value in fields.each("statement").items()}
    judgements = _listed(fields.get("judgements"), "the judgements")
    return Question(
        premises=premises,
        statement=_agreed(statements) or "",
        two_valued=two_valued,
        translations=_translations(fields, None if premises == tuple(listed) else tuple(listed)),
        judgements=tuple(map(verdict_named, judgements)),
    )


def _options(fields: Fields) -> object:
    """They are all in one field, or each in its own."""
    if len(keys := fields.taken.get("options", ())) < 2:
        return fields.get("options")
    filled = fields.each("options")
    if all(isinstance(unpacked(value, "the options"), list | dict) for value in filled.values()):
        return fields.get("options")
    named = all(re.search(r"(?:\b|_|option|choice)[a-h]$", key, re.I) for key in keys)
    letters = [key[-1].upper() for key in keys] if named else ascii_uppercase
    return {
        letter: filled[key] for letter, key in zip(letters, keys, strict=False) if key in filled
    }


def _multiple_choice(question: Question, options: dict[str, str]) -> tuple[Question, Choices]:
    if (instruction := instruction_in(question.statement)) is None:
        option = next(text for text in options.values() if not verdict_named(text))
        raise not_an_instruction(question.statement, option)
    check_statements(options)
    premises = (*question.premises, *filter(None, [instruction.condition]))
    for option in options.values():
        Question(premises=premises, statement=option)  # names any limit that it breaks
    # A recorded formula or verdict for the statement is none for an option.
    given = [g.model_copy(update={"statement": None}) for g in question.translations]
    asked = Question(
        premises=premises,
        statement=question.statement,
        translations=() if instruction.condition else tuple(given),
    )
    return asked, Choices(options, instruction.wanted)


def _agreed(values: dict[str, Any]) -> Any:
    """The value of a part that several fields hold."""
    filled = {key: value for key, value in values.items() if value}
    if len(set(filled.values())) > 1:
        raise InputError(f"the fields {' and '.join(map(repr, filled))} disagree: keep one")
    return next(iter(filled.values()), None)


def _premises(value: object) -> list[str]:
    value = unpacked(value, "the premises")
    if isinstance(value, list):
        texts = (as_text(premise, "a premise") for premise in value if premise is not None)
        return [text for text in texts if text]
    text = as_text(value, "the premises")
    check_length(text, "the question")
    if "|" in text or ";" in text:
        text = "\n".join(map(_one_a_line, _AFTER_STOP.sub("\n", text).splitlines()))
    return split_sentences(text)


def _one_a_line(text: str) -> str:
    """Undo the joining of a list in one cell. In a formula | is "or", and in English ; is "and"."""
    formulas = looks_like_formula(text[:2000].split("|")[0].split(";")[0])
    return text.replace(";" if formulas else "|", "\n\n")


def _sentences(text: str) -> list[str]:
    return (split_sentences(text) or [text]) if _NEEDS_SPLITTING.search(text) else [text]


def _statement(value: object) -> str:
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    text = as_text(value, "the statement")
    if len(text) > 2 * MAX_SENTENCE_CHARS:
        return text
    return without_instruction(" ".join(text.split()))


def _translations(fields: Fields, sentences: tuple[str, ...] | None) -> tuple[Given, ...]:
    """Gold formulas first, then recorded ones. `sentences` are the premises before splitting."""

    def given(premises: object, statement: object, english: tuple[str, ...] | None) -> Given:
        texts = (as_text(text or "", "a formula") for text in _listed(premises, "the formulas"))
        formulas = tuple(texts)
        if english is not None and len(english) != len(formulas):
            english = None
        goal = None if statement is None else as_text(statement, "the statement's formula")
        return Given(premises=formulas, statement=goal, sentences=english)

    found, goal = [], fields.get("statement_formula")
    if (pairs := unpacked(fields.get("nl2fol"), "nl2fol")) is not None:
        if not isinstance(pairs, dict):
            raise InputError("nl2fol must be an object that gives each sentence's formula")
        english = tuple(as_text(sentence, "a sentence") for sentence in pairs)
        found.append(given(list(pairs.values()), goal, english))
    elif (formulas := fields.get("formulas")) is not None:
        found.append(given(formulas, goal, sentences))
    for recorded in _listed(fields.get("translations"), "the translations"):
        if not isinstance(recorded, dict) or "premises" not in recorded:
            raise InputError("each translation must be an object with premises and a statement")
        found.append(given(recorded["premises"], recorded.get("statement"), sentences))
    return tuple(found)


def _listed(value: object, what: str) -> list[Any]:
    value = unpacked(value, what)
    if isinstance(value, str):
        return [line for line in value.splitlines() if line.strip()]
    if not isinstance(value, list | None):
        raise InputError(f"{what} must be a list")
    return value or []


def _story(fields: Fields, question: Question) -> str:
    if (story := fields.get("story")) is not None:
        return _short(story)
    text = "\n".join(sorted(question.premises))
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]


def _hops(fields: Fields, question: Question) -> int | None:
    if stated := re.fullmatch(r"([0-9]{1,6})(?:\.0)?", _short(fields.get("hops"))):
        return int(stated[1])
    steps = fields.get("reasoning")
    if isinstance(steps, str):
        return len(re.findall(r"^conclusion:", steps, re.M)) or None
    # A chain of facts and rules in turn, in which each rule is a premise.
    if isinstance(steps, list) and len(steps) % 2 and question.two_valued:
        premises = set(question.premises)
        if all(isinstance(rule, str) and rule in premises for rule in steps[1::2]):
            return len(steps) // 2
    return None


def _tags(fields: Fields) -> dict[str, str | float | bool]:
    return {
        _short(key): _short(value) if isinstance(value, str) else value
        for key, value in fields.others().items()
        if (isinstance(value, str) and 0 < len(value) <= _LONGEST_TAG)
        or (isinstance(value, int | float) and abs(value) < 2**53)
    }


def _short(value: object) -> str:
    text = value if isinstance(value, str) else reprlib.repr(value)
    return text[: 2 * _LONGEST_TAG].encode(errors="backslashreplace").decode()
