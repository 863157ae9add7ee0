"""A file of questions with the answers that a rulebook's owner expects."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from hexreason.benchmarks.fields import Fields
from hexreason.benchmarks.items import item_of
from hexreason.errors import InputError
from hexreason.files.formats import read_records
from hexreason.graph.trace import Trace
from hexreason.logic.verdict import Status, Verdict
from hexreason.records.question import Question


@dataclass(frozen=True, slots=True)
class Expectation:
    place: str
    """The file and line."""
    id: str | None
    question: Question
    verdict: Verdict
    status: Status

    def met_by(self, trace: Trace) -> bool:
        return (trace.verdict, trace.status) == (self.verdict, self.status)


def read_expectations(path: Path) -> list[Expectation]:
    """Every row must be sound and labelled, so that no check is silently skipped.

    Unless a row gives a status, True and False must be proved and Unknown must be open. A sentence
    that can no longer be read thus fails an expected Unknown.
    """
    if not (found := list(_expectations(path))):
        raise InputError(f"{path} has no questions in it")
    return found


def _expectations(path: Path) -> Iterator[Expectation]:
    for index, record in enumerate(read_records(path, _is_header, "statement and answer")):
        if "premises" not in Fields(record.fields):
            record = record._replace(fields={"premises": [], **record.fields})
        item = item_of(index, record)
        if item.question is None:
            raise InputError(f"{path}, {item.error}")
        place = f"{path}, line {item.line}"
        if not isinstance(item.label, Verdict):
            raise InputError(f"{place}: there is no expected answer (True, False or Unknown)")
        usual = Status.PROVED if item.label.decisive else Status.OPEN
        written = {key.strip().lower(): value for key, value in item.tags.items()}.get("status")
        try:
            status = Status(str(written or usual).strip().lower())
        except ValueError:
            raise InputError(f"{place}: the status must be one of {', '.join(Status)}") from None
        yield Expectation(place, item.id, item.question, item.label, status)


def _is_header(cells: Sequence[str]) -> bool:
    return "statement" in Fields(dict.fromkeys(cells))
