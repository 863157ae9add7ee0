"""Gets a request to a live server: bounded concurrency, retries and fallbacks."""

import random
import threading
import time
from typing import TYPE_CHECKING, Protocol

from hexreason.errors import ServerError
from hexreason.llm.budget import Budget
from hexreason.llm.dialect import Blame, Dialect, classify, describe, leaves_too_little_room
from hexreason.llm.failures import Unavailable
from hexreason.llm.request import Completion, ModelRequest, Rejection
from hexreason.llm.settings import ModelSettings

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

LONGEST_WAIT = 120.0
"""Seconds. A server that asks for more than this is given up on rather than asked too early."""

LEAST_ROOM = 256
"""Tokens. A limit that a server has no room for is halved, but not to less than this."""

# A key such as "ollama" or "EMPTY" is also a word, and must survive in a model's reply.
_SHORTEST_REAL_KEY = 12


class Client(Protocol):
    def complete(self, request: ModelRequest, dialect: Dialect) -> Completion: ...
    def close(self) -> None: ...


class Sender:
    """Sends requests, and remembers for the run which dialect each model accepted."""

    def __init__(
        self, settings: ModelSettings, model: "BaseChatModel | None", budget: Budget
    ) -> None:
        self._settings = settings
        self._model = model
        self._budget = budget
        self._client: Client | None = None
        self._dialects: dict[str, Dialect] = {}
        self._slots = threading.BoundedSemaphore(settings.concurrency)
        self._lock = threading.Lock()
        self._quiet_until = 0.0

    def dialect(self, model: str) -> Dialect:
        return self._dialects.get(model) or Dialect.first_guess(self._settings)

    def send(self, request: ModelRequest) -> Completion:
        """Return the server's completion, or raise `Unavailable`, `ServerError` or `OverBudget`."""
        with self._slots:
            self._budget.start_call()
            completion = self._persist(self._connect(), request)
            self._budget.add_tokens(completion.prompt_tokens + completion.completion_tokens)
        return completion

    def close(self) -> None:
        with self._lock:
            client, self._client = self._client, None
        if client:
            client.close()

    def _persist(self, client: Client, request: ModelRequest) -> Completion:
        dialect, failures = self.dialect(request.model), 0
        while True:
            if (quiet := self._quiet_until - time.monotonic()) > 0:
                time.sleep(quiet)
            started = time.monotonic()
            try:
                completion = client.complete(request, dialect)
            except Rejection as caught:
                rejection = caught
            else:
                with self._lock:
                    self._dialects[request.model] = self.dialect(request.model).meet(dialect)
                return self._stamped(completion, time.monotonic() - started)
            if self._model is None and (plainer := dialect.plainer(request, rejection)):
                dialect = plainer
            elif leaves_too_little_room(rejection) and request.max_tokens >= 2 * LEAST_ROOM:
                request = request.model_copy(update={"max_tokens": request.max_tokens // 2})
            elif classify(rejection) is Blame.PROMPT:
                return Completion(refusal=self._describe(rejection), finish_reason="rejected")
            else:
                failures += 1
                self._wait_or_give_up(request, rejection, failures)

    def _wait_or_give_up(self, request: ModelRequest, rejection: Rejection, failures: int) -> None:
        fault, cause = classify(rejection), self._describe(rejection)
        has_answered = request.model in self._dialects
        if fault is Blame.SETUP:
            raise ServerError(cause)
        if fault is Blame.WORDING:
            raise Unavailable(cause) if has_answered else ServerError(cause)
        # A server that has answered before may be restarting. Any other is simply not there.
        if rejection.trouble in ("absent", "alien") and not has_answered:
            raise ServerError(cause)
        if (asked := rejection.retry_after or 0.0) > LONGEST_WAIT:
            raise Unavailable(f"{cause}; it asks for a wait of {asked:.0f} s")
        if failures > self._settings.retries:
            cause += f" (tried {failures} times)" if failures > 1 else ""
            raise ServerError(cause) if rejection.trouble == "absent" else Unavailable(cause)
        with self._lock:
            self._quiet_until = max(self._quiet_until, time.monotonic() + asked)
        backoff = self._settings.backoff * 2 ** (failures - 1)
        time.sleep(min(backoff, LONGEST_WAIT / 4) * random.uniform(0.75, 1))

    def _stamped(self, completion: Completion, seconds: float) -> Completion:
        timed = completion.model_copy(update={"seconds": round(seconds, 3)})
        return without_secrets(timed, self._settings)

    def _describe(self, rejection: Rejection) -> str:
        subject = None if self._model is None else f"the model {self._settings.model}"
        return describe(rejection, self._settings, subject)

    def _connect(self) -> Client:
        with self._lock:
            if self._client is None:
                self._client = self._new_client()
            return self._client

    def _new_client(self) -> Client:
        if self._model is not None:
            from hexreason.llm.injected import InjectedClient

            return InjectedClient(self._model)
        require_a_server(self._settings)
        from hexreason.llm.client import OpenAIClient

        return OpenAIClient(self._settings)


def require_a_server(settings: ModelSettings) -> None:
    """Refuse to send anything to OpenAI for a user who gave neither a key nor an address."""
    if settings.base_url is None and settings.api_key is None:
        raise ServerError(
            "no model server is set: give --base-url for your own, or set OPENAI_API_KEY for OpenAI"
        )


def without_secrets(completion: Completion, settings: ModelSettings) -> Completion:
    """The completion with any credential that the server echoed hidden."""
    texts = {name: getattr(completion, name) for name in ("content", "reasoning", "refusal")}
    hidden = {
        name: settings.hide_secrets(text, _SHORTEST_REAL_KEY)
        for name, text in texts.items()
        if text
    }
    return completion.model_copy(update=hidden)
