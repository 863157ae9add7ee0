"""Worker processes, for work that needs no model."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, wait

from hexreason.api.reasoner import Reasoner
from hexreason.api.settings import Settings
from hexreason.benchmarks.items import Task
from hexreason.benchmarks.workers.answering import AnsweredRow, answer_some
from hexreason.benchmarks.workers.dispatch import KEYLESS_CHUNK, RowStream, dispatch
from hexreason.errors import HexreasonError
from hexreason.graph.pipeline import Pipeline

_MOST_ON_WINDOWS = 61
_DEATHS: dict[type[Exception], str] = {
    BrokenProcessPool: "its worker process died",
    RecursionError: "it is nested too deeply",  # to be pickled
}

# A worker's own state.
_pipeline: Pipeline
_answering = threading.Event()


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_processes(pipeline: Pipeline, tasks: Iterator[Task], count: int, jobs: int) -> RowStream:
    jobs = max(1, min(jobs, count, _MOST_ON_WINDOWS if sys.platform == "win32" else jobs))
    pool = None

    def submit(chunk: list[Task]) -> Future[list[AnsweredRow]]:
        nonlocal pool
        if pool:
            with suppress(BrokenProcessPool):
                return pool.submit(_work, chunk)
        stack.close()
        pool = stack.enter_context(_pool(pipeline, jobs))
        return submit(chunk)

    size = min(KEYLESS_CHUNK, 1 + count // (8 * jobs))
    with ExitStack() as stack:
        yield from dispatch(
            submit, tasks, pipeline.config, room=lambda: 2 * jobs, size=size, deaths=_DEATHS
        )


@contextmanager
def _pool(pipeline: Pipeline, jobs: int) -> Iterator[ProcessPoolExecutor]:
    """A pool whose workers end when the block does, or when this process is killed."""
    # A fork has the imports and the compiled graph for nothing, but is safe only with no other
    # thread about, and only on Linux.
    forking = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if forking else "spawn")
    lifeline, parents_end = context.Pipe(duplex=False)
    given = pipeline if forking else Settings(pipeline.config, pipeline.setup.method)
    setup = (given, lifeline, parents_end)
    with lifeline, ProcessPoolExecutor(jobs, context, _start, setup) as pool, parents_end:
        if pool.submit(os.getpid).exception():
            raise HexreasonError("a worker process could not start")
        yield pool


def _start(given: Pipeline | Settings, lifeline: Connection, parents_end: Connection) -> None:
    global _pipeline
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parents_end.close()
    threading.Thread(target=_end_with, args=(lifeline,), daemon=True).start()
    _pipeline = given if isinstance(given, Pipeline) else Reasoner(given).pipeline
    # The collector would otherwise keep walking the imports and the caches, which hold no garbage.
    gc.freeze()
    gc.set_threshold(100_000, 20, 100)


def _end_with(lifeline: Connection) -> None:
    wait([lifeline])
    # Rows that are being sent get time to arrive: the pool would wait for ever on half a message.
    _answering.wait(1)
    os._exit(1)


def _work(chunk: list[Task]) -> list[AnsweredRow]:
    _answering.set()
    try:
        return answer_some(_pipeline, chunk)
    finally:
        _answering.clear()
