"""`hexreason generate`."""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from hexreason.errors import InputError
from hexreason.ui.overwriting import check_outputs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--count",
        type=int,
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
    from hexreason.benchmarks.generator import DEFAULT_COUNT, generate

    count = DEFAULT_COUNT if args.count is None else args.count
    questions = generate(count, args.seed, depth=args.depth, distractors=args.distractors)
    lines = (question.line() for question in questions)
    if args.out is None:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(lines)
    else:
        check_outputs([("--out", args.out)])
        _save(lines, args.out, args.force)
        print(f"Wrote {count:,} questions to {args.out}.", file=sys.stderr)
    return 0


def _save(lines: Iterable[bytes], path: Path, force: bool) -> None:
    """A file that holds something else is replaced only by force."""
    from hexreason.files.writing import replacing

    if force or not path.is_file():
        with replacing(path) as file:
            file.writelines(lines)
        return
    with path.open("rb") as file:
        if any(file.read(len(line)) != line for line in lines) or file.read(1):
            raise InputError(f"{path} already holds something else; add --force to replace it")
