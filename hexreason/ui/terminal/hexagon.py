"""The hexagon, drawn beside its six positions in English."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.text import Text

from hexreason.explain.positions import broken_relations, describe_edge, positions
from hexreason.graph.trace import Trace
from hexreason.hexagon.positions import A, E, I, O, Position, U, Y
from hexreason.hexagon.relations import Edge, broken
from hexreason.hexagon.states import spell
from hexreason.records.finding import Verdicts
from hexreason.ui.terminal.sheet import Piece, Sheet, verdict_style

_FIGURE: tuple[tuple[str | Position, ...], ...] = (
    ("      ", U),
    ("     /     \\",),
    (" ", A, "     ", E),
    ("   |         |",),
    (" ", I, "     ", O),
    ("     \\     /",),
    ("      ", Y),
)
_FIGURE_WIDTH = 19
_SIDE_BY_SIDE = 66


def draw_hexagon(sheet: Sheet, trace: Trace) -> None:
    remark = f"the statement is [{trace.anchor}]"
    if trace.collapsed:
        remark += "; with no class as its subject, I is A and O is E"
    elif trace.imported:
        remark += "; its subject class is taken not to be empty"
    sheet.heading("Hexagon", remark)
    figure = [_row(sheet, row, trace.hexagon, trace.anchor) for row in _FIGURE]
    beside = sheet.width >= _SIDE_BY_SIDE
    key = _key(sheet, trace, sheet.width - (_FIGURE_WIDTH if beside else 0))
    if beside:
        rows = zip_longest(figure, key, fillvalue=Text())
        sheet.write([Text.assemble(a, " " * (_FIGURE_WIDTH - len(a)), b) for a, b in rows])
    else:
        sheet.write(figure + key)
    _draw_broken(sheet, trace, broken_relations(trace))


def _row(sheet: Sheet, row: Sequence[str], verdicts: Verdicts, anchor: Position) -> Text:
    letters = dict(zip(Position, spell(verdicts), strict=True))

    def piece(item: str) -> Piece:
        if not isinstance(item, Position):
            return item, "dim"
        corner, style = f"{item}:{letters[item]}", verdict_style(verdicts.get(item))
        return (f"[{corner}]", f"bold {style}") if item is anchor else (f" {corner} ", style)

    return sheet.text(*map(piece, row))


def _key(sheet: Sheet, trace: Trace, width: int) -> list[Text]:
    lines = []
    for position, reading in positions(trace).items():
        verdict, chosen = trace.hexagon.get(position), position is trace.anchor
        emphasis = "bold" if chosen else ""
        lead = sheet.text(
            (f"[{position}] " if chosen else f" {position}  ", emphasis),
            (f"{verdict or 'none':<8}", verdict_style(verdict)),
        )
        wrapped = sheet.wrap(sheet.text((reading.text, emphasis)), width - len(lead))
        lines += [Text.assemble(" " * len(lead) if i else lead, t) for i, t in enumerate(wrapped)]
    return lines


def _draw_broken(sheet: Sheet, trace: Trace, edges: Sequence[Edge]) -> None:
    if edges:
        sheet.heading("Broken relations")
    vectors = [*(step.verdicts for step in trace.steps if step.verdicts), trace.hexagon]
    for edge in edges:
        seen = next(vector for vector in vectors if edge in broken(vector) + broken(vector, False))
        still = edge in broken(trace.hexagon) + broken(trace.hexagon, False)
        were = f"{edge.first} {seen[edge.first]} and {edge.second} {seen[edge.second]}"
        fate = "Still broken." if still else "Not in the final verdicts."
        sheet.line(f"{describe_edge(edge)}, but the verdicts were {were}. {fate}", lead="  - ")
