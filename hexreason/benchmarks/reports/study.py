"""Runs arranged for reading: systems down the side, and sets of questions along the top."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from hexreason.benchmarks.reports.scores import RunScores
from hexreason.benchmarks.reports.statistics import Estimate, macro_average
from hexreason.benchmarks.reports.systems import find_systems, set_names
from hexreason.benchmarks.reports.table import Figure
from hexreason.benchmarks.runs import Run
from hexreason.benchmarks.spending import Price, Prices


@dataclass(frozen=True)
class Study:
    systems: dict[str, dict[str, RunScores]]
    """For each way of answering, by name, its run on each set. The first is the baseline."""
    prices: Prices

    @classmethod
    def open(
        cls,
        paths: Iterable[str | Path],
        prices: Mapping[str, Price] = {},
        *,
        complexity: bool = False,
        apart: bool = False,
    ) -> "Study":
        return cls.of(find_systems(paths, apart=apart), prices, complexity=complexity)

    @classmethod
    def of(
        cls,
        systems: Mapping[str, Sequence[Run]],
        prices: Mapping[str, Price] = {},
        *,
        complexity: bool = False,
    ) -> "Study":
        sets = set_names([run for runs in systems.values() for run in runs])
        study = cls(
            {
                name: {
                    sets[run.info.data.identity]: RunScores.read(run, complexity=complexity)
                    for run in runs
                }
                for name, runs in systems.items()
            },
            prices,
        )
        if complexity:
            for data in study.sets:
                _share_complexity([runs[data] for runs in study.systems.values() if data in runs])
        return study

    @property
    def sets(self) -> list[str]:
        return list(dict.fromkeys(data for _, data, _ in self))

    @property
    def has_backbones_or_seeds(self) -> bool:
        models = (scores.run.info.model or {} for _, _, scores in self)
        return len({(model["model"], model.get("seed")) for model in models if model}) > 1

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


def _share_complexity(runs: Sequence[RunScores]) -> None:
    """Give a question the same LoCM in every run, from the first that has formulas for it."""
    known = np.full(max(scores.run.info.questions for scores in runs), np.nan)
    for scores in reversed(runs):
        measured = scores.records[~np.isnan(scores.records["locm"])]
        known[measured["index"]] = measured["locm"]
    for scores in runs:
        scores.records["locm"] = known[scores.records["index"]]
