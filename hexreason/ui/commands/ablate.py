"""`hexreason ablate`."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from hexreason.errors import InputError
from hexreason.ui.console import plain
from hexreason.ui.options import add_options, settings_from
from hexreason.ui.report_output import add_report_options, deliver, named_tables
from hexreason.ui.run_options import add_run_options

if TYPE_CHECKING:
    from hexreason.benchmarks.cell import Cell
    from hexreason.benchmarks.datasets import DataFile
    from hexreason.benchmarks.reports.report import StudyReport
    from hexreason.benchmarks.runner import Summary
    from hexreason.benchmarks.spending import Prices

_TABLES = ("ablation", "overview", "paper-ablations", "partings", "flips")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("sources", nargs="+", metavar="FILE_OR_NAME", help="as for bench")
    add(
        "--cell",
        action="append",
        default=[],
        metavar="NAME",
        help="only this cell, beside the full one; join names with + to combine; may be repeated",
    )
    add(
        "--simulate",
        type=float,
        metavar="RATE",
        help="no model: method paper with a simulated Solver that errs at this rate, from 0 to 1",
    )
    add_report_options(parser, _TABLES)
    add_run_options(parser, "gets a run for each cell and set")
    add_options(parser)


def run(args: argparse.Namespace) -> int:
    from hexreason.benchmarks.datasets import open_data
    from hexreason.benchmarks.runner import WAITING
    from hexreason.benchmarks.spending import prices_of
    from hexreason.ui.running import carry_out, out_folder, raise_failures, sources_from

    out, prices, named = out_folder(args), prices_of(args.price), named_tables(args)
    model = settings_from(args, **_defaults(args)).model
    if args.simulate is not None and (model or args.dask):
        raise InputError("--simulate runs here with no model: leave out --model and --dask")
    with open_data(sources_from(args), args.data_dir) as files:
        cells, notes = _plan(files, out, args)
        for note in notes if args.dry_run else ():
            print(plain(note))
        summaries = carry_out(cells, args, prices)
    if summaries and not any(summary.stopped == WAITING for summary in summaries):
        if stopped := summaries[-1].stopped:
            where = f"run {len(summaries)} of {len(cells)}"
            notes.append(f"Stopped in {where}: {stopped}. The same command resumes.")
        args.format = args.format or "terminal"
        deliver(_report(cells, summaries, prices, notes, named), args)
    raise_failures(summaries)
    return 0


def _defaults(args: argparse.Namespace) -> dict[str, str]:
    return {} if args.simulate is None else {"method": "paper", "translator": "given"}


def _plan(
    files: "list[DataFile]", out: Path, args: argparse.Namespace
) -> "tuple[list[Cell], list[str]]":
    """The cells, and notes on those that cannot run."""
    from hexreason.benchmarks.grid import Grid

    names = [name.strip() for names in args.cell for name in names.split(",")]
    cells: list[Cell] = []
    reasons: dict[str, dict[str, list[str]]] = {}
    for data in files:
        base = settings_from(args, **data.declares, **_defaults(args))
        grid = Grid.of(data, out, base, names, args.simulate)
        cells += grid.cells
        for name, reason in grid.left_out.items():
            reasons.setdefault(reason, {}).setdefault(name, []).append(data.info.name)
    notes = []
    for reason, where in reasons.items():
        listed = (
            name if len(sets) == len(files) else f"{name} on {' and '.join(sets)}"
            for name, sets in where.items()
        )
        notes.append(f"Not run: {', '.join(listed)} ({reason}).")
    return cells, notes


def _report(
    cells: "list[Cell]",
    summaries: "list[Summary]",
    prices: "Prices",
    notes: list[str],
    named: list[str],
) -> "StudyReport":
    from hexreason.benchmarks.reports.comparison import comparisons
    from hexreason.benchmarks.reports.report import StudyReport
    from hexreason.benchmarks.reports.study import Study
    from hexreason.benchmarks.runs import Run

    systems: dict[str, list[Run]] = {}
    for cell, summary in zip(cells, summaries, strict=False):
        systems.setdefault(cell.name, []).append(summary.run)
    study = Study.of(systems, prices, complexity="complexity" in named)
    published = cells[0].settings.config.method == "paper" and any(
        cell.data.info.dataset for cell in cells
    )
    wanted = {"overview": len(study.sets) > 2, "paper-ablations": published}
    usual = [key for key in _TABLES if wanted.get(key, True)]
    report = StudyReport.of(study, comparisons(study, by_set=True), usual, named)
    first, *others = report.tables
    return replace(report, tables=[replace(first, notes=[*notes, *first.notes]), *others])
