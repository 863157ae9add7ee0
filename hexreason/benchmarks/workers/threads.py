"""Worker threads, for work that mostly waits for a model. They share its budget and connections."""

import threading
from collections.abc import Iterator
from concurrent.futures import Future

from hexreason.benchmarks.items import Task
from hexreason.benchmarks.workers.answering import AnsweredRow, answer_some
from hexreason.benchmarks.workers.dispatch import RowStream, dispatch
from hexreason.cancellation import cancelled_by
from hexreason.errors import InputError
from hexreason.graph.pipeline import Pipeline
from hexreason.llm.daemons import DaemonExecutor


def in_threads(pipeline: Pipeline, tasks: Iterator[Task], jobs: int) -> RowStream:
    executor, stopped = DaemonExecutor(jobs), threading.Event()

    def submit(chunk: list[Task]) -> Future[list[AnsweredRow]]:
        try:
            with cancelled_by(stopped):
                return executor.submit(answer_some, pipeline, chunk)
        except RuntimeError:
            raise InputError(f"cannot start {jobs} threads: give a smaller --jobs") from None

    try:
        yield from dispatch(submit, tasks, pipeline.config, room=lambda: jobs, size=1, deaths={})
    finally:
        stopped.set()  # A run that stops early pays for no further call.
    executor.shutdown()
