"""The whole pipeline beside bare Z3 and other provers; cold start; growth with the premises.

Run as `python -m scripts.speed.pipeline QUESTIONS`.
"""

import argparse
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path

from hexreason.benchmarks.items import read_items
from hexreason.graph.pipeline import Pipeline
from hexreason.logic.formula import Formula, negate
from hexreason.logic.verdict import Verdict
from hexreason.records.config import Config
from hexreason.records.question import Question
from scripts.speed import bare
from scripts.speed.rivals import rivals

COMMAND = (sys.executable, "-m", "hexreason")
Problem = tuple[list[Formula], Formula, Verdict | None]


def _seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def _process(*command: str) -> float:
    return _seconds(lambda: subprocess.run(command, check=True, capture_output=True))


def _bench(path: Path, *options: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        keyless = ("--translator", "english", "--out", folder)
        return _process(*COMMAND, "bench", str(path), *keyless, *options)


def _least(repeats: int, *timers: Callable[[], float]) -> list[float]:
    """Each timer's best time. They take turns, so that a busy moment harms all alike."""
    rounds = [[timer() for timer in timers] for _ in range(repeats)]
    return [min(times) for times in zip(*rounds, strict=True)]


def _problems(path: Path) -> Iterator[Problem]:
    pipeline = Pipeline(Config(strict=True))
    for item in read_items(path):
        trace = pipeline.run(item.question) if item.question else None
        if trace and trace.translation and (goal := trace.translation.statement.formula):
            yield [s.formula for s in trace.translation.premises if s.formula], goal, trace.verdict


def throughput(path: Path, problems: list[Problem], repeats: int) -> Iterator[str]:
    scripts = [bare.script(premises, goal) for premises, goal, _ in problems]

    def loop(fresh_context: bool) -> float:
        return _seconds(lambda: [bare.check(script, fresh_context) for script in scripts])

    fresh, reused, start, one, two = _least(
        repeats,
        partial(loop, True),
        partial(loop, False),
        partial(_bench, path, "--limit", "1"),
        partial(_bench, path, "--jobs", "1"),
        partial(_bench, path, "--jobs", "2"),
    )
    yield f"| {len(scripts)} questions | ms a question | ratio to bare Z3 |\n|---|---|---|"
    for name, seconds in {
        "bare Z3 loop, a fresh context each": fresh,
        "bare Z3 loop, one context and SimpleSolver": reused,
        "`bench --jobs 1`, start-up aside": one - start,
        "`bench --jobs 2`, start-up aside": two - start,
    }.items():
        yield f"| {name} | {1000 * seconds / len(scripts):.1f} | {seconds / fresh:.2f} |"


def other_provers(problems: list[Problem], limit: float) -> Iterator[str]:
    scripts = [bare.script(premises, goal) for premises, goal, _ in problems]
    baseline = _seconds(lambda: [bare.check(script, True, limit) for script in scripts])
    yield f"| prover, {limit:g} s a check | time ratio | agrees, of {len(problems)} | gave up |"
    yield "|---|---|---|---|"
    for name, proves in rivals().items():
        agreed = gave_up = 0
        started = time.perf_counter()
        for premises, goal, verdict in problems:
            try:
                found = proves(premises, goal, limit), proves(premises, negate(goal), limit)
            except NotImplementedError:
                found = None, None
            decisive = Verdict.TRUE if found[0] else Verdict.FALSE
            if None in found and not any(found):
                gave_up += 1
            else:
                agreed += verdict is (decisive if found.count(True) == 1 else Verdict.UNKNOWN)
        ratio = (time.perf_counter() - started) / baseline
        yield f"| {name} | {ratio:.1f} | {agreed} | {gave_up} |"


def cold_start(repeats: int) -> Iterator[str]:
    question = ("Tom is furry.", "-p", "Tom is a cat.", "-p", "Every cat is furry.")
    python, libraries, helped, version, asked = _least(
        repeats,
        partial(_process, sys.executable, "-c", "pass"),
        partial(_process, sys.executable, "-c", "import langgraph.graph, z3"),
        partial(_process, *COMMAND, "--help"),
        partial(_process, *COMMAND, "--version"),
        partial(_process, *COMMAND, "ask", *question, "--translator", "english"),
    )
    yield "| command | ms | ratio | to |\n|---|---|---|---|"
    for name, seconds, baseline, what in (
        ("--help", helped, python, "a bare Python start"),
        ("--version", version, python, "a bare Python start"),
        ("ask", asked, libraries, "importing langgraph and z3"),
    ):
        yield f"| `{name}` | {1000 * seconds:.0f} | {seconds / baseline:.2f} | {what} |"


def growth() -> Iterator[str]:
    """A chain in which every premise is needed, in words that no cache has seen."""
    pipeline, numbers = Pipeline(Config(timeout=120)), count(10_000)
    letters = str.maketrans("0123456789", "bdfgklmnpt")

    def answer(size: int) -> None:
        nouns = [f"{'o'.join(str(next(numbers)).translate(letters))}um" for _ in range(size)]
        rules = [f"Every {nouns[i]} is a {nouns[i + 1]}." for i in range(size - 1)]
        premises = (f"Tom is a {nouns[0]}.", *rules)
        trace = pipeline.run(Question(premises=premises, statement=f"Tom is a {nouns[-1]}."))
        if len(trace.used) != size:
            raise RuntimeError(f"the chain of {size} was not proved: {trace.status}")

    def peak(size: int) -> int:
        tracemalloc.start()
        answer(size)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    answer(10)
    yield "| premises | ms | ratio to row above | Python heap, MB | ratio |\n|---|---|---|---|---|"
    before = None
    for size in (10, 100, 1_000, 10_000):
        seconds = min(_seconds(partial(answer, size)) for _ in range(2))
        memory = peak(size)
        slower, larger = (
            (f"{seconds / before[0]:.1f}", f"{memory / before[1]:.1f}") if before else ("", "")
        )
        yield f"| {size:,} | {1000 * seconds:.0f} | {slower} | {memory / 1e6:.1f} | {larger} |"
        before = seconds, memory


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", type=Path, help="a question file, such as ProofWriter's")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--rival-questions", type=int, default=30)
    parser.add_argument("--rival-seconds", type=float, default=1.0)
    args = parser.parse_args()
    problems = list(_problems(args.questions))
    sample = problems[:: max(len(problems) // args.rival_questions, 1)][: args.rival_questions]
    for table in (
        throughput(args.questions, problems, args.repeats),
        other_provers(sample, args.rival_seconds),
        cold_start(args.repeats),
        growth(),
    ):
        print(*table, sep="\n", end="\n\n", flush=True)


if __name__ == "__main__":
    main()
