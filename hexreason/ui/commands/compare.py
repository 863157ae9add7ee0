"""`hexreason compare`."""

import argparse

from hexreason.ui.report_output import add_out_option, add_report_options, deliver, named_tables

_TABLES = ("comparison", "tests", "partings", "flips")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "runs",
        nargs="+",
        metavar="RUN",
        help="a run's folder, or a folder of runs; the first is the baseline",
    )
    parser.add_argument(
        "--align",
        action="store_true",
        help="compare runs of different files on the questions whose text and label they share",
    )
    add_report_options(parser, _TABLES)
    add_out_option(parser)


def run(args: argparse.Namespace) -> int:
    from hexreason.benchmarks.reports.comparison import every_comparison
    from hexreason.benchmarks.reports.report import StudyReport
    from hexreason.benchmarks.reports.study import Study

    named = named_tables(args)
    study = Study.open(args.runs, complexity="complexity" in named, apart=True)
    found = every_comparison(study, align=args.align)
    deliver(StudyReport.of(study, found, _TABLES, named), args, args.out)
    return 0
