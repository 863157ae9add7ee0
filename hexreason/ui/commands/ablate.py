"""`hexreason ablate`."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from hexreason.errors import InputError, ServerError
from hexreason.ui.commands.bench import add_run_options, budget_from
from hexreason.ui.console import plain
from hexreason.ui.options import add_options, settings_from
from hexreason.ui.overwriting import check_outputs, settings_files
from hexreason.ui.report_output import add_report_options, deliver, named_tables

if TYPE_CHECKING:
    from hexreason.benchmarks.datasets import DataFile
    from hexreason.benchmarks.grid import Cell
    from hexreason.benchmarks.reports.report import StudyReport
    from hexreason.benchmarks.runner import Summary
    from hexreason.llm.settings import ModelSettings

_TABLES = ("ablation", "overview", "paper-ablations", "partings", "flips")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "sources",
        nargs="+",
        metavar="FILE_OR_NAME",
        help="as for bench, or hexagon for the questions of 'hexreason generate'",
    )
    add("--out", type=Path, metavar="DIR", help="gets a run for each cell and set; resumable")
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
    add("--dry-run", action="store_true", help="list the cells and forecast their calls")
    add_report_options(parser, _TABLES)
    add_run_options(parser)
    add_options(parser)


def run(args: argparse.Namespace) -> int:
    from hexreason.benchmarks.grid import open_sources

    if args.out is None and not args.dry_run:
        raise InputError("--out DIR is required (see 'hexreason ablate --help')")
    settings = settings_from(args, **_defaults(args))
    model, named = settings.model, named_tables(args)
    if args.simulate is not None and (model or args.dask):
        raise InputError("--simulate runs here with no model: leave out --model and --dask")
    with open_sources(args.sources, args.data_dir) as files:
        cells, notes = _plan(files, args)
        if args.dry_run:
            _forecast(cells, notes, model, args.limit)
            return 0
        inputs = [*args.sources, *(data.path for data in files), *settings_files(args, settings)]
        check_outputs([("--html", args.html)], inputs, [cell.folder(args.out) for cell in cells])
        summaries = _run_cells(cells, args)
    if stopped := summaries[-1].stopped:
        notes.append(
            f"Stopped in run {len(summaries)} of {len(cells)}: {stopped}. The same command resumes."
        )
    args.format = args.format or "terminal"
    deliver(_report(cells, summaries, notes, named), args)
    if failures := sum(summary.tally.server_failures for summary in summaries):
        raise ServerError(f"{failures:,} questions got no reply; the same command retries them")
    return 0


def _defaults(args: argparse.Namespace) -> dict[str, str]:
    return {} if args.simulate is None else {"method": "paper", "translator": "given"}


def _plan(files: "list[DataFile]", args: argparse.Namespace) -> "tuple[list[Cell], list[str]]":
    """The cells, and notes on those that cannot run."""
    from hexreason.benchmarks.grid import Grid

    names = [name.strip() for names in args.cell for name in names.split(",")]
    cells: list[Cell] = []
    reasons: dict[str, dict[str, list[str]]] = {}
    for data in files:
        base = settings_from(args, **data.declares, **_defaults(args))
        grid = Grid.of(data, base, names, args.simulate)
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


def _run_cells(cells: "list[Cell]", args: argparse.Namespace) -> "list[Summary]":
    """Every folder is checked before anything is paid for. A spent budget stops the grid."""
    from hexreason.benchmarks.folder import standing
    from hexreason.benchmarks.manifest import describe_run
    from hexreason.benchmarks.runner import run_bench
    from hexreason.ui.progress import Display

    for cell in cells:
        info = describe_run(cell.data, cell.settings.config, cell.settings.model, args.limit)
        if cell.stand_in:
            info = info.model_copy(update={"model": {"model": cell.stand_in}})
        standing(cell.folder(args.out), info)
    options = {"limit": args.limit, "jobs": args.jobs, "dask": args.dask}
    summaries, budget = [], budget_from(args)
    for count, cell in enumerate(cells, 1):
        print(plain(f"{count}/{len(cells)} {cell.name} on {cell.data.info.name}"), file=sys.stderr)
        try:
            with Display() as display:
                summary = run_bench(
                    cell.data,
                    cell.folder(args.out),
                    cell.settings,
                    **options,
                    budget=budget,
                    watch=display,
                    stand_in=cell.stand_in,
                )
        except KeyboardInterrupt:
            print("The answers so far are saved; the same command resumes.", file=sys.stderr)
            raise
        summaries.append(summary)
        if summary.stopped:
            break
    return summaries


def _report(
    cells: "list[Cell]", summaries: "list[Summary]", notes: list[str], named: list[str]
) -> "StudyReport":
    from hexreason.benchmarks.reports.comparison import comparisons
    from hexreason.benchmarks.reports.report import StudyReport
    from hexreason.benchmarks.reports.study import Study
    from hexreason.benchmarks.runs import Run

    systems: dict[str, list[Run]] = {}
    for cell, summary in zip(cells, summaries, strict=False):
        systems.setdefault(cell.name, []).append(summary.run)
    study = Study.of(systems, complexity="complexity" in named)
    published = cells[0].settings.config.method == "paper" and any(
        cell.data.info.dataset for cell in cells
    )
    wanted = {"overview": len(study.sets) > 2, "paper-ablations": published}
    usual = [key for key in _TABLES if wanted.get(key, True)]
    report = StudyReport.of(study, comparisons(study, by_set=True), usual, named)
    first, *others = report.tables
    return replace(report, tables=[replace(first, notes=[*notes, *first.notes]), *others])


def _forecast(
    cells: "list[Cell]", notes: list[str], model: "ModelSettings | None", limit: int | None
) -> None:
    from hexreason.benchmarks.forecast import forecast
    from hexreason.ui.run_summary import print_forecast

    for cell in cells:
        print(plain(f"{cell.name} on {cell.data.info.name}"), flush=True)
        if model:
            print_forecast(forecast(cell.data, None, cell.settings, limit))
    if model and model.cache:
        notes = [*notes, "Cells share the cache, so the grid costs less than the sum of these."]
    for note in notes:
        print(plain(note))
