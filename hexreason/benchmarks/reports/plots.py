"""A table's headline column as a PDF plot, for a paper."""

import io
import warnings
from collections.abc import Sequence
from itertools import cycle

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas

from hexreason.benchmarks.reports.formats import one_line
from hexreason.benchmarks.reports.table import Figure, Table, TableCell, text

# Paul Tol's "muted" colours, which stay apart for colour-blind readers.
_COLOURS = (
    *("#332288", "#88CCEE", "#DDCC77", "#AA4499", "#CC6677", "#999933"),
    *("#882255", "#44AA99", "#117733", "#BBBBBB", "#222222", "#EE8866"),
)
_WIDTH, _LONGEST_LABEL = 8.5, 66

_Series = dict[str, dict[str, Figure]]
"""For each group of rows, each row's figure by its name."""


def plot(table: Table) -> bytes | None:
    """None if the table has nothing to plot."""
    table, series = table.condensed(), _Series()
    for row, figure in zip(table.rows, table.headline_figures(), strict=True):
        if figure:
            names = row[table.groups : table.names]
            series.setdefault(_label(row[: table.groups]), {})[_label(names)] = figure
    if not series:
        return None
    canvas, output = Canvas(layout="constrained"), io.BytesIO()
    ranged = any(figure.interval for group in series.values() for figure in group.values())
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update({"text.parse_math": False, "pdf.fonttype": 42})
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        axes = canvas.add_subplot()
        measure = f"{table.headline}, with 95% interval" if ranged else table.headline
        if table.scale:
            height = _lines(axes, series, table.scale)
            axes.set(xlabel=table.columns[table.groups], ylabel=measure)
        else:
            height = (_dots if ranged else _bars)(axes, series)
            axes.set_xlabel(measure)
        if labels := axes.get_legend_handles_labels()[1]:
            columns = max(1, 100 // (8 + max(map(len, labels))))
            canvas.legend(loc="outside upper center", ncols=columns, frameon=False)
            height += 0.1 + 0.25 * -(-len(labels) // columns)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y" if table.scale else "x", color="#e4e4e4")
        axes.set_axisbelow(True)
        canvas.set_size_inches(_WIDTH, height)
        canvas.savefig(output, format="pdf")
    return output.getvalue()


def _label(cells: Sequence[TableCell]) -> str:
    return one_line(" · ".join(filter(None, map(text, cells))))


def _short(label: str) -> str:
    half = _LONGEST_LABEL // 2 - 3
    return label if len(label) <= _LONGEST_LABEL else f"{label[:half]}…{label[-half:]}"


def _margins(figures: Sequence[Figure]) -> list[list[float]]:
    ends = [(f.value, f.interval or (f.value, f.value)) for f in figures]
    return [[abs(interval[side] - value) for value, interval in ends] for side in (0, 1)]


def _rows_down(axes: Axes, labels: Sequence[str]) -> float:
    """Returns the height that the rows need, in inches, as each kind of plot does."""
    axes.set_yticks(range(len(labels)), [*map(_short, labels)])
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    return 0.75 + 0.3 * len(labels)


def _dots(axes: Axes, series: _Series) -> float:
    figures = [figure for group in series.values() for figure in group.values()]
    values, places = [figure.value for figure in figures], range(len(figures))
    axes.errorbar(values, places, xerr=_margins(figures), fmt="o", color=_COLOURS[0], capsize=3)
    axes.axvline(0, color="#666666", linewidth=1)
    return _rows_down(axes, [_label((group, name)) for group in series for name in series[group]])


def _bars(axes: Axes, series: _Series) -> float:
    """A bar for each group, stacked from its rows."""
    starts = np.zeros(len(series))
    names = dict.fromkeys(name for group in series.values() for name in group)
    for name, colour in zip(names, cycle(_COLOURS)):
        widths = [group[name].value if name in group else 0 for group in series.values()]
        axes.barh(range(len(series)), widths, 0.7, starts, color=colour, label=name or None)
        starts = starts + widths
    return _rows_down(axes, list(series))


def _lines(axes: Axes, series: _Series, scale: Sequence[str]) -> float:
    """A line for each group, nudged sideways so that intervals stay apart."""
    for order, (label, group) in enumerate(series.items()):
        points = {place: group[name] for place, name in enumerate(scale) if name in group}
        nudge = 0.05 * (order - (len(series) - 1) / 2) * min(1, 10 / len(series))
        axes.errorbar(
            [place + nudge for place in points],
            [figure.value for figure in points.values()],
            yerr=_margins(list(points.values())),
            fmt="o-",
            color=_COLOURS[order % len(_COLOURS)],
            elinewidth=0.7,
            label=_short(label) or None,
        )
    axes.set_xticks(range(len(scale)), scale)
    axes.set(xlim=(-0.4, len(scale) - 0.6), ylim=(-2, 104))
    return 3.5
