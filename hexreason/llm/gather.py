"""Runs independent model calls side by side, with the same outcome whichever ends first."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from hexreason.llm.daemons import DaemonExecutor
from hexreason.llm.failures import FailedCall, OverBudget, Pending, Unavailable
from hexreason.llm.usage import Call, held_back, pass_on

R = TypeVar("R")

# When several thunks raise, the gravest is passed on. Anything not listed is graver than these.
_MILDEST_FIRST = (FailedCall, Pending, Unavailable, OverBudget)


def gather(thunks: Sequence[Callable[[], R]], threads: int) -> list[R]:
    """The thunks' results, in order. Their calls are recorded in that order too.

    After a failed or pending call the others still run, so that one batch holds them all. After
    anything graver, no further thunk starts.
    """
    results: dict[int, R] = {}
    errors: dict[int, BaseException] = {}
    calls: dict[int, list[Call]] = {}

    def attempt(place: int) -> None:
        if all(isinstance(error, FailedCall | Pending) for error in list(errors.values())):
            with held_back() as calls[place]:
                try:
                    results[place] = thunks[place]()
                except BaseException as error:
                    errors[place] = error

    run_each: Any = map if min(threads, len(thunks)) <= 1 else DaemonExecutor(threads).map
    list(run_each(attempt, range(len(thunks))))
    pass_on([call for place in sorted(calls) for call in calls[place]])
    if errors:
        raise max((errors[place] for place in sorted(errors)), key=_gravity)
    return [results[place] for place in range(len(thunks))]


def _gravity(error: BaseException) -> int:
    ranks = (rank for rank, kind in enumerate(_MILDEST_FIRST) if isinstance(error, kind))
    return next(ranks, len(_MILDEST_FIRST))
