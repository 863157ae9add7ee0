"""Confirm every step of every derivation for some files of questions, and count the large steps.

    python -m scripts.check_derivations FILE... [--translator given] [--logic forward] [--cvc5]

Each explanation is written as JSON and read back, so only what a user is shown gets checked.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from hexreason.benchmarks.items import read_items
from hexreason.explain.confirm import Malformed, obligations
from hexreason.explain.explain import explain, problem_of
from hexreason.explain.explanation import Explanation
from hexreason.graph.pipeline import Pipeline
from hexreason.graph.trace import Trace
from hexreason.logic.formula import Formula, negate
from hexreason.logic.prover import entails
from hexreason.logic.smtlib import encode
from hexreason.logic.verdict import Status
from hexreason.records.config import Config

COLUMNS = ("questions", "derivations", "steps", "fallback", "faults", "open", "worlds", "settled")


def cvc5_entails(cited: Sequence[Formula], claim: Formula) -> bool:
    """A second opinion, from a solver that shares no code with Z3."""
    import cvc5  # type: ignore[import-untyped]

    theory = encode([*cited, negate(claim)])
    script = theory.preamble + "".join(f"(assert {formula})" for formula in theory.formulas)
    solver = cvc5.Solver(cvc5.TermManager())
    solver.setLogic("ALL")
    solver.setOption("full-saturate-quant", "true")
    solver.setOption("tlimit-per", "10000")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "step")
    while not (command := parser.nextCommand()).isNull():
        command.invoke(solver, parser.getSymbolManager())
    return bool(solver.checkSat().isUnsat())


def faults(trace: Trace, explanation: Explanation, *, second_opinion: bool) -> Iterator[str]:
    if (problem := problem_of(trace)) is None:
        return
    try:
        for number, cited, claim in obligations(problem, explanation.derivation):
            if not entails(cited, claim, logic=problem.logic):
                yield f"Z3 does not confirm step {number}"
            if second_opinion and not cvc5_entails(cited, claim):
                yield f"cvc5 does not confirm step {number}"
    except Malformed as fault:
        yield str(fault)


def _gaps(trace: Trace, explanation: Explanation) -> list[str]:
    """Forward logic may leave a question open that has no world each way."""
    return list(explanation.notes) if trace.config.logic == "classical" else []


def check(path: Path, pipeline: Pipeline, limit: int | None, second_opinion: bool) -> Counter[str]:
    tally: Counter[str] = Counter()
    for item in islice(read_items(path), limit):
        if item.question is None:
            continue
        trace = pipeline.run(item.question)
        started = time.process_time()
        stored = explain(trace).model_dump_json()
        tally["microseconds"] += round((time.process_time() - started) * 1e6)
        explanation = Explanation.model_validate_json(stored)
        found = list(faults(trace, explanation, second_opinion=second_opinion))
        large = sum(step.rule == "prover" for step in explanation.derivation)
        for remark in [*found, *["one large step"] * large, *_gaps(trace, explanation)]:
            print(f"{path.name}, question {item.index}: {remark}", file=sys.stderr)
        is_open = trace.status is Status.OPEN
        tally.update(
            questions=1,
            derivations=int(bool(explanation.derivation)),
            steps=len(explanation.derivation),
            fallback=large,
            faults=len(found),
            open=int(is_open),
            worlds=int(is_open and len(explanation.worlds) == 2),
            settled=int(is_open and bool(explanation.settlers)),
        )
    return tally


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="Confirm every step of every derivation.")
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--translator", choices=("english", "given"), default="english")
    parser.add_argument("--logic", choices=("classical", "forward"), default="classical")
    parser.add_argument("--limit", type=int, help="the most questions from each file")
    parser.add_argument("--cvc5", action="store_true", help="also ask cvc5 about each step")
    args = parser.parse_args(argv)
    pipeline = Pipeline(Config(translator=args.translator, logic=args.logic))
    print(f"{'file':<28}", *(f"{column:>11}" for column in COLUMNS), "CPU ms each")
    total: Counter[str] = Counter()
    for path in args.files:
        tally = check(path, pipeline, args.limit, args.cvc5)
        total.update(tally)
        each = tally["microseconds"] / 1000 / max(tally["questions"], 1)
        cells = (f"{tally[column]:>11}" for column in COLUMNS)
        print(f"{path.name:<28}", *cells, f"{each:>11.1f}", flush=True)
    share = total["fallback"] / max(total["steps"], 1)
    print(f"{total['steps']} steps, {total['faults']} faults, {share:.2%} fallback steps")
    return 1 if total["faults"] else 0


if __name__ == "__main__":
    sys.exit(main())
