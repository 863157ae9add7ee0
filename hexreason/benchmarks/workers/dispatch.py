"""Keeps any kind of executor busy with a stream of questions, and outlives its workers."""

from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from typing import TypeAlias

from hexreason.benchmarks.items import Task
from hexreason.benchmarks.workers.answering import AnsweredRow, lost
from hexreason.llm.failures import OverBudget, Pending
from hexreason.records.config import Config

KEYLESS_CHUNK = 16
_TICK_SECONDS = 0.5

RowStream: TypeAlias = Generator[AnsweredRow | None, None, None]
"""Rows as they come, and None now and then while none does. A pending question has no row."""


def dispatch(
    submit: Callable[[list[Task]], Future[list[AnsweredRow]]],
    tasks: Iterator[Task],
    config: Config,
    *,
    room: Callable[[], int],
    size: int,
    deaths: Mapping[type[Exception], str],
) -> RowStream:
    """Keep `room()` chunks of `size` questions in flight.

    `deaths` are the errors with which a whole chunk is lost, each with its cause in words. Those
    questions then run one at a time, so that only the one to blame gets an error. When the budget
    is spent, the questions in flight end first, so that what was paid for is kept.
    """
    flying: dict[Future[list[AnsweredRow]], list[Task]] = {}
    returned: deque[Task] = deque()
    suspects: deque[Task] = deque()
    alone = spent = None
    while True:
        most = room()
        if suspects and not flying:
            chunk = [suspects.popleft()]
            flying[alone := submit(chunk)] = chunk
        while not (spent or suspects or alone in flying) and len(flying) < most:
            if not (chunk := [returned.popleft()] if returned else list(islice(tasks, size))):
                break
            flying[submit(chunk)] = chunk
        if not flying:
            break
        done = wait(flying, _TICK_SECONDS, FIRST_COMPLETED).done
        if not done:
            yield None
        for future in done:
            chunk = flying.pop(future)
            try:
                rows = future.result()
            except OverBudget as error:
                spent = error
            except Pending:
                continue
            except tuple(deaths) as error:
                if future is alone:
                    yield lost(chunk[0], config, deaths[type(error)])
                else:
                    suspects += chunk
            else:
                returned += chunk[len(rows) :]
                yield from rows
    if spent:
        raise spent
