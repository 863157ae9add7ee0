"""The paper's main table: methods grouped by backbone, each as a mean over its seeds."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean, stdev

from hexreason.benchmarks.reports.sections import BY_Z3, Z3
from hexreason.benchmarks.reports.study import Study
from hexreason.benchmarks.reports.systems import names_apart_from_seeds
from hexreason.benchmarks.reports.table import Figure, Table, TableCell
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
        group = {
            name: _figures(study, [s for s, own in zip(systems, names, strict=True) if own == name])
            for name in dict.fromkeys(names)
        }
        _mark_the_best([*group.values()], len(study.sets) + 1)
        rows += [(backbone, name, *figures) for name, figures in group.items()]
    columns = ("backbone", "method", *study.sets, _AVERAGE, "seeds", Z3, "calls", "dollars")
    return Table(
        "study",
        "Accuracy by backbone and method, %",
        columns,
        rows,
        [*_notes(study), *study.warnings()],
        groups=1,
        named=1,
        optional=("calls", "dollars"),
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
    return [*notes, BY_Z3]
