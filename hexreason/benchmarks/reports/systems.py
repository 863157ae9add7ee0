"""Which runs are one system on different sets, and what to call systems and sets."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from hexreason.benchmarks.datasets import DATASETS
from hexreason.benchmarks.runs import FULL, Run, RunInfo, find_runs
from hexreason.records.config import Config

_DECLARABLE = ("logic", "assume", "existential_import")
"""The settings that a named data set may declare, and that so differ within one system."""


def find_systems(paths: Iterable[str | Path], *, apart: bool = False) -> dict[str, list[Run]]:
    """Each path is a run or a folder of runs. Systems are named by how they differ.

    With `apart`, runs under different paths are never taken for one system.
    """
    found: dict[Path, Run] = {}
    systems: list[list[Run]] = []
    for path in paths:
        new = {run.folder.resolve(): run for run in find_runs(path)}
        new = {folder: run for folder, run in new.items() if folder not in found}
        found |= new
        own = _baseline_first(_systems(new.values()))
        systems = [*systems, *own] if apart else _systems(chain(*systems, *own))
    return dict(zip(_names(systems), systems, strict=True))


def named_systems(runs: Iterable[Run]) -> dict[str, list[Run]]:
    """In the order of the runs."""
    systems = _systems(runs)
    return dict(zip(_names(systems), systems, strict=True))


def names_apart_from_seeds(systems: Sequence[Sequence[Run]]) -> list[str]:
    """For systems on one backbone. Those that differ in their seed alone get the same name."""
    keys = [
        (*(_choices(system) | {"model": "", "seed": ""}).items(), *system[0].info.prompts.items())
        for system in systems
    ]
    firsts = {key: systems[keys.index(key)] for key in dict.fromkeys(keys)}
    names = dict(zip(firsts, _names([*firsts.values()], ("model", "seed")), strict=True))
    return [names[key] for key in keys]


def _settings(info: RunInfo) -> dict[str, str]:
    """What a run's answers depend on, in words, apart from what its data set may declare."""
    config, model = info.config, dict(info.model or {})
    chosen: dict[str, Any] = {
        "method": config.method,
        "model": model.pop("model", None),
        **config.model_dump(exclude={"method", *_DECLARABLE}),
        **model,
    }
    return {name: _worded(name, value) for name, value in chosen.items()}


def _values(runs: Iterable[Run], name: str) -> set[Any]:
    return {getattr(run.info.config, name) for run in runs}


def _as_declared(runs: Iterable[Run], name: str) -> bool:
    """Whether each run has the setting that its data set declares, or else the default."""
    for run in runs:
        dataset = DATASETS.get(run.info.data.dataset or "")
        declared = dataset.declares if dataset else {}
        if getattr(run.info.config, name) != getattr(Config.of(**declared), name):
            return False
    return True


def _choices(system: Sequence[Run]) -> dict[str, str]:
    """What the user chose for a system, in words."""
    overridden = {
        name: "/".join(sorted(_worded(name, value) for value in _values(system, name)))
        for name in _DECLARABLE
        if not _as_declared(system, name)
    }
    return _settings(system[0].info) | dict.fromkeys(_DECLARABLE, "") | overridden


def _one_command(runs: Sequence[Run]) -> bool:
    """Whether the same options could have made all these runs.

    A plain file cannot declare its logic, so the one that it was run with counts as its own.
    """
    named = [run for run in runs if run.info.data.dataset]
    return all(
        len(_values(runs, name)) == 1 or _as_declared(named if name == "logic" else runs, name)
        for name in _DECLARABLE
    )


def described(info: RunInfo) -> str:
    """The method, the translator, the model, and each setting that is not at its default."""
    defaults = _defaults()
    own = {name: _worded(name, getattr(info.config, name)) for name in _DECLARABLE}
    return ", ".join(
        words
        for name, words in (_settings(info) | own).items()
        if words and (name in ("method", "translator") or words != defaults.get(name))
    )


def _defaults() -> dict[str, str]:
    return {name: _worded(name, value) for name, value in Config().model_dump().items()}


def _worded(name: str, value: Any) -> str:
    words = name.replace("_", " ")
    if isinstance(value, bool):
        return words if value else f"no {words}"
    if name == "assume" and not value:
        return "assume none"
    if value is None or value in ((), {}):
        return ""
    if name in ("method", "model"):
        return str(value)
    shown = " ".join(value) if isinstance(value, tuple) else value
    return f"{words} {shown:g}" if isinstance(shown, float) else f"{words} {shown}"


def _data(run: Run) -> str:
    return run.info.data.identity


def _baseline_first(systems: Sequence[list[Run]]) -> list[list[Run]]:
    """A grid's full configuration, or else the system that has most in common with the others."""
    counts = Counter(pair for system in systems for pair in _choices(system).items())

    def likeness(system: list[Run]) -> tuple[bool, int]:
        return system[0].folder.parent.name == FULL, sum(
            counts[p] for p in _choices(system).items()
        )

    return sorted(systems, key=likeness, reverse=True)


def _systems(runs: Iterable[Run]) -> list[list[Run]]:
    """Runs with the same settings on different sets are one system, those in one folder first."""
    systems: list[list[Run]] = []
    for run in runs:
        fitting = [
            system
            for system in systems
            if _settings(system[0].info) == _settings(run.info)
            and _one_command([*system, run])
            and system[0].info.prompts == run.info.prompts
            and _data(run) not in map(_data, system)
        ]
        beside = [system for system in fitting if system[0].folder.parent == run.folder.parent]
        if fitting:
            (beside or fitting)[0].append(run)
        else:
            systems.append([run])
    return systems


def _names(systems: Sequence[Sequence[Run]], unsaid: Sequence[str] = ()) -> list[str]:
    chosen = [_choices(system) | dict.fromkeys(unsaid, "") for system in systems]
    counts = Counter(pair for own in chosen for pair in own.items())
    # A setting names a system if few have it. Of two equally common, the default goes unsaid.
    usual = {pair for pair in _defaults().items() if pair[0] not in _DECLARABLE}
    rare = {pair for pair, count in counts.items() if 2 * count + (pair in usual) <= len(systems)}
    names = [
        ", ".join(
            w for name, w in own.items() if w and (name in ("method", "model") or (name, w) in rare)
        )
        for own in chosen
    ]
    folders = [system[0].folder.parent if system[1:] else system[0].folder for system in systems]
    return _told_apart(names, [str(folder) for folder in folders], [s[0].folder for s in systems])


def set_names(runs: Sequence[Run]) -> dict[str, str]:
    names: dict[str, str] = {}
    for run in sorted(runs, key=lambda run: run.info.data.dataset is None):
        names.setdefault(_data(run), run.info.data.name)
    sums, legends = [key[:8] for key in names], [key[:8] + key[64:] for key in names]
    return dict(zip(names, _told_apart(list(names.values()), sums, legends), strict=True))


def _told_apart(names: list[str], *marks: Sequence[object]) -> list[str]:
    """Names that clash get the first kind of mark that separates them."""
    marked = names
    for kind in marks:
        if len(set(marked)) < len(marked):
            pairs = zip(names, kind, strict=True)
            marked = [f"{name} ({mark})" if names.count(name) > 1 else name for name, mark in pairs]
    return marked
