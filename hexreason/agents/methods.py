"""Finding the method that a user names."""

import sys
from dataclasses import replace
from functools import cache
from importlib import import_module
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

from hexreason.agents.method import Method
from hexreason.errors import InputError

BUILT_IN = {
    "checked": "checked.method",
    "paper": "paper.method",
    "direct": "paper.baselines",
    "cot": "paper.baselines",
    "vote": "paper.baselines",
    "prove": "checked.method",
    "square": "paper.square",
}


def built_in(name: str) -> Method:
    if name not in BUILT_IN:
        raise InputError(
            f"method: there is no {name[:60]!r}; choose from {', '.join(BUILT_IN)}, "
            "or name your own as FILE.py:NAME or MODULE:NAME"
        )
    module = import_module(f"hexreason.agents.{BUILT_IN[name]}")
    method: Method = getattr(module, name.upper())
    return replace(method, source=name)


def names_code(reference: str) -> bool:
    return ":" in reference


def load_method(reference: str) -> Method:
    """A built-in method by its name, or a user's as `file.py:NAME` or `module:NAME`.

    That runs the user's code, so the reference must come from the user, and never from a file
    that was merely found or opened.
    """
    place, _, name = reference.rpartition(":")
    if not place:
        return built_in(reference)
    if place.endswith(".py"):
        place = str(Path(place).expanduser().resolve())
    found = getattr(_module(place), name, None)
    if not isinstance(found, Method):
        raise InputError(f"method: {place} has no Method named {name!r}")
    return replace(found, source=f"{place}:{name}")


@cache
def _module(place: str) -> ModuleType:
    """A fault in the user's own code keeps its traceback, which they need."""
    if not place.endswith(".py"):
        parts = place.split(".")
        packages = (".".join(parts[:count]) for count in range(1, len(parts) + 1))
        if not all(map(str.isidentifier, parts)) or not all(map(find_spec, packages)):
            raise InputError(f"method: there is no module {place!r}; name a file as FILE.py:NAME")
        return import_module(place)
    spec = spec_from_file_location(f"hexreason_method_{abs(hash(place))}", place)
    if not Path(place).is_file() or spec is None or spec.loader is None:
        raise InputError(f"method: there is no file {place}")
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
