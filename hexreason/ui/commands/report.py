"""`hexreason report`."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from hexreason.ui.report_output import (
    add_out_option,
    add_price_option,
    add_report_options,
    deliver,
    named_tables,
)

_TABLES = (
    *("study", "accuracy", "overview", "paper", "comparison", "partings", "flips", "confusion"),
    *("status", "node", "anchor", "state", "complexity", "mistakes", "cost", "agents", "setup"),
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "runs", nargs="+", metavar="RUN", help="a run's folder, or a folder of runs"
    )
    add_report_options(parser, _TABLES)
    add_out_option(parser)
    add_price_option(parser)


def run(args: argparse.Namespace) -> int:
    from hexreason.benchmarks.reports.comparison import comparisons
    from hexreason.benchmarks.reports.report import StudyReport
    from hexreason.benchmarks.reports.study import Study
    from hexreason.benchmarks.spending import prices_of

    named = named_tables(args)
    study = Study.open(
        args.runs, prices_of(args.price), complexity="complexity" in (named or _TABLES)
    )
    usual = _TABLES if study.has_backbones_or_seeds else _TABLES[1:]
    deliver(StudyReport.of(study, comparisons(study), usual, named), args, args.out)
    return 0


def print_summary(folders: Iterable[str | Path]) -> None:
    """What `bench all` ends with: the accuracy, and the paper's figures."""
    from hexreason.benchmarks.reports.report import StudyReport
    from hexreason.benchmarks.reports.study import Study
    from hexreason.ui.terminal.tables import print_tables

    print_tables(StudyReport.of(Study.open(folders), (), ("accuracy", "paper")).tables)
