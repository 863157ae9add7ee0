"""Where a completion comes from: the cache, and then the server or the next batch."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from hexreason.llm.budget import Budget
from hexreason.llm.cache import Cache
from hexreason.llm.dialect import Dialect
from hexreason.llm.failures import Pending, Unavailable
from hexreason.llm.payment import newly_paid
from hexreason.llm.request import Completion, ModelRequest
from hexreason.llm.sender import Sender
from hexreason.llm.settings import ModelSettings

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

_turns: WeakValueDictionary[tuple[Path, str], threading.Lock] = WeakValueDictionary()
_turns_lock = threading.Lock()


class ReplySource:
    """Finds the completion of a request at the least cost that the mode allows."""

    def __init__(
        self, settings: ModelSettings, model: "BaseChatModel | None", budget: Budget
    ) -> None:
        self._settings = settings
        self._sender = Sender(settings, model, budget)
        self._remembered: dict[str, Dialect] = {}
        # Nothing tells two injected models apart, so only a cache that the user named holds them.
        by_default = "cache" not in settings.model_fields_set and settings.mode == "live"
        self._cache = None
        if settings.cache and not (model is not None and by_default):
            self._cache = Cache(
                settings.cache, settings.server, read_only=settings.mode == "replay"
            )

    def complete(self, request: ModelRequest) -> tuple[Completion, bool]:
        """The completion, and whether it came from the cache."""
        if self._cache is None:
            return self._sender.send(request), False
        key = request.key
        if self._settings.mode != "live":
            completion = self._recall(self._cache, request)
            return completion, self._settings.mode == "replay" or not newly_paid(self._cache, key)
        # Identical requests take turns, so the second finds the reply that the first paid for.
        with _turns_lock:
            turn = _turns.setdefault((self._cache.path, key), threading.Lock())
        with turn:
            if (known := self._cache.get(key)) and not known.provisional:
                return known, not newly_paid(self._cache, key)
            completion = self._cache.put(key, self._sender.send(request))
        if (dialect := self.dialect(request.model)) != self._remembered.get(request.model):
            self._cache.remember(request.model, dialect)
            self._remembered[request.model] = dialect
        return completion, False

    def dialect(self, model: str) -> Dialect:
        return self._sender.dialect(model)

    def close(self) -> None:
        self._sender.close()
        if self._cache:
            self._cache.close()

    def _recall(self, cache: Cache, request: ModelRequest) -> Completion:
        replaying = self._settings.mode == "replay"
        known = cache.get(request.key, any_server=replaying and self._settings.base_url is None)
        if known and known.finish_reason == "unavailable":
            raise Unavailable(known.refusal)
        if known:
            return known
        if replaying:
            raise Unavailable(
                f"the cache {cache.path} has no reply from {request.model} to this call of the"
                f" {request.agent}; a replay needs the first run's prompts and settings"
            )
        cache.want(request)
        raise Pending(f"a call of the {request.agent} waits for the next batch")
