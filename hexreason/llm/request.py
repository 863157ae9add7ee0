"""What is asked of a model, and what comes back, apart from how either travels."""

import hashlib
import json
import zlib
from typing import Any, Self

from pydantic import BaseModel, ConfigDict

from hexreason.llm.usage import Message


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
        fields = self.model_dump(exclude={"agent", "reply_schema"}, exclude_defaults=True)
        text = json.dumps(fields, sort_keys=True) + json.dumps(self.reply_schema)
        return hashlib.sha256(text.encode()).hexdigest()


class Completion(BaseModel):
    """What a server made of a request: its text, or why it refused this one request."""

    model_config = ConfigDict(frozen=True)

    content: str = ""
    reasoning: str = ""
    finish_reason: str = "stop"
    prompt_tokens: int = 0
    completion_tokens: int = 0
    cached_tokens: int = 0
    seconds: float = 0.0
    refusal: str | None = None

    @property
    def provisional(self) -> bool:
        """Whether the model never saw the request, so that another try might go better."""
        return self.finish_reason in ("rejected", "unavailable")

    @classmethod
    def from_body(cls, body: Any) -> Self:
        """Read the body of a chat completion, or raise the `Rejection` that it amounts to."""
        if isinstance(body, dict) and (error := body.get("error")):
            code = error.get("code") if isinstance(error, dict) else None
            raise Rejection(code if isinstance(code, int) else 500, error_text(body))
        try:
            choice = body["choices"][0]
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


class Rejection(Exception):
    """One attempt failed: with an HTTP status, or before there was one.

    `trouble` is "absent" when no connection could be made, "alien" when the answer was not a chat
    completion, and "broken" for a connection that hung or dropped.
    """

    def __init__(
        self, status: int | None, text: str, trouble: str = "", retry_after: float | None = None
    ) -> None:
        super().__init__(text)
        self.status = status
        self.text = text
        self.trouble = trouble
        self.retry_after = retry_after


def error_text(body: Any) -> str:
    """The message of an error body, in any of the shapes that servers give it."""
    if isinstance(body, dict):
        inner = body.get("error") or body.get("message") or body.get("detail")
        if inner:
            text, code = error_text(inner), body.get("code")
            return f"{text} ({code})" if isinstance(code, str) and code not in text else text
    return body if isinstance(body, str) else json.dumps(body, default=str) if body else ""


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


def excerpt(text: str, width: int = 300) -> str:
    """Someone else's text, made fit for a message: short, and with no control characters."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text[: 4 * width]).split())
    return line if len(line) <= width else line[: width - 1] + "…"


def _count(value: Any) -> int:
    return value if isinstance(value, int) and value > 0 else 0
