"""A chat model that says what it is told to, for tests. It tests wiring, never accuracy."""

import json
import threading
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from langchain_core.callbacks import CallbackManagerForLLMRun
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from pydantic import BaseModel, PrivateAttr

from hexreason.llm.chat import Chat
from hexreason.llm.settings import ModelSettings
from hexreason.llm.usage import Message


@dataclass(frozen=True)
class ScriptedRequest:
    """What the model was asked, and by which agent."""

    agent: str
    sample: int
    messages: tuple[Message, ...]

    @property
    def system(self) -> str:
        return next((turn.content for turn in self.messages if turn.role == "system"), "")

    @property
    def user(self) -> str:
        """The question as first put. A complaint about a reply comes later in `messages`."""
        return next((turn.content for turn in self.messages if turn.role == "user"), "")


Script = str | Sequence[Any] | Mapping[str, Any] | Callable[[ScriptedRequest], Any]


class Prompter:
    """Finds the next reply in a script, and keeps the requests."""

    def __init__(self, script: Script) -> None:
        self.requests: list[Any] = []
        self._script = script
        self._used: Counter[str] = Counter()
        self._lock = threading.Lock()

    def next_reply(self, request: ScriptedRequest) -> Any:
        entry: Any = self._script
        part = ""
        with self._lock:
            self.requests.append(request)
            if isinstance(entry, Mapping):
                part = request.agent if request.agent in entry else request.agent.split(".")[0]
                if part not in entry:
                    raise AssertionError(f"the script has no part for the {request.agent}")
                entry = entry[part]
            if isinstance(entry, list | tuple):
                if self._used[part] == len(entry):
                    raise AssertionError(f"the script has no reply left for the {request.agent}")
                entry = entry[self._used[part]]
                self._used[part] += 1
        return entry(request) if callable(entry) else entry


def reply_text(reply: Any) -> str:
    """A scripted reply as the text that a model would write."""
    if isinstance(reply, BaseModel):
        return reply.model_dump_json(by_alias=True)
    return reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False)


class ScriptedModel(BaseChatModel):
    """A LangChain chat model that follows a script.

    A script is a list of replies, given in turn; a function of a `ScriptedRequest`; one text,
    given every time; or a mapping from agents' names to any of these or to one reply. A reply is
    a text, a dict or Pydantic object to send as JSON, an `AIMessage`, or an exception to raise.
    Agents make some calls side by side, in no fixed order: answer those with a function.
    Token counts are a quarter of the characters.
    """

    _prompter: Prompter = PrivateAttr()

    def __init__(self, script: Script) -> None:
        super().__init__(cache=False)
        self._prompter = Prompter(script)

    @property
    def requests(self) -> list[ScriptedRequest]:
        """All that the model has been asked."""
        return self._prompter.requests

    @property
    def _llm_type(self) -> str:
        return "hexreason-scripted"

    def _generate(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None = None,
        run_manager: CallbackManagerForLLMRun | None = None,
        **kwargs: Any,
    ) -> ChatResult:
        metadata = run_manager.metadata if run_manager else {}
        roles = {"system": "system", "ai": "assistant"}
        turns = tuple(
            Message.model_validate({"role": roles.get(turn.type, "user"), "content": turn.text})
            for turn in messages
        )
        request = ScriptedRequest(metadata.get("agent", ""), metadata.get("sample", 0), turns)
        reply = self._prompter.next_reply(request)
        if isinstance(reply, BaseException):
            raise reply
        if not isinstance(reply, AIMessage):
            text = reply_text(reply)
            read, written = sum(len(turn.content) for turn in turns) // 4 + 1, len(text) // 4 + 1
            usage = {"input_tokens": read, "output_tokens": written, "total_tokens": read + written}
            reply = AIMessage(text, usage_metadata=usage)
        return ChatResult(generations=[ChatGeneration(message=reply)])


def scripted_chat(script: Script | ScriptedModel, **settings: Any) -> Chat:
    """A `Chat` on a scripted model, with no cache and no waits."""
    model = script if isinstance(script, ScriptedModel) else ScriptedModel(script)
    defaults: dict[str, Any] = {"model": "scripted", "cache": None, "backoff": 0}
    return Chat(ModelSettings(**defaults | settings), model)
