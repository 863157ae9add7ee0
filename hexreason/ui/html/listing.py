"""The questions of a run: a short record of each for the list, and its trace, packed.

The browser unpacks a trace only when it is opened, so a long run costs little to load.
"""

import base64
import json
import os
import shlex
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from pydantic import ValidationError

from hexreason.benchmarks.reports.account import brief
from hexreason.benchmarks.runs import Decider, Row, Run
from hexreason.errors import InputError
from hexreason.explain.explain import explain
from hexreason.explain.problem import Deadline
from hexreason.logic.verdict import Status
from hexreason.records.record import Record
from hexreason.ui.html.rendering import fragment, visible
from hexreason.ui.html.view import view_of

_PACK_CHARS = 500_000
_QUESTION_SECONDS = 2.0
_EXPLICABLE = (Status.PROVED, Status.OPEN, Status.INCONSISTENT, Status.INCOMPLETE)


class ListedQuestion(NamedTuple):
    """One line of the list. `run.js` reads the fields in this order."""

    run: int
    number: int
    id: str
    statement: str
    verdict: str
    status: str
    decider: str
    label: str
    result: str
    node: str
    visited: list[str]
    pack: int = 0
    slot: int = 0


class _Stop(Record):
    node: str


class _Gist(Record):
    """What the list shows of a trace, which is had without parsing its formulas."""

    decided_by: str = ""
    steps: tuple[_Stop, ...] = ()
    notes: tuple[str, ...] = ()
    assumptions: tuple[dict[str, str | None], ...] = ()


@dataclass
class Listing:
    runs: Sequence[Run]
    questions: list[ListedQuestion] = field(default_factory=list)
    packs: list[str] = field(default_factory=list)
    """Each is a JSON list of traces in HTML, deflated, in Base64."""
    unexplained: int = 0
    served: bool = False
    """Whether the workbench serves the traces, so that there are no packs."""

    def counts(self, name: str, **having: object) -> Counter[str]:
        """How many questions have each value of a field, of those with the given values."""
        return Counter(
            getattr(question, name)
            for question in self.questions
            if all(getattr(question, field) == value for field, value in having.items())
        )

    @cached_property
    def names(self) -> list[str]:
        """Each run's set, or its folder where runs share a set."""
        sets = [run.info.data.name for run in self.runs]
        folders = [os.path.abspath(run.folder) for run in self.runs]
        common = os.path.commonpath(folders)
        return (
            sets if len(set(sets)) == len(sets) else [os.path.relpath(f, common) for f in folders]
        )

    @property
    def visits(self) -> Counter[str]:
        return Counter(node for question in self.questions for node in question.visited)


def listing_of(runs: Sequence[Run], seconds: float) -> Listing:
    listing, deadline = Listing(runs), Deadline(seconds)
    pending: list[str] = []
    size = 0
    for place, row in _wrong_first(runs):
        sound, html = opened(listing, place, row, explained=deadline.remaining > 0)
        line = listed(place, row, sound=sound)
        listing.questions.append(line._replace(pack=len(listing.packs), slot=len(pending)))
        pending.append(html)
        if (size := size + len(html)) > _PACK_CHARS:
            listing.packs.append(_packed(pending))
            pending, size = [], 0
    if pending:
        listing.packs.append(_packed(pending))
    listing.questions.sort()
    return listing


def _wrong_first(runs: Sequence[Run]) -> Iterator[tuple[int, Row]]:
    """If time runs out, the answers that a reader opens first are the ones that were explained."""
    for wrong in (True, False):
        for place, run in enumerate(runs):
            yield from ((place, row) for row in run.rows() if (_result(row) == "wrong") is wrong)


def _result(row: Row) -> str:
    return {True: "right", False: "wrong", None: ""}[row.right]


def opened(listing: Listing, place: int, row: Row, *, explained: bool) -> tuple[bool, str]:
    """Whether the row's trace is sound, and its HTML."""
    run, name = listing.runs[place], listing.names[place]
    values = {"row": row, "name": name, "result": _result(row), "command": None}
    values["taking"] = listing.served and f"/#run={place}&place={row.index}"
    try:
        trace = run.marked(row).trace
        if explained:
            seconds = min(_QUESTION_SECONDS, trace.config.timeout)
            view = view_of(trace, explain(trace, seconds), Deadline(seconds))
        else:
            view = view_of(trace)
            if trace.status in _EXPLICABLE or trace.guesses:
                listing.unexplained += 1
                values["command"] = f"hexreason trace {shlex.quote(str(run.folder))} {row.index}"
    except InputError as error:
        return False, fragment("question.html", **values, view=None, fault=str(error))
    return True, fragment("question.html", **values, view=view)


def listed(run: int, row: Row, *, sound: bool = True) -> ListedQuestion:
    try:
        gist = _Gist.model_validate(row.stored if sound else {})
    except ValidationError:
        return listed(run, row, sound=False)
    statement = row.asked if sound else "(damaged trace)"
    if row.bad_row and gist.notes:
        statement = f"({gist.notes[0]})"
    return ListedQuestion(
        run=run,
        number=row.index,
        id=visible(str(row.id or "")),
        statement=visible(brief(statement)),
        verdict=row.answer or "",
        status=row.status,
        decider=row.decider if sound else Decider.DEFAULT,
        label=row.label or "",
        result=_result(row),
        node=gist.decided_by,
        visited=list(dict.fromkeys(step.node for step in gist.steps)),
    )


def _packed(traces: list[str]) -> str:
    text = json.dumps(traces, ensure_ascii=False)
    return base64.b64encode(zlib.compress(text.encode())).decode()
