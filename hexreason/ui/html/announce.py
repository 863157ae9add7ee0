"""A run's page as the commands write it, with a word on what it leaves out."""

import sys
from collections.abc import Sequence
from pathlib import Path

from hexreason.benchmarks.runs import Run
from hexreason.ui.console import plain
from hexreason.ui.html.page import EXPLAINING_SECONDS, write_run_page

_FOR_EVER = 1e9


def write_and_announce(runs: Sequence[Run], path: Path, *, explain_all: bool = False) -> None:
    print(plain(f"Explaining the answers for {path} ..."), file=sys.stderr)
    seconds = _FOR_EVER if explain_all else EXPLAINING_SECONDS
    if unexplained := write_run_page(runs, path, seconds):
        print(
            f"After {seconds:g} s, {unexplained:,} answers were listed with no explanation; "
            "'hexreason trace RUN --html FILE --explain' explains them all.",
            file=sys.stderr,
        )
