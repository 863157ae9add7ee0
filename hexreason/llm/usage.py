"""The record of a model call, and a way to collect the calls that a block of code makes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal

from pydantic import BaseModel, ConfigDict


class Message(BaseModel):
    """One turn of a conversation."""

    model_config = ConfigDict(frozen=True)

    role: Literal["system", "user", "assistant"]
    content: str


class Call(BaseModel):
    """One exchange with a model. A corrected or cut-off reply makes a second one.

    A call answered from the cache keeps the token counts that it had when it was paid for.
    """

    model_config = ConfigDict(frozen=True)

    agent: str
    model: str
    messages: tuple[Message, ...] = ()
    reply: str = ""
    reasoning: str = ""
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cached_tokens: int = 0
    """The part of `prompt_tokens` that the server took from its own prefix cache."""
    seconds: float = 0.0
    from_cache: bool = False
    error: str | None = None
    warnings: tuple[str, ...] = ()

    @property
    def prompt(self) -> str:
        """All the text that was sent."""
        return "\n\n".join(message.content for message in self.messages)

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.completion_tokens


_recordings: ContextVar[tuple[list[Call], ...]] = ContextVar("recordings", default=())
_listeners: ContextVar[tuple[Callable[[Call], None], ...]] = ContextVar("listeners", default=())


@contextmanager
def recording() -> Iterator[list[Call]]:
    """Yield a list that receives every call made inside the block. Recordings may nest."""
    calls: list[Call] = []
    token = _recordings.set((*_recordings.get(), calls))
    try:
        yield calls
    finally:
        _recordings.reset(token)


@contextmanager
def held_back() -> Iterator[list[Call]]:
    """Collect calls while hiding them from outer recordings, to pass them on in a fixed order."""
    calls: list[Call] = []
    token = _recordings.set((calls,))
    try:
        yield calls
    finally:
        _recordings.reset(token)


@contextmanager
def listening(listener: Callable[[Call], None]) -> Iterator[None]:
    """Tell a function of each call of the block as it ends, on the thread that made the call."""
    token = _listeners.set((*_listeners.get(), listener))
    try:
        yield
    finally:
        _listeners.reset(token)


def record(call: Call) -> None:
    """Note a call that has just ended."""
    pass_on([call])
    for listener in _listeners.get():
        listener(call)


def pass_on(ended: list[Call]) -> None:
    """Add calls to every open recording."""
    for calls in _recordings.get():
        calls.extend(ended)
