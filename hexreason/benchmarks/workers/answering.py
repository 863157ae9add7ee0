"""From a record to its row: the whole of the work that any kind of worker does."""

import time
from typing import TYPE_CHECKING, NamedTuple

from hexreason.api.multiple_choice import choose
from hexreason.benchmarks.items import Item, Task, item_of
from hexreason.benchmarks.runs import Row, row_line
from hexreason.benchmarks.tally import RowCounts
from hexreason.cancellation import Cancelled
from hexreason.errors import HexreasonError, ServerError
from hexreason.graph.trace import Trace
from hexreason.llm.failures import OverBudget, Pending
from hexreason.llm.payment import paying_for_batches
from hexreason.records.config import Config
from hexreason.records.question import Question

if TYPE_CHECKING:
    from hexreason.graph.pipeline import Pipeline

_CHUNK_SECONDS = 0.25


class AnsweredRow(NamedTuple):
    line: bytes
    score: RowCounts
    raised: bool = False
    """The question ended in an exception, and not in a trace."""


def answer_some(pipeline: "Pipeline", chunk: list[Task]) -> list[AnsweredRow]:
    """The first rows of a chunk: at least one, but slow questions do not hold back the others."""
    rows, end = [], time.monotonic() + _CHUNK_SECONDS
    for task in chunk:
        rows.append(_answer(pipeline, task))
        if time.monotonic() > end:
            break
    return rows


def _answer(pipeline: "Pipeline", task: Task) -> AnsweredRow:
    """Raises only what concerns the whole run, or leaves the question for later."""
    item = item_of(*task)
    if item.question is None:
        return _row(item, _failed(item, pipeline.config, item.error or ""))
    try:
        with paying_for_batches():
            if item.choices:
                return _row(item, choose(pipeline, item.question, item.choices))
            return _row(item, pipeline.run(item.question))
    except (ServerError, OverBudget, Pending, Cancelled):
        raise
    except HexreasonError as error:
        cause = str(error)
    except Exception as error:
        cause = f"hexreason failed on this question: {type(error).__name__}: {error}"
    return _row(item, _failed(item, pipeline.config, cause))._replace(raised=True)


def lost(task: Task, config: Config, cause: str) -> AnsweredRow:
    """The row of a question whose worker died."""
    item = item_of(*task)
    return _row(item, _failed(item, config, item.error or cause))


def _failed(item: Item, config: Config, cause: str) -> Trace:
    question = item.question or Question(statement=f"(line {item.line} could not be read)")
    return Trace.failed(question, config, cause[:1000].encode(errors="backslashreplace").decode())


def _row(item: Item, trace: Trace) -> AnsweredRow:
    line = row_line(item, trace)
    row = Row.parse(line)
    assert row is not None
    return AnsweredRow(line, RowCounts.of(row))
