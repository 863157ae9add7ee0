"""The design of a study: models, methods, seeds and sets, from flags or from a file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any, Self

from pydantic import ConfigDict, Field, ValidationError

from hexreason.api.layers import read_toml, settings_in
from hexreason.api.settings import Settings
from hexreason.benchmarks.cell import Cell
from hexreason.benchmarks.datasets import DataFile
from hexreason.benchmarks.grid import varied
from hexreason.benchmarks.legend import Legend
from hexreason.benchmarks.spending import Price
from hexreason.errors import InputError
from hexreason.llm.chat import SAMPLING_TEMPERATURE
from hexreason.records.record import Record, input_error

_AXES = {"model": "models", "method": "methods", "seed": "seeds"}
_METHOD = re.compile(r"(.*:[^+]*|[^+]*)\+?(.*)")
"""A method, and the cells of `ablate` that follow it, as in paper+without-hexagon."""


class _Set(Record):
    model_config = ConfigDict(extra="forbid")

    file: str
    columns: dict[str, str | list[str]] = Field(default_factory=dict)
    labels: dict[str, str | bool] = Field(default_factory=dict)


class Design(Record):
    model_config = ConfigDict(extra="forbid")

    sets: list[_Set] = Field(default_factory=list)
    methods: list[str] = Field(default_factory=list)
    seeds: list[int] = Field(default_factory=list)
    limit: int | None = None
    models: dict[str, dict[str, Any]] = Field(default_factory=dict)
    """Each with the settings that are its own."""
    prices: dict[str, Price] = Field(default_factory=dict)
    settings: dict[str, Any] = Field(default_factory=dict)

    @classmethod
    def read(cls, path: Path) -> Self:
        """The file may name code and servers, so it must be one that the user named."""
        table = read_toml(path)
        own = {
            key: table.pop(key) for key in [*table] if key in cls.model_fields.keys() - {"settings"}
        }
        if isinstance(sets := own.get("sets"), list):
            own["sets"] = [{"file": one} if isinstance(one, str) else one for one in sets]
        if isinstance(models := own.get("models"), list):
            own["models"] = {str(model): {} for model in models}
        try:
            design = cls.model_validate(own)
        except ValidationError as error:
            raise InputError(f"{path}: {input_error(error)}") from None
        changes = {
            "sets": [s.model_copy(update={"file": _beside(path, s.file)}) for s in design.sets],
            "methods": [str(path.parent / m) if ".py:" in m else m for m in design.methods],
            "models": {name: _settings(own, path) for name, own in design.models.items()},
            "settings": _settings(table, path),
        }
        return design.model_copy(update=changes)

    @property
    def sources(self) -> list[tuple[str, Legend]]:
        return [(one.file, Legend.of(one.columns, one.labels)) for one in self.sets]

    def cells(self, files: Sequence[DataFile], out: Path, flags: Mapping[str, Any]) -> list[Cell]:
        """`flags` outrank the design's settings. Each run goes in MODEL/METHOD/seed-N/SET."""
        cells = list(self._cells(files, out, flags))
        folders: set[str] = set()
        for cell in cells:
            if (folder := str(cell.out).lower()) in folders:
                raise InputError(f"two runs of the study would share {cell.out}: rename one")
            folders.add(folder)
        return cells

    def _cells(
        self, files: Sequence[DataFile], out: Path, flags: Mapping[str, Any]
    ) -> Iterator[Cell]:
        chosen = {name: value for name, value in flags.items() if value is not None}
        seeds = dict.fromkeys(self.seeds) or [None]
        axes = (self.models or [None], dict.fromkeys(self.methods) or [""], seeds, files)
        for model, reference, seed, data in product(*axes):
            method, variation = _METHOD.findall(reference)[0]
            given = self.settings | self.models.get(model or "", {}) | chosen
            given |= {"model": model, "method": method or None, "seed": seed}
            # At temperature 0, the usual one for a first sample, seeds would change nothing.
            sampled = {} if seed is None else {"temperature": SAMPLING_TEMPERATURE}
            settings = Settings.of(given, {**data.declares, **sampled}, among=flags)
            if seed is not None and not settings.model:
                raise InputError("seeds change nothing without a model: give --models")
            name = "+".join(filter(None, (settings.method.name, variation)))
            names = [settings.model.model if settings.model else "no-model", name]
            names += [] if seed is None else [f"seed-{seed}"]
            folder = out.joinpath(*(re.sub(r"^\.|[^\w.+-]", "_", name) for name in names))
            settings = varied(settings, variation, data) if variation else settings
            yield Cell(data, folder / data.info.name, settings, ", ".join(names))


def _settings(table: Mapping[str, Any], path: Path) -> dict[str, Any]:
    found = settings_in(table, path)
    for name in found.keys() & _AXES.keys():
        raise InputError(f"{path}: a study has {_AXES[name]}, and no single {name}")
    if "rulebook" in found:
        raise InputError(f"{path}: a study takes no rulebook")
    return found


def _beside(path: Path, source: str) -> str:
    """A file is found from the study's own folder. A data set's name stays a name."""
    file = path.parent / Path(source).expanduser()
    return source if source.isalnum() and not file.is_file() else str(file)
