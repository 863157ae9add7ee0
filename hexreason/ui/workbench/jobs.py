"""Branches at work, each on a thread of its own, and the bounded store that holds them."""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, Literal

from hexreason.cancellation import cancelled_by, pause
from hexreason.errors import HexreasonError, InputError
from hexreason.explain.explain import explain
from hexreason.explain.problem import Deadline
from hexreason.graph.branch import Branch
from hexreason.limits import MAX_QUESTION_CHARS
from hexreason.llm.usage import Call, listening
from hexreason.records.question import Question
from hexreason.ui.html.view import TraceView, view_of
from hexreason.ui.workbench.examples import RECORDED

MOST_JOBS, MOST_AT_WORK, MOST_CHARACTERS = 300, 40, 2 * MAX_QUESTION_CHARS
RECORDED_SECONDS = 0.5
"""Between two recorded replies, which would otherwise pass too quickly to watch."""
_OUR_FAULT = "hexreason itself failed. The terminal that runs it has the details."


@dataclass(frozen=True)
class Moment:
    """All that is shown of a job. It is replaced whole, so no page shows half a change."""

    branch: Branch
    title: str
    state: Literal["paused", "running", "explaining", "cancelled", "failed", "answered"]
    pausing: bool = False
    arrived: tuple[Call, ...] = ()
    """The calls of the node that is running."""
    fault: str = ""
    view: TraceView | None = None
    """The answer with its explanation, once that is done with."""
    version: int = 0

    @property
    def busy(self) -> bool:
        return self.state in ("running", "explaining")


class Job:
    def __init__(self, branch: Branch, title: str, origin: str = "", label: str = "") -> None:
        """`origin` is the job to compare it with, and `label` a run's label for its question."""
        self.id, self.origin, self.label, self.remark = secrets.token_hex(8), origin, label, ""
        self.now = Moment(branch, title, "answered" if branch.trace else "paused")
        self._changed, self._token = threading.Condition(), threading.Event()

    def run(self, *, once: bool = False) -> None:
        with self._changed:
            branch = self.now.branch
            if not (self.now.busy or branch.trace):
                own = branch.back(len(branch.checkpoints))
                self._start(lambda token: self._advance(own, token), state="running", pausing=once)

    def explain(self) -> None:
        """Begun only when the verdict is on the screen, so that it does not hold that up."""
        with self._changed:
            if self.now.state == "answered" and not self.now.view:
                self._start(self._explain, state="explaining")

    def pause(self) -> None:
        """After the node that is running."""
        self._publish(self._token, pausing=True)

    def leave(self) -> None:
        """The tab has moved on. An explanation goes on, since the tab may come back to it."""
        if self.now.state == "running":
            self.cancel()

    def label_for(self, question: Question) -> str:
        return self.label if question.premises == self.now.branch.question.premises else ""

    def cancel(self) -> None:
        """At once. The thread stops at its next check, and nothing more of it is shown."""
        with self._changed:
            if self.now.busy:
                self._publish(self._token, state="cancelled", arrived=())
                self._token.set()

    def wait(self, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self.now.busy, seconds)

    def _start(self, work: Callable[[threading.Event], None], **changes: Any) -> None:
        token = self._token = threading.Event()

        def attempt() -> None:
            try:
                with cancelled_by(token):
                    work(token)
            except HexreasonError as error:
                self._publish(token, state="failed", fault=str(error))
            except BaseException:
                self._publish(token, state="failed", fault=_OUR_FAULT)
                raise

        self._publish(token, **changes, fault="", arrived=())
        threading.Thread(target=attempt, daemon=True).start()

    def _publish(self, token: threading.Event, **changes: Any) -> None:
        with self._changed:
            if not token.is_set():
                self.now = replace(self.now, version=self.now.version + 1, **changes)
                self._changed.notify_all()

    def _advance(self, branch: Branch, token: threading.Event) -> None:
        turn, state = threading.Lock(), "running"

        def hear(call: Call) -> None:
            with turn:
                pause(RECORDED_SECONDS if branch.pipeline.config.method == RECORDED else 0)
                self._publish(token, arrived=(*self.now.arrived, call))

        while state == "running":
            with listening(hear):
                branch.advance()
            state = "answered" if branch.trace else "paused" if self.now.pausing else "running"
            self._publish(token, branch=copy(branch), state=state, arrived=())

    def _explain(self, token: threading.Event) -> None:
        trace = self.now.branch.so_far
        view = view_of(trace, explain(trace), Deadline(trace.config.timeout))
        self._publish(token, view=view, state="answered")


class Jobs:
    """When there are too many, or too much text, those that were looked at longest ago go."""

    def __init__(self) -> None:
        self._held: OrderedDict[str, tuple[Job, int]] = OrderedDict()
        self._lock = threading.Lock()

    def add(self, job: Job) -> Job:
        size = len(job.now.branch.so_far.model_dump_json())
        with self._lock:
            self._held[job.id] = job, size
            while len(self._held) > MOST_JOBS or (
                len(self._held) > 1 and sum(n for _, n in self._held.values()) > MOST_CHARACTERS
            ):
                self._held.popitem(last=False)[1][0].cancel()
        return job

    def get(self, name: str) -> Job | None:
        with self._lock:
            if name not in self._held:
                return None
            self._held.move_to_end(name)
            return self._held[name][0]

    def among(self, names: Iterable[str]) -> list[Job]:
        return [*filter(None, map(self.get, dict.fromkeys(names)))]

    def check_room(self) -> None:
        with self._lock:
            if sum(job.now.busy for job, _ in self._held.values()) >= MOST_AT_WORK:
                raise InputError(f"{MOST_AT_WORK} questions are running: wait, or cancel one")

    def cancel_all(self) -> None:
        for job in self.among([*self._held]):
            job.cancel()
