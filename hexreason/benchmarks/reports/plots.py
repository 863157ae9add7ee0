"""A plot for each table that has one, drawn from the table's own cells."""

import io
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle
from typing import Literal

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas

from hexreason.benchmarks.reports.formats import one_line
from hexreason.benchmarks.reports.mistakes import Mistake
from hexreason.benchmarks.reports.sections import BANDS
from hexreason.benchmarks.reports.table import Figure, Table, TableCell, text
from hexreason.logic.verdict import Status

# Paul Tol's "muted" colours, which stay apart for colour-blind readers.
_COLOURS = (
    *("#332288", "#88CCEE", "#DDCC77", "#AA4499", "#CC6677", "#999933"),
    *("#882255", "#44AA99", "#117733", "#BBBBBB", "#222222"),
)
_WIDTH, _LONGEST_LABEL, _MOST_LINES = 8.5, 66, 10


def plot(table: Table, ending: Literal["svg", "pdf"] = "svg") -> bytes | None:
    """None if this table has no plot, or nothing to put in one."""
    if table.key not in _PLOTS:
        return None
    canvas, output = Canvas(layout="constrained"), io.BytesIO()
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams["text.parse_math"] = False
        matplotlib.rcParams["svg.hashsalt"] = "hexreason"
        matplotlib.rcParams["pdf.fonttype"] = 42
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        axes = canvas.add_subplot()
        if not (height := _PLOTS[table.key](axes, table.condensed())):
            return None
        axes.spines[["top", "right"]].set_visible(False)
        axes.set_axisbelow(True)
        canvas.set_size_inches(_WIDTH, height)
        canvas.savefig(output, format=ending, metadata={"Date": None} if ending == "svg" else None)
    return output.getvalue()


def _label(cells: Sequence[TableCell]) -> str:
    label = one_line(" · ".join(map(text, cells)))
    half = _LONGEST_LABEL // 2 - 3
    return label if len(label) <= _LONGEST_LABEL else f"{label[:half]}…{label[-half:]}"


def _rows_down(axes: Axes, labels: Sequence[str], measure: str) -> float:
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.set_xlabel(measure)
    axes.grid(axis="x", color="#e4e4e4")
    return 0.75 + 0.3 * len(labels)


def _margins(figures: Sequence[Figure]) -> list[list[float]]:
    ends = [figure.interval or (figure.value, figure.value) for figure in figures]
    return [
        [abs(end[side] - f.value) for f, end in zip(figures, ends, strict=True)] for side in (0, 1)
    ]


def _forest(axes: Axes, table: Table, *, column: str, measure: str, named: int = 0) -> float:
    """A dot and its interval for each row, named by its groups and `named` further cells."""
    place = table.columns.index(column)
    found = [(row, cell) for row in table.rows if isinstance(cell := row[place], Figure)]
    if not found:
        return 0
    figures = [figure for _, figure in found]
    values = [figure.value for figure in figures]
    axes.errorbar(
        values, range(len(values)), xerr=_margins(figures), fmt="o", color=_COLOURS[0], capsize=3
    )
    if column == "change":
        axes.axvline(0, color="#666666", linewidth=1)
    else:
        axes.set_xlim(0, 101)
    return _rows_down(axes, [_label(row[: table.groups + named]) for row, _ in found], measure)


def _grouped(table: Table) -> dict[tuple[TableCell, ...], dict[TableCell, Sequence[TableCell]]]:
    """Each run's rows, by the cell that follows the run's name."""
    runs: dict[tuple[TableCell, ...], dict[TableCell, Sequence[TableCell]]] = {}
    for row in table.rows:
        runs.setdefault(tuple(row[: table.groups]), {})[row[table.groups]] = row
    return runs


def _number(cell: TableCell) -> float:
    return cell.value if isinstance(cell, Figure) else cell if isinstance(cell, int) else 0


def _bars(
    axes: Axes, labels: list[str], parts: dict[str, tuple[str, list[float]]], measure: str
) -> float:
    """A bar for each label, stacked from parts that each have a colour and their widths."""
    starts = [0.0] * len(labels)
    for name, (colour, widths) in parts.items():
        if any(widths):
            axes.barh(range(len(labels)), widths, 0.7, starts, color=colour, label=name)
            starts = [start + width for start, width in zip(starts, widths, strict=True)]
    if not any(starts):
        return 0
    axes.figure.legend(loc="outside upper center", ncols=4, frameon=False)
    axes.set_xlim(0, max(starts) * 1.02)
    return _rows_down(axes, labels, measure) + 0.25 * -(-len(axes.containers) // 4) + 0.1


def _stacked(axes: Axes, table: Table, *, kinds: Sequence[str], column: str, measure: str) -> float:
    runs, place = _grouped(table), table.columns.index(column)
    parts = {
        kind: (
            colour,
            [_number(rows[kind][place]) if kind in rows else 0 for rows in runs.values()],
        )
        for kind, colour in zip(kinds, cycle(_COLOURS))
    }
    return _bars(axes, [_label(run) for run in runs], parts, measure)


def _cost(axes: Axes, table: Table) -> float:
    """Tokens, or the time if no model was called."""
    labels = [_label(row[: table.groups]) for row in table.rows]

    def parts(*columns: str) -> dict[str, tuple[str, list[float]]]:
        return {
            column: (colour, [_number(row[table.columns.index(column)]) for row in table.rows])
            for column, colour in zip(columns, cycle(_COLOURS))
        }

    tokens = _bars(axes, labels, parts("tokens in", "tokens out"), "tokens a question")
    return tokens or _bars(axes, labels, parts("median s"), "seconds a question")


def _complexity(axes: Axes, table: Table) -> float:
    """A line for each of the first few runs, nudged sideways so that intervals stay apart."""
    lines = {
        run: points
        for run, rows in _grouped(table).items()
        if (
            points := {
                place: figure
                for place, band in enumerate(BANDS)
                if band in rows and isinstance(figure := rows[band][-1], Figure)
            }
        )
    }
    if not lines:
        return 0
    shown = list(lines.items())[:_MOST_LINES]
    drawn = [
        axes.errorbar(
            [place + 0.05 * (order - (len(shown) - 1) / 2) for place in points],
            [figure.value for figure in points.values()],
            yerr=_margins(list(points.values())),
            fmt="o-",
            color=_COLOURS[order],
            elinewidth=0.7,
        )
        for order, (_, points) in enumerate(shown)
    ]
    axes.set_xticks(range(len(BANDS)), BANDS)
    axes.set(xlabel="LoCM", ylabel="accuracy %, with 95% interval", ylim=(-2, 104))
    axes.set_xlim(-0.4, len(BANDS) - 0.6)
    axes.grid(axis="y", color="#e4e4e4")
    if not table.groups:
        return 3.4
    labels = [_label(run) for run, _ in shown]
    columns = max(1, min(5, 90 // (8 + max(map(len, labels)))))
    title = f"the first {len(shown)} of {len(lines)}" if len(lines) > len(shown) else None
    axes.figure.legend(
        [line.lines[0] for line in drawn],
        labels,
        loc="outside upper center",
        ncols=columns,
        frameon=False,
        title=title,
    )
    return 3.6 + 0.22 * -(-len(shown) // columns)


_ACCURACY = "accuracy %, with 95% interval"
_PLOTS: dict[str, Callable[[Axes, Table], float]] = {
    "accuracy": partial(_forest, column="accuracy %", measure=_ACCURACY),
    "ablation": partial(_forest, column="accuracy %", measure=_ACCURACY, named=1),
    "comparison": partial(_forest, column="change", measure="change in points, with 95% interval"),
    "status": partial(_stacked, kinds=tuple(Status), column="coverage %", measure="% of questions"),
    "mistakes": partial(_stacked, kinds=tuple(Mistake), column="questions", measure="questions"),
    "complexity": _complexity,
    "cost": _cost,
}
"""Each draws on the axes and returns the height that it needs, in inches, or else 0."""
