"""The runs that were named at the start, read afresh for each request. A tab gives only numbers."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from hexreason.benchmarks.runs import RESULTS_FILE, Row, Run, find_runs
from hexreason.errors import InputError
from hexreason.ui.html.listing import Listing, listed, opened
from hexreason.ui.html.page import run_page


class ServedRuns:
    def __init__(self, paths: Sequence[Path]) -> None:
        self._paths, self._lock = paths, threading.Lock()
        self._found = {run.folder: run for path in paths for run in find_runs(path)}

    def __bool__(self) -> bool:
        return bool(self._paths)

    def progress(self) -> str:
        """Text that changes whenever the page would."""
        files = (run.folder / RESULTS_FILE for run in self._current())
        return " ".join(str(file.stat().st_size if file.exists() else 0) for file in files)

    def page(self) -> str:
        listing = Listing(self._current(), served=True)
        rows = ((place, row) for place, run in enumerate(listing.runs) for row in run.rows())
        listing.questions = sorted(listed(place, row) for place, row in rows)
        return run_page(listing)

    def question(self, place: int, index: int) -> str:
        listing, row = self._find(place, index)
        return opened(listing, place, row, explained=True)[1]

    def row(self, place: int, index: int) -> tuple[str, Row]:
        """With its run's name."""
        listing, row = self._find(place, index)
        return listing.names[place], listing.runs[place].marked(row)

    def _current(self) -> list[Run]:
        """A study's later runs join at the end, so that each keeps its number."""
        with self._lock:
            for path in self._paths:
                # A run that is being set up, or was removed, leaves the list as it was.
                with suppress(InputError):
                    self._found |= {run.folder: run for run in find_runs(path)}
            return [*self._found.values()]

    def _find(self, place: int, index: int) -> tuple[Listing, Row]:
        runs = self._current()
        for row in runs[place].rows() if place < len(runs) else ():
            if row.index == index:
                return Listing(runs, served=True), row
        raise InputError(f"there is no question {index} in that run")
