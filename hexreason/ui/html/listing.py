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

from hexreason.benchmarks.reports.account import brief
from hexreason.benchmarks.runs import Decider, Row, Run
from hexreason.errors import InputError
from hexreason.explain.explain import explain
from hexreason.explain.problem import Deadline
from hexreason.graph.trace import Trace
from hexreason.logic.verdict import Status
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
    pack: int
    slot: int


@dataclass
class Listing:
    runs: Sequence[Run]
    questions: list[ListedQuestion] = field(default_factory=list)
    packs: list[str] = field(default_factory=list)
    """Each is a JSON list of traces in HTML, deflated, in Base64."""
    unexplained: int = 0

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
        trace, html = _opened(listing, place, row, deadline)
        listing.questions.append(_listed(place, row, trace, len(listing.packs), len(pending)))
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


def _opened(listing: Listing, place: int, row: Row, deadline: Deadline) -> tuple[Trace | None, str]:
    run, name = listing.runs[place], listing.names[place]
    values = {"row": row, "name": name, "result": _result(row), "command": None}
    try:
        trace = run.marked(row).trace
        if deadline.remaining > 0:
            seconds = min(_QUESTION_SECONDS, trace.config.timeout)
            view = view_of(trace, explain(trace, seconds), Deadline(seconds))
        else:
            view = view_of(trace)
            if trace.status in _EXPLICABLE or trace.guesses:
                listing.unexplained += 1
                values["command"] = f"hexreason trace {shlex.quote(str(run.folder))} {row.index}"
    except InputError as error:
        return None, fragment("question.html", **values, view=None, fault=str(error))
    return trace, fragment("question.html", **values, view=view)


def _listed(run: int, row: Row, trace: Trace | None, pack: int, slot: int) -> ListedQuestion:
    statement = row.asked if trace else "(damaged trace)"
    if row.bad_row and trace and trace.notes:
        statement = f"({trace.notes[0]})"
    return ListedQuestion(
        run=run,
        number=row.index,
        id=visible(str(row.id or "")),
        statement=visible(brief(statement)),
        verdict=row.answer or "",
        status=row.status,
        decider=row.decider if trace else Decider.DEFAULT,
        label=row.label or "",
        result=_result(row),
        node=trace.decided_by if trace else "",
        visited=list(dict.fromkeys(step.node for step in trace.steps)) if trace else [],
        pack=pack,
        slot=slot,
    )


def _packed(traces: list[str]) -> str:
    text = json.dumps(traces, ensure_ascii=False)
    return base64.b64encode(zlib.compress(text.encode())).decode()
