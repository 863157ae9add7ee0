"""Seeded samples of named data sets, as a folder that `--data-dir` takes."""

import argparse
import json
from pathlib import Path
from random import Random

from hexreason.benchmarks.datasets import open_data
from hexreason.benchmarks.legend import USUAL


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--sets", nargs="+", default=["folio", "proverqa", "republicqa"])
    parser.add_argument("--size", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--data-dir", type=Path)
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    for name in args.sets:
        with open_data([(name, USUAL)], args.data_dir) as (data,):
            sample = Random(args.seed).sample(json.loads(data.path.read_bytes()), args.size)
        (args.out / f"{name}.json").write_text(json.dumps(sample), encoding="utf-8")


if __name__ == "__main__":
    main()
