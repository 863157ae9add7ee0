"""A reply from a batch reaches an agent through the cache, and yet it was paid for.

A question is run again in every round, so the payment goes to the first question that ends.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hexreason.llm.cache import Cache

_counted: ContextVar["dict[str, Cache] | None"] = ContextVar("counted", default=None)


@contextmanager
def paying_for_batches() -> Iterator[None]:
    """Around one question. If it ends, its replies from batches are cached ones from then on."""
    counted: dict[str, Cache] = {}
    token = _counted.set(counted)
    try:
        yield
    finally:
        _counted.reset(token)
    for key, cache in counted.items():
        cache.settle(key)


def newly_paid(cache: "Cache", key: str) -> bool:
    """Whether a stored reply came from a batch, and no question has counted it."""
    counted = _counted.get()
    if counted is None or key in counted or cache.waiting(key) is None:
        return False
    counted[key] = cache
    return True
