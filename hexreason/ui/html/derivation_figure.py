"""A derivation as a graph: a box for each premise and step, and an arrow for each citation."""

import textwrap
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from hexreason.explain.explanation import Inference
from hexreason.ui.html.layers import GridPlace, lay_out
from hexreason.ui.html.rendering import visible

MOST_BOXES = 200
"""Past this a drawing helps no one, and the numbered steps stand alone."""

_BOX_WIDTH, _COLUMN_GAP, _ROW_GAP, _MARGIN = 176, 18, 34, 3
_ROOM = 2 * _BOX_WIDTH + _COLUMN_GAP
_HEAD, _LINE_HEIGHT, _LINE_LETTERS, _MOST_LINES = 30, 16, 24, 4


@dataclass(frozen=True)
class StepBox:
    key: str
    kind: str
    title: str
    text: str
    lines: list[str]
    cites: Sequence[str]
    left: int
    top: int
    height: int


@dataclass(frozen=True)
class Arrow:
    target: str
    path: str


@dataclass(frozen=True)
class DerivationFigure:
    boxes: list[StepBox]
    arrows: list[Arrow]
    width: int
    height: int
    box_width: int = _BOX_WIDTH


def cited(step: Inference) -> list[str]:
    """The keys of what a step cites: `p1` for a premise, `a1` an assumption, `s1` a step."""
    ends = [end for block in step.blocks for end in (block.first, block.last)]
    keys = [
        *(f"p{place + 1}" for place in step.premises),
        *(f"a{place + 1}" for place in step.assumptions),
        *(f"s{number}" for number in (*step.steps, *ends)),
    ]
    return list(dict.fromkeys(keys))


def derivation_figure(
    steps: Sequence[Inference], given: Mapping[str, str]
) -> DerivationFigure | None:
    """`given` has the text of each premise and assumption that is cited, by its key."""
    if not steps or len(steps) + len(given) > MOST_BOXES:
        return None
    grounds: dict[str, list[str]] = {key: [] for key in given}
    kinds = {key: "premise" if key[0] == "p" else "assumption" for key in given}
    titles, texts = {key: f"{kinds[key].title()} {key[1:]}" for key in given}, dict(given)
    closing = set()
    for step in steps:
        key = f"s{step.number}"
        grounds[key], texts[key], titles[key] = cited(step), step.text, _title(step)
        kinds[key] = "supposition" if step.supposes else "end" if step is steps[-1] else "step"
        closing |= {(f"s{b.first}", key) for b in step.blocks if b.first != b.last}
    # Where a chain already leads from a supposition to its close, a second arrow is only clutter.
    drawn = {
        key: [s for s in sources if (s, key) not in closing or not _leads_on(s, key, grounds)]
        for key, sources in grounds.items()
    }

    layout = lay_out(drawn, _BOX_WIDTH, _COLUMN_GAP, _ROOM)
    lines = {key: _wrapped(text) for key, text in texts.items()}
    heights = [0] * (max(layout.rows.values()) + 1)
    for key, row in layout.rows.items():
        heights[row] = max(heights[row], _HEAD + _LINE_HEIGHT * len(lines[key]))
    tops = list(accumulate((height + _ROW_GAP for height in heights), initial=_MARGIN))

    def x(key: str, row: int) -> int:
        return round(layout.centres[GridPlace(key, row)]) + _MARGIN

    boxes, arrows = [], []
    for key, row in layout.rows.items():
        place = (x(key, row) - _BOX_WIDTH // 2, tops[row], heights[row])
        boxes.append(
            StepBox(key, kinds[key], titles[key], texts[key], lines[key], grounds[key], *place)
        )
        sources = sorted(drawn[key], key=lambda source: x(source, row - 1))
        pitch = min(56, _BOX_WIDTH // (len(sources) + 1))
        for order, source in enumerate(sources):
            entry = x(key, row) + round((order - (len(sources) - 1) / 2) * pitch)
            rows = range(layout.rows[source], row)
            runs = [(x(source, r), tops[r] + heights[r]) for r in rows]
            arrows.append(Arrow(key, _path(runs, entry)))
    width = round(layout.width) + 2 * _MARGIN
    return DerivationFigure(boxes, arrows, width, tops[-1] - _ROW_GAP + _MARGIN)


def _leads_on(source: str, closer: str, grounds: Mapping[str, Sequence[str]]) -> bool:
    return any(source in sources for key, sources in grounds.items() if key != closer)


def _title(step: Inference) -> str:
    return f"Step {step.number} · {step.rule}"


def _wrapped(text: str) -> list[str]:
    text = visible(text)
    wide = sum(letter.isupper() or unicodedata.east_asian_width(letter) == "W" for letter in text)
    letters = _LINE_LETTERS if wide * 4 <= len(text) else _LINE_LETTERS // 2
    return textwrap.wrap(text, letters, max_lines=_MOST_LINES, placeholder=" …")


def _path(runs: Sequence[tuple[int, int]], entry: int) -> str:
    """Down each run to the foot of its row, bending between rows, with an arrowhead at the end."""
    path = "M{},{}".format(*runs[0])
    for (x, foot), next_x in zip(runs, [*(x for x, _ in runs[1:]), entry], strict=True):
        bend = foot + _ROW_GAP // 2 - 3
        path += f"V{foot}C{x},{bend} {next_x},{bend} {next_x},{foot + _ROW_GAP - 6}"
    return f"{path}v4m-3.5,-4.5l3.5,4.5l3.5,-4.5"
