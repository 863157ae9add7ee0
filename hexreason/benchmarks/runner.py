"""Answering a file of questions into a run folder, or resuming that."""

import time
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from itertools import islice
from typing import Protocol

from hexreason.api.reasoner import Reasoner
from hexreason.benchmarks.cell import MOST_JOBS, Cell, Means
from hexreason.benchmarks.folder import DONE, TO_RETRY, Results, writing_to
from hexreason.benchmarks.runs import Run
from hexreason.benchmarks.tally import RowCounts, Tally
from hexreason.benchmarks.workers.dispatch import RowStream
from hexreason.benchmarks.workers.processes import available_cores, in_processes
from hexreason.benchmarks.workers.threads import in_threads
from hexreason.errors import InputError, ServerError
from hexreason.llm.chat import Chat
from hexreason.llm.failures import OverBudget
from hexreason.llm.settings import ModelSettings

JOBS_WITH_A_MODEL = 8
WAITING = "calls wait for the next batch"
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


def run_cell(cell: Cell, means: Means, watch: Watcher | None = None) -> Summary:
    """Give a row to each question within the limit that has none, or has an error."""
    settings, info, jobs = cell.settings, cell.described(means.limit), means.jobs
    means.check(settings)
    with ExitStack() as stack:
        if model := settings.model:
            injected = settings.chat.model if settings.chat else None
            chat = stack.enter_context(Chat(_wide_enough(model, jobs), injected, means.budget))
            settings = replace(settings, chat=chat)
        pipeline, live = Reasoner(settings).pipeline, bool(model and model.mode == "live")
        results = stack.enter_context(writing_to(cell.out, info))
        found, started, stopped = results.standing, time.monotonic(), None
        resumed, asked = found.tally.rows, islice(cell.data.tasks(), info.questions)
        tasks = (task for task in asked if found.states[task[0]] != DONE)
        if watch:
            watch.start(info.data.name, info.questions, found.tally)
        if means.dask:
            from hexreason.benchmarks.workers.cluster import on_cluster

            answers = on_cluster(means.dask, settings, tasks, jobs)
        elif model or settings.method.source is None:
            # Unless a server is waited for, more threads would only share one core.
            answers = in_threads(pipeline, tasks, jobs or (JOBS_WITH_A_MODEL if live else 1))
        else:
            count = info.questions - resumed
            answers = in_processes(pipeline, tasks, count, jobs or available_cores())
        try:
            _collect(answers, results, watch, paying=live)
        except OverBudget as spent:
            stopped = str(spent)
    if found.tally.rows < info.questions and not stopped:
        if not model or model.mode != "batch":
            raise InputError(f"{info.data.path} changed during the run")
        stopped = WAITING
    seconds = time.monotonic() - started
    return Summary(
        Run(cell.out, found.info), info.questions, found.tally, resumed, seconds, stopped
    )


def _wide_enough(settings: ModelSettings, jobs: int | None) -> ModelSettings:
    if jobs and "concurrency" not in settings.model_fields_set:
        needed = min(jobs * _CALLS_AT_ONCE_FOR_A_QUESTION, MOST_JOBS)
        settings = settings.model_copy(update={"concurrency": max(settings.concurrency, needed)})
    return settings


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
