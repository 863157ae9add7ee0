"""A limit on what a run may spend."""

import threading

from hexreason.llm.failures import OverBudget
from hexreason.llm.request import Completion, ModelRequest

CHARACTERS_A_TOKEN = 4
ESTIMATED = "the server reports no usage, so the token budget is estimated from characters"


class Budget:
    """Counts the calls that go to the server, and their tokens. The cache is free.

    The limit on calls is exact. Calls that are in flight when the tokens run out still finish.
    """

    def __init__(self, max_calls: int | None = None, max_tokens: int | None = None) -> None:
        self.max_calls = max_calls
        self.max_tokens = max_tokens
        self.calls = 0
        self.tokens = 0
        self._estimated = False
        self._lock = threading.Lock()

    def start_call(self) -> None:
        """Count a call that is about to be sent, or raise `OverBudget`."""
        with self._lock:
            if self.max_calls is not None and self.calls >= self.max_calls:
                raise OverBudget(f"the budget of {self.max_calls:,} model calls is spent")
            if self.max_tokens is not None and self.tokens >= self.max_tokens:
                spent = f"the budget of {self.max_tokens:,} tokens is spent"
                raise OverBudget(f"{spent} ({ESTIMATED})" if self._estimated else spent)
            self.calls += 1

    def add_tokens(self, request: ModelRequest, completion: Completion) -> None:
        read = sum(len(message.content) for message in request.messages) // CHARACTERS_A_TOKEN
        written = len(completion.content + completion.reasoning) // CHARACTERS_A_TOKEN
        estimate = read + (request.max_tokens if completion.ending == "length" else written)
        with self._lock:
            self.tokens += completion.tokens or estimate + 1
            self._estimated |= not completion.tokens
