"""The one loop over runs, behind `bench`, `ablate` and `study`."""

import argparse
import os
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from hexreason.benchmarks.cell import Cell, Means
from hexreason.benchmarks.folder import standing
from hexreason.benchmarks.forecast import forecast, setup_of
from hexreason.benchmarks.legend import Legend
from hexreason.benchmarks.runner import WAITING, Summary, run_cell
from hexreason.benchmarks.spending import Prices
from hexreason.errors import InputError, ServerError
from hexreason.llm.budget import Budget
from hexreason.ui.batches import batch_outputs, batched, send_out, take_in
from hexreason.ui.console import plain
from hexreason.ui.overwriting import check_outputs, settings_files
from hexreason.ui.progress import Display
from hexreason.ui.run_summary import print_forecasts, print_run, print_totals


def carry_out(
    cells: Sequence[Cell],
    args: argparse.Namespace,
    prices: Prices,
    outputs: Iterable[tuple[str, Path | None]] = (),
) -> list[Summary]:
    """Make the runs, or with `--dry-run` none. A spent budget stops them.

    Every file and folder is checked before anything is paid for. Cells with names are a grid,
    whose standard output is left to its table.
    """
    means = Means(args.limit, args.jobs, Budget(args.max_calls, args.token_budget), args.dask)
    if args.dry_run:
        print_forecasts([(cell, forecast(cell, means.limit)) for cell in cells], prices)
        return []
    cells, grid = [_batched(cell, args) for cell in cells], bool(cells[0].name)
    _check(cells, args, means, outputs)
    models = [cell.settings.model for cell in cells if cell.settings.model]
    remarks = sys.stderr if grid else sys.stdout
    take_in(models, args, remarks)
    summaries = []
    for count, cell in enumerate(cells, 1):
        if grid:
            print(plain(f"{count}/{len(cells)} {cell.name} on {cell.data.info.name}"), file=remarks)
        summaries.append(summary := watched(cell, means))
        if not grid:
            print_run(summary, prices)
        if summary.stopped not in (None, WAITING):
            break
    if grid:
        print_totals(summaries, len(cells), prices)
    send_out(models, args, remarks)
    return summaries


def watched(cell: Cell, means: Means) -> Summary:
    try:
        with Display() as display:
            return run_cell(cell, means, display)
    except KeyboardInterrupt:
        print("The answers so far are saved; the same command resumes.", file=sys.stderr)
        raise


def raise_failures(summaries: Sequence[Summary]) -> None:
    """For when all that could be shown has been."""
    if failures := sum(summary.tally.server_failures for summary in summaries):
        raise ServerError(
            f"there was no reply for {failures:,} of the questions; the same command retries them"
        )
    if summaries and all(_unanswered(summary) for summary in summaries):
        raise ServerError("no question was answered: the model gave no usable reply")


def sources_from(args: argparse.Namespace) -> list[tuple[str, Legend]]:
    legend = Legend.from_flags(args.column, args.label)
    return [(source, legend) for source in args.sources]


def out_folder(args: argparse.Namespace) -> Path:
    """A dry run needs none, and then gets one that holds no run."""
    if args.out is None and not args.dry_run:
        raise InputError("--out DIR is required, unless there is --dry-run")
    return Path(args.out or Path(os.devnull, "no folder"))


def _batched(cell: Cell, args: argparse.Namespace) -> Cell:
    return replace(cell, settings=replace(cell.settings, model=batched(cell.settings.model, args)))


def _unanswered(summary: Summary) -> bool:
    tally, ended = summary.tally, bool(summary.run.info.server and not summary.stopped)
    return ended and tally.bad_rows < tally.errors == tally.rows


def _check(
    cells: Sequence[Cell],
    args: argparse.Namespace,
    means: Means,
    outputs: Iterable[tuple[str, Path | None]],
) -> None:
    inputs = [*args.sources, *(args.batch_in or ())]
    for cell in cells:
        means.check(cell.settings)
        inputs += [cell.data.path, *settings_files(args, cell.settings)]
    outputs = [("--html", args.html), *batch_outputs(args), *outputs]
    check_outputs(outputs, inputs, [cell.out for cell in cells])
    # The first run checks itself.
    for cell in cells[1:]:
        setup_of(cell)
        standing(cell.out, cell.described(means.limit))
