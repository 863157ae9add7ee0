"""`hexreason generate`."""

import argparse
import json
import os
import sys
from collections.abc import Iterable
from pathlib import Path

from hexreason.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--count",
        type=int,
        default=420,
        metavar="N",
        help="how many; each 42 hold every anchor in every state (default 420)",
    )
    add("--seed", type=int, default=0, help="the same seed gives the same questions (default 0)")
    add("--depth", type=int, default=4, metavar="N", help="the longest chain, 1 to 8 (default 4)")
    add(
        "--distractors",
        type=int,
        default=4,
        metavar="N",
        help="the most idle premises in a question, 0 to 12 (default 4)",
    )
    add("--out", type=Path, metavar="FILE", help="a JSON Lines file (default: standard output)")
    add("--force", action="store_true", help="replace FILE if it holds something else")


def run(args: argparse.Namespace) -> int:
    from hexreason.benchmarks.generator import generate

    questions = generate(args.count, args.seed, depth=args.depth, distractors=args.distractors)
    lines = (json.dumps(question.row(), ensure_ascii=False) + "\n" for question in questions)
    if args.out is None:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(line.encode() for line in lines)
    else:
        _save(lines, args.out, args.force)
        print(f"Wrote {args.count:,} questions to {args.out}.", file=sys.stderr)
    return 0


def _save(lines: Iterable[str], path: Path, force: bool) -> None:
    """The file appears whole or not at all, and a different one is replaced only by force."""
    from filecmp import cmp

    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a regular file; leave out --out to print the questions")
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("w", encoding="utf-8", newline="\n") as file:
            file.writelines(lines)
        if path.exists() and not force and not cmp(partial, path, shallow=False):
            raise InputError(f"{path} already holds something else; add --force to replace it")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
