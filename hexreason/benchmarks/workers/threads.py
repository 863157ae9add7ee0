"""Worker threads, for work that mostly waits for a model. They share its budget and connections."""

import queue
import threading
from collections.abc import Generator, Iterator

from hexreason.benchmarks.workers.answering import AnsweredRow, Task, answer
from hexreason.errors import InputError
from hexreason.graph.pipeline import Pipeline
from hexreason.llm.failures import OverBudget, Pending

_TICK_SECONDS = 0.5


def in_threads(
    pipeline: Pipeline, tasks: Iterator[Task], count: int, jobs: int
) -> Generator[AnsweredRow | None, None, None]:
    """The answers as they come, and None now and then. A question that is pending has none.

    When the budget is spent, the questions in flight end first, so that what was paid is kept.
    """
    inbox: queue.SimpleQueue[Task | None] = queue.SimpleQueue()
    outbox: queue.SimpleQueue[AnsweredRow | BaseException] = queue.SimpleQueue()

    def work() -> None:
        while task := inbox.get():
            try:
                outbox.put(answer(pipeline, task))
            except BaseException as error:
                outbox.put(error)

    jobs = min(jobs, count)
    # Daemon threads, so that Ctrl-C does not have to wait for a slow server.
    threads = [threading.Thread(target=work, daemon=True) for _ in range(jobs)]
    in_flight, spent = 0, None
    try:
        for thread in threads:
            try:
                thread.start()
            except RuntimeError:
                raise InputError(f"cannot start {jobs} threads: give a smaller --jobs") from None
        while True:
            while not spent and in_flight < jobs and (task := next(tasks, None)):
                inbox.put(task)
                in_flight += 1
            if not in_flight:
                break
            try:
                outcome = outbox.get(timeout=_TICK_SECONDS)
            except queue.Empty:
                yield None
                continue
            in_flight -= 1
            if isinstance(outcome, AnsweredRow):
                yield outcome
            elif isinstance(outcome, OverBudget):
                spent = outcome
            elif not isinstance(outcome, Pending):
                raise outcome
    finally:
        for _ in threads:
            inbox.put(None)
    for thread in threads:
        thread.join()
    if spent:
        raise spent
