"""The flags that `bench`, `ablate` and `study` share."""

import argparse
from pathlib import Path

from hexreason.ui.batches import add_batch_options
from hexreason.ui.report_output import add_price_option


def add_run_options(parser: argparse.ArgumentParser, out: str) -> None:
    add = parser.add_argument_group("running").add_argument
    add("--out", type=Path, metavar="DIR", help=f"{out}; the same command resumes")
    add("--dry-run", action="store_true", help="forecast calls and tokens; send and write nothing")
    add("--limit", type=_positive, metavar="N", help="only the first N questions")
    add(
        "--jobs",
        type=_positive,
        metavar="N",
        help="processes (default: the cores), or with a model questions in flight (default: 8)",
    )
    add("--max-calls", type=_positive, metavar="N", help="stop after paying for N model calls")
    add("--token-budget", type=_positive, metavar="N", help="stop after paying for N tokens")
    add("--dask", metavar="ADDRESS", help="run on the Dask cluster with this scheduler")
    add_price_option(parser)

    add = add_legend_options(parser).add_argument
    add("--data-dir", type=Path, metavar="DIR", help="where the named sets are; no download")
    add_batch_options(parser)


def add_legend_options(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    group = parser.add_argument_group("data")
    add = group.add_argument
    add(
        "--column",
        action="append",
        default=[],
        metavar="PART=NAME",
        help="a file's column for the premises, statement, label, options or id; may be repeated",
    )
    add(
        "--label",
        action="append",
        default=[],
        metavar="VALUE=MEANING",
        help="what a file's labels mean, as in 0=True,1=Unknown,2=False or no=does-not-follow",
    )
    return group


def _positive(text: str) -> int:
    if not (text.isascii() and text.isdigit() and 0 < int(text[:20]) < 10**18):
        raise argparse.ArgumentTypeError(f"must be a whole number, 1 or more, not {text!r}")
    return int(text)
