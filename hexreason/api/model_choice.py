"""From settings, under the names that a user gives them, to a chat model's."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hexreason.errors import InputError

if TYPE_CHECKING:
    from hexreason.llm.settings import ModelSettings

AGENTS = ("structurer", "translator", "planner", "solver", "reflector")

_SAME_NAME = ("base_url", "temperature", "max_tokens", "request_timeout", "retries", "concurrency")
_SOURCES = {"api_key": "OPENAI_API_KEY", "base_url": "--base-url (or OPENAI_BASE_URL)"}


def model_of(values: Mapping[str, Any]) -> "ModelSettings | None":
    """None if no model is named."""
    given = {name: value for name, value in values.items() if value is not None}
    if not (model := given.get("model", "").strip()):
        for name in ("base_url", "agent_model", "replay"):
            if given.get(name):
                raise InputError(f"{_flag(name)} needs a model: give --model or HEXREASON_MODEL")
        return None

    fields: dict[str, Any] = {name: given[name] for name in _SAME_NAME if name in given}
    fields["agent_models"] = dict(map(_agent_model, given.get("agent_model", ())))
    if "extra_body" in given:
        fields["extra_body"] = _extra_body(given["extra_body"])
    if "prompts" in given:
        fields["prompts_dir"] = Path(given["prompts"]).expanduser()
    if given.get("replay"):
        fields["mode"] = "replay"
    if given.get("no_cache"):
        for name in ("cache", "replay"):
            if given.get(name):
                raise InputError(f"--no-cache and {_flag(name)} cannot be used together")
        fields["cache"] = None
    elif "cache" in given:
        fields["cache"] = given["cache"]
    return _validated(model, fields)


def _validated(model: str, fields: dict[str, Any]) -> "ModelSettings":
    from pydantic import ValidationError

    from hexreason.llm.settings import ModelSettings

    try:
        return ModelSettings(model=model, **fields)
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0]) if fault["loc"] else "model"
        cause = fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
        raise InputError(f"{_SOURCES.get(name) or _flag(name)} {cause}") from None


def _agent_model(pair: str) -> tuple[str, str]:
    agent, _, model = (part.strip() for part in pair.partition("="))
    if agent.lower() not in AGENTS or not model:
        raise InputError(
            f"--agent-model takes AGENT=NAME, where AGENT is one of {', '.join(AGENTS)};"
            f" got {pair!r}"
        )
    return agent.lower(), model


def _extra_body(text: str | dict[str, Any]) -> dict[str, Any]:
    try:
        fields = json.loads(text) if isinstance(text, str) else text
    except (ValueError, RecursionError) as error:
        raise InputError(f"--extra-body is not valid JSON: {error}") from None
    if not isinstance(fields, dict):
        raise InputError('--extra-body must be a JSON object, such as {"enable_thinking": false}')
    return fields


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
