"""A file of questions with the answers that a rulebook's owner expects."""

import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from hexreason.benchmarks.fields import Fields, unpacked
from hexreason.benchmarks.items import item_of
from hexreason.benchmarks.legend import USUAL, Legend
from hexreason.errors import InputError
from hexreason.files.formats import read_records
from hexreason.files.labels import DOES_NOT_FOLLOW, meets, verdict_named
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
    label: str
    """A verdict, or `DOES_NOT_FOLLOW`."""
    status: Status | None
    """None if it is the usual one for whichever verdict is given."""
    value: str | None = None
    """What a question such as "how much" must find."""
    broken: bool | None = None
    """Whether the premises must break a duty."""
    labelled: bool = True
    """If so, `value` may be a mere column of the user's, unless the statement asks for one."""

    def met_by(self, trace: Trace) -> bool:
        unasked = self.labelled and trace.value is None
        return (
            meets(trace.verdict, self.label)
            and trace.status is (self.status or _usual(trace.verdict))
            and (self.value is None or unasked or _same(self.value, trace.value))
            and self.broken in (None, bool(trace.broken))
        )

    def __str__(self) -> str:
        said = self.label if self.value is None else f"{self.label}: the value is {self.value}"
        duty = {None: "", True: ", and a broken duty", False: ", and no broken duty"}[self.broken]
        return f"{said} ({self.status or 'proved or open'}){duty}"


def read_expectations(
    path: Path, book: Rulebook | None = None, legend: Legend = USUAL
) -> list[Expectation]:
    """Every row must be sound and labelled, so that no check is silently skipped.

    Unless a row gives a status, True and False must be proved and Unknown must be open. A sentence
    that can no longer be read thus fails an expected Unknown.
    """

    def is_header(cells: Sequence[str]) -> bool:
        return "statement" in Fields(dict.fromkeys(cells), legend.columns)

    records = enumerate(read_records(path, is_header, "statement and answer"))
    if not (found := [_expectation(path, *each, book, legend) for each in records]):
        raise InputError(f"{path} has no questions in it")
    return found


def _expectation(
    path: Path, index: int, record: RawRecord, book: Rulebook | None, legend: Legend
) -> Expectation:
    place, fields = f"{path}, line {record.line}", dict(record.fields)
    given = Fields(record.fields, legend.columns)
    others = {field_name(k): each for k, each in given.others().items() if each not in (None, "")}
    try:
        for key, premises in given.each("premises").items():
            if isinstance(facts := unpacked(premises, key), Mapping):
                fields[key] = premises_of(facts, book)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    if "premises" not in given:
        fields = {"premises": [], **fields}
    item = item_of(index, record._replace(fields=fields), legend)
    if item.question is None:
        raise InputError(f"{path}, {item.error}")
    value = str(others["value"]) if "value" in others else None
    label = item.label or (Verdict.TRUE if value else None)
    if label is None or item.choices:
        raise InputError(f"{place}: there is no expected answer (True, False or Unknown) or value")
    try:
        status = None if label == DOES_NOT_FOLLOW else _usual(label)
        status = Status(str(others["status"]).strip().lower()) if "status" in others else status
    except ValueError:
        raise InputError(f"{place}: the status must be one of {', '.join(Status)}") from None
    duty = verdict_named(others.get("broken"))
    if "broken" in others and not (duty and duty.decisive):
        raise InputError(f"{place}: broken must be true or false")
    broken = None if duty is None else duty is Verdict.TRUE
    return Expectation(
        place, item.id, item.question, label, status, value, broken, item.label is not None
    )


def _usual(verdict: str | None) -> Status:
    return Status.OPEN if verdict == Verdict.UNKNOWN else Status.PROVED


def _same(expected: str, found: float | str | None) -> bool:
    """A spreadsheet may write 5 as 5.0, and a date with the time 00:00:00."""
    if isinstance(found, int | float):
        with suppress(ValueError):
            return math.isclose(float(expected), found)
    expected = re.sub(r"^(\d{4}-\d\d-\d\d)[T ]00:00(?::00)?$", r"\1", expected)
    return isinstance(found, str) and squeezed(expected) == squeezed(found)
