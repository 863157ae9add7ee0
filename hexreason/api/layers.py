"""Where a setting comes from: the caller, then the environment, then a config file.

A file that merely lies in the working folder may have come with a download. It may say how to
reason, but not which code, model or server to use, nor where replies and prompts are kept.
"""

import os
import tomllib
from collections.abc import Container, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_config_path
from platformdirs.unix import Unix
from pydantic import TypeAdapter, ValidationError

from hexreason.agents.methods import names_code
from hexreason.errors import InputError
from hexreason.options import MODEL, OPTIONS

LOCAL_FILE = Path("hexreason.toml")
CONFIG_VERSION = 1
_MOST_BYTES = 1024 * 1024
_RIVALS = {"no_cache": ("cache", "replay"), "cache": ("no_cache",), "replay": ("no_cache",)}


class Inherited(NamedTuple):
    value: Any
    origin: str
    """The variable or the file that holds it."""
    trusted: bool = True


def user_file() -> Path:
    if os.name == "nt":
        return user_config_path("hexreason", appauthor=False, roaming=True) / "config.toml"
    return Unix("hexreason").user_config_path / "config.toml"


def inherited(
    given: Mapping[str, Any], config: Path | None, among: Container[str]
) -> dict[str, Inherited]:
    """The settings that are not given, from the nearest source that has each."""
    chosen, found = dict(given), {}
    for layer in _layers(config):
        outranked = {rival for name in _RIVALS if chosen.get(name) for rival in _RIVALS[name]}
        for name, setting in layer.items():
            if name in chosen or name in outranked or name not in among:
                continue
            runs_code = name == "method" and names_code(setting.value)
            if (name in MODEL or runs_code) and not setting.trusted:
                raise InputError(
                    f"{setting.origin} sets {name}{' to code' * runs_code}, which a file found in"
                    " the working folder may not do; if you trust it, give --config"
                    f" {setting.origin} or set HEXREASON_CONFIG"
                )
            found[name], chosen[name] = setting, setting.value
    return found


def _layers(config: Path | None) -> Iterator[dict[str, Inherited]]:
    yield {
        name: Inherited(_typed(name, text, option.variable, strict=False), option.variable)
        for name, option in OPTIONS.items()
        if (text := os.environ.get(option.variable, "").strip())
    }
    if named := config or os.environ.get("HEXREASON_CONFIG"):
        yield _from_file(Path(named).expanduser(), trusted=True)
    elif os.path.isfile(LOCAL_FILE):
        yield _from_file(LOCAL_FILE, trusted=False)
    if os.path.isfile(user_file()):
        yield _from_file(user_file(), trusted=True)


def _from_file(path: Path, *, trusted: bool) -> dict[str, Inherited]:
    found = settings_in(read_toml(path), path)
    return {name: Inherited(value, str(path), trusted) for name, value in found.items()}


def read_toml(path: Path) -> dict[str, Any]:
    """A config file or a study file, without its `format`."""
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
    return table


def settings_in(table: Mapping[str, Any], path: Path) -> dict[str, Any]:
    found = {}
    for key, value in table.items():
        if (name := key.replace("-", "_")) == "api_key":
            raise InputError(f"{path}: the key is read only from OPENAI_API_KEY, never from a file")
        if name not in OPTIONS:
            close = get_close_matches(name, OPTIONS, n=1)
            hint = f"; did you mean {close[0]}?" if close else ""
            raise InputError(f"{path}: there is no setting {name!r}{hint}")
        value = _typed(name, value, f"{path}: {name}", strict=True)
        if OPTIONS[name].kind is Path or (name == "method" and ".py:" in value):
            value = OPTIONS[name].kind(path.parent / os.path.expanduser(value))
        found[name] = value
    return found


def _typed(name: str, value: Any, place: str, *, strict: bool) -> Any:
    """A file's value must have its type already. A variable's is text, to be converted."""
    kind = OPTIONS[name].kind
    if kind in (list, dict) and not strict:
        return value
    try:
        wanted: Any = str if kind is Path else list[str] if kind is list else kind
        return TypeAdapter(wanted).validate_python(value, strict=strict)
    except ValidationError as error:
        raise InputError(f"{place} {error.errors()[0]['msg'].removeprefix('Input ')}") from None
