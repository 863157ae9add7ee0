"""A report's tables in the terminal."""

from collections.abc import Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table as RichTable

from hexreason.benchmarks.reports.table import Table
from hexreason.ui.console import make_console, plain

_GAP, _PIPE_WIDTH = 2, 200


def print_tables(tables: Sequence[Table]) -> None:
    """A figure is never cut. A wide table is split by run, and then by columns."""
    console = make_console()
    room = console.width if console.is_terminal else _PIPE_WIDTH
    for whole in tables:
        table = whole.condensed()
        parts = [table]
        too_wide = table.groups and _span(_widths(table)[1]) > room
        if too_wide and len(table.rows) >= 2 * len(split := table.split()):
            parts = [part.condensed() for part in split]
        for part in parts:
            console.print()
            console.print(plain(part.title), style="bold", soft_wrap=not console.is_terminal)
            for sentence in part.lead:
                console.print(plain(sentence), soft_wrap=not console.is_terminal)
            for block in _blocks(part, room):
                _print(console, block, room)
            for note in part.notes:
                console.print(plain(note), style="dim", soft_wrap=not console.is_terminal)


def _blocks(table: Table, room: int) -> list[Table]:
    """As many columns in each as fit, after the ones that name a row."""
    least, names = _widths(table)[2], list(range(table.names))
    blocks = [[*names]]
    for n in range(table.names, len(least)):
        if blocks[-1] != names and _span([least[m] for m in (*blocks[-1], n)]) > room:
            blocks.append([*names])
        blocks[-1].append(n)
    return [table.only(block) for block in blocks]


def _widths(table: Table) -> tuple[list[int], list[int], list[int]]:
    """The columns' widths with nothing folded, with the headers folded, and with all text too."""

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


def _print(console: Console, table: Table, room: int) -> None:
    whole, widths, least = _widths(table)
    if _span(whole) <= room:
        widths = whole
    while _span(widths) > room and widths != least:
        widths[max(range(len(widths)), key=lambda n: widths[n] - least[n])] -= 1
    grid = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    grid.width = _span(widths)
    for n, (header, width) in enumerate(zip(table.columns, widths, strict=True)):
        grid.add_column(plain(header), justify="right" if table.numeric(n) else "left", width=width)
    for row in table.texts():
        grid.add_row(*map(plain, row))
    console.print(grid, width=grid.width, crop=False)
