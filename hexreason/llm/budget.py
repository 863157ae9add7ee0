"""A limit on what a run may spend."""

import threading

from hexreason.llm.failures import OverBudget


class Budget:
    """Counts the calls that go to the server, and their tokens. The cache is free.

    The limit on calls is exact. Calls that are in flight when the tokens run out still finish.
    """

    def __init__(self, max_calls: int | None = None, max_tokens: int | None = None) -> None:
        self.max_calls = max_calls
        self.max_tokens = max_tokens
        self.calls = 0
        self.tokens = 0
        self._lock = threading.Lock()

    def start_call(self) -> None:
        """Count a call that is about to be sent, or raise `OverBudget`."""
        with self._lock:
            if self.max_calls is not None and self.calls >= self.max_calls:
                raise OverBudget(f"the budget of {self.max_calls:,} model calls is spent")
            if self.max_tokens is not None and self.tokens >= self.max_tokens:
                raise OverBudget(f"the budget of {self.max_tokens:,} tokens is spent")
            self.calls += 1

    def add_tokens(self, count: int) -> None:
        with self._lock:
            self.tokens += count
