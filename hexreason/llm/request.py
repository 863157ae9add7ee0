"""What is asked of a model, and what comes back, apart from how either travels."""

import hashlib
import json
import zlib
from typing import Any, Self

from pydantic import BaseModel, ConfigDict

from hexreason.llm.quirks import ENDINGS, Blame, Ending
from hexreason.llm.rejection import Rejection, error_text, excerpt
from hexreason.llm.usage import Message

LEAST_ROOM = 256
"""Tokens. A limit that a server has no room for is halved, but not to less than this."""


class ModelRequest(BaseModel):
    """One request, as an agent means it. A dialect turns it into a server's request body."""

    model_config = ConfigDict(frozen=True)

    agent: str
    model: str
    messages: tuple[Message, ...]
    reply_schema: dict[str, Any] | None
    temperature: float
    max_tokens: int
    extra_body: dict[str, Any]
    """The user's extra fields with credentials hidden, since requests are stored."""
    sample: int
    seed: int | None = None
    room: int | None = None
    """The limit to send, where the server has no room for `max_tokens`."""

    def halved(self) -> Self | None:
        room = (self.room or self.max_tokens) // 2
        return self.model_copy(update={"room": room}) if room >= LEAST_ROOM else None

    @property
    def sample_seed(self) -> int | None:
        """The seed to send. With the same one, a server would draw the same sample each time."""
        if self.seed is None or not self.sample:
            return self.seed
        return zlib.crc32(f"{self.seed} {self.sample}".encode()) % 2**31

    @property
    def key(self) -> str:
        """The request's name in the cache and in batch files. No fallback changes it."""
        # A field at its default is left out, so that adding one keeps the stored keys valid.
        # The order of a schema's fields counts: it is the order in which the model must write.
        fields = self.model_dump(exclude={"agent", "reply_schema", "room"}, exclude_defaults=True)
        text = json.dumps(fields, sort_keys=True) + json.dumps(self.reply_schema)
        return hashlib.sha256(text.encode()).hexdigest()


class Completion(BaseModel):
    """What a server made of a request: its text, or why it refused this one request."""

    model_config = ConfigDict(frozen=True)

    content: str = ""
    reasoning: str = ""
    finish_reason: str = "stop"
    """In the server's words; empty if a LangChain model gave none."""
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cached_tokens: int = 0
    seconds: float = 0.0
    refusal: str | None = None

    @property
    def tokens(self) -> int:
        return self.prompt_tokens + self.completion_tokens

    @property
    def ending(self) -> Ending | None:
        """None for a reply that was interrupted, or never begun."""
        return ENDINGS.get(self.finish_reason.lower() or "stop")

    @property
    def provisional(self) -> bool:
        """Whether another try might go better, so that a live run does not take it from a cache."""
        if self.ending == "stop":
            return not (self.content.strip() or self.refusal)
        return self.ending != "length"

    def require_whole(self) -> None:
        """Raise a `Rejection` for a reply that the server broke off or left empty."""
        if self.ending is None:
            raise Rejection(None, f"interrupted its reply: {self.finish_reason}", "broken")
        if self.finish_reason and self.ending == "stop" and self.provisional and not self.reasoning:
            raise Rejection(None, "sent an empty reply", "broken")

    @classmethod
    def from_rejection(cls, rejection: Rejection, cause: str) -> Self | None:
        """What a rejection amounts to, if it is final and concerns this request alone."""
        if rejection.blame is Blame.LIMIT_REACHED:
            return cls(finish_reason="length")
        if rejection.blame in (Blame.PROMPT, Blame.LIMIT_TOO_HIGH):
            return cls(refusal=cause, finish_reason="rejected")
        return None

    @classmethod
    def from_body(cls, body: Any) -> Self:
        """Read the body of a chat completion, or raise the `Rejection` that it amounts to."""
        if isinstance(body, dict) and (error := body.get("error")):
            code = error.get("code") if isinstance(error, dict) else None
            raise Rejection(code if isinstance(code, int) else 500, error_text(body))
        try:
            choice = body["choices"][0]
            if choice.get("error"):
                raise Rejection(None, f"interrupted its reply: {error_text(choice)}", "broken")
            message, usage = choice["message"], body.get("usage") or {}
            details = usage.get("prompt_tokens_details") or {}
            content, thoughts = split_parts(message.get("content"))
            reasoning = message.get("reasoning_content") or message.get("reasoning") or thoughts
            refusal = message.get("refusal")
            return cls(
                content=encodable(content),
                reasoning=encodable(str(reasoning)),
                finish_reason=str(choice.get("finish_reason") or "stop"),
                prompt_tokens=_count(usage.get("prompt_tokens")),
                completion_tokens=_count(usage.get("completion_tokens")),
                cached_tokens=_count(
                    details.get("cached_tokens") or usage.get("prompt_cache_hit_tokens")
                ),
                refusal=f"the model refused: {excerpt(str(refusal))}" if refusal else None,
            )
        except (AttributeError, LookupError, TypeError):
            raise Rejection(None, "sent something that is not a chat completion", "alien") from None


def split_parts(content: Any) -> tuple[str, str]:
    """The answer and the reasoning in a message's content, which is a text or a list of parts."""
    if not isinstance(content, list):
        return json.dumps(content) if isinstance(content, dict) else str(content or ""), ""
    answer = reasoning = ""
    for part in content:
        if isinstance(part, str):
            answer += part
        elif part.get("type") == "text":
            answer += part.get("text") or ""
        else:
            reasoning += split_parts(part.get("thinking") or part.get("reasoning"))[0]
    return answer, reasoning


def encodable(text: str) -> str:
    """Replace lone surrogates, which JSON can carry and UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def _count(value: Any) -> int:
    return value if isinstance(value, int) and value > 0 else 0
