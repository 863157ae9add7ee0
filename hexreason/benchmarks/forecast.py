"""What a run would cost in calls and tokens, worked out without sending anything."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from hexreason.benchmarks.datasets import DataFile
from hexreason.benchmarks.folder import DONE, Standing, standing
from hexreason.benchmarks.items import item_of, question_records
from hexreason.benchmarks.manifest import describe_run
from hexreason.benchmarks.runs import RunInfo
from hexreason.graph.team import assemble
from hexreason.llm.settings import ModelSettings
from hexreason.prompts.loader import load_prompt
from hexreason.records.config import Config
from hexreason.records.question import Question

ENOUGH_ROWS = 10
"""With this many answered, their mean is a better guide than the method's usual calls."""
_CHARACTERS_A_TOKEN = 4


class _Ask(NamedTuple):
    """A usual call. Its sizes are multiples of the question's English."""

    prompt: str
    reads: float
    writes: float
    times: int = 1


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
    config: Config,
    model: ModelSettings | None,
    limit: int | None = None,
) -> Forecast:
    """The cost of the questions that have no answer in `out` yet, as if no reply were cached."""
    _check_team(config, model)
    info = describe_run(data, config, model, limit)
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
        for ask in _usual_calls(config):
            fixed = len(load_prompt(ask.prompt, model.prompts_dir)) * result.to_do
            result.calls += ask.times * result.to_do
            result.prompt_tokens += ask.times * _tokens(fixed + ask.reads * characters)
            result.completion_tokens += ask.times * _tokens(ask.writes * characters)
        result.basis = (
            f"a rough guess, with no {_left_out(config)}; "
            f"after a run with --limit {ENOUGH_ROWS} it is measured"
        )
    return result


def _check_team(config: Config, model: ModelSettings | None) -> None:
    """Refuse what the run itself would refuse."""
    from hexreason.llm.chat import Chat

    assemble(config, Chat(model.model_copy(update={"cache": None})) if model else None)


def _usual_calls(config: Config) -> list[_Ask]:
    """For a statement about an individual that is resolved directly."""
    if config.method in ("direct", "cot", "vote"):
        votes = config.samples if config.method == "vote" else 1
        return [
            _Ask("direct", 1.1, 0.02) if config.method == "direct" else _Ask("cot", 1.1, 1, votes)
        ]
    asks = []
    if config.translator == "model" and config.uses("formulas"):
        asks.append(_Ask("translator", 1.1, 2.5, config.samples if config.method == "prove" else 1))
    if config.method in ("paper", "square"):
        shown = 1.2 * (config.uses("english") + config.uses("formulas"))
        if config.uses("hexagon"):
            asks.append(_Ask("structurer", 0.1, 0.5))
        if config.uses("planner") and config.planning != "never":
            asks.append(_Ask("planner", shown, 0.5))
        both = config.uses("hexagon") and config.uses("contradictory")
        asks.append(_Ask("solver", shown + 0.25, 1, 2 if both else 1))
    return asks


def _left_out(config: Config) -> str:
    if config.method == "checked":
        further = config.samples - 1 if config.translator == "model" else 0
        draws = f"further translation (an Unknown draws up to {further}), " if further else ""
        return f"{draws}repair or last-resort judgement"
    if config.method in ("paper", "square"):
        return "reflection, repair or quantified statement (which takes six Solver calls)"
    return "retry or hidden reasoning"


def _size(question: Question) -> int:
    return len(question.statement) + sum(map(len, question.premises))


def _tokens(characters: float) -> int:
    return round(characters / _CHARACTERS_A_TOKEN)
