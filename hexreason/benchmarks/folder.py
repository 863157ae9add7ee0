"""Writing to a run folder, in such a way that any stop can be resumed."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

from hexreason.benchmarks.runs import RESULTS_FILE, RUN_FILE, Row, Run, RunInfo, stored_lines
from hexreason.benchmarks.tally import RowCounts, Tally
from hexreason.errors import InputError
from hexreason.files.writing import replacing, write_text
from hexreason.logic.verdict import Status

TO_DO, DONE, TO_RETRY = range(3)

_LOCK_FILE = ".lock"
_SECONDS_BETWEEN_SYNCS = 5.0
_held: set[Path] = set()
_held_lock = threading.Lock()


@dataclass
class Standing:
    """How far a folder has come with the first so many questions."""

    info: RunInfo
    states: bytearray
    """For each of them: TO_DO, DONE or TO_RETRY."""
    tally: Tally = field(default_factory=Tally)
    untidy: bool = False
    """Whether some lines are errors to retry, repeated or damaged."""


def standing(folder: Path, info: RunInfo) -> Standing:
    """Look at a folder without changing it. One that holds another run's answers is refused."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file; --out needs a folder")
    results = folder / RESULTS_FILE
    found = Standing(info, bytearray(info.questions))
    if not (folder / RUN_FILE).exists():
        if results.exists() and results.stat().st_size:
            raise InputError(f"{results} has no {RUN_FILE} beside it: choose another --out")
        return found
    earlier = Run.open(folder).info
    if change := _difference(earlier, info) or _upgrade(earlier, info, results):
        if any(row and row.status is not Status.ERROR for _, row in stored_lines(results)):
            raise InputError(
                f"{folder} holds a run with a different configuration ({change}): "
                f"{_same_reading(earlier, info)}choose another --out, or delete that folder"
            )
        found.untidy = True
        return found
    questions = max(earlier.questions, info.questions)
    found.info = earlier.model_copy(update={"questions": questions})
    for _, row, kept in _sifted(results, questions, info.questions):
        found.untidy |= not kept
        if row and row.index < info.questions:
            if kept:
                found.states[row.index] = DONE
                found.tally.add(RowCounts.of(row))
            elif found.states[row.index] != DONE:
                found.states[row.index] = TO_RETRY
    return found


def _sifted(results: Path, questions: int, asked: int) -> Iterator[tuple[bytes, Row | None, bool]]:
    """Each line, and whether it stays. An error stays only if it is not about to be retried."""
    seen = bytearray(questions)
    for line, row in stored_lines(results):
        kept = False
        if row and row.index < questions and not seen[row.index] and line.endswith(b"\n"):
            kept = seen[row.index] = row.status is not Status.ERROR or row.index >= asked
        yield line, row, kept


def _difference(earlier: RunInfo, now: RunInfo) -> str:
    if earlier.data.sha256 != now.data.sha256:
        same = earlier.data.path == now.data.path
        return f"{now.data.path} has changed" if same else f"its data was {earlier.data.path}"
    if earlier.data.legend != now.data.legend:
        return f"its data was read with {earlier.data.legend or 'no --column or --label'}"
    before, after = _settings(earlier), _settings(now)
    changed = [name for name in before | after if before.get(name) != after.get(name)]
    if "model" in changed:
        changed = ["model"]
    if changed:
        return "; ".join(
            f"{name} was {before.get(name)}, and is now {after.get(name)}" for name in changed
        )
    edited = sorted(name for name, own in earlier.prompts.items() if now.prompts.get(name) != own)
    return f"the prompt {edited[0]} has changed" if edited else ""


def _upgrade(earlier: RunInfo, now: RunInfo, results: Path) -> str:
    """Two versions' answers must not mix. A finished run gets no new ones, so it is accepted."""
    before, after = (info.versions.get("hexreason") for info in (earlier, now))
    if before == after:
        return ""
    answered = {
        row.index for _, row, kept in _sifted(results, now.questions, now.questions) if row and kept
    }
    finished = len(answered) == now.questions
    return "" if finished else f"hexreason's version was {before}, and is now {after}"


def _same_reading(earlier: RunInfo, now: RunInfo) -> str:
    """The options that undo what a data set has declared since the earlier run was started."""
    before, options = earlier.config, []
    if before.assume != now.config.assume:
        options.append(f"--assume {','.join(before.assume) or 'none'}")
    if before.existential_import != now.config.existential_import:
        options.append(f"--{'' if before.existential_import else 'no-'}existential-import")
    return f"resume it with {' '.join(options)}, " if options and now.data.dataset else ""


def _settings(info: RunInfo) -> dict[str, Any]:
    return info.config.model_dump(mode="json") | (info.model or {})


class Results:
    """Appends rows. Each is with the operating system before the next is taken."""

    def __init__(self, path: Path, file: IO[bytes], found: Standing) -> None:
        self.standing = found
        self._path, self._file = path, file
        self._size = file.seek(0, os.SEEK_END)
        self._synced = time.monotonic()

    def add(self, line: bytes, score: RowCounts) -> None:
        try:
            written = 0
            while written < len(line):
                written += self._file.write(line[written:])
            if time.monotonic() - self._synced > _SECONDS_BETWEEN_SYNCS:
                os.fsync(self._file.fileno())
                self._synced = time.monotonic()
        except OSError as error:
            with suppress(OSError):
                self._file.truncate(self._size)
            raise InputError(
                f"cannot write {self._path}: {error.strerror}; the same command resumes the run"
            ) from None
        self._size += len(line)
        self.standing.states[score.place] = DONE
        self.standing.tally.add(score)


@contextmanager
def writing_to(folder: Path, info: RunInfo) -> Iterator[Results]:
    """Take the folder for this process alone, and make it ready for the missing rows."""
    with _locked(folder):
        found, path = standing(folder, info), folder / RESULTS_FILE
        for leftover in folder.glob(f".{RESULTS_FILE}.*.part"):
            leftover.unlink()
        if found.untidy:
            _tidy(path, found.info.questions, info.questions)
        write_text(folder / RUN_FILE, found.info.model_dump_json(indent=2) + "\n")
        with path.open("ab", buffering=0) as file:
            try:
                yield Results(path, file, found)
            finally:
                with suppress(OSError):
                    os.fsync(file.fileno())


def _tidy(path: Path, questions: int, asked: int) -> None:
    """Drop the lines that do not stay. Where they come last, that needs no room on the disk."""
    end, dropped = 0, False
    for line, _, kept in _sifted(path, questions, asked):
        if kept and dropped:
            with replacing(path) as file:
                file.writelines(line for line, _, kept in _sifted(path, questions, asked) if kept)
            return
        dropped |= not kept
        end += len(line) * kept
    if dropped:
        os.truncate(path, end)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """The system's lock ends with this process, however it ends. Workers do not inherit it."""
    busy = InputError(f"another run is writing to {folder}: wait for it, or choose another --out")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise InputError(f"cannot use {folder} as the output folder: {cause}") from None
    key = folder.resolve()
    with _held_lock:
        if key in _held:
            raise busy
        _held.add(key)
    try:
        if not os.access(folder, os.W_OK):
            raise InputError(f"cannot use {folder} as the output folder: it is not writable")
        with (folder / _LOCK_FILE).open("ab") as file:
            if not _try_lock(file.fileno()):
                raise busy
            yield
    finally:
        _held.discard(key)


def _try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:  # some network file systems have no locks, and a run is still possible there
        pass
    return True
