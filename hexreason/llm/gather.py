"""Runs independent model calls side by side, with the same outcome whichever ends first."""

import contextvars
import threading
from collections import deque
from collections.abc import Callable, Sequence
from typing import TypeVar

from hexreason.llm.failures import FailedCall, OverBudget, Pending, Unavailable
from hexreason.llm.usage import Call, held_back, record

R = TypeVar("R")

# When several thunks raise, the gravest is passed on. Anything not listed is graver than these.
_MILDEST_FIRST = (FailedCall, Pending, Unavailable, OverBudget)


def gather(thunks: Sequence[Callable[[], R]], threads: int) -> list[R]:
    """The thunks' results, in order. Their calls are recorded in that order too.

    After a failed or pending call the others still run, so that one batch holds them all. After
    anything graver, no further thunk starts.
    """
    queue = deque(enumerate(thunks))
    results: dict[int, R] = {}
    errors: dict[int, BaseException] = {}
    calls: dict[int, list[Call]] = {}

    def work() -> None:
        while True:
            try:
                place, thunk = queue.popleft()
            except IndexError:
                return
            with held_back() as calls[place]:
                try:
                    results[place] = thunk()
                except BaseException as error:
                    errors[place] = error
                    if not isinstance(error, FailedCall | Pending):
                        queue.clear()

    if min(threads, len(thunks)) <= 1:
        work()
    else:
        # Daemon threads, so that Ctrl-C does not have to wait for a slow server.
        workers = [
            threading.Thread(target=contextvars.copy_context().run, args=(work,), daemon=True)
            for _ in range(min(threads, len(thunks)))
        ]
        try:
            for worker in workers:
                worker.start()
            for worker in workers:
                worker.join()
        finally:
            queue.clear()
    for place in sorted(calls):
        for call in calls[place]:
            record(call)
    if errors:
        raise max((errors[place] for place in sorted(errors)), key=_gravity)
    return [results[place] for place in range(len(thunks))]


def _gravity(error: BaseException) -> int:
    ranks = (rank for rank, kind in enumerate(_MILDEST_FIRST) if isinstance(error, kind))
    return next(ranks, len(_MILDEST_FIRST))
