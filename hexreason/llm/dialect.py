"""The differences between OpenAI-compatible servers in how a request must be worded."""

import json
import re
from typing import Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict

from hexreason.llm.quirks import FORMAT_WORDS, LIMIT_FIELD, OPTIONAL_PARTS, Blame, says
from hexreason.llm.rejection import Rejection
from hexreason.llm.request import ModelRequest
from hexreason.llm.settings import OPENAI_URL, ModelSettings

RESPONSE_FORMATS = ("json_schema", "json_object", "text")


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
        body |= dict.fromkeys(self.limit_fields, request.room or request.max_tokens)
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
        """The dialect without the part that a rejection names, if it names one."""
        text = rejection.text
        if rejection.blame is Blame.WORDING:
            if len(self.limit_fields) > 1 and (named := re.search(LIMIT_FIELD, text)):
                kept = tuple(field for field in self.limit_fields if field != named[0])
                return self.model_copy(update={"limit_fields": kept})
            for switch, words in OPTIONAL_PARTS.items():
                if getattr(self, switch) and says(text, words):
                    return self.model_copy(update={switch: False})
        elif (rejection.status or 0) < 500:  # Some servers answer 500 to a format that they lack.
            return None
        return self.with_next_format(request) if says(text, FORMAT_WORDS) else None

    def with_next_format(self, request: ModelRequest) -> "Dialect | None":
        if request.reply_schema is None or self.response_format == "text":
            return None
        following = RESPONSE_FORMATS[RESPONSE_FORMATS.index(self.response_format) + 1]
        return self.model_copy(update={"response_format": following})

    def meet(self, other: "Dialect") -> "Dialect":
        """The dialect that gives up all that either of two has given up."""
        formats = self.response_format, other.response_format
        return Dialect(
            response_format=max(formats, key=RESPONSE_FORMATS.index),
            limit_fields=min(other.limit_fields, self.limit_fields, key=len),
            **{name: getattr(self, name) and getattr(other, name) for name in OPTIONAL_PARTS},
        )
