"""How an agent asks a model: a prompt in, a checked reply out, in at most three calls."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self, TypeVar

from pydantic import BaseModel

from hexreason.cancellation import stop_if_cancelled
from hexreason.errors import InputError, ServerError
from hexreason.llm.budget import ESTIMATED, Budget
from hexreason.llm.failures import FailedCall, Unavailable
from hexreason.llm.gather import gather
from hexreason.llm.lengths import length_warnings
from hexreason.llm.rejection import excerpt
from hexreason.llm.replies import (
    UnreadableReply,
    VerdictWord,
    read_object,
    read_verdict,
    split_reasoning,
    without_echo,
)
from hexreason.llm.request import Completion, ModelRequest, encodable
from hexreason.llm.settings import ModelSettings
from hexreason.llm.source import ReplySource
from hexreason.llm.usage import Call, Message, record
from hexreason.prompts.loader import load_prompts

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel

T = TypeVar("T", bound=BaseModel)
R = TypeVar("R")

SAMPLING_TEMPERATURE = 0.7


class Chat:
    """A chat model as the agents see it. Any number of threads may share one.

    It talks to the OpenAI-compatible server of the settings, unless a LangChain model is given.
    """

    def __init__(
        self,
        settings: ModelSettings,
        model: "BaseChatModel | None" = None,
        budget: Budget | None = None,
    ) -> None:
        self._prompts = load_prompts(settings.prompts_dir, settings.own_prompts)
        self.settings = settings
        self.model = model
        self.budget = budget or Budget()
        self._source = ReplySource(settings, model, self.budget)

    def prompt(self, name: str) -> str:
        """A prompt's text, the user's if they have one. It stays the same for the whole run."""
        if name not in self._prompts:
            raise InputError(f"there is no prompt {name!r}; there are {', '.join(self._prompts)}")
        return self._prompts[name]

    def with_settings(self, settings: ModelSettings) -> "Chat":
        """Another handle on the same model object and budget."""
        return Chat(settings, self.model, self.budget)

    def ask(
        self,
        agent: str,
        system: str,
        user: str,
        reply: type[T],
        *,
        sample: int = 0,
        temperature: float | None = None,
        check: Callable[[T], str | None] | None = None,
        loose: Callable[[str], T] | None = None,
    ) -> T:
        """Ask for a JSON reply of the given type, or raise `FailedCall`.

        `check` returns a complaint or None. A complaint or a validation error goes back to the
        model once. `loose` reads an answer that is not such JSON, or raises `UnreadableReply`.
        Calls that differ in `sample` are drawn and cached apart. A temperature in the settings
        outranks the one given here.
        """
        request = self._request(agent, system, user, _schema(reply), sample, temperature)
        return self._converse(request, lambda text: _checked(_read(text, reply, loose), check))

    def ask_text(
        self,
        agent: str,
        system: str,
        user: str,
        *,
        sample: int = 0,
        temperature: float | None = None,
        check: Callable[[str], str | None] | None = None,
    ) -> str:
        """Ask for free text. The model's reasoning is no part of it."""
        request = self._request(agent, system, user, None, sample, temperature)
        return self._converse(request, lambda text: _checked(text, check))

    def ask_verdict(
        self,
        agent: str,
        system: str,
        user: str,
        *,
        sample: int = 0,
        temperature: float | None = None,
    ) -> tuple[VerdictWord, str]:
        """Ask for free text that ends like "Answer: True". Return that verdict and the text."""
        request = self._request(agent, system, user, None, sample, temperature)
        return self._converse(request, lambda text: (read_verdict(text), text))

    def gather(self, thunks: Iterable[Callable[[], R]]) -> list[R]:
        """Run functions that ask the model side by side, and return their results in order."""
        live = self.settings.mode == "live"
        return gather(list(thunks), self.settings.concurrency if live else 1)

    def close(self) -> None:
        """Release the connections and the cache file. A later call opens them again."""
        self._source.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _request(
        self,
        agent: str,
        system: str,
        user: str,
        schema: dict[str, Any] | None,
        sample: int,
        temperature: float | None,
    ) -> ModelRequest:
        if self.settings.temperature is not None:
            temperature = self.settings.temperature
        elif temperature is None:
            temperature = SAMPLING_TEMPERATURE if sample else 0.0
        opening = [Message(role="system", content=encodable(system))] if system else []
        return ModelRequest(
            agent=agent,
            model=self.settings.model_for(agent),
            messages=(*opening, Message(role="user", content=encodable(user))),
            reply_schema=schema,
            temperature=temperature,
            max_tokens=self.settings.max_tokens,
            extra_body=self.settings.public_extra_body,
            sample=sample,
            seed=self.settings.seed,
        )

    def _converse(self, request: ModelRequest, read: Callable[[str], R]) -> R:
        """Ask until the reply can be read: once more with more room, once more with a complaint."""
        may_grow = may_correct = True
        while True:
            completion, call = self._call(request)
            fault, again = _fault(request, completion, call), None
            if fault is None:
                try:
                    value = read(call.reply)
                except UnreadableReply as complaint:
                    fault = str(complaint)
                    if may_correct:
                        may_correct, again = False, _corrected(request, call.reply, fault)
                else:
                    record(call)
                    return value
            elif completion.ending == "length" and may_grow:
                may_grow = False
                again = request.model_copy(update={"max_tokens": 2 * request.max_tokens})
            record(call.model_copy(update={"error": fault}))
            if again is None:
                raise FailedCall(f"no usable reply for the {request.agent}: {excerpt(fault, 600)}")
            request = again

    def _call(self, request: ModelRequest) -> tuple[Completion, Call]:
        stop_if_cancelled()
        asked = Call(agent=request.agent, model=request.model, messages=request.messages)
        started = time.monotonic()
        try:
            completion, from_cache = self._source.complete(request)
        except (FailedCall, Unavailable, ServerError) as error:
            seconds = round(time.monotonic() - started, 3)
            record(asked.model_copy(update={"error": str(error), "seconds": seconds}))
            raise
        answer, thoughts = split_reasoning(without_echo(completion.content, request.messages))
        outcome = {
            "reply": answer,
            "reasoning": "\n\n".join(filter(None, (completion.reasoning, thoughts))),
            "prompt_tokens": completion.prompt_tokens,
            "completion_tokens": completion.completion_tokens,
            "cached_tokens": completion.cached_tokens,
            "seconds": completion.seconds,
            "from_cache": from_cache,
            "warnings": tuple(self._warnings(request, completion)),
        }
        return completion, asked.model_copy(update=outcome)

    def _warnings(self, request: ModelRequest, completion: Completion) -> Iterator[str]:
        yield from length_warnings(request, completion)
        if request.sample and getattr(self.model, "temperature", None) == 0:
            yield "the model's temperature is 0, so its samples cannot differ: raise it for a vote"
        if self.budget.max_tokens is not None and completion.content and not completion.tokens:
            yield ESTIMATED


def _fault(request: ModelRequest, completion: Completion, call: Call) -> str | None:
    """Why there is nothing to read in a completion, if so."""
    if completion.refusal:
        return completion.refusal
    if completion.ending == "length":
        return f"the reply stopped at the token limit ({request.max_tokens:,}; see --max-tokens)"
    if completion.ending == "filter":
        return f"a content filter or a refusal stopped the reply ({completion.finish_reason})"
    if completion.ending is None:
        return f"the server interrupted the reply ({excerpt(completion.finish_reason)})"
    if not call.reply:
        return "the reply holds reasoning but no answer" if call.reasoning else "the reply is empty"
    return None


def _read(answer: str, reply: type[T], loose: Callable[[str], T] | None) -> T:
    try:
        return read_object(answer, reply)
    except UnreadableReply:
        if loose:
            with suppress(UnreadableReply):
                return loose(answer)
        raise


def _checked(value: R, check: Callable[[R], str | None] | None) -> R:
    if check and (complaint := check(value)):
        raise UnreadableReply(complaint)
    return value


def _corrected(request: ModelRequest, answer: str, complaint: str) -> ModelRequest:
    correction = f"That reply cannot be used: {complaint}\nSend the whole reply again, corrected."
    turns = (Message(role="assistant", content=answer), Message(role="user", content=correction))
    return request.model_copy(update={"messages": (*request.messages, *turns)})


@lru_cache(maxsize=256)
def _schema(reply: type[BaseModel]) -> dict[str, Any]:
    return {"title": reply.__name__, **_untitled(reply.model_json_schema())}


def _untitled(schema: Any) -> Any:
    """A schema without the titles that Pydantic makes of its field names, which cost tokens."""
    if isinstance(schema, list):
        return [_untitled(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        name: _untitled(value)
        for name, value in schema.items()
        if name != "title" or not isinstance(value, str)
    }
