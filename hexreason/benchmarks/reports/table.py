"""A report as data. Every output format is drawn from the same tables."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from math import floor, log10
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from hexreason.benchmarks.reports.statistics import Estimate

ALPHA = 0.05
"""A p under this is significant."""
P_VALUE = "p"
"""The style of three decimals, in which a smaller value reads `<0.001`."""
BY_Z3_ROW = "decided by Z3"
_INDICES_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Figure:
    """A number, the format in which people read it, and maybe its interval."""

    value: float
    style: str = ".1f"
    interval: tuple[float, float] | None = None
    by_z3: "Figure | None" = None
    """For an accuracy in a table with no column for it: the share of answers that Z3 decided."""
    deviation: float | None = None
    best: bool = False
    """Whether it is the highest of its group, which print shows in bold."""

    @classmethod
    def money(cls, dollars: float) -> "Figure":
        """In cents, or if that is too coarse with two digits."""
        return cls(dollars, f",.{max(2, 1 - floor(log10(dollars or 1)))}f")


@dataclass(frozen=True, slots=True)
class Indices:
    """Questions of a run. People see the first few, and a CSV file has them all."""

    places: Sequence[int]


TableCell: TypeAlias = str | int | Figure | Indices | None
"""None is a figure that does not exist, such as the accuracy of a run with no labels."""


def percent(estimate: "Estimate | None", style: str = ".1f") -> Figure | None:
    if estimate is None:
        return None
    return Figure(100 * estimate.value, style, (100 * estimate.low, 100 * estimate.high))


def share(part: float, whole: float) -> Figure | None:
    return Figure(100 * float(part) / float(whole)) if whole else None


def _blank(cell: TableCell) -> bool:
    return not (cell.value if isinstance(cell, Figure) else cell)


def text(cell: TableCell) -> str:
    """A cell as people read it: `87.5 (82.1, 91.7)`."""
    match cell:
        case None:
            return "–"
        case str():
            return str(cell)
        case int():
            return f"{cell:,}"
        case Indices(places):
            more = " …" * (len(places) > _INDICES_SHOWN)
            return " ".join(map(str, places[:_INDICES_SHOWN])) + more
    if cell.style == P_VALUE:
        # Rounding must not carry a significant p up to the threshold.
        p = min(cell.value, ALPHA - 0.001) if cell.value < ALPHA else cell.value
        return "<0.001" if p < 0.001 else f"{p:.3f}"
    value, *ends = (_number(number, cell.style) for number in (cell.value, *(cell.interval or ())))
    if cell.deviation is not None:
        return f"{value} ± {cell.deviation:{cell.style}}"
    return f"{value} ({', '.join(ends)})" if ends else value


def _number(value: float, style: str) -> str:
    """A change too small for its style keeps a digit, so that its side of zero shows."""
    shown = format(value, style)
    return f"{value:+.1g}" if style[0] == "+" and abs(value) > 1e-4 and not float(shown) else shown


@dataclass(frozen=True, slots=True)
class Table:
    key: str
    """Its name in `--table`, and its CSV file's."""
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[TableCell]]
    notes: Sequence[str] = ()
    groups: int = 0
    """How many leading columns group the rows. People see each of their values once."""
    headline: str = ""
    """The column that is plotted, and that a narrow page puts first."""
    scale: Sequence[str] = ()
    """If each group's rows are points on a scale, their names in order: the plot is of lines."""
    optional: Collection[str] = ()
    """Columns that people see only if they hold something other than zeros."""
    folded: Collection[int | str] = ()
    """What only a CSV file has: rows by their places, and columns by their names."""
    named: int = 0
    """How many columns after the groups name a row."""
    lead: Sequence[str] = ()
    """What the table shows, in sentences that stand above it."""

    @property
    def names(self) -> int:
        return self.groups + self.named

    def numeric(self, column: int) -> bool:
        return not any(isinstance(row[column], (str, Indices)) for row in self.rows)

    def headline_figures(self) -> list[Figure | None]:
        cells = (row[self.columns.index(self.headline)] for row in self.rows)
        found = (Figure(cell) if isinstance(cell, int) else cell for cell in cells)
        return [f if isinstance(f, Figure) else None for f in found] if self.headline else []

    def headline_range(self) -> tuple[float, float]:
        """The ends of the axis. One with negative values has zero in its middle."""
        ends = [e for f in self.headline_figures() if f for e in f.interval or (f.value,)]
        most = 100 if self.headline.endswith("%") else max(map(abs, ends), default=0) or 1
        return -most if min(ends, default=0) < 0 else 0, most

    def condensed(self) -> "Table":
        """As people see it. A grouping column with a single value moves into the title."""
        rows: list[Sequence[TableCell]] = []
        for place, row in enumerate(self.rows):
            if place not in self.folded:
                rows.append([replace(c, by_z3=None) if isinstance(c, Figure) else c for c in row])
                marks = [cell.by_z3 if isinstance(cell, Figure) else None for cell in row]
                if any(marks):
                    rows.append([BY_Z3_ROW, *marks[1:]])
        fixed = [n for n in range(self.groups) if len({row[n] for row in rows}) == 1]
        kept = [
            n
            for n, column in enumerate(self.columns)
            if n not in fixed and column not in self.folded
            if column not in self.optional or not all(_blank(row[n]) for row in rows)
        ]
        subject = " on ".join(text(rows[0][n]) for n in fixed)
        joint = "," if ":" in self.title else ":"
        title = f"{self.title}{joint} {subject}" if fixed else self.title
        shown = replace(self, title=title, rows=rows, groups=self.groups - len(fixed), folded=())
        return shown.only(kept)

    def only(self, kept: Sequence[int]) -> "Table":
        rows = [[row[n] for n in kept] for row in self.rows]
        return replace(self, columns=[self.columns[n] for n in kept], rows=rows)

    def split(self) -> list["Table"]:
        """A table for each value of the first column, the last of them with the notes."""
        values = list(dict.fromkeys(row[0] for row in self.rows))
        return [
            replace(
                self,
                rows=[row for row in self.rows if row[0] == value],
                lead=self.lead if value == values[0] else (),
                notes=self.notes if value == values[-1] else (),
            )
            for value in values
        ]

    def bold(self) -> list[list[bool]]:
        return [[isinstance(cell, Figure) and cell.best for cell in row] for row in self.rows]

    def texts(self) -> list[list[str]]:
        """The rows as people read them."""
        shown = []
        above: Sequence[TableCell] = ()
        for row in self.rows:
            repeated = sum(row[: n + 1] == above[: n + 1] for n in range(self.groups))
            shown.append([""] * repeated + [text(cell) for cell in row[repeated:]])
            above = row
        return shown
