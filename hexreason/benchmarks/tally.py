"""Running totals over the rows of a run."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from hexreason.api.multiple_choice import NO_CHOICE
from hexreason.benchmarks.runs import Decider, Row
from hexreason.benchmarks.spending import Bill, bill_of, usage_of
from hexreason.logic.verdict import Status


class RowCounts(NamedTuple):
    """The little that the totals need of a row."""

    place: int
    """The row's index."""
    status: Status
    decider: Decider
    right: bool | None
    """None if there is no label."""
    amounts: Counter[str]
    """The use of a model, as in `USAGE`, `sentences`, those `unread`, and `unchosen`."""
    bill: Bill
    bad_row: bool
    server_failed: bool
    problem: str
    """The cause of an error, with the line of the question."""
    warning: str

    @classmethod
    def of(cls, row: Row) -> Self:
        stored, calls = row.stored, row.calls
        amounts = usage_of(calls)
        traces = stored["options"].values() if "options" in stored else [stored]
        if read := [trace["translation"] for trace in traces if trace.get("translation")]:
            sentences = [*read[0]["premises"], *(translation["statement"] for translation in read)]
            unread = sum(sentence["formula"] is None for sentence in sentences)
            amounts.update(sentences=len(sentences), unread=unread)
        amounts.update(unchosen=row.answer == NO_CHOICE)
        cause = "; ".join(stored.get("notes", ())) if row.status is Status.ERROR else ""
        warnings = [warning for call in calls for warning in call["warnings"]]
        if not (row.bad_row or stored["question"]["premises"]):
            warnings.append("the question has no premises")
        return cls(
            place=row.index,
            status=row.status,
            decider=row.decider,
            right=row.right,
            amounts=amounts,
            bill=bill_of(calls),
            bad_row=row.bad_row,
            # A call that got no reply ends its question with that same cause.
            server_failed=any(call["error"] == cause for call in calls),
            problem=cause if row.bad_row or not cause else f"line {row.line}: {cause}",
            warning=f"line {row.line}: {warnings[0]}" if warnings else "",
        )


@dataclass
class Tally:
    kinds: Counter[tuple[Status, Decider, bool | None]] = field(default_factory=Counter)
    """How many rows have each status, decider and result."""
    amounts: Counter[str] = field(default_factory=Counter)
    bill: Bill = field(default_factory=Counter)
    bad_rows: int = 0
    server_failures: int = 0
    warned: int = 0
    first_warning: str = ""

    def add(self, counts: RowCounts) -> None:
        self.kinds[counts.status, counts.decider, counts.right] += 1
        self.amounts.update(counts.amounts)
        self.bill.update(counts.bill)
        self.bad_rows += counts.bad_row
        self.server_failures += counts.server_failed
        self.warned += bool(counts.warning)
        self.first_warning = self.first_warning or counts.warning

    def results(self, *among: Status | Decider) -> Counter[bool | None]:
        """How many are right, wrong and unlabelled, of all rows or of those with one of these."""
        found = Counter[bool | None]()
        for (status, decider, right), count in self.kinds.items():
            if not among or status in among or decider in among:
                found[right] += count
        return found

    @property
    def statuses(self) -> dict[Status, int]:
        return {status: count for status in Status if (count := self.results(status).total())}

    @property
    def rows(self) -> int:
        return self.kinds.total()

    @property
    def errors(self) -> int:
        return self.results(Status.ERROR).total()

    @property
    def accuracy(self) -> float | None:
        """Over all the labelled rows: leaving errors out would reward failing on hard ones."""
        found = self.results()
        return found[True] / labelled if (labelled := found[True] + found[False]) else None
