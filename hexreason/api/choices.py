"""What the command and the Python API both make of a user's settings."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from hexreason.api.model_choice import model_of
from hexreason.api.settings import KINDS, MODEL, inherited
from hexreason.errors import InputError

if TYPE_CHECKING:
    from hexreason.llm.settings import ModelSettings
    from hexreason.records.config import Config


def chosen_model(values: dict[str, Any]) -> "ModelSettings | None":
    """The model, if any is named. See `chosen`."""
    with _filled(values):
        return model_of(values)


def chosen(values: dict[str, Any], **defaults: Any) -> "tuple[Config, ModelSettings | None]":
    """The configuration and the model. `defaults` stand where the user chose nothing.

    Each setting that `values` holds as None is filled in from the environment or a config file.
    """
    from hexreason.agents.switches import check_switches
    from hexreason.records.config import Config

    with _filled(values):
        model = model_of(values)
        given = {name: values[name] for name in Config.model_fields if values.get(name) is not None}
        for name in given.keys() & {"without", "assume"}:
            given[name] = [part for parts in given[name] for part in parts.split(",")]
        if "none" in given.get("assume", ()):
            given["assume"] = ()
        translator = "model" if model else "english"
        config = Config.of(**{"translator": translator, **defaults, **given})
        check_switches(config.method, config.translator, config.without)
        return config, model


@contextmanager
def _filled(values: dict[str, Any]) -> Iterator[None]:
    """Fill the settings that were not given, and say where a value that is refused came from."""
    found = inherited({name: values.get(name, False) for name in KINDS}, values.get("config"))
    model = found["model"].value if "model" in found else values.get("model")
    if not (model or "").strip():
        found = {name: setting for name, setting in found.items() if name not in MODEL}
    values.update({name: setting.value for name, setting in found.items()})
    try:
        yield
    except InputError as error:
        first = str(error).split()[0].strip(":").removeprefix("--").replace("-", "_")
        if first in found:
            raise InputError(f"{error} (set in {found[first].origin})") from None
        raise
