"""English premises and a statement to formulas with one vocabulary."""

from collections.abc import Sequence

from hexreason.english.reading import Line, Link, Reading
from hexreason.logic.formula import Formula

__all__ = ["Line", "Link", "Reading", "links", "read"]


def read(premises: Sequence[str | Formula], statement: str | Formula) -> Reading:
    def line(item: str | Formula) -> Line:
        return Line(None, (), "no rule reads this", 0) if isinstance(item, str) else Line(item)

    return Reading(tuple(map(line, premises)), line(statement), {}, {})


def links(reading: Reading) -> list[list[Link]]:
    return []
