"""What a run folder holds: `run.json`, and a row of `results.jsonl` for each question."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from pydantic import Field, ValidationError
from pydantic_core import from_json

from hexreason.api.multiple_choice import NO_CHOICE, ChoiceTrace, load_trace
from hexreason.benchmarks.items import Item
from hexreason.errors import InputError
from hexreason.files.labels import DOES_NOT_FOLLOW, meets
from hexreason.files.text import read_text
from hexreason.graph.trace import Trace
from hexreason.logic.verdict import Status, Verdict
from hexreason.records.assumption import Grade, usual_grade
from hexreason.records.config import Config
from hexreason.records.record import Record, input_error

RUN_VERSION = 1
RUN_FILE, RESULTS_FILE = "run.json", "results.jsonl"
FULL = "full"
"""The cell of a grid that the others are compared with, and its folder."""
UNUSED = "not used"
SIMULATED = "simulated Solver"
"""How the name of a run's model starts if none ran."""
SIMULATION = "SIMULATION: no model ran"


class Decider(StrEnum):
    """Who gave an answer its verdict."""

    Z3 = "Z3"
    GUESS = "Z3, on a guess"
    MODEL = "a model"
    DEFAULT = "default"
    """Unknown for want of a reading, of time or of a majority; or no verdict at all."""


class DataInfo(Record):
    name: str
    """A data set's name, or a file's without its ending."""
    path: str
    sha256: str
    dataset: str | None = None
    """The named data set, if the run is of one."""
    original: bool | None = None
    """For a named data set: whether the sum is that of the published file."""
    legend: str = ""
    """The options that map its columns and labels."""
    columns: dict[str, list[str]] = Field(default_factory=dict)
    """The fields that were taken for each part, and under `UNUSED` the others."""

    @property
    def identity(self) -> str:
        """The same for runs that ask the same questions, with the same labels."""
        return f"{self.sha256} {self.legend}"

    @property
    def columns_taken(self) -> str:
        """As `--column` would name them. A field that has its part's name stands alone."""
        taken = {part: " + ".join(names) for part, names in self.columns.items() if part != UNUSED}
        shown = ", ".join(part if own == part else f"{part}={own}" for part, own in taken.items())
        unused = ", ".join(self.columns.get(UNUSED, ()))
        return f"{shown}; {UNUSED}: {unused}" if unused else shown


class RunInfo(Record):
    version: int = RUN_VERSION
    data: DataInfo
    questions: int
    """How many rows the finished run has."""
    config: Config
    model: dict[str, Any] | None = None
    """The settings that can change a reply: `model`, `temperature` and so on."""
    server: str | None = None
    prompts: dict[str, str] = Field(default_factory=dict)
    """Each prompt's hash, if there is a model."""
    versions: dict[str, str] = Field(default_factory=dict)
    started: str = ""

    @property
    def simulation(self) -> str:
        """The warning that goes with every figure and answer of a simulated run, or else ""."""
        name = str((self.model or {}).get("model"))
        if not name.startswith(SIMULATED):
            return ""
        return (
            f"{SIMULATION} ({name}). The Solver gives Z3's verdict, or at that rate "
            "another at random. This measures the routing and the decoding, and no model."
        )


@dataclass(frozen=True)
class Row:
    """A line of `results.jsonl`: a trace's JSON, with the fields that only scoring may see."""

    stored: dict[str, Any]
    index: int
    verdict: Verdict | None
    status: Status
    label: str | None
    """A verdict, `DOES_NOT_FOLLOW`, or for multiple choice an option's letter."""
    story: str
    id: str | None
    line: int | None
    hops: int | None
    tags: dict[str, Any]
    bad_row: bool
    """The input could not be read. The trace's note says why, and its question is a stand-in."""
    offset: int = 0
    """Where the line starts in its file."""

    @classmethod
    def parse(cls, line: bytes, offset: int = 0) -> Self | None:
        """None for a line that is torn or damaged."""
        try:
            stored = from_json(line)
            index, verdict, label = stored["index"], stored["verdict"], stored.get("label")
            if type(index) is not int or index < 0:
                return None
            return cls(
                stored,
                index,
                None if verdict is None else Verdict(verdict),
                Status(stored["status"]),
                label if label in (None, DOES_NOT_FOLLOW) or "choice" in stored else Verdict(label),
                str(stored.get("story", index)),
                stored.get("id"),
                stored.get("line"),
                stored.get("hops"),
                stored.get("tags") or {},
                bool(stored.get("bad_row")),
                offset,
            )
        except (ValueError, TypeError, KeyError):
            return None

    @property
    def answer(self) -> str | None:
        """What is held against the label: the verdict, or the choice. None for an error."""
        if self.verdict and "choice" in self.stored:
            return self.stored["choice"] or NO_CHOICE
        return self.verdict

    @property
    def asked(self) -> str:
        """The statement, or for multiple choice the option chosen, or else the instruction."""
        question = self.stored.get("question")
        return str(question.get("statement", "")) if isinstance(question, dict) else ""

    @property
    def right(self) -> bool | None:
        """None if there is no label. An error is no answer, so it is never right."""
        return None if self.label is None else meets(self.answer, self.label)

    @property
    def decider(self) -> Decider:
        if self.status is Status.JUDGED:
            # As `Trace.guesses`, which would cost a parse of every formula.
            grades = {a.get("grade") or usual_grade(a) for a in self.stored.get("assumptions", ())}
            return Decider.GUESS if grades - {g for g in Grade if g.proves} else Decider.MODEL
        found = self.status in (Status.PROVED, Status.OPEN, Status.INCONSISTENT)
        return Decider.Z3 if found else Decider.DEFAULT

    @property
    def calls(self) -> list[dict[str, Any]]:
        return [call for step in self.stored.get("steps", ()) for call in step["calls"]]

    @cached_property
    def trace(self) -> Trace:
        """Made on first use, since it parses every formula. `stored` has the same as JSON."""
        return load_trace(self.stored)


def row_line(item: Item, trace: Trace) -> bytes:
    """The line of `results.jsonl` for an answered item."""
    answer = trace.choice if isinstance(trace, ChoiceTrace) else trace.verdict
    head = {
        "index": item.index,
        "id": item.id,
        "label": item.label,
        "correct": meets(answer, item.label) if item.label and trace.verdict else None,
        "story": item.story,
        "line": item.line,
        "hops": item.hops,
        "tags": item.tags,
        "bad_row": item.question is None,
    }
    if item.choices and not isinstance(trace, ChoiceTrace):
        head["choice"] = None
    line = f"{json.dumps(head, separators=(',', ':'))[:-1]},{trace.model_dump_json()[1:]}\n"
    # Many readers take these three for line ends.
    for character in "\x85\u2028\u2029":
        line = line.replace(character, f"\\u{ord(character):04x}")
    return line.encode()


@dataclass(frozen=True)
class Run:
    """A run folder, finished or not."""

    folder: Path
    info: RunInfo

    @classmethod
    def open(cls, path: str | Path) -> Self:
        """`path` is the folder, or one of its two files."""
        folder = Path(path)
        if folder.name in (RUN_FILE, RESULTS_FILE):
            folder = folder.parent
        if not (file := folder / RUN_FILE).is_file():
            fault = f"it has no {RUN_FILE}" if folder.is_dir() else "there is no such folder"
            raise InputError(f"{path} is not a run: {fault}")
        text = read_text(file)
        try:
            stored = from_json(text)
            version = stored["version"]
            newer = version > RUN_VERSION
        except (ValueError, TypeError, KeyError):
            raise InputError(f"{file} is damaged, or was not written by hexreason") from None
        if newer:
            raise InputError(f"{file} has format {version}; upgrade hexreason to open it")
        try:
            return cls(folder, RunInfo.model_validate(stored))
        except ValidationError as error:
            raise InputError(f"{file} is damaged: {input_error(error)}") from None

    def rows(self) -> Iterator[Row]:
        """The rows in the order in which they were written, one at a time.

        A torn or repeated line is passed over, so an unfinished run has too few.
        """
        seen = bytearray(self.info.questions)
        for _, row in stored_lines(self.folder / RESULTS_FILE):
            if row and row.index < len(seen) and not seen[row.index]:
                seen[row.index] = True
                yield row

    def marked(self, row: Row) -> Row:
        """The row to show on its own: if the run is a simulation, its trace's notes say so."""
        if not self.info.simulation:
            return row
        notes = [self.info.simulation, *row.stored.get("notes", ())]
        return replace(row, stored=row.stored | {"notes": notes})

    def row_at(self, offset: int) -> Row:
        with (self.folder / RESULTS_FILE).open("rb") as file:
            file.seek(offset)
            if row := Row.parse(file.readline(), offset):
                return row
        raise InputError(f"{self.folder / RESULTS_FILE} changed while it was read")


def find_runs(path: str | Path) -> list[Run]:
    """The run in a folder, or else those at any depth below it, in order of name."""
    if not os.path.isdir(path) or os.path.exists(Path(path, RUN_FILE)):
        return [Run.open(path)]
    runs, seen = [], set()
    for folder, below, files in os.walk(path, followlinks=True):
        if (real := os.path.realpath(folder)) in seen:
            below.clear()
        elif RUN_FILE in files:
            runs.append(Run.open(folder))
        seen.add(real)
        below.sort()
    if not runs:
        raise InputError(f"{path} is not a run: it has no {RUN_FILE}, and no folder in it has")
    return runs


def stored_lines(results: Path) -> Iterator[tuple[bytes, Row | None]]:
    if results.exists():
        with results.open("rb") as file:
            offset = 0
            for line in file:
                yield line, Row.parse(line, offset)
                offset += len(line)
