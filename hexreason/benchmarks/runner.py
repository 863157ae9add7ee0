"""Answering a file of questions into a run folder, or resuming that."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, nullcontext
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Protocol

from hexreason.api.reasoner import Reasoner
from hexreason.api.settings import Settings
from hexreason.benchmarks.datasets import DataFile
from hexreason.benchmarks.folder import DONE, TO_RETRY, Results, Standing, writing_to
from hexreason.benchmarks.items import question_records
from hexreason.benchmarks.manifest import describe_run
from hexreason.benchmarks.runs import Run
from hexreason.benchmarks.tally import RowCounts, Tally
from hexreason.benchmarks.workers.answering import Task
from hexreason.benchmarks.workers.dispatch import RowStream
from hexreason.benchmarks.workers.processes import available_cores, in_processes
from hexreason.benchmarks.workers.threads import in_threads
from hexreason.errors import InputError, ServerError
from hexreason.llm.budget import Budget
from hexreason.llm.failures import OverBudget
from hexreason.llm.settings import ModelSettings

JOBS_WITH_A_MODEL = 8
MOST_JOBS = 1_000
_FAILURES_IN_A_ROW = 8
_CALLS_AT_ONCE_FOR_A_QUESTION = 6


class Watcher(Protocol):
    """Follows a run, from the thread that started it."""

    def start(self, name: str, total: int, tally: Tally) -> None:
        """The tally has the rows of earlier runs, and is kept up to date."""

    def advance(self, score: RowCounts | None) -> None:
        """Called for each new row, and with None at least once a second while there is none."""


@dataclass(frozen=True)
class Summary:
    run: Run
    questions: int
    """How many were asked for. The tally is of their rows, old and new."""
    tally: Tally
    resumed: int
    """How many rows were there already."""
    seconds: float
    stopped: str | None = None
    """Why some questions have no row yet: the budget, or calls that wait for a batch."""


def run_bench(
    data: DataFile,
    out: Path,
    settings: Settings,
    *,
    limit: int | None = None,
    jobs: int | None = None,
    budget: Budget | None = None,
    dask: str | None = None,
    watch: Watcher | None = None,
    stand_in: str | None = None,
) -> Summary:
    """Give a row to each of the first `limit` questions that has none, or has an error.

    `jobs` counts processes, or with a model the questions in flight. An open chat keeps its budget.
    `stand_in` is the name under which the run records agents that play the model.
    """
    _check(settings, limit, jobs, budget, dask)
    with ExitStack() as stack:
        if settings.model and not settings.chat:
            settings = replace(settings, model=_wide_enough(settings.model, jobs)).connected(budget)
            stack.enter_context(settings.chat or nullcontext())
        model, pipeline = settings.model, Reasoner(settings).pipeline
        info = describe_run(data, settings.config, model, limit)
        if stand_in:
            info = info.model_copy(update={"model": {"model": stand_in}})
        results = stack.enter_context(writing_to(out, info))
        found, started, stopped = results.standing, time.monotonic(), None
        resumed, tasks = found.tally.rows, _tasks(data, found)
        count = info.questions - resumed
        if watch:
            watch.start(data.info.name, info.questions, found.tally)
        if stand_in:
            answers = in_threads(pipeline, tasks, 1)
        elif dask:
            from hexreason.benchmarks.workers.cluster import on_cluster

            answers = on_cluster(dask, settings, tasks, jobs)
        elif model or settings.method.source is None:
            answers = in_threads(pipeline, tasks, jobs or JOBS_WITH_A_MODEL)
        else:
            answers = in_processes(pipeline, tasks, count, jobs or available_cores())
        try:
            _collect(answers, results, watch, paying=bool(model and model.mode == "live"))
        except OverBudget as spent:
            stopped = str(spent)
    if found.tally.rows < info.questions and not stopped:
        if not model or model.mode != "batch":
            raise InputError(f"{data.info.path} changed during the run")
        stopped = "calls wait for the next batch"
    seconds = time.monotonic() - started
    return Summary(Run(out, found.info), info.questions, found.tally, resumed, seconds, stopped)


def _check(
    settings: Settings,
    limit: int | None,
    jobs: int | None,
    budget: Budget | None,
    dask: str | None,
) -> None:
    if limit is not None and limit < 1:
        raise InputError(f"--limit must be 1 or more, not {limit}")
    if jobs is not None and not 1 <= jobs <= MOST_JOBS:
        raise InputError(f"--jobs must be from 1 to {MOST_JOBS:,}, not {jobs}")
    if dask and settings.model:
        if settings.chat or settings.model.mode == "batch":
            raise InputError("--dask needs a model server: it takes no batches or model objects")
        if budget and (budget.max_calls, budget.max_tokens) != (None, None):
            raise InputError("a budget is kept by one process, so it cannot be used with --dask")


def _wide_enough(settings: ModelSettings, jobs: int | None) -> ModelSettings:
    if jobs and "concurrency" not in settings.model_fields_set:
        needed = min(jobs * _CALLS_AT_ONCE_FOR_A_QUESTION, MOST_JOBS)
        settings = settings.model_copy(update={"concurrency": max(settings.concurrency, needed)})
    return settings


def _tasks(data: DataFile, found: Standing) -> Iterator[Task]:
    records = islice(question_records(data.path, data.info.path), len(found.states))
    return (task for task in enumerate(records) if found.states[task[0]] != DONE)


def _collect(
    answers: RowStream,
    results: Results,
    watch: Watcher | None,
    *,
    paying: bool,
) -> None:
    """Store each answer. With a live model, stop once question after question fails."""
    failures = 0
    with closing(answers):
        for answer in answers:
            if answer:
                score = answer.score
                # Old failures come first in a resumed run, and must not keep it from the rest.
                retried = results.standing.states[score.place] == TO_RETRY
                results.add(answer.line, score)
                if score.server_failed or answer.raised:
                    failures += not retried
                elif not score.bad_row:
                    failures = 0
                if paying and failures >= _FAILURES_IN_A_ROW:
                    stop = ServerError if score.server_failed else InputError
                    raise stop(f"stopped after {failures} failures in a row; {score.problem}")
            if watch:
                watch.advance(answer.score if answer else None)
