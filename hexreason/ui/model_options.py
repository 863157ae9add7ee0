"""The command-line options that choose a chat model, shared by every command that may use one."""

import argparse
import json
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hexreason.errors import InputError

if TYPE_CHECKING:
    from hexreason.llm.settings import ModelSettings

AGENTS = ("structurer", "translator", "planner", "solver", "reflector")

_SAME_NAME = ("base_url", "temperature", "max_tokens", "request_timeout", "retries", "concurrency")
_SOURCES = {"api_key": "OPENAI_API_KEY", "base_url": "--base-url (or OPENAI_BASE_URL)"}


def add_model_options(parser: argparse.ArgumentParser) -> None:
    """Add the options. Every default is None, so that other sources of settings can fill in."""
    group = parser.add_argument_group(
        "chat model",
        "Nothing is sent unless a model is named. The key is read from OPENAI_API_KEY.",
    )
    add = group.add_argument
    add("--model", metavar="NAME", help="the model's name on its server (or HEXREASON_MODEL)")
    add("--base-url", metavar="URL", help="an OpenAI-compatible server (or OPENAI_BASE_URL)")
    add(
        "--agent-model",
        metavar="AGENT=NAME",
        action="append",
        help=f"another model for one of: {', '.join(AGENTS)}",
    )
    add("--temperature", metavar="T", type=float, help="default: 0, and 0.7 for further samples")
    add("--max-tokens", metavar="N", type=int, help="the most tokens in a reply (default: 4096)")
    add("--extra-body", metavar="JSON", help="fields to add to every request")
    add("--request-timeout", metavar="SECONDS", type=float, help="for one reply (default: 180)")
    add("--retries", metavar="N", type=int, help="after a 429, a 5xx or a hang (default: 4)")
    add("--concurrency", metavar="N", type=int, help="the most calls at once (default: 64)")
    add("--cache", metavar="FILE", type=Path, help="the SQLite file of replies")
    add("--no-cache", action="store_true", default=None, help="neither read nor store replies")
    add("--replay", action="store_true", default=None, help="use only the cache; send nothing")
    add("--prompts", metavar="DIR", type=Path, help="a folder of prompts that replace the built-in")


def model_settings(args: argparse.Namespace) -> "ModelSettings | None":
    """The settings from the options and then the environment, or None if no model is named."""
    given = {name: value for name, value in vars(args).items() if value is not None}
    model = given.get("model", os.environ.get("HEXREASON_MODEL", "")).strip()
    if not model:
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
