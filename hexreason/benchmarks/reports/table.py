"""A report as data. Every output format is drawn from the same tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from hexreason.benchmarks.reports.statistics import Estimate


class Figure(NamedTuple):
    """A number, the format in which people read it, and maybe its interval."""

    value: float
    style: str = ".1f"
    interval: tuple[float, float] | None = None


Cell: TypeAlias = str | int | Figure | None
"""None is a figure that does not exist, such as the accuracy of a run with no labels."""


def percent(estimate: Estimate | None, style: str = ".1f") -> Figure | None:
    if estimate is None:
        return None
    return Figure(100 * estimate.value, style, (100 * estimate.low, 100 * estimate.high))


def share(part: float, whole: float) -> Figure | None:
    return Figure(100 * float(part) / float(whole)) if whole else None


def text(cell: Cell) -> str:
    """A cell as people read it: `87.5 (82.1, 91.7)`."""
    if cell is None:
        return "–"
    if isinstance(cell, str):
        return cell
    if isinstance(cell, int):
        return f"{cell:,}"
    shown = format(cell.value, cell.style)
    if cell.interval:
        low, high = cell.interval
        return f"{shown} ({low:{cell.style}}, {high:{cell.style}})"
    return shown


@dataclass(frozen=True, slots=True)
class Table:
    key: str
    """Its name in `--table`, and its CSV file's."""
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    notes: Sequence[str] = ()
    groups: int = 0
    """How many leading columns group the rows. People see each of their values once."""

    def numeric(self, column: int) -> bool:
        return not any(isinstance(row[column], str) for row in self.rows)

    def texts(self) -> list[list[str]]:
        """The rows as people read them."""
        shown = []
        above: Sequence[Cell] = ()
        for row in self.rows:
            repeated = sum(row[: n + 1] == above[: n + 1] for n in range(self.groups))
            shown.append([""] * repeated + [text(cell) for cell in row[repeated:]])
            above = row
        return shown
