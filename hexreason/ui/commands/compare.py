"""`hexreason compare`."""

import argparse

from hexreason.ui.report_output import add_format_options, add_out_option, deliver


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
    add_format_options(parser)
    add_out_option(parser)


def run(args: argparse.Namespace) -> int:
    from hexreason.benchmarks.reports.comparison import compare
    from hexreason.benchmarks.reports.study import Study

    study = Study.open(args.runs, apart=True)
    deliver(compare(study, align=args.align), study, args.format, args.html, args.out)
    return 0
