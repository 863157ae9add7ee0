"""`hexreason report`."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from hexreason.ui.report_output import add_format_options, add_out_option, deliver


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "runs", nargs="+", metavar="RUN", help="a run's folder, or a folder of runs"
    )
    parser.add_argument(
        "--table",
        action="append",
        default=[],
        metavar="NAME",
        help="only this table; may be repeated: accuracy, overview, paper, confusion, status, "
        "node, anchor, state, complexity, mistakes, cost, agents, setup",
    )
    add_format_options(parser)
    add_out_option(parser)


def run(args: argparse.Namespace) -> int:
    from hexreason.benchmarks.reports.sections import tables
    from hexreason.benchmarks.reports.study import Study

    keys = [key.strip() for names in args.table for key in names.split(",")]
    study = Study.open(args.runs, complexity=not keys or "complexity" in keys)
    deliver(tables(study, keys), study, args.format, args.html, args.out)
    return 0


def print_summary(folders: Iterable[str | Path]) -> None:
    """What `bench` ends with: the accuracy, then one run's statuses or the paper's figures."""
    from hexreason.benchmarks.reports.sections import tables
    from hexreason.benchmarks.reports.study import Study
    from hexreason.ui.terminal.tables import print_tables

    study = Study.open(folders)
    keys = ("accuracy", "paper" if len(study.sets) > 1 else "status")
    print_tables([table for table in tables(study, keys) if table.rows])
