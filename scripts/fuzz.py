"""Feed a reader generated and mutated text, and fail on a crash, a hang or a broken promise.

python scripts/fuzz.py formulas|english|replies SECONDS [--seed N] [--case N]

Each input comes from the seed and its own number alone, so `--case N` replays one.
"""

import argparse
import json
import re
import signal
import sys
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain, count
from random import Random
from typing import Any

from fuzz_inputs import english_problem, formula_text, reply_text

from hexreason.agents.paper.argument import Argument, read_loosely
from hexreason.agents.paper.citations import reasons_in
from hexreason.agents.paper.planner import Routes
from hexreason.agents.paper.structurer import Analysis, Unsound, structure_of
from hexreason.agents.translators.model_reply import Formulas
from hexreason.agents.translators.written import written_sentence
from hexreason.assumptions.english.offers import english_offers
from hexreason.english.reader import read
from hexreason.english.sentences import split_sentences
from hexreason.llm.replies import UnreadableReply, read_object, read_verdict, split_reasoning
from hexreason.logic.formula import Formula
from hexreason.logic.lenient.salvage import salvage
from hexreason.logic.parser import looks_like_formula, parse
from hexreason.logic.printer import show, show_ascii
from hexreason.logic.tokens import FormulaError
from hexreason.logic.walk import free_variables
from hexreason.records.assumption import Assumption, Grade

CPU_SECONDS_AN_INPUT = 4.0


class Hang(BaseException):
    """Not an `Exception`, so that no reader can swallow it."""


def check_formula(formula: Formula) -> None:
    assert not free_variables(formula), "a variable is free"
    for printer in (show, show_ascii):
        assert parse(printer(formula)) == formula, f"{printer.__name__} changes it"


def try_formula(text: str) -> bool:
    looks_like_formula(text)
    for guess in (False, True):
        try:
            salvage(text, guess=guess)
        except FormulaError as error:
            assert 0 <= error.at <= len(text) and "\n" not in str(error), "the message is amiss"
        sentence, _ = written_sentence("Every cat purrs.", text, guess=guess)
        assert sentence.formula or sentence.problem, "unread for no reason"
        if sentence.formula:
            check_formula(sentence.formula)
    try:
        strict = parse(text)
    except FormulaError:
        return False
    check_formula(strict)
    return True


def try_english(texts: list[str]) -> bool:
    assert all(piece.strip() for piece in split_sentences(" ".join(texts))), "an empty sentence"
    reading = read(texts[:-1], texts[-1])
    for line in (*reading.premises, reading.statement):
        assert line.formula or line.problem, "unread for no reason"
        if line.formula:
            check_formula(line.formula)
    for offer in chain.from_iterable(map(english_offers(reading), Grade)):
        if isinstance(offer, Assumption):
            assert offer.formula is not None, "an assumption has no formula"
            check_formula(offer.formula)
    return reading.statement.formula is not None


def try_reply(text: str) -> bool:
    answer, _ = split_reasoning(text)
    reasons_in(answer, premises=5)
    readers: list[Callable[[], object]] = [
        lambda: read_verdict(answer),
        lambda: read_loosely(answer),
        lambda: read_object(answer, Argument),
        lambda: read_object(answer, Routes),
        lambda: structure_of("All cats purr.", read_object(answer, Analysis)),
        lambda: _use(read_object(answer, Formulas)),
    ]
    understood = False
    for reader in readers:
        with suppress(UnreadableReply, Unsound):
            reader()
            understood = True
    return understood


def _use(reply: Formulas) -> None:
    for key, templates in reply.glossary().items():
        for template in templates:
            template.format(*"x" * int(key.rpartition("/")[2]))
    for written in reply.written().values():
        written_sentence("Every cat purrs.", written, guess=True)


TARGETS: dict[str, tuple[Callable[[Random], Any], Callable[[Any], bool]]] = {
    "formulas": (formula_text, try_formula),
    "english": (english_problem, try_english),
    "replies": (reply_text, try_reply),
}


def _hang(*_: object) -> None:
    raise Hang(f"over {CPU_SECONDS_AN_INPUT} s")


def _kind(fault: BaseException) -> str:
    """What tells one fault from another: its type, its place and its message less the figures."""
    frames = [f for f in traceback.extract_tb(fault.__traceback__) if f.name != "_hang"]
    place = f"{frames[-1].filename.rpartition('hexreason/')[2]}:{frames[-1].lineno}"
    return f"{type(fault).__name__} at {place}: {re.sub('[0-9]+', 'N', str(fault))[:80]}"


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="Fuzz one of the three readers.")
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("seconds", type=float)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--case", type=int, metavar="N", help="print and run this input alone")
    args = parser.parse_args(argv)
    generate, attempt = TARGETS[args.target]
    if args.case is not None:
        given = generate(Random(f"{args.seed}/{args.case}"))
        print(json.dumps(given))
        attempt(given)
        return 0
    signal.signal(signal.SIGPROF, _hang)
    faults: dict[str, list[tuple[int, int]]] = {}
    end, understood, slowest = time.monotonic() + args.seconds, 0, (0.0, 0)
    for case in count():
        given, start = generate(Random(f"{args.seed}/{case}")), time.process_time()
        try:
            signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS_AN_INPUT)
            understood += attempt(given)
        except (Exception, Hang) as fault:
            if (kind := _kind(fault)) not in faults:
                print(f"case {case}: {kind}", flush=True)
            faults.setdefault(kind, []).append((len(json.dumps(given)), case))
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
        slowest = max(slowest, (time.process_time() - start, case))
        if time.monotonic() > end:
            break
    for kind, cases in faults.items():
        print(f"{len(cases)} of {kind}; the shortest is case {min(cases)[1]}")
    print(
        f"{args.target}: {case + 1:,} inputs, {understood:,} read,"
        f" {sum(map(len, faults.values()))} faults; slowest {slowest[0]:.2f} s (case {slowest[1]})"
    )
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
