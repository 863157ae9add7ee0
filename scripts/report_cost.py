"""Measure `hexreason report` on 20,000 rows beside 2,000, for one run and for two.

Run from the checkout as `python -m scripts.report_cost FILE`. The first questions of FILE are
answered in each logic, and their rows are repeated under new indices and stories. Times are the
command's CPU times, with its start-up.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from hexreason.benchmarks.runs import RESULTS_FILE, RUN_FILE, Run

ANSWERED, SIZES, LOGICS = 200, (2_000, 20_000), ("forward", "classical")


def cpu_seconds(*arguments: object) -> float:
    before = sum(os.times()[2:4])
    command = [sys.executable, "-m", "hexreason", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)
    return sum(os.times()[2:4]) - before


def repeat(run: Run, folder: Path, size: int) -> None:
    rows = sorted(run.rows(), key=lambda row: row.index)
    folder.mkdir(parents=True)
    (folder / RUN_FILE).write_text(
        run.info.model_copy(update={"questions": size}).model_dump_json()
    )
    with (folder / RESULTS_FILE).open("w", encoding="utf-8") as file:
        for index in range(size):
            row = rows[index % len(rows)]
            renamed = {"index": index, "story": f"{index // len(rows)} {row.story}"}
            file.write(json.dumps(row.stored | renamed) + "\n")


def main(source: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        for logic in LOGICS:
            options = ("--translator", "english", "--limit", ANSWERED, "--logic", logic)
            cpu_seconds("bench", source, *options, "--out", home / logic)
            for size in SIZES:
                repeat(Run.open(home / logic), home / str(size) / logic, size)
        for title, below in (("one run", LOGICS[0]), ("two runs", "")):
            outputs = ("--format", "terminal", "--html", home / "report.html")
            small, large = (cpu_seconds("report", home / str(n) / below, *outputs) for n in SIZES)
            print(f"{title:<9}{small:.1f} s, then {large:.1f} s: {large / small:.1f} times")


if __name__ == "__main__":
    main(sys.argv[1])
