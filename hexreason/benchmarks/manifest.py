"""What a run is about to do, checked and written down before any question is answered."""

import platform
from contextlib import suppress
from datetime import UTC, datetime
from importlib import metadata
from itertools import islice

from hexreason.benchmarks.datasets import DataFile
from hexreason.benchmarks.items import item_of, question_records
from hexreason.benchmarks.runs import RunInfo
from hexreason.errors import InputError
from hexreason.llm.settings import ModelSettings
from hexreason.prompts.loader import prompt_hashes
from hexreason.records.config import Config
from hexreason.version import __version__

_LIBRARIES = ("z3-solver", "langgraph", "langchain-openai", "pydantic", "lemminflect", "textblob")
_SHAPES_REPLIES = {"model", "agent_models", "temperature", "seed", "max_tokens", "extra_body"}
_BAD_ROWS_AT_THE_TOP = 1_000
"""A file that starts with so many is not a file of questions."""


def describe_run(
    data: DataFile, config: Config, model: ModelSettings | None, limit: int | None
) -> RunInfo:
    versions = {"hexreason": __version__, "python": platform.python_version()}
    for library in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            versions[library] = metadata.version(library)
    return RunInfo(
        data=data.info,
        questions=_count(data, limit),
        config=config,
        model=model.model_dump(mode="json", include=_SHAPES_REPLIES) if model else None,
        server=model.server if model else None,
        prompts=prompt_hashes(model.prompts_dir, model.own_prompts) if model else {},
        versions=versions,
        started=datetime.now(UTC).isoformat(timespec="seconds"),
    )


def _count(data: DataFile, limit: int | None) -> int:
    """How many rows the run will have. A file with no question that can be read is refused."""
    name = data.info.path
    records = question_records(data.path, name)
    count, first_error = 0, None
    for record in islice(records, _BAD_ROWS_AT_THE_TOP):
        error = item_of(count, record).error
        count += 1
        if error is None:
            count += sum(1 for _ in islice(records, limit))
            return min(count, limit or count)
        first_error = first_error or error
    if first_error is None:
        raise InputError(f"{name} holds no questions")
    raise InputError(f"no question in {name} could be read; {first_error}")
