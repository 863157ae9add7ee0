"""Have cvc5 check the exported answers to a file of questions.

python scripts/recheck.py FILE... [--every N] [OPTIONS]
"""

import argparse
import sys
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import cvc5

from hexreason.api.smtlib import smtlib_of
from hexreason.benchmarks.items import read_items
from hexreason.logic.verdict import Status
from hexreason.ui.options import add_options, reasoner_from

_EXPECTED = {Status.PROVED: ["unsat"], Status.INCONSISTENT: ["unsat"], Status.OPEN: ["sat", "sat"]}


def cvc5_answers(script: str, seconds: float = 10.0) -> list[str]:
    """What cvc5 says to each check of a script, without being told what to expect."""
    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("incremental", "true")
    solver.setOption("finite-model-find", "true")
    solver.setOption("tlimit-per", str(int(seconds * 1000)))
    lines = [line for line in script.split("\n") if not line.startswith("(set-info :status")]
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, "\n".join(lines), "export")
    answers = []
    while not (command := parser.nextCommand()).isNull():
        answers += command.invoke(solver, parser.getSymbolManager()).split()[:1]
    return answers


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="Check exported answers with cvc5.")
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth question")
    add_options(parser, rulebook=True)
    args = parser.parse_args(argv)
    pipeline, refuted = reasoner_from(args).pipeline, 0
    print("file | status | exported | confirmed | cvc5 gave up | refuted")
    for path in args.files:
        tallies = {status: Counter[str]() for status in _EXPECTED}
        for item in islice(read_items(path), 0, None, args.every):
            if item.question and (trace := pipeline.run(item.question)).status in _EXPECTED:
                answers, expected = cvc5_answers(smtlib_of(trace)), _EXPECTED[trace.status]
                unsure = {*answers} - {*expected} == {"unknown"}
                result = "yes" if answers == expected else "unsure" if unsure else "no"
                tallies[trace.status][result] += 1
        for status, tally in tallies.items():
            if tally:
                counts = (tally.total(), tally["yes"], tally["unsure"], tally["no"])
                print(path.name, status, *counts, sep=" | ")
            refuted += tally["no"]
    return int(bool(refuted))


if __name__ == "__main__":
    sys.exit(main())
