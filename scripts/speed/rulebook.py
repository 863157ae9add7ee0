"""A warm question against a rulebook, beside Z3 alone on the same formulas.

python -m scripts.speed.rulebook [--rules 100 1000 10000] [--questions 30]
"""

import argparse
import random
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import product
from pathlib import Path
from statistics import mean
from typing import NamedTuple, TypeVar

from hexreason.api.reasoner import Reasoner
from scripts.speed import bare

T = TypeVar("T")

_SYLLABLES = [c + v for c in "bdfgklmnprtvz" for v in "aeiou"]
_WORDS = ["".join(parts) + "ful" for parts in product(_SYLLABLES, repeat=3)]
_RULES_A_TOPIC = 10


class Asked(NamedTuple):
    statement: str
    premises: list[str]


def topics(size: int, questions: int) -> tuple[list[str], list[Asked]]:
    """Sections of ten rules, with amounts and exceptions, that share their subject."""
    chance = random.Random(size)
    words = iter(chance.sample(_WORDS, size * 2))
    rules, asked = [], []
    for _ in range(size // _RULES_A_TOPIC):
        a, b, c, d, e, f, g, h, i, j = (next(words) for _ in range(10))
        rules += [
            f"Every customer who is {a} is {b}.",
            f"Customers who are {b} and have paid over {chance.randint(5, 50)} dollars are {c}.",
            f"Customers who are {c} are {d} unless they are {e}.",
            f"No customer who is {e} is {d}.",
            f"Every customer who is {d} is {f}.",
            f"Every customer who is {f} is {g} or {h}.",
            f"Every customer who is {g} is {i}.",
            f"Every customer who is {h} is {i}.",
            f"No customer who is {i} is {j}.",
            f"Every customer who is {j} is {a}.",
        ]
        facts = [
            f"Dana is a customer who is {a}.",
            "Dana has paid 60 dollars.",
            f"Dana is not {e}.",
        ]
        asked += [Asked(f"Dana is {goal}.", facts) for goal in (i, j, g)]
        asked.append(Asked("Dana is purple.", facts))  # a word that no rule has
    return rules, [chance.choice(asked) for _ in range(questions)]


def web(size: int, questions: int) -> tuple[list[str], list[Asked]]:
    """Each rule builds on earlier ones, and the facts set nearly all of them off."""
    chance = random.Random(size)
    words = chance.sample(_WORDS, size + 4)
    rules = []
    for place, word in enumerate(words[3:-1], 3):
        first, second = chance.sample(words[:place], 2)
        rules.append(f"Customers who are {first} and {second} are {word}.")
    facts = ["Dana is a customer.", *(f"Dana is {word}." for word in words[:3])]
    return rules, [
        Asked(f"Dana is {'not ' * (n % 3 == 1)}{word}.", facts[:-1] if n % 3 == 2 else facts)
        for n, word in enumerate(chance.choices(words[size // 2 : -1], k=questions))
    ]


def _timed(action: Callable[..., T], *arguments: object) -> tuple[T, float]:
    started = time.process_time()
    return action(*arguments), time.process_time() - started


def measure(rules: list[str], questions: list[Asked]) -> Iterator[str]:
    """The cells of one row. Every verdict must be the baseline's."""
    with tempfile.TemporaryDirectory() as folder:
        policy = Path(folder) / "policy.txt"
        policy.write_text("\n".join(rules), encoding="utf-8")
        path, compiling = _timed(Reasoner(model="").compile, policy)
        reasoner = Reasoner(model="", rulebook=path)
    reasoner.ask(*questions[0])
    ours, loading, checking, proofs = [], [], [], 0
    for question in questions[1:]:
        answer, seconds = _timed(reasoner.ask, *question)
        translation = answer.trace.translation
        if translation is None or answer.unread:
            raise SystemExit(f"not read: {answer.unread[:3]}")
        *premises, statement = (s.formula for s in translation.sentences if s.formula is not None)
        checks, loaded = _timed(bare.load, bare.script(premises, statement))
        verdict, checked = _timed(checks)
        if verdict is not answer.verdict:
            raise SystemExit(f"{question}: {answer}, but Z3 alone says {verdict}")
        proofs += verdict.decisive
        ours.append(seconds)
        loading.append(loaded + checked)
        checking.append(checked)
    if not proofs:
        raise SystemExit("no question was proved, so the facts do not meet the rules")
    yield f"{compiling:.1f}"
    yield from (f"{1000 * mean(times):.1f}" for times in (ours, checking, loading))
    yield from (f"{mean(ours) / mean(times):.2f}" for times in (checking, loading))


def main() -> None:
    parser = argparse.ArgumentParser(description="Time warm questions against rulebooks.")
    parser.add_argument("--rules", type=int, nargs="+", default=[100, 1_000, 10_000])
    parser.add_argument("--questions", type=int, default=30)
    args = parser.parse_args()
    print("CPU time; a question is English, and goes through the whole graph.\n")
    print(
        "| policy | rules | compile, s | question, ms | Z3 checks, ms | Z3 load and checks, ms"
        " | ratio to checks | ratio to load and checks |"
    )
    print("|---" * 8 + "|")
    for shape, size in product((topics, web), args.rules):
        cells = measure(*shape(size, args.questions + 1))
        print("|", " | ".join([shape.__name__, f"{size:,}", *cells]), "|", flush=True)


if __name__ == "__main__":
    main()
