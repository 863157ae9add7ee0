"""The table of docs/results.md from recorded model output, and what each part wins.

Run `python -m scripts.recordings FOLDER`. Every `recorded-*.jsonl` under the folder
is answered with `--translator given`.
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from hexreason.api.agents import CHECKED
from hexreason.benchmarks.items import read_items
from hexreason.errors import InputError
from hexreason.graph.pipeline import Pipeline
from hexreason.logic.verdict import Status, Verdict
from hexreason.records.assumption import CONVENTIONS
from hexreason.records.config import Config
from hexreason.records.question import Question

FOLIO = {"translator": "given", "assume": CONVENTIONS, "existential_import": False}
"""The recordings are of FOLIO's questions, so they take its conventions."""
SAMPLES = (1, 2, 3, 5, 10)


@dataclass(frozen=True, eq=False)
class Recording:
    name: str
    questions: tuple[tuple[Question, Verdict], ...]

    @property
    def samples(self) -> int:
        """The most translations that any question has, up to the most that are tabled."""
        most = max(len(question.translations) for question, _ in self.questions)
        return min(max(most, 1), max(SAMPLES))


@dataclass(frozen=True)
class Marks:
    questions: int
    right: int
    proved: int
    proved_right: int
    drawn: int

    def __str__(self) -> str:
        return f"{100 * self.right / self.questions:.1f}"


def recordings(folder: Path) -> list[Recording]:
    found = []
    for path in sorted(folder.rglob("recorded-*.jsonl")):
        questions = []
        for item in read_items(path):
            if item.question is None or item.label is None:
                raise InputError(f"{path}: {item.error or f'line {item.line} has no answer'}")
            questions.append((item.question, item.label))
        if questions:
            name = path.relative_to(folder).with_suffix("").as_posix().replace("recorded-", "")
            found.append(Recording(name, tuple(questions)))
    if not found:
        raise InputError(f"there is no recorded-*.jsonl with questions under {folder}")
    return found


@cache
def score(recording: Recording, config: Config) -> Marks:
    pipeline = Pipeline(config)
    right = proved = proved_right = drawn = 0
    for question, label in recording.questions:
        trace = pipeline.run(question)
        right += trace.verdict is label
        proved += trace.status is Status.PROVED
        proved_right += trace.status is Status.PROVED and trace.verdict is label
        drawn += trace.drawn
    return Marks(len(recording.questions), right, proved, proved_right, drawn)


def by_samples(found: Sequence[Recording]) -> Iterator[Sequence[object]]:
    yield "recording", "K", "vote", "strict", "checked", "right", "proofs right", "drawn"
    for recording in found:
        for samples in (k for k in SAMPLES if k <= recording.samples):
            config = Config(**FOLIO, samples=samples)
            checked = score(recording, config)
            yield (
                recording.name,
                samples,
                score(recording, config.model_copy(update={"method": "prove"})),
                score(recording, config.model_copy(update={"strict": True})),
                checked,
                f"{checked.right}/{checked.questions}",
                f"{checked.proved_right}/{checked.proved}",
                f"{checked.drawn / checked.questions:.1f}",
            )


def by_part(found: Sequence[Recording]) -> Iterator[Sequence[object]]:
    """The questions that each part wins in the default configuration."""
    yield "part", *(recording.name for recording in found)
    for part in CHECKED.parts("given"):
        whole, less = Config(**FOLIO), Config(**FOLIO, without=(part,))
        gains = (score(r, whole).right - score(r, less).right for r in found)
        yield f"`{part}`", *(f"{gain:+}" if gain else "0" for gain in gains)


def print_table(rows: Iterator[Sequence[object]]) -> None:
    for number, row in enumerate(rows):
        print(f"| {' | '.join(map(str, row))} |", flush=True)
        if number == 0:
            print("|---" + "|--:" * (len(row) - 1) + "|")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m scripts.recordings", description="Marks recorded translations."
    )
    parser.add_argument("folder", type=Path, help="holds recorded-*.jsonl, at any depth")
    try:
        found = recordings(parser.parse_args(arguments).folder)
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print_table(by_samples(found))
    print()
    print_table(by_part(found))
    return 0


if __name__ == "__main__":
    sys.exit(main())
