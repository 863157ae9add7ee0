"""Where the tables of `report`, `compare` and `ablate` go: the terminal, or files."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from hexreason.ui.console import make_console, plain

if TYPE_CHECKING:
    from rich.console import Console

    from hexreason.benchmarks.reports.study import Study
    from hexreason.benchmarks.reports.table import Table

_GAP = 2


def add_format_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        choices=("terminal", "markdown", "csv", "latex", "html"),
        help="what to print (default: terminal); csv holds only the first table",
    )


def add_output_options(parser: argparse.ArgumentParser) -> None:
    add_format_option(parser)
    parser.add_argument(
        "--out",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="write a .md, .csv, .tex or .html file, or a folder with all of them; may be repeated",
    )
    parser.add_argument("--html", type=Path, metavar="FILE", help="write a page with plots")


def targets(args: argparse.Namespace) -> list[tuple[Path, str | None]]:
    """Each path to write, with its format. A bad name is refused before any run is read."""
    from hexreason.benchmarks.reports.output import format_of

    found = [(path, format_of(path)) for path in args.out]
    return [*found, (args.html, "html")] if args.html else found


def deliver(
    tables: "Sequence[Table]",
    study: "Study",
    printed: str | None,
    files: Sequence[tuple[Path, str | None]] = (),
) -> None:
    """Write the files. Print too, if there are none or a format is named."""
    from hexreason.benchmarks.reports.output import render, save

    for path, kind in files:
        save(path, kind, tables, study)
        print(f"Wrote {plain(str(path))}", file=sys.stderr)
    if printed not in (None, "terminal"):
        sys.stdout.flush()
        sys.stdout.buffer.write(render(printed, tables, study).encode(errors="backslashreplace"))
    elif printed or not files:
        print_tables(tables)


def print_tables(tables: "Sequence[Table]") -> None:
    """A wide table is split by run. A figure is never cut: at worst it runs past the edge."""
    console = make_console()
    room = console.width if console.is_terminal else sys.maxsize
    for whole in tables:
        table = whole.condensed()
        parts = [table]
        too_wide = table.groups and _span(_widths(table)[1]) > room
        if too_wide and len(table.rows) >= 2 * len(split := table.split()):
            parts = [part.condensed() for part in split]
        for part in parts:
            _print(console, part, room)


def _widths(table: "Table") -> tuple[list[int], list[int], list[int]]:
    """The columns' widths with nothing folded, with the headers folded, and with all text too."""
    from rich.cells import cell_len

    def widest(texts: Sequence[str]) -> int:
        return max((cell_len(plain(text)) for text in texts), default=0)

    rows = table.texts()
    whole, headed, least = [], [], []
    for n, header in enumerate(table.columns):
        cells = [row[n] for row in rows]
        words = cells if table.numeric(n) else " ".join(cells).split()
        whole.append(widest([header, *cells]))
        headed.append(widest([*header.split(), *cells]))
        least.append(widest([*header.split(), *words]))
    return whole, headed, least


def _span(widths: list[int]) -> int:
    return sum(widths) + _GAP * (len(widths) - 1)


def _print(console: "Console", table: "Table", room: int) -> None:
    from rich import box
    from rich.table import Table as Grid

    whole, widths, least = _widths(table)
    if _span(whole) <= room:
        widths = whole
    while _span(widths) > room and widths != least:
        widths[max(range(len(widths)), key=lambda n: widths[n] - least[n])] -= 1
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    grid.width = _span(widths)
    for n, (header, width) in enumerate(zip(table.columns, widths, strict=True)):
        grid.add_column(plain(header), justify="right" if table.numeric(n) else "left", width=width)
    for row in table.texts():
        grid.add_row(*map(plain, row))
    piped = not console.is_terminal
    console.print()
    console.print(plain(table.title), style="bold", soft_wrap=piped)
    console.print(grid, width=grid.width, crop=False)
    for note in table.notes:
        console.print(plain(note), style="dim", soft_wrap=piped)
