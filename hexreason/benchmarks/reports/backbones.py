"""The paper's main table: methods grouped by backbone, each as a mean over its seeds."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean, stdev

from hexreason.benchmarks.datasets import DATASETS
from hexreason.benchmarks.reports.comparison import paired, pooled_p
from hexreason.benchmarks.reports.scores import RunScores
from hexreason.benchmarks.reports.sections import BY_Z3, Z3
from hexreason.benchmarks.reports.statistics import holm
from hexreason.benchmarks.reports.study import Study
from hexreason.benchmarks.reports.systems import names_apart_from_seeds
from hexreason.benchmarks.reports.table import P_VALUE, Figure, Table, TableCell
from hexreason.benchmarks.spending import dollars

_AVERAGE = "average"


def by_backbone(study: Study) -> Table:
    backbones: dict[str, list[str]] = {}
    for system, runs in study.systems.items():
        model = next(iter(runs.values())).run.info.model or {}
        backbones.setdefault(model.get("model", "no model"), []).append(system)
    rows: list[Sequence[TableCell]] = []
    for backbone, systems in backbones.items():
        names = names_apart_from_seeds(
            [[s.run for s in study.systems[n].values()] for n in systems]
        )
        group: dict[str, list[str]] = {}
        for system, name in zip(systems, names, strict=True):
            group.setdefault(name, []).append(system)
        figures = [_figures(study, seeds) for seeds in group.values()]
        _mark_the_best(figures, len(study.sets) + 1)
        for name, own, p in zip(group, figures, _p_values(study, [*group.values()]), strict=True):
            rows.append((backbone, name, *own, p))
    titles = (DATASETS[data].title if data in DATASETS else data for data in study.sets)
    columns = ("backbone", "method", *titles, _AVERAGE, "seeds", Z3, "calls", "dollars", "p")
    return Table(
        "study",
        "Accuracy by backbone and method, %",
        columns,
        rows,
        [*_notes(study), *study.warnings()],
        groups=1,
        named=1,
        optional=("calls", "dollars", "p"),
        folded=(_AVERAGE,) if len(study.sets) == 1 else (),
    )


def _figures(study: Study, seeds: Sequence[str]) -> list[TableCell]:
    """`seeds` are systems that differ in nothing else."""
    accuracies = zip(*(study.across(seed, study.sets, ".2f") for seed in seeds), strict=True)
    *on_sets, average = ([figure for figure in column if figure] for column in accuracies)
    complete = [own for seed in seeds if len(own := study.systems[seed]) == len(study.sets)]
    runs = [scores for each in complete for scores in each.values()]
    costs = [dollars(scores.bill, study.prices) for scores in runs]
    cost = sum(filter(None, costs)) / len(complete) if runs and None not in costs else None
    shares = [figure.by_z3.value for figure in average if figure.by_z3]
    return [
        *map(_over_seeds, (*on_sets, average)),
        len(seeds),
        Figure(fmean(shares)) if shares else None,
        Figure(fmean(scores.mean("calls") for scores in runs)) if runs else None,
        None if cost is None else Figure.money(cost),
    ]


def _p_values(study: Study, methods: Sequence[Sequence[str]]) -> list[Figure | None]:
    """Each method against the first, in the runs that have the same seed and set."""

    def runs(systems: Sequence[str]) -> dict[tuple[str, object], RunScores]:
        own = (pair for system in systems for pair in study.systems[system].items())
        return {(data, (s.run.info.model or {}).get("seed")): s for data, s in own}

    first, found = runs(methods[0]), {}
    for place, systems in enumerate(methods[1:], 1):
        pairs = (
            paired("", "", "", first[k], new) for k, new in runs(systems).items() if k in first
        )
        if parts := [*filter(None, pairs)]:
            found[place] = pooled_p(parts)
    adjusted = dict(zip(found, holm([*found.values()]), strict=True))
    return [Figure(adjusted[n], P_VALUE) if n in found else None for n in range(len(methods))]


def _over_seeds(figures: Sequence[Figure]) -> Figure | None:
    if not (values := [figure.value for figure in figures]):
        return None
    return Figure(fmean(values), ".2f", deviation=stdev(values) if values[1:] else None)


def _mark_the_best(rows: Sequence[list[TableCell]], columns: int) -> None:
    for n in range(columns if rows[1:] else 0):
        scored = [(row, cell) for row in rows if isinstance(cell := row[n], Figure)]
        best = max((round(cell.value, 2) for _, cell in scored), default=None)
        for row, cell in scored:
            row[n] = replace(cell, best=round(cell.value, 2) == best)


def _notes(study: Study) -> list[str]:
    models = [scores.run.info.model or {} for _, _, scores in study]
    sampled = {model.get("temperature") or 0 for model in models if model.get("seed") is not None}
    notes = ["The average is unweighted. Calls are for one question."]
    if sampled:
        temperatures = " or ".join(f"{temperature:g}" for temperature in sorted(sampled))
        notes.insert(
            0, f"Mean ± sample standard deviation over seeds, at temperature {temperatures}."
        )
    if 0 in sampled:
        notes.append("At temperature 0 a seed changes little, so the deviation is understated.")
    if study.prices:
        notes.append("Dollars are for one seed on all the sets, with cached calls at full price.")
    if errors := sum(scores.errors for _, _, scores in study):
        notes.append(f"Errors count as wrong: there are {errors:,}.")
    test = (
        "p is against each backbone's first method, over all questions and seeds: an exact test "
        "that swaps whole stories, with Holm's adjustment."
    )
    return [*notes, test, BY_Z3]
