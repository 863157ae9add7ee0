"""A run as columns of numbers. Rows stream past, and about 100 bytes of each are kept."""

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import blake2b
from math import nan
from string import ascii_uppercase
from typing import Any

import numpy as np

from hexreason.api.multiple_choice import NO_CHOICE
from hexreason.benchmarks.reports.complexity import locm
from hexreason.benchmarks.reports.mistakes import Mistake, mistake
from hexreason.benchmarks.reports.statistics import Column, Estimate, accuracy
from hexreason.benchmarks.reports.table import Figure, share
from hexreason.benchmarks.runs import RESULTS_FILE, Decider, Row, Run
from hexreason.benchmarks.spending import USAGE, Bill, bill_of, usage_of
from hexreason.errors import InputError
from hexreason.files.labels import DOES_NOT_FOLLOW
from hexreason.graph.trace import TRACE_VERSION
from hexreason.hexagon.positions import Position
from hexreason.hexagon.states import spell, states
from hexreason.logic.verdict import Status, Verdict

INDIVIDUAL = "individual"
"""In place of the anchor of a collapsed hexagon."""
_ANSWERS = (*Verdict, DOES_NOT_FOLLOW, *ascii_uppercase, NO_CHOICE)
CATEGORIES: dict[str, Sequence[str]] = {
    "label": _ANSWERS,
    "answer": _ANSWERS,
    "status": tuple(Status),
    "decider": tuple(Decider),
    "anchor": (*Position, INDIVIDUAL),
    "state": tuple(map(spell, states())),
    "mistake": tuple(Mistake),
}
"""Each of these columns holds a place in its list, or -1 for none."""
_RECORD = np.dtype(
    [
        *((name, "i8") for name in ("index", "offset", "story", "question")),
        *((name, "i1") for name in CATEGORIES),
        *((name, "i8") for name in USAGE),
        ("right", "?"),
        ("node", "i2"),
        ("seconds", "f4"),
        ("locm", "f4"),
    ]
)


@dataclass(eq=False)
class RunScores:
    run: Run
    records: Column = field(init=False)
    """One for each stored row, in order of index."""
    agents: dict[str, Counter[str]] = field(default_factory=dict)
    """Each agent's totals of `USAGE`."""
    bill: Bill = field(default_factory=Counter)
    nodes: dict[str, int] = field(default_factory=dict)
    """The number that stands for each deciding node in the column `node`."""

    @classmethod
    def read(cls, run: Run, *, complexity: bool = False) -> "RunScores":
        """Measuring `complexity` parses every formula, which takes most of the time."""
        scores = cls(run)
        rows = (scores._record(row, complexity) for row in run.rows())
        scores.records = np.fromiter(rows, _RECORD)
        scores.records.sort(order="index")
        return scores

    @property
    def labelled(self) -> Column:
        return ~self.having("label", None)

    @property
    def right(self) -> Column:
        return self.records["right"]

    def having(self, column: str, value: str | None) -> Column:
        return np.asarray(self.records[column] == _code(column, value))

    @property
    def errors(self) -> int:
        return int(self.having("answer", None).sum())

    def accuracy(self, among: Column | bool = True) -> Estimate | None:
        """Over the labelled questions. One that failed to run counts as wrong."""
        chosen = self.labelled & among
        return accuracy(self.right[chosen], self.records["story"][chosen]) if chosen.any() else None

    def by_z3(self, among: Column | bool = True) -> Figure | None:
        """The percentage of answers that Z3 decided, with or without a guess."""
        chosen = np.broadcast_to(among, len(self.records))
        decided = self.having("decider", Decider.Z3) | self.having("decider", Decider.GUESS)
        return share((decided & chosen).sum(), chosen.sum())

    def indices(self, among: Column) -> list[int]:
        return [int(index) for index in self.records["index"][among]]

    def row(self, index: int) -> Row:
        """Read again from the file."""
        place = np.searchsorted(self.records["index"], index)
        return self.run.row_at(int(self.records["offset"][place]))

    def mean(self, column: str) -> float:
        return float(self.records[column].mean()) if len(self.records) else 0.0

    def _record(self, row: Row, complexity: bool) -> tuple[Any, ...]:
        stored, place = row.stored, f"{self.run.folder / RESULTS_FILE}: question {row.index}"
        try:
            if stored["version"] > TRACE_VERSION:
                raise InputError(f"{place} has format {stored['version']}; upgrade hexreason")
            kind, question = mistake(row), stored["question"]
            statements = [t["question"]["statement"] for t in stored.get("options", {}).values()]
            asked = [stored["instruction"], *statements] if statements else question["statement"]
            anchor = INDIVIDUAL if stored["collapsed"] else stored["anchor"]
            if generated := row.tags.get("state") in CATEGORIES["state"]:
                anchor = row.tags.get("anchor", anchor)
            state = row.tags["state"] if generated else None
            values = (row.label, row.answer, row.status, row.decider, anchor, state, kind)
            return (
                row.index,
                row.offset,
                _digest(row.story),
                _digest(json.dumps([sorted(question["premises"]), asked])),
                *map(_code, CATEGORIES, values),
                *self._usage(row),
                bool(row.right),
                self.nodes.setdefault(str(stored["decided_by"]), len(self.nodes)),
                float(sum(step["seconds"] for step in stored["steps"])),
                _complexity(row) if complexity else nan,
            )
        except (KeyError, TypeError, AttributeError):
            raise InputError(f"{place} is damaged") from None

    def _usage(self, row: Row) -> list[int]:
        for call in (calls := row.calls):
            self.agents.setdefault(call["agent"], Counter()).update(usage_of([call]))
        self.bill.update(bill_of(calls))
        total = usage_of(calls)
        return [total[name] for name in USAGE]


def _code(column: str, value: str | None) -> int:
    return CATEGORIES[column].index(value) if value in CATEGORIES[column] else -1


def _digest(text: str) -> int:
    digest = blake2b(text.encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def _complexity(row: Row) -> float:
    """From the file's own formulas, which are the same for every run, or else from the run's."""
    versions = [
        (given["premises"], given["statement"]) for given in row.stored["question"]["translations"]
    ]
    if read := row.stored["translation"]:
        versions.append(([s["formula"] for s in read["premises"]], read["statement"]["formula"]))
    for premises, statement in versions:
        if statement and all(premises):
            with suppress(InputError):
                return locm(premises, statement, row.hops)
    return nan
