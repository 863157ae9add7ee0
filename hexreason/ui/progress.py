"""A run's progress bar on standard error. Through a pipe, only problems are shown."""

import time
from typing import TYPE_CHECKING, Self

from hexreason.ui.console import make_console, plain

if TYPE_CHECKING:
    from rich.progress import Progress

    from hexreason.benchmarks.tally import RowCounts, Tally

_SECONDS_BETWEEN_FRAMES = 0.2
_PROBLEMS_SHOWN = 20


class Display:
    """A watcher for `run_cell`. It draws from the run's own thread, so workers can be forked."""

    def __init__(self) -> None:
        self._console = make_console(stderr=True)
        self._bar: Progress | None = None
        self._tally: Tally | None = None
        self._name, self._drawn, self._problems, self._warned = "", 0.0, 0, False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._finish()

    def start(self, name: str, total: int, tally: "Tally") -> None:
        self._finish()
        self._name, self._tally = plain(name), tally
        if self._console.is_interactive and self._console.file.isatty():
            self._bar = self._new_bar()
            self._bar.add_task(self._name[:24], total=total, completed=tally.rows, score="")
            self._bar.start()

    def advance(self, score: "RowCounts | None") -> None:
        if score and score.problem:
            self._problems += 1
            if self._problems <= _PROBLEMS_SHOWN:
                self._say(f"{self._name}, {score.problem}")
        if score and score.warning and not self._warned:
            self._warned = True
            self._say(f"warning: {self._name}, {score.warning}")
        if self._bar and self._tally and time.monotonic() - self._drawn > _SECONDS_BETWEEN_FRAMES:
            tally, task = self._tally, self._bar.task_ids[0]
            notes = [f"{tally.accuracy:.1%} right"] if tally.accuracy is not None else []
            notes += [f"{tally.errors:,} failed"] if tally.errors else []
            self._bar.update(task, completed=tally.rows, score=", ".join(notes), refresh=True)
            self._drawn = time.monotonic()

    def _finish(self) -> None:
        if self._bar:
            self._bar.stop()
        if (more := self._problems - _PROBLEMS_SHOWN) > 0:
            self._say(f"{self._name}: {more:,} more errors, each with its cause in results.jsonl")
        self._bar, self._problems = None, 0

    def _say(self, text: str) -> None:
        self._console.print(plain(text), style="yellow", soft_wrap=True)

    def _new_bar(self) -> "Progress":
        from rich import progress

        return progress.Progress(
            progress.TextColumn("{task.description}", style="bold", markup=False),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(compact=True),
            progress.TextColumn("{task.fields[score]}", markup=False),
            console=self._console,
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
