"""`hexreason bench`."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hexreason.errors import InputError, ServerError
from hexreason.ui.batches import add_batch_options, batch_outputs, batched, send_out, take_in
from hexreason.ui.options import add_options, settings_from
from hexreason.ui.overwriting import check_outputs, settings_files

if TYPE_CHECKING:
    from hexreason.api.settings import Settings
    from hexreason.benchmarks.datasets import DataFile
    from hexreason.benchmarks.runner import Summary
    from hexreason.llm.budget import Budget
    from hexreason.llm.settings import ModelSettings


class _Job(NamedTuple):
    data: "DataFile"
    out: Path
    settings: "Settings"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "source",
        metavar="FILE_OR_NAME",
        help="JSON, JSON Lines, CSV, TSV, xlsx or Parquet (- for standard input), or one of "
        "prontoqa, proofwriter, proverqa, folio, republicqa, all",
    )
    add("--out", type=Path, metavar="DIR", help="the run's folder; the same command resumes it")
    add("--dry-run", action="store_true", help="forecast calls and tokens; send and write nothing")
    add("--html", type=Path, metavar="FILE", help="also write the run as one page")
    add_run_options(parser)
    add_batch_options(parser)
    add_options(parser)


def add_run_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("running").add_argument
    add("--limit", type=_positive, metavar="N", help="only the first N questions")
    add(
        "--jobs",
        type=_positive,
        metavar="N",
        help="processes (default: the cores), or with a model questions in flight (default: 8)",
    )
    add("--data-dir", type=Path, metavar="DIR", help="where the named sets are; no download")
    add("--max-calls", type=_positive, metavar="N", help="stop after paying for N model calls")
    add("--token-budget", type=_positive, metavar="N", help="stop after paying for N tokens")
    add("--dask", metavar="ADDRESS", help="run on the Dask cluster with this scheduler")


def budget_from(args: argparse.Namespace) -> "Budget":
    from hexreason.llm.budget import Budget

    return Budget(max_calls=args.max_calls, max_tokens=args.token_budget)


def run(args: argparse.Namespace) -> int:
    from hexreason.benchmarks.datasets import open_data

    if args.out is None and not args.dry_run:
        raise InputError("--out DIR is required (see 'hexreason bench --help')")
    model = batched(settings_from(args).model, args)
    with open_data(args.source, args.data_dir) as files:
        jobs = [
            _Job(
                data,
                args.out / data.info.name if args.out and len(files) > 1 else args.out,
                replace(settings_from(args, **data.declares), model=model),
            )
            for data in files
        ]
        if args.dry_run:
            _forecast(jobs, args.limit)
            return 0
        _check_files(args, jobs, model)
        if len(jobs) > 1:
            _check_folders(jobs, model, args.limit)
        summaries = _run_all(jobs, model, args)
    if len(summaries) > 1 and not any(summary.stopped for summary in summaries):
        from hexreason.ui.commands.report import print_summary

        print()
        print_summary(summary.run.folder for summary in summaries)
    if args.html:
        from hexreason.ui.html.page import write_run_page

        write_run_page([summary.run for summary in summaries], args.html)
    if failures := sum(summary.tally.server_failures for summary in summaries):
        source = "the cache had" if model and model.mode == "replay" else "the model server gave"
        raise ServerError(
            f"{source} no reply for {failures:,} of the questions; the same command retries them"
        )
    if model and all(_unanswered(summary) for summary in summaries):
        raise ServerError("no question was answered: the model gave no usable reply")
    return 0


def _unanswered(summary: "Summary") -> bool:
    tally = summary.tally
    return not summary.stopped and tally.bad_rows < tally.errors == tally.rows


def _run_all(
    jobs: list[_Job], model: "ModelSettings | None", args: argparse.Namespace
) -> "list[Summary]":
    from hexreason.benchmarks.runner import run_bench
    from hexreason.ui.progress import Display
    from hexreason.ui.run_summary import print_run

    take_in(model, args)
    summaries = []
    options = {"limit": args.limit, "jobs": args.jobs, "dask": args.dask}
    budget = budget_from(args)
    for job in jobs:
        try:
            with Display() as display:
                summary = run_bench(*job, **options, budget=budget, watch=display)
        except KeyboardInterrupt:
            print("The answers so far are saved; the same command resumes.", file=sys.stderr)
            raise
        summaries.append(summary)
        print_run(summary)
    send_out(model, args)
    return summaries


def _check_folders(jobs: list[_Job], model: "ModelSettings | None", limit: int | None) -> None:
    """Refuse the fifth folder before anything is paid for the first."""
    from hexreason.benchmarks.folder import standing
    from hexreason.benchmarks.manifest import describe_run

    for data, out, settings in jobs:
        standing(out, describe_run(data, settings.config, model, limit))


def _check_files(args: argparse.Namespace, jobs: list[_Job], model: "ModelSettings | None") -> None:
    outputs = [("--html", args.html), *batch_outputs(args)]
    inputs = [args.source, *(job.data.path for job in jobs), *(args.batch_in or ())]
    check_outputs(
        outputs, [*inputs, *settings_files(args, jobs[0].settings)], [job.out for job in jobs]
    )


def _forecast(jobs: list[_Job], limit: int | None) -> None:
    from hexreason.benchmarks.forecast import forecast
    from hexreason.ui.run_summary import print_forecast

    for job in jobs:
        print_forecast(forecast(*job, limit))


def _positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 0 < int(text[:20]) < 10**18):
        raise argparse.ArgumentTypeError(f"must be a whole number, 1 or more, not {text!r}")
    return int(text)
