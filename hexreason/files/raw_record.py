"""One record of a file, before its fields mean anything."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from hexreason.limits import MAX_QUESTION_CHARS

MAX_RECORD_CHARS = 3 * MAX_QUESTION_CHARS
TOO_LONG = f"the row is over the limit of {MAX_RECORD_CHARS:,} characters"

HeaderTest: TypeAlias = Callable[[Sequence[str]], bool]
"""Whether some cells name the columns that the caller needs."""


class RawRecord(NamedTuple):
    line: int
    """Where it starts, from 1. In a workbook or a Parquet file, the row's number."""
    fields: dict[str, Any]
    error: str | None = None
    """Why it could not be read, in which case it has no fields."""


@lru_cache(maxsize=1024)
def field_name(heading: str) -> str:
    """A heading without case, spacing, punctuation or remark: "Gold label (T/F)" is goldlabel."""
    heading = heading[:200].lower().replace("(fol)", "fol")
    return re.sub(r"(?<=.)\(.*?\)|[\W_]+?", "", heading)
