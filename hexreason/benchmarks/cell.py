"""One run that is yet to be made, and the options that say how runs are carried out."""

import platform
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from importlib import metadata
from pathlib import Path

from hexreason.api.settings import Settings
from hexreason.benchmarks.datasets import DataFile
from hexreason.benchmarks.runs import RunInfo
from hexreason.errors import InputError
from hexreason.llm.budget import Budget
from hexreason.prompts.loader import prompt_hashes
from hexreason.version import __version__

MOST_JOBS = 1_000
_LIBRARIES = ("z3-solver", "langgraph", "langchain-openai", "pydantic", "lemminflect", "textblob")
_SHAPES_REPLIES = {"model", "agent_models", "temperature", "seed", "max_tokens", "extra_body"}


@dataclass(frozen=True)
class Cell:
    """One configuration on one set of questions."""

    data: DataFile
    out: Path
    settings: Settings
    name: str = ""
    """Its name in a grid."""
    stand_in: str | None = None
    """The name under which the run records agents that play the model."""

    def described(self, limit: int | None) -> RunInfo:
        model = self.settings.model
        shaping = model.model_dump(mode="json", include=_SHAPES_REPLIES) if model else None
        return RunInfo(
            data=self.data.info,
            questions=min(self.data.size, limit or self.data.size),
            config=self.settings.config,
            model={"model": self.stand_in} if self.stand_in else shaping,
            server=model.server if model else None,
            prompts=prompt_hashes(model.prompts_dir, model.own_prompts) if model else {},
            versions=_versions(),
            started=datetime.now(UTC).isoformat(timespec="seconds"),
        )


@dataclass(frozen=True)
class Means:
    """How far to go, and with what. None of it changes an answer."""

    limit: int | None = None
    jobs: int | None = None
    """Processes, or with a model the questions in flight."""
    budget: Budget = field(default_factory=Budget)
    dask: str | None = None

    def __post_init__(self) -> None:
        if self.limit is not None and self.limit < 1:
            raise InputError(f"--limit must be 1 or more, not {self.limit}")
        if self.jobs is not None and not 1 <= self.jobs <= MOST_JOBS:
            raise InputError(f"--jobs must be from 1 to {MOST_JOBS:,}, not {self.jobs}")

    def check(self, settings: Settings) -> None:
        if self.dask and settings.model:
            if settings.chat or settings.model.mode == "batch":
                raise InputError(
                    "--dask needs a model server: it takes no batches or model objects"
                )
            if (self.budget.max_calls, self.budget.max_tokens) != (None, None):
                raise InputError(
                    "a budget is kept by one process, so it cannot be used with --dask"
                )


@cache
def _versions() -> dict[str, str]:
    versions = {"hexreason": __version__, "python": platform.python_version()}
    for library in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            versions[library] = metadata.version(library)
    return versions
