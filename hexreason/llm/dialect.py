"""The differences between OpenAI-compatible servers, and what a rejection says about them."""

import json
import re
from enum import Enum, auto
from typing import Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict

from hexreason.llm.request import ModelRequest, Rejection, excerpt
from hexreason.llm.settings import OPENAI_URL, ModelSettings

RESPONSE_FORMATS = ("json_schema", "json_object", "text")

_FORMAT = re.compile(r"response.?format|json.?(schema|object|mode)|grammar|guided|structured", re.I)
_LIMIT = re.compile(r"max_(?:completion_)?tokens")
_REPLY_SIZE = re.compile(rf"{_LIMIT.pattern}|max_new_tokens|in the completion|output tokens")
_TOO_LARGE = re.compile(r"too large|at most|less than|valid range|exceed|must be <=", re.I)
_SYSTEM_ROLE = re.compile(r"system.{0,20}(role|support)|role.{0,40}system|must alternate", re.I)
_THIS_PROMPT = re.compile(
    r"context.?(length|size|window)|too long|maximum.{0,20}(length|tokens)|too many tokens"
    r"|content.?(filter|policy|management)|content exists risk|invalid_prompt",
    re.I,
)
_NO_ACCOUNT = re.compile(
    r"insufficient.(quota|balance)|api.?key|model.{0,60}not.(exist|found)", re.I
)
_HINTS = {
    401: "check OPENAI_API_KEY",
    403: "check OPENAI_API_KEY",
    404: "check the model's name, and that the address ends as it should, usually in /v1",
}


class Dialect(BaseModel):
    """How to word a request for one model on one server."""

    model_config = ConfigDict(frozen=True)

    response_format: Literal["json_schema", "json_object", "text"] = "json_schema"
    limit_fields: tuple[str, ...] = ("max_tokens", "max_completion_tokens")
    """Some servers ignore the new name and some reject the old, so both are tried at first."""
    takes_temperature: bool = True
    takes_system_role: bool = True
    takes_seed: bool = True

    @classmethod
    def first_guess(cls, settings: ModelSettings) -> Self:
        if urlsplit(settings.server).hostname == urlsplit(OPENAI_URL).hostname:
            return cls(limit_fields=("max_completion_tokens",))
        return cls()

    def body(self, request: ModelRequest, extra_body: dict[str, Any]) -> dict[str, Any]:
        """The JSON body of a request, the same for a live call and for a batch file."""
        messages = [{"role": turn.role, "content": turn.content} for turn in request.messages]
        body: dict[str, Any] = {"model": request.model, "messages": messages}
        body |= dict.fromkeys(self.limit_fields, request.max_tokens)
        if self.takes_temperature:
            body["temperature"] = request.temperature
        if self.takes_seed and request.seed is not None:
            body["seed"] = request.sample_seed
        if (schema := request.reply_schema) and self.response_format == "json_schema":
            name = re.sub(r"[^A-Za-z0-9_-]", "_", schema.get("title", "Reply"))[:64]
            wrapped = {"name": name, "schema": schema}
            body["response_format"] = {"type": "json_schema", "json_schema": wrapped}
        elif schema:
            compact = json.dumps(schema, ensure_ascii=False, separators=(",", ":"))
            messages[0]["content"] += f"\n\nReply with one JSON object of this schema: {compact}"
            if self.response_format == "json_object":
                body["response_format"] = {"type": "json_object"}
        if not self.takes_system_role and messages[0]["role"] == "system":
            system = messages.pop(0)["content"]
            messages[0]["content"] = f"{system}\n\n{messages[0]['content']}"
        return body | extra_body

    def plainer(self, request: ModelRequest, rejection: Rejection) -> "Dialect | None":
        """The dialect to try after a rejection, if any. Each step gives something up."""
        text, fault = rejection.text, classify(rejection)
        has_format = request.reply_schema is not None and self.response_format != "text"
        # Some servers answer 500 to a response format that they lack.
        if has_format and fault is Blame.PASSING and (rejection.status or 0) >= 500:
            return self._next_format() if _FORMAT.search(text) else None
        if fault is not Blame.WORDING:
            return None
        if len(self.limit_fields) > 1 and (named := _LIMIT.search(text)):
            kept = tuple(field for field in self.limit_fields if field != named[0])
            return self.model_copy(update={"limit_fields": kept})
        if self.takes_temperature and "temperature" in text.lower():
            return self.model_copy(update={"takes_temperature": False})
        if self.takes_seed and request.seed is not None and "seed" in text.lower():
            return self.model_copy(update={"takes_seed": False})
        if self.takes_system_role and _SYSTEM_ROLE.search(text):
            return self.model_copy(update={"takes_system_role": False})
        # Many servers do not say what they disliked. The response format is the usual cause.
        return self._next_format() if has_format else None

    def meet(self, other: "Dialect") -> "Dialect":
        """The dialect that gives up all that either of two has given up."""
        return Dialect(
            response_format=max(
                self.response_format, other.response_format, key=RESPONSE_FORMATS.index
            ),
            limit_fields=min(other.limit_fields, self.limit_fields, key=len),
            takes_temperature=self.takes_temperature and other.takes_temperature,
            takes_system_role=self.takes_system_role and other.takes_system_role,
            takes_seed=self.takes_seed and other.takes_seed,
        )

    def _next_format(self) -> "Dialect":
        following = RESPONSE_FORMATS[RESPONSE_FORMATS.index(self.response_format) + 1]
        return self.model_copy(update={"response_format": following})


class Blame(Enum):
    """Whose fault a rejection is, which decides what happens next."""

    PASSING = auto()  # The server is busy or unwell: wait and try again.
    PROMPT = auto()  # This prompt is too long or not allowed: a failed call.
    WORDING = auto()  # The server dislikes a field: try a plainer dialect.
    SETUP = auto()  # The address, key or model is wrong: stop the run.


def classify(rejection: Rejection) -> Blame:
    status, text = rejection.status, rejection.text
    if status is None:
        return Blame.PASSING
    if status == 429:
        return Blame.SETUP if "insufficient_quota" in text else Blame.PASSING
    if status in (408, 409, 425) or (status >= 500 and status != 501):
        return Blame.PASSING
    if status not in (400, 413, 422, 501):
        return Blame.SETUP
    if status == 413 or _THIS_PROMPT.search(text):
        return Blame.PROMPT
    if _REPLY_SIZE.search(text) and _TOO_LARGE.search(text):
        return Blame.PROMPT
    return Blame.SETUP if _NO_ACCOUNT.search(text) and not _FORMAT.search(text) else Blame.WORDING


def leaves_too_little_room(rejection: Rejection) -> bool:
    """Whether the token limit was refused as more than the context or the model has room for."""
    return classify(rejection) is Blame.PROMPT and bool(_REPLY_SIZE.search(rejection.text))


def describe(rejection: Rejection, settings: ModelSettings, subject: str | None = None) -> str:
    """One line that names the server and the cause, with no secret in it."""
    subject = subject or f"the model server at {settings.server}"
    cause = excerpt(settings.hide_secrets(rejection.text))
    if rejection.status is None:
        return f"{subject} {cause}"
    line = f"{subject} answered {rejection.status}" + (f": {cause.rstrip('.')}" if cause else "")
    return f"{line}; {hint}" if (hint := _HINTS.get(rejection.status)) else line
