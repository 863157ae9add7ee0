"""Worker processes, for work that needs no model.

A worker gets a chunk of records when it is idle, and sends back each row as it is made. So the
first record without a row is the one on which a dead worker was working.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any

from hexreason.benchmarks.workers.answering import AnsweredRow, Task, answer, lost
from hexreason.errors import HexreasonError
from hexreason.graph.pipeline import Pipeline
from hexreason.records.config import Config

_CHUNK_SECONDS = 0.2
_LARGEST_CHUNK = 64
_CHUNK_BYTES = 1 << 20
_TICK_SECONDS = 0.5


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_processes(
    pipeline: Pipeline, tasks: Iterator[Task], count: int, jobs: int
) -> Generator[AnsweredRow | None, None, None]:
    """The answers to `count` tasks as they come, and None now and then while none does."""
    workers: dict[Any, _Worker] = {}
    returned: deque[bytes] = deque()
    unsent = count

    def take(most: int) -> list[bytes]:
        nonlocal unsent
        chunk: list[bytes] = []
        size = 0
        # Chunks shrink towards the end, so that the workers finish together.
        while len(chunk) < min(most, 1 + unsent // (2 * jobs)) and size < _CHUNK_BYTES:
            if returned:
                chunk.append(returned.popleft())
            elif task := next(tasks, None):
                chunk.append(_packed(task))
            else:
                break
            size += len(chunk[-1])
        unsent -= len(chunk)
        return chunk

    def hire() -> None:
        worker = _Worker(pipeline, list(workers))
        workers[worker.pipe] = worker

    try:
        for _ in range(min(jobs, count)):
            hire()
        while workers:
            ready = wait(list(workers), _TICK_SECONDS)
            if not ready:
                yield None
            for worker in [workers[pipe] for pipe in ready]:
                try:
                    message = worker.receive()
                except (EOFError, OSError):
                    cause = workers.pop(worker.pipe).end()
                    if not worker.started:
                        raise HexreasonError(f"a worker process could not start: {cause}") from None
                    if worker.chunk:
                        task = pickle.loads(worker.chunk.popleft())
                        yield lost(task, pipeline.config, f"its worker process died: {cause}")
                    returned.extend(worker.chunk)
                    unsent += len(worker.chunk)
                    hire()
                    continue
                if not worker.chunk and not worker.give(take(worker.appetite())):
                    workers.pop(worker.pipe).end()
                if message:
                    yield message
    finally:
        for worker in workers.values():
            worker.end()


def _packed(task: Task) -> bytes:
    try:
        return pickle.dumps(task)
    except RecursionError:
        index, record = task
        return pickle.dumps((index, record._replace(fields={}, error="it is nested too deeply")))


class _Worker:
    def __init__(self, pipeline: Pipeline, others: list[Any]) -> None:
        # A fork has the imports and the compiled graph for nothing, but is safe only with no
        # other thread about, and only on Linux.
        forking = sys.platform == "linux" and threading.active_count() == 1
        context: Any = multiprocessing.get_context("fork" if forking else "spawn")
        self.pipe, theirs = context.Pipe()
        inherited = [self.pipe, *others] if forking else []
        self._process = context.Process(
            target=_work, args=(theirs, pipeline if forking else pipeline.config, inherited)
        )
        self._process.daemon = True
        self._process.start()
        theirs.close()
        self.started = False
        self.chunk: deque[bytes] = deque()
        self._given, self._since = 0, 0.0

    def receive(self) -> AnsweredRow | None:
        """An answer, or the None with which a worker says that it is ready."""
        message: AnsweredRow | None = self.pipe.recv()
        self.started = True
        if message:
            self.chunk.popleft()
        return message

    def appetite(self) -> int:
        """How many questions would take about a chunk's time, going by the last chunk."""
        pace = self._given / max(time.monotonic() - self._since, 1e-6)
        return max(1, min(int(pace * _CHUNK_SECONDS), 2 * self._given, _LARGEST_CHUNK))

    def give(self, chunk: list[bytes]) -> bool:
        self.chunk, self._given, self._since = deque(chunk), len(chunk), time.monotonic()
        if chunk:
            with suppress(OSError):  # its death is dealt with at the next `receive`
                self.pipe.send(chunk)
        return bool(chunk)

    def end(self) -> str:
        """Stop the process if it still runs, and say how it ended."""
        self._process.kill()
        self._process.join()
        self.pipe.close()
        code = self._process.exitcode
        return f"exit status {code}" if code >= 0 else signal.strsignal(-code) or f"signal {-code}"


def _work(pipe: Connection, given: Pipeline | Config, inherited: list[Connection]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # With no copy of the parent's ends left here, the parent's death closes the pipe.
    for other in inherited:
        other.close()
    pipeline = given if isinstance(given, Pipeline) else Pipeline(given)
    # The collector would otherwise keep walking the imports and the caches, which hold no garbage.
    gc.freeze()
    gc.set_threshold(100_000, 20, 100)
    with suppress(EOFError, OSError):
        pipe.send(None)
        while True:
            for packed in pipe.recv():
                pipe.send(answer(pipeline, pickle.loads(packed)))
