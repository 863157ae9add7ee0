"""A file of questions with the answers that a rulebook's owner expects."""

import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from hexreason.benchmarks.fields import Fields, unpacked
from hexreason.benchmarks.items import item_of
from hexreason.errors import InputError
from hexreason.files.formats import read_records
from hexreason.files.raw_record import RawRecord, field_name
from hexreason.graph.trace import Trace
from hexreason.logic.verdict import Status, Verdict
from hexreason.records.question import Question
from hexreason.rulebooks.facts import premises_of
from hexreason.rulebooks.rulebook import Rulebook
from hexreason.rulebooks.vocabulary import squeezed


@dataclass(frozen=True, slots=True)
class Expectation:
    place: str
    """The file and line."""
    id: str | None
    question: Question
    verdict: Verdict
    status: Status
    value: str | None = None
    """What a question such as "how much" must find."""

    def met_by(self, trace: Trace) -> bool:
        found = (trace.verdict, trace.status) == (self.verdict, self.status)
        return found and (self.value is None or _same(self.value, trace.value))


def read_expectations(path: Path, book: Rulebook | None = None) -> list[Expectation]:
    """Every row must be sound and labelled, so that no check is silently skipped.

    Unless a row gives a status, True and False must be proved and Unknown must be open. A sentence
    that can no longer be read thus fails an expected Unknown.
    """
    records = read_records(path, _is_header, "statement and answer")
    if not (found := [_expectation(path, *each, book) for each in enumerate(records)]):
        raise InputError(f"{path} has no questions in it")
    return found


def _expectation(path: Path, index: int, record: RawRecord, book: Rulebook | None) -> Expectation:
    place, fields = f"{path}, line {record.line}", dict(record.fields)
    try:
        for key, given in Fields(record.fields).each("premises").items():
            if isinstance(facts := unpacked(given, key), Mapping):
                fields[key] = premises_of(facts, book)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    if "premises" not in Fields(fields):
        fields = {"premises": [], **fields}
    item = item_of(index, record._replace(fields=fields))
    if item.question is None:
        raise InputError(f"{path}, {item.error}")
    others = {field_name(key): value for key, value in fields.items() if value not in (None, "")}
    value = str(others["value"]) if "value" in others else None
    label = item.label or (Verdict.TRUE if value else None)
    if not isinstance(label, Verdict):
        raise InputError(f"{place}: there is no expected answer (True, False or Unknown) or value")
    usual = Status.PROVED if label.decisive else Status.OPEN
    try:
        status = Status(str(others.get("status", usual)).strip().lower())
    except ValueError:
        raise InputError(f"{place}: the status must be one of {', '.join(Status)}") from None
    return Expectation(place, item.id, item.question, label, status, None if item.label else value)


def _same(expected: str, found: float | str | None) -> bool:
    """A spreadsheet may write 5 as 5.0, and a date with the time 00:00:00."""
    if isinstance(found, int | float):
        with suppress(ValueError):
            return math.isclose(float(expected), found)
    expected = re.sub(r"^(\d{4}-\d\d-\d\d)[T ]00:00(?::00)?$", r"\1", expected)
    return isinstance(found, str) and squeezed(expected) == squeezed(found)


def _is_header(cells: Sequence[str]) -> bool:
    return "statement" in Fields(dict.fromkeys(cells))
