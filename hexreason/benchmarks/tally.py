"""Running totals over the rows of a run."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from hexreason.benchmarks.runs import Row
from hexreason.logic.verdict import Status


class RowCounts(NamedTuple):
    """The little that the totals need of a row."""

    place: int
    """The row's index."""
    status: Status
    labelled: bool
    correct: bool
    sentences: int
    unread: int
    calls: int
    prompt_tokens: int
    completion_tokens: int
    bad_row: bool
    server_failed: bool
    problem: str
    """The cause of an error, with the line of the question."""
    warning: str

    @classmethod
    def of(cls, row: Row) -> Self:
        stored = row.stored
        calls = [call for step in stored.get("steps", ()) for call in step["calls"]]
        translation = stored.get("translation")
        cause = "; ".join(stored.get("notes", ())) if row.status is Status.ERROR else ""
        warnings = [warning for call in calls for warning in call["warnings"]]
        if not (row.bad_row or stored["question"]["premises"]):
            warnings.append("the question has no premises")
        return cls(
            place=row.index,
            status=row.status,
            labelled=row.label is not None,
            correct=bool(row.correct),
            sentences=len(translation["premises"]) + 1 if translation else 0,
            unread=len(stored.get("unread", ())),
            calls=len(calls),
            prompt_tokens=sum(call["prompt_tokens"] for call in calls),
            completion_tokens=sum(call["completion_tokens"] for call in calls),
            bad_row=row.bad_row,
            # A call that got no reply ends its question with that same cause.
            server_failed=any(call["error"] == cause for call in calls),
            problem=cause if row.bad_row or not cause else f"line {row.line}: {cause}",
            warning=f"line {row.line}: {warnings[0]}" if warnings else "",
        )


@dataclass
class Tally:
    """Counts by status. An error is no answer, so it is never right, whatever the label."""

    statuses: Counter[Status] = field(default_factory=Counter)
    labelled: Counter[Status] = field(default_factory=Counter)
    correct: Counter[Status] = field(default_factory=Counter)
    sentences: int = 0
    unread: int = 0
    calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    bad_rows: int = 0
    server_failures: int = 0
    warned: int = 0
    first_warning: str = ""

    def add(self, score: RowCounts) -> None:
        self.statuses[score.status] += 1
        self.labelled[score.status] += score.labelled
        self.correct[score.status] += score.correct
        self.sentences += score.sentences
        self.unread += score.unread
        self.calls += score.calls
        self.prompt_tokens += score.prompt_tokens
        self.completion_tokens += score.completion_tokens
        self.bad_rows += score.bad_row
        self.server_failures += score.server_failed
        self.warned += bool(score.warning)
        self.first_warning = self.first_warning or score.warning

    @property
    def rows(self) -> int:
        return self.statuses.total()

    @property
    def errors(self) -> int:
        return self.statuses[Status.ERROR]

    @property
    def accuracy(self) -> float | None:
        """Over all the labelled rows: leaving errors out would reward failing on hard ones."""
        return self.correct.total() / total if (total := self.labelled.total()) else None
