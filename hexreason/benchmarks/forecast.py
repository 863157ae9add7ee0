"""What a run would cost in calls and tokens, worked out without sending anything."""

from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from hexreason.agents.method import Setup, UsualCall
from hexreason.api.reasoner import Reasoner
from hexreason.api.settings import Settings
from hexreason.benchmarks.datasets import DataFile
from hexreason.benchmarks.folder import DONE, Standing, standing
from hexreason.benchmarks.items import item_of, question_records
from hexreason.benchmarks.manifest import describe_run
from hexreason.benchmarks.runs import RunInfo
from hexreason.records.question import Question

ENOUGH_ROWS = 10
"""With this many answered, their mean is a better guide than the method's usual calls."""
_CHARACTERS_A_TOKEN = 4


@dataclass
class Forecast:
    info: RunInfo
    done: int
    to_do: int = 0
    bad_rows: int = 0
    first_error: str | None = None
    calls: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    basis: str = ""


def forecast(
    data: DataFile,
    out: Path | None,
    settings: Settings,
    limit: int | None = None,
) -> Forecast:
    """The cost of the questions that have no answer in `out` yet, as if no reply were cached."""
    model = settings.model
    # A dry run refuses what the run would refuse, and opens no cache.
    uncached = model and model.model_copy(update={"cache": None})
    setup = Reasoner(replace(settings, model=uncached, chat=None)).pipeline.setup
    info = describe_run(data, settings.config, model, limit)
    found = standing(out, info) if out else Standing(info, bytearray(info.questions))
    result, characters = Forecast(info, found.tally.rows), 0
    for index, record in enumerate(islice(question_records(data.path), info.questions)):
        if found.states[index] != DONE:
            item = item_of(index, record)
            result.to_do += item.question is not None
            result.bad_rows += item.question is None
            result.first_error = result.first_error or item.error
            characters += _size(item.question) if item.question else 0
    if model and (tally := found.tally).rows >= ENOUGH_ROWS:
        scale = result.to_do / tally.rows
        result.calls = round(tally.amounts["calls"] * scale)
        result.prompt_tokens = round(tally.amounts["prompt_tokens"] * scale)
        result.completion_tokens = round(tally.amounts["completion_tokens"] * scale)
        result.basis = f"the mean of the {tally.rows:,} rows so far"
    elif model:
        for ask in _usual_calls(setup):
            fixed = len(setup.model.prompt(ask.prompt)) * result.to_do
            result.calls += ask.times * result.to_do
            result.prompt_tokens += ask.times * _tokens(fixed + ask.reads * characters)
            result.completion_tokens += ask.times * _tokens(ask.writes * characters)
        result.basis = (
            "a rough guess, for questions that need no second look; "
            f"after a run with --limit {ENOUGH_ROWS} it is measured"
        )
    return result


def _usual_calls(setup: Setup) -> list[UsualCall]:
    added = (node for node in setup.method.nodes if node.prompt and setup.uses(node.name))
    return [*setup.method.usual_calls(setup), *(UsualCall(node.name, 1.1, 1) for node in added)]


def _size(question: Question) -> int:
    return len(question.statement) + sum(map(len, question.premises))


def _tokens(characters: float) -> int:
    return round(characters / _CHARACTERS_A_TOKEN)
