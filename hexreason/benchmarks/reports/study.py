"""Runs arranged for reading: systems down the side, and sets of questions along the top."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from hexreason.benchmarks.datasets import DATASETS
from hexreason.benchmarks.reports.scores import RunScores
from hexreason.benchmarks.reports.statistics import Estimate, macro_average
from hexreason.benchmarks.reports.table import Figure
from hexreason.benchmarks.runs import Run, RunInfo, find_runs
from hexreason.records.config import Config

_DECLARABLE = ("logic", "assume", "existential_import")
"""The settings that a named data set may declare, and that so differ within one system."""


@dataclass(frozen=True)
class Study:
    systems: dict[str, dict[str, RunScores]]
    """For each way of answering, by name, its run on each set. The first is the baseline."""

    @classmethod
    def open(
        cls, paths: Iterable[str | Path], *, complexity: bool = False, apart: bool = False
    ) -> "Study":
        """Each path is a run or a folder of runs. Systems are named by how they differ.

        With `apart`, runs under different paths are never taken for one system.
        """
        found: dict[Path, Run] = {}
        systems: list[list[Run]] = []
        for path in paths:
            new = {run.folder.resolve(): run for run in find_runs(path)}
            new = {folder: run for folder, run in new.items() if folder not in found}
            found |= new
            own = _commonest_first(_systems(new.values()))
            systems = [*systems, *own] if apart else _systems(chain(*systems, *own))
        return cls.of(dict(zip(_names(systems), systems, strict=True)), complexity=complexity)

    @classmethod
    def of(cls, systems: Mapping[str, Sequence[Run]], *, complexity: bool = False) -> "Study":
        sets = _set_names([run for runs in systems.values() for run in runs])
        study = cls(
            {
                name: {sets[_data(run)]: RunScores.read(run, complexity=complexity) for run in runs}
                for name, runs in systems.items()
            }
        )
        if complexity:
            for data in study.sets:
                _share_complexity([runs[data] for runs in study.systems.values() if data in runs])
        return study

    @property
    def sets(self) -> list[str]:
        return list(dict.fromkeys(data for _, data, _ in self))

    def __iter__(self) -> Iterator[tuple[str, str, RunScores]]:
        for system, runs in self.systems.items():
            for data, scores in runs.items():
                yield system, data, scores

    def macro(self, system: str, sets: Sequence[str]) -> Estimate | None:
        """None unless the system has a score on every one of the sets."""
        runs = self.systems[system]
        scored = [score for data in sets if data in runs and (score := runs[data].accuracy())]
        return macro_average(scored) if len(scored) == len(sets) else None

    def across(self, system: str, sets: Sequence[str], style: str) -> list[Figure | None]:
        """A system's accuracy on each set and their macro average, each with Z3's share."""
        runs = self.systems[system]
        scores = [runs[data].accuracy() if data in runs else None for data in sets]
        shares = [runs[data].by_z3() if data in runs else None for data in sets]
        mean = Figure(sum(share.value for share in shares if share) / len(sets))
        found = zip([*scores, self.macro(system, sets)], [*shares, mean], strict=True)
        return [score and Figure(100 * score.value, style, by_z3=z3) for score, z3 in found]

    def warnings(self) -> list[str]:
        return [
            f"{scores.run.folder} is unfinished: it has {len(scores.records):,} of its "
            f"{scores.run.info.questions:,} questions."
            for _, _, scores in self
            if len(scores.records) < scores.run.info.questions
        ]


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
    return run.info.data.sha256


def _commonest_first(systems: Sequence[list[Run]]) -> list[list[Run]]:
    """In a grid's folder, this puts the full system before those that each change one thing."""
    counts = Counter(pair for system in systems for pair in _choices(system).items())
    return sorted(systems, key=lambda system: -sum(counts[p] for p in _choices(system).items()))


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


def _names(systems: Sequence[Sequence[Run]]) -> list[str]:
    chosen = [_choices(system) for system in systems]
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


def _set_names(runs: Sequence[Run]) -> dict[str, str]:
    names: dict[str, str] = {}
    for run in sorted(runs, key=lambda run: run.info.data.dataset is None):
        names.setdefault(_data(run), run.info.data.name)
    return dict(zip(names, _told_apart(list(names.values()), [s[:8] for s in names]), strict=True))


def _told_apart(names: list[str], *marks: Sequence[object]) -> list[str]:
    """Names that clash get the first kind of mark that separates them."""
    marked = names
    for kind in marks:
        if len(set(marked)) < len(marked):
            pairs = zip(names, kind, strict=True)
            marked = [f"{name} ({mark})" if names.count(name) > 1 else name for name, mark in pairs]
    return marked


def _share_complexity(runs: Sequence[RunScores]) -> None:
    """Give a question the same LoCM in every run, from the first that has formulas for it."""
    known = np.full(max(scores.run.info.questions for scores in runs), np.nan)
    for scores in reversed(runs):
        measured = scores.records[~np.isnan(scores.records["locm"])]
        known[measured["index"]] = measured["locm"]
    for scores in runs:
        scores.records["locm"] = known[scores.records["index"]]
