"""Where the tables of `report`, `compare` and `ablate` go: the terminal, or files."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from hexreason.ui.console import make_console, plain

if TYPE_CHECKING:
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
    """A figure is never cut or folded: a table that cannot fit runs past the edge."""
    from rich import box
    from rich.cells import cell_len
    from rich.table import Table as Grid

    console = make_console()
    for table in (table.condensed() for table in tables):
        rows = [[plain(cell) for cell in row] for row in table.texts()]
        headers = [plain(name) for name in table.columns]
        words, cells = [], []
        for n, header in enumerate(headers):
            column = [row[n] for row in rows]
            parts = column if table.numeric(n) else [w for cell in column for w in cell.split()]
            words.append(max(map(cell_len, ["", *header.split(), *parts])))
            cells.append(max(map(cell_len, ["", *header.split(), *column])))
        room = console.width - _GAP * (len(headers) - 1) if console.is_terminal else sys.maxsize
        whole = [max(width, cell_len(header)) for width, header in zip(cells, headers, strict=True)]
        widths = whole if sum(whole) <= room else _narrowed(cells, words, room)
        grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
        for n, (header, width) in enumerate(zip(headers, widths, strict=True)):
            grid.add_column(header, justify="right" if table.numeric(n) else "left", width=width)
        for row in rows:
            grid.add_row(*row)
        console.print()
        console.print(plain(table.title), style="bold")
        grid.width = sum(widths) + _GAP * (len(widths) - 1)
        console.print(grid, width=grid.width, crop=False)
        for note in table.notes:
            console.print(plain(note), style="dim")


def _narrowed(widths: list[int], least: list[int], room: int) -> list[int]:
    """Take from the column of text that has most to spare, until the table fits."""
    widths = list(widths)
    while sum(widths) > room and widths != least:
        widths[max(range(len(widths)), key=lambda n: widths[n] - least[n])] -= 1
    return widths
