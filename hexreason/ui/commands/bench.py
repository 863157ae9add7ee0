"""`hexreason bench`."""

import argparse
from pathlib import Path

from hexreason.ui.options import add_options, settings_from
from hexreason.ui.run_options import add_run_options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "sources",
        nargs=1,
        metavar="FILE_OR_NAME",
        help="JSON, JSON Lines, CSV, TSV, xlsx or Parquet (- for standard input), or one of "
        "prontoqa, proofwriter, proverqa, folio, republicqa, all, hexagon",
    )
    add("--html", type=Path, metavar="FILE", help="also write the run as one page")
    add_run_options(parser, "the run's folder")
    add_options(parser)


def run(args: argparse.Namespace) -> int:
    from hexreason.benchmarks.cell import Cell
    from hexreason.benchmarks.datasets import open_data
    from hexreason.benchmarks.spending import prices_of
    from hexreason.ui.running import carry_out, out_folder, raise_failures, sources_from

    out, prices = out_folder(args), prices_of(args.price)
    settings_from(args)  # A wrong option is refused before any download.
    with open_data(sources_from(args), args.data_dir) as files:
        cells = [
            Cell(
                data,
                out / data.info.name if files[1:] else out,
                settings_from(args, **data.declares),
            )
            for data in files
        ]
        summaries = carry_out(cells, args, prices)
    if len(summaries) > 1 and not any(summary.stopped for summary in summaries):
        from hexreason.ui.commands.report import print_summary

        print()
        print_summary(summary.run.folder for summary in summaries)
    if summaries and args.html:
        from hexreason.ui.html.page import write_run_page

        write_run_page([summary.run for summary in summaries], args.html)
    raise_failures(summaries)
    return 0
