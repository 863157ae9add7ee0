"""Which model to ask, where, and how. A dump or a repr of the settings holds no secret."""

import base64
import json
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, Self
from urllib.parse import parse_qsl, unquote, urlsplit

from platformdirs import user_cache_path
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SecretStr,
    field_serializer,
    field_validator,
    model_validator,
)

from hexreason.options import ModelOptions

OPENAI_URL = "https://api.openai.com/v1"
CACHE_FILE = "replies.sqlite"
HIDDEN = "[hidden]"

_SECRET_NAME = re.compile(r"(?:^|[_-]|api)(?:key|secret|password|token|authorization|sig)$", re.I)
_RESERVED_FIELDS = {"messages", "model", "stream", "n", "max_tokens", "max_completion_tokens"}


def default_cache() -> Path:
    """The cache file in $HEXREASON_CACHE_DIR, or else in the platform's cache folder."""
    folder = os.environ.get("HEXREASON_CACHE_DIR")
    usual = user_cache_path("hexreason", appauthor=False, opinion=False)
    return (Path(folder).expanduser() if folder else usual) / CACHE_FILE


class ModelSettings(ModelOptions, BaseModel):
    """How to reach a chat model. `base_url` and `api_key` default to OpenAI's usual variables."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        validate_default=True,
        hide_input_in_errors=True,
        allow_inf_nan=False,
    )

    base_url: str | None = Field(default_factory=lambda: os.environ.get("OPENAI_BASE_URL") or None)
    cache: Path | None = Field(default_factory=default_cache)
    api_key: SecretStr | None = Field(
        default_factory=lambda: SecretStr(os.environ.get("OPENAI_API_KEY", "")), exclude=True
    )
    backoff: float = Field(default=0.5, ge=0)
    """Seconds before the first retry; each later wait is twice as long."""
    mode: Literal["live", "replay", "batch"] = "live"
    """What a call that is not in the cache does: go to the server, fail, or wait for a batch."""
    own_prompts: dict[str, Path] = {}
    """The prompt files of a method's own nodes."""

    def __repr_args__(self) -> Iterable[tuple[str | None, Any]]:
        return self.model_dump().items()

    @field_validator("base_url")
    @classmethod
    def _is_a_web_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        url = url.strip()
        try:
            parts = urlsplit(url)
            valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            valid = False
        if not valid or not url.isprintable() or " " in url:
            raise ValueError("must be an address such as http://localhost:8000/v1")
        return url

    @field_validator("api_key")
    @classmethod
    def _fits_a_header(cls, key: SecretStr | None) -> SecretStr | None:
        text = key.get_secret_value().strip() if key else ""
        if not (text.isascii() and text.isprintable()):
            raise ValueError("holds a character that no key has")
        return SecretStr(text) if text else None

    @field_validator("extra_body")
    @classmethod
    def _adds_plain_fields(cls, fields: dict[str, Any]) -> dict[str, Any]:
        if reserved := sorted(_RESERVED_FIELDS & fields.keys()):
            raise ValueError(f"may not set {reserved[0]}, which hexreason sets itself")
        try:
            json.dumps(fields, allow_nan=False)
        except (TypeError, ValueError):
            raise ValueError("must hold only JSON values") from None
        return fields

    @model_validator(mode="after")
    def _has_the_cache_it_needs(self) -> Self:
        if self.mode != "live" and self.cache is None:
            raise ValueError(f"{self.mode} mode needs the cache")
        return self

    @field_serializer("base_url")
    def _without_credentials(self, url: str | None) -> str | None:
        return url and self.server

    @field_serializer("extra_body")
    def _without_secret_fields(self, fields: dict[str, Any]) -> dict[str, Any]:
        return self.public_extra_body

    @property
    def server(self) -> str:
        """The server's address, with no user, password or query: safe to show and to store."""
        parts = urlsplit(self.base_url or OPENAI_URL)
        path = parts.path.rstrip("/").removesuffix("/chat/completions")
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{path}"

    @property
    def basic_credentials(self) -> str | None:
        """The user and password of the address, encoded for HTTP basic authentication."""
        parts = urlsplit(self.base_url or "")
        if parts.username is None:
            return None
        pair = f"{unquote(parts.username)}:{unquote(parts.password or '')}"
        return base64.b64encode(pair.encode()).decode()

    @property
    def public_extra_body(self) -> dict[str, Any]:
        return _mask(self.extra_body, [])

    def model_for(self, agent: str) -> str:
        """The model of an agent. One called "reflector.deep" falls back on "reflector"."""
        family = agent.partition(".")[0]
        return self.agent_models.get(agent) or self.agent_models.get(family) or self.model

    def hide_secrets(self, text: str, shortest: int = 4) -> str:
        """Remove the credentials that a server has echoed, unless they are very short."""
        parts = urlsplit(self.base_url or "")
        password = parts.password or parts.username or ""
        secrets = [password, unquote(password), self.basic_credentials or ""]
        secrets += [value for name, value in parse_qsl(parts.query) if _SECRET_NAME.search(name)]
        secrets.append(self.api_key.get_secret_value() if self.api_key else "")
        _mask(self.extra_body, secrets)
        for secret in sorted(secrets, key=len, reverse=True):
            if len(secret) >= shortest:
                text = text.replace(secret, HIDDEN)
        return text


def _mask(fields: dict[str, Any], found: list[str]) -> dict[str, Any]:
    """Copy the fields with their credentials hidden, and add those to `found`."""
    masked = dict(fields)
    for name, value in fields.items():
        if isinstance(value, dict):
            masked[name] = _mask(value, found)
        elif isinstance(value, str) and _SECRET_NAME.search(name):
            masked[name] = HIDDEN
            found.append(value)
    return masked
