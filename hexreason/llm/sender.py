"""Gets a request to a live server: bounded concurrency, retries and fallbacks."""

import threading
import time
from typing import TYPE_CHECKING, Protocol

from hexreason.cancellation import pause, stop_if_cancelled
from hexreason.errors import ServerError
from hexreason.llm.budget import Budget
from hexreason.llm.dialect import Dialect
from hexreason.llm.failures import Unavailable
from hexreason.llm.quirks import Blame
from hexreason.llm.rejection import Rejection
from hexreason.llm.request import Completion, ModelRequest
from hexreason.llm.settings import ModelSettings

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

LONGEST_WAIT = 120.0
"""Seconds. A server that asks for more than this is given up on rather than asked too early."""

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
            stop_if_cancelled()
            self._budget.start_call()
            try:
                return self._persist(self._connect(), request)
            except Rejection as last:
                cause, tries = self._describe(last), self._settings.retries + 1
                cause += f" (tried {tries} times)" if tries > 1 else ""
                raise (ServerError if last.trouble == "absent" else Unavailable)(cause) from None

    def close(self) -> None:
        with self._lock:
            client, self._client = self._client, None
        if client:
            client.close()

    def _persist(self, client: Client, request: ModelRequest) -> Completion:
        """A request that is worded differently goes out at once, and uses up no retry."""
        import tenacity

        dialect, backoff = self.dialect(request.model), self._settings.backoff

        def negotiate() -> Completion:
            nonlocal request, dialect
            while True:
                try:
                    return self._attempt(client, request, dialect)
                except Rejection as rejection:
                    if plainer := self._plainer(dialect, request, rejection):
                        dialect = plainer
                    elif rejection.blame is Blame.LIMIT_TOO_HIGH and (halved := request.halved()):
                        request = halved
                    elif final := Completion.from_rejection(rejection, self._describe(rejection)):
                        if final.ending:
                            self._budget.add_tokens(request, final)
                        return final
                    else:
                        self._prepare_to_retry(request, rejection)
                        raise

        return tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(Rejection),
            stop=tenacity.stop_after_attempt(self._settings.retries + 1),
            wait=tenacity.wait_exponential(0.75 * backoff, max=LONGEST_WAIT / 4)
            + tenacity.wait_random(0, 0.25 * backoff),
            sleep=pause,
            reraise=True,
        )(negotiate)

    def _attempt(self, client: Client, request: ModelRequest, dialect: Dialect) -> Completion:
        if (quiet := self._quiet_until - time.monotonic()) > 0:
            pause(quiet)
        stop_if_cancelled()
        started = time.monotonic()
        completion = client.complete(request, dialect)
        seconds = round(time.monotonic() - started, 3)
        with self._lock:
            self._dialects[request.model] = self.dialect(request.model).meet(dialect)
        self._budget.add_tokens(request, completion)
        completion.require_whole()
        return without_secrets(completion.model_copy(update={"seconds": seconds}), self._settings)

    def _plainer(
        self, dialect: Dialect, request: ModelRequest, rejection: Rejection
    ) -> Dialect | None:
        if self._model is not None:
            return None
        # Many servers do not say what they disliked. The response format is the usual cause.
        guess = dialect.with_next_format(request) if rejection.blame is Blame.WORDING else None
        return dialect.plainer(request, rejection) or guess

    def _prepare_to_retry(self, request: ModelRequest, rejection: Rejection) -> None:
        """Raise if waiting cannot help. Otherwise keep all calls back for as long as is asked."""
        cause, has_answered = self._describe(rejection), request.model in self._dialects
        if rejection.blame is Blame.WORDING and has_answered:
            raise Unavailable(cause) from None
        # A server that has answered before may be restarting. Any other is simply not there.
        not_there = rejection.trouble in ("absent", "alien") and not has_answered
        if not_there or rejection.blame is not Blame.PASSING:
            raise ServerError(cause) from None
        if (asked := rejection.retry_after or 0.0) > LONGEST_WAIT:
            raise Unavailable(f"{cause}; it asks for a wait of {asked:.0f} s") from None
        with self._lock:
            self._quiet_until = max(self._quiet_until, time.monotonic() + asked)

    def _describe(self, rejection: Rejection) -> str:
        subject = None if self._model is None else f"the model {self._settings.model}"
        return rejection.describe(self._settings, subject)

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
