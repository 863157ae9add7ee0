"""The accuracy tables of docs/results.md.

`python -m scripts.results` answers the five sets with no model, literally and with their
conventions, and rewrites that table. With run folders as arguments, it prints theirs.
"""

import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from hexreason import evaluate, read_run
from hexreason.benchmarks.datasets import DATASETS
from hexreason.benchmarks.reports.statistics import accuracy
from hexreason.benchmarks.runs import Decider

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs" / "results.md"
DATA = ROOT.parent / "shared" / "data" / "report"
START, END = "<!-- sets -->\n", "<!-- /sets -->"


def cells(folder: Path) -> list[str]:
    rows = read_run(folder)
    right = np.array([bool(row["correct"]) for row in rows], dtype=float)
    stories = np.unique([row["story"] for row in rows], return_inverse=True)[1]
    value, low, high = (100 * share for share in accuracy(right, stories))
    proved = right[[row["status"] == "proved" for row in rows]]
    guessed = right[[row["decider"] == Decider.GUESS for row in rows]]
    by_z3 = np.mean([row["decider"] in (Decider.Z3, Decider.GUESS) for row in rows])
    return [
        f"{value:.1f} ({low:.0f}–{high:.0f})",
        *(f"{part.sum():.0f}/{len(part)}" if len(part) else "–" for part in (proved, guessed)),
        f"{100 * by_z3:.0f}",
        f"{np.mean([row['calls'] for row in rows]):.1f}",
    ]


def table(runs: Iterable[tuple[str, Path]], *, calls: bool) -> str:
    heads = ["run", "accuracy %", "proofs right", "guesses right", "Z3 %", "calls"]
    rows = [heads, ["---", *["--:"] * 5], *([name, *cells(folder)] for name, folder in runs)]
    return "".join(f"| {' | '.join(row if calls else row[:-1])} |\n" for row in rows)


def without_a_model(scratch: Path) -> Iterable[tuple[str, Path]]:
    for name, dataset in DATASETS.items():
        readings = {dataset.title: ["none"]}
        if conventions := dataset.declares.get("assume"):
            readings[f"{dataset.title}, with conventions"] = conventions
        for title, assume in readings.items():
            options = {"model": "", "method": "checked", "translator": "english", "assume": assume}
            yield title, evaluate(name, scratch / title, data_dir=DATA, **options)


def main(folders: list[str]) -> None:
    if folders:
        print(table(((folder, Path(folder)) for folder in folders), calls=True))
        return
    with TemporaryDirectory() as scratch:
        measured = table(without_a_model(Path(scratch)), calls=False)
    before, rest = PAGE.read_text(encoding="utf-8").split(START)
    PAGE.write_text(f"{before}{START}{measured}{rest[rest.index(END) :]}", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
