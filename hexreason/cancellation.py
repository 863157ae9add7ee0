"""Abandoning a question's proofs and model calls from another thread."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from hexreason.errors import HexreasonError

SECONDS_BETWEEN_CHECKS = 0.05
_tokens: ContextVar[tuple[threading.Event, ...]] = ContextVar("cancellation", default=())


class Cancelled(HexreasonError):
    """Whoever asked the question has abandoned it."""


@contextmanager
def cancelled_by(token: threading.Event) -> Iterator[None]:
    """Once the token is set, the block's proof, next call or retry wait raises `Cancelled`.

    A request that is already with the server runs to its end, so that its reply is cached.
    """
    outer = _tokens.set((*_tokens.get(), token))
    try:
        yield
    finally:
        _tokens.reset(outer)


def stop_if_cancelled() -> None:
    if any(token.is_set() for token in _tokens.get()):
        raise Cancelled("the question was cancelled")


def pause(seconds: float) -> None:
    """Sleep, unless cancelled before or meanwhile."""
    end = time.monotonic() + seconds
    stop_if_cancelled()
    while (left := end - time.monotonic()) > 0:
        time.sleep(min(left, SECONDS_BETWEEN_CHECKS) if _tokens.get() else left)
        stop_if_cancelled()
