"""Everything that a `Reasoner` is built from, resolved alike for the command and for Python."""

import json
from collections.abc import Container, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from pydantic import ValidationError

from hexreason.agents.method import Maker, Method, nobody
from hexreason.agents.methods import BUILT_IN, load_method, names_code
from hexreason.api.layers import inherited
from hexreason.errors import InputError
from hexreason.llm.settings import ModelSettings
from hexreason.options import MODEL, OPTIONS, REASONING
from hexreason.records.config import Config

if TYPE_CHECKING:
    from hexreason.llm.budget import Budget
    from hexreason.llm.chat import Chat

AGENTS = ("structurer", "translator", "planner", "solver", "reflector")
_SOURCES = {"api_key": "OPENAI_API_KEY", "base_url": "--base-url (or OPENAI_BASE_URL)"}


@dataclass(frozen=True)
class Settings:
    config: Config
    method: Method
    model: ModelSettings | None = None
    rulebook: Path | None = None
    chat: "Chat | None" = None
    """An open connection to the model, for several reasoners to share."""

    def __post_init__(self) -> None:
        self.method.check_parts(self.config.without, self.config.translator)
        one_only = self.config.translator == "english" and not self.method.has_own_translator
        if self.config.confirm and (one_only or self.config.samples < 2):
            raise InputError("confirm needs a second translation: a model, and 2 samples or more")

    @classmethod
    def of(
        cls,
        given: Mapping[str, Any],
        defaults: Mapping[str, Any] = {},
        among: Container[str] = OPTIONS,
        makers: Mapping[str, Maker[Any]] = {},
    ) -> Self:
        """From values under the names that users give them, and `config`, a file's path.

        What is None comes from the environment or a config file if it is `among` these settings,
        and else from `defaults`. `makers` put other agents into the method.
        """
        values = {name: given[name] for name in OPTIONS if given.get(name) is not None}
        found = inherited(values, given.get("config"), among)
        values |= {name: setting.value for name, setting in found.items()}
        if not values.get("model", "").strip():
            values = {k: v for k, v in values.items() if k not in MODEL or k not in found}
        try:
            return cls._resolved({**defaults, **values}, makers)
        except InputError as error:
            first = str(error).split()[0].strip(":").removeprefix("--").replace("-", "_")
            if setting := found.get(first.partition(".")[0]):
                raise InputError(f"{error} (set in {setting.origin})") from None
            raise

    @classmethod
    def _resolved(cls, values: dict[str, Any], makers: Mapping[str, Maker[Any]]) -> Self:
        method = _method(values.get("method", "checked"))
        if method.translator is nobody:
            makers = {role: maker for role, maker in makers.items() if role != "translator"}
        if makers:
            method = method.variant(method.name, **makers)
        model = _model(values, method)
        usual = {"samples": method.samples, "translator": "model" if model else "english"}
        chosen = {name: values[name] for name in values.keys() & REASONING}
        rulebook = Path(values["rulebook"]).expanduser() if "rulebook" in values else None
        return cls(_config(usual | chosen, method), method, model, rulebook)

    def changed(self, **changes: Any) -> Self:
        """With other reasoning settings, and the same model and rulebook."""
        method = _method(changes["method"]) if "method" in changes else self.method
        changed = replace(
            self, method=method, config=_config(self.config.model_dump() | changes, method)
        )
        if self.model and method.prompts.items() - self.model.own_prompts.items():
            model = self.model.model_copy(
                update={"own_prompts": self.model.own_prompts | method.prompts}
            )
            return replace(changed, model=model, chat=self.chat and self.chat.with_settings(model))
        return changed

    def connected(self, budget: "Budget | None" = None) -> Self:
        """With a connection to the model, if one is named. The caller closes `chat`."""
        if self.chat or not self.model:
            return self
        from hexreason.llm.chat import Chat

        return replace(self, chat=Chat(self.model, budget=budget))


def _method(given: object) -> Method:
    if isinstance(given, str):
        method = load_method(given)
        if names_code(given) and method.name in BUILT_IN:
            raise InputError(f"method: {given} is named {method.name}; give it a name of its own")
        return method
    if not isinstance(given, Method):
        raise InputError(f"method must be a name or a Method, not {type(given).__name__}")
    return given


def _config(values: dict[str, Any], method: Method) -> Config:
    values |= {name: _listed(values[name]) for name in values.keys() & {"without", "assume"}}
    if "none" in values.get("assume", ()):
        values["assume"] = ()
    return Config.of(**values | {"method": method.name})


def _listed(value: Any) -> list[str]:
    """A list may also be written with commas."""
    texts = value if isinstance(value, list | tuple | set | frozenset) else [value]
    return [part.strip() for text in texts for part in str(text).split(",")]


def _model(values: Mapping[str, Any], method: Method) -> ModelSettings | None:
    if not values.get("model", "").strip():
        for name in ("base_url", "agent_model", "replay"):
            if values.get(name):
                raise InputError(
                    f"{MODEL[name].flag} needs a model: give --model or HEXREASON_MODEL"
                )
        return None
    fields = {option.field: values[name] for name, option in MODEL.items() if name in values}
    fields |= {"model": fields["model"].strip(), "own_prompts": method.prompts}
    fields["agent_models"] = _agent_models(fields.get("agent_models", ()), method)
    fields["extra_body"] = _extra_body(fields.get("extra_body", {}))
    if "prompts_dir" in fields:
        fields["prompts_dir"] = Path(fields["prompts_dir"]).expanduser()
    if fields.pop("replay", False):
        fields["mode"] = "replay"
    if fields.pop("no_cache", False):
        for name in ("cache", "replay"):
            if values.get(name):
                raise InputError(f"--no-cache and --{name} cannot be used together")
        fields["cache"] = None
    try:
        return ModelSettings(**fields)
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0]) if fault["loc"] else "model"
        cause = fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
        raise InputError(f"{_SOURCES.get(name) or '--' + name.replace('_', '-')} {cause}") from None


def _agent_models(given: Any, method: Method) -> dict[str, str]:
    agents, models = (*AGENTS, *(node.name for node in method.nodes)), {}
    pairs = [f"{a}={m}" for a, m in given.items()] if isinstance(given, Mapping) else _listed(given)
    for pair in pairs:
        agent, _, model = (part.strip() for part in pair.partition("="))
        agent = agent if agent in agents else agent.lower()
        if agent not in agents or not model:
            raise InputError(
                f"--agent-model takes AGENT=NAME, where AGENT is one of {', '.join(agents)};"
                f" got {pair!r}"
            )
        models[agent] = model
    return models


def _extra_body(given: Any) -> dict[str, Any]:
    try:
        fields = json.loads(given) if isinstance(given, str) else given
    except (ValueError, RecursionError) as error:
        raise InputError(f"--extra-body is not valid JSON: {error}") from None
    if not isinstance(fields, dict):
        raise InputError('--extra-body must be a JSON object, such as {"enable_thinking": false}')
    return fields
