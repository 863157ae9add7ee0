"""Where a setting comes from: the caller, then the environment, then a config file.

A file that merely lies in the working folder may have come with a download. It may say how to
reason, but not which model or server to use, nor where replies and prompts are kept.
"""

import json
import os
import tomllib
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from hexreason.errors import InputError

LOCAL_FILE = "hexreason.toml"
CONFIG_VERSION = 1
_MOST_BYTES = 1024 * 1024

REASONING: dict[str, type] = {
    "method": str,
    "translator": str,
    "logic": str,
    "samples": int,
    "strict": bool,
    "timeout": float,
    "existential_import": bool,
    "assume": list,
    "planning": str,
    "without": list,
    "rulebook": Path,
}
MODEL: dict[str, type] = {
    "model": str,
    "base_url": str,
    "agent_model": list,
    "temperature": float,
    "max_tokens": int,
    "extra_body": dict,
    "request_timeout": float,
    "retries": int,
    "concurrency": int,
    "cache": Path,
    "no_cache": bool,
    "replay": bool,
    "prompts": Path,
}
KINDS = REASONING | MODEL

_WANTED = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list of texts",
    dict: "a table",
    Path: "a path",
}
_TRUTHS = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
_RIVALS = {"no_cache": ("cache", "replay"), "cache": ("no_cache",), "replay": ("no_cache",)}


class Setting(NamedTuple):
    value: Any
    origin: str
    """The variable or the file that holds it."""
    trusted: bool = True


def variable(name: str) -> str:
    return "OPENAI_BASE_URL" if name == "base_url" else f"HEXREASON_{name.upper()}"


def user_file() -> Path:
    usual = os.environ.get("APPDATA") if os.name == "nt" else None
    folder = os.environ.get("XDG_CONFIG_HOME") or usual or os.path.expanduser("~/.config")
    return Path(folder) / "hexreason" / "config.toml"


def inherited(given: Mapping[str, Any], config: Path | None = None) -> dict[str, Setting]:
    """The settings that the caller left as None, from the nearest source that has each."""
    chosen = {name: value for name, value in given.items() if value is not None}
    found: dict[str, Setting] = {}
    for layer in _layers(config):
        outranked = {rival for name in _RIVALS if chosen.get(name) for rival in _RIVALS[name]}
        for name, setting in layer.items():
            if name in chosen or name in outranked:
                continue
            if name in MODEL and not setting.trusted:
                raise InputError(
                    f"{setting.origin} sets {name}, which a file found in the working folder may"
                    f" not do; if you trust it, give --config {setting.origin} or set"
                    " HEXREASON_CONFIG"
                )
            found[name], chosen[name] = setting, setting.value
    return found


def _layers(config: Path | None) -> Iterator[dict[str, Setting]]:
    texts = {name: os.environ.get(variable(name), "").strip() for name in KINDS}
    yield {name: _from_text(name, text) for name, text in texts.items() if text}
    if named := config or os.environ.get("HEXREASON_CONFIG"):
        yield _from_file(Path(os.path.expanduser(named)), trusted=True)
    elif os.path.isfile(LOCAL_FILE):
        yield _from_file(Path(LOCAL_FILE), trusted=False)
    if os.path.isfile(user_file()):
        yield _from_file(user_file(), trusted=True)


def _from_text(name: str, text: str) -> Setting:
    kind = KINDS[name]
    value: Any = None
    try:
        if kind is bool:
            value = _TRUTHS.get(text.lower())
        elif kind is list:
            value = [part.strip() for part in text.split(",")]
        else:
            value = json.loads(text) if kind is dict else kind(text)
    except (ValueError, RecursionError):
        pass
    if not isinstance(value, kind):
        wanted = "a JSON object" if kind is dict else _WANTED[kind]
        raise InputError(f"{variable(name)} must be {wanted}")
    return Setting(value, variable(name))


def _from_file(path: Path, *, trusted: bool) -> dict[str, Setting]:
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
        if len(data) > _MOST_BYTES:
            raise ValueError("it is too large to be a config file")
        table = tomllib.loads(data.decode("utf-8-sig"))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML in UTF-8: {error}") from None
    if (version := table.pop("format", CONFIG_VERSION)) != CONFIG_VERSION:
        raise InputError(f"{path} has format {version!r}; upgrade hexreason to use it")
    named = {key.replace("-", "_"): value for key, value in table.items()}
    return {
        name: Setting(_from_toml(name, value, path), str(path), trusted)
        for name, value in named.items()
    }


def _from_toml(name: str, value: Any, path: Path) -> Any:
    if name == "api_key":
        raise InputError(f"{path}: the key is read only from OPENAI_API_KEY, never from a file")
    if name not in KINDS:
        close = get_close_matches(name, KINDS, n=1)
        hint = f"; did you mean {close[0]}?" if close else ""
        raise InputError(f"{path}: there is no setting {name!r}{hint}")
    kind = KINDS[name]
    written = {Path: (str,), float: (int, float)}.get(kind, (kind,))
    if type(value) not in written or (kind is list and any(type(v) is not str for v in value)):
        raise InputError(f"{path}: {name} must be {_WANTED[kind]}")
    return path.parent / os.path.expanduser(value) if kind is Path else value
