"""Measure again every table of docs/results.md, or those named: `python scripts/results.py sets`.

Each command runs afresh in a scratch folder, and the page gets the command beside its output.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs" / "results.md"
DATA = "../shared/data/report"

BLOCKS = {
    "sets": [
        f"bench all --data-dir {DATA} --out runs/five",
        "report runs/five --table accuracy,paper,status --format markdown",
    ],
    "ablation": [
        f"ablate {DATA}/recorded-gpt-4-x10.jsonl hexagon --translator given --samples 10 "
        "--out runs/ablation --table ablation --format markdown"
    ],
    "simulation": [
        "ablate hexagon --simulate 0.1 --out runs/simulation --table ablation --format markdown"
    ],
}
"""The last command of each block prints its tables."""


def measure(commands: list[str], scratch: Path) -> str:
    """With no key, model or settings of the user's."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("HEXREASON", "OPENAI"))}
    environment["XDG_CONFIG_HOME"] = str(scratch)
    for command in commands:
        words = [re.sub(r"^\.\.", lambda _: str(ROOT.parent), w) for w in shlex.split(command)]
        done = subprocess.run(
            [sys.executable, "-m", "hexreason", *words],
            cwd=scratch,
            env=environment,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        if done.returncode:
            sys.exit(f"hexreason {command} failed, so its tables were left as they were")
    shown = "".join(f"hexreason {command}\n" for command in commands)
    return f"```sh\n{shown}```\n\n{re.sub(r'(?m)^## ', '### ', done.stdout)}"


def published() -> str:
    from hexreason.benchmarks.reports.formats import markdown_body
    from hexreason.benchmarks.reports.published import published_ablations

    return markdown_body(published_ablations())


def fill(name: str, text: str) -> None:
    start, end = f"<!-- {name} -->\n", f"<!-- /{name} -->"
    before, rest = PAGE.read_text(encoding="utf-8").split(start)
    PAGE.write_text(f"{before}{start}{text}{rest[rest.index(end) :]}", encoding="utf-8")


def main(names: list[str]) -> None:
    if unknown := set(names) - BLOCKS.keys():
        sys.exit(f"there is no table {unknown.pop()}; choose from: {', '.join(BLOCKS)}")
    fill("published", published())
    for name in names or BLOCKS:
        with TemporaryDirectory() as scratch:
            fill(name, measure(BLOCKS[name], Path(scratch)))


if __name__ == "__main__":
    main(sys.argv[1:])
