"""How the cost of `lint` grows with the rules. Ten times the rules may cost fifteen times as much.

python -m scripts.speed.lint [--rules 100 1000]
"""

import argparse
import random
import sys
import time
from collections import Counter
from itertools import product

from hexreason.logic.parser import parse
from hexreason.records.translation import Sentence
from hexreason.rulebooks.lint import lint
from hexreason.rulebooks.rulebook import PolicyRule, Rulebook

_MOST_GROWTH = 1.5
_SYLLABLES = [c + v for c in "bdfgklmnprtvz" for v in "aeiou"]
_WORDS = ["".join(parts).title() for parts in product(_SYLLABLES[::4], _SYLLABLES)]
SECTIONS = {
    "amounts in conditions": [
        "years(x) > {n} → {a}(x)",
        "{a}(x) ∧ salary(x) < {n}000 → {b}(x)",
        "{b}(x) ∧ ¬{c}(x) → {d}(x)",
        "{c}(x) → ¬{d}(x)",
        "{d}(x) → {e}(x) ∨ {f}(x)",
        "{e}(x) → {g}(x)",
        "{f}(x) → {g}(x)",
        "{g}(x) → ¬{h}(x)",
        "{h}(x) → {a}(x)",
        "years(x) > {n}0 → {a}(x)",
    ],
    "amounts in results": [
        "years(x) ≥ {n} → {a}(x)",
        "years(x) < {n} → {b}(x)",
        "{a}(x) → ¬{b}(x)",
        "{a}(x) → {c}_days(x) = 25",
        "{b}(x) → {c}_days(x) = 20",
        "{c}_days(x) > 22 ∧ FullTime(x) → {d}(x)",
        "{d}(x) → {e}_pay(x) ≤ {n}00",
        "{f}(x) → salary(x) ≥ {n}000",
        "∃y ({g}(y) ∧ Owns(x, y)) → {h}(x)",
        "{f}(x) → {e}_pay(x) ≤ {n}0",
    ],
}


def policy(section: list[str], size: int) -> Rulebook:
    """Sections of ten rules. All are about employees, and share their years and salaries."""
    chance = random.Random(size)
    words = iter(chance.sample(_WORDS, size * 8 // len(section)))
    texts = []
    for _ in range(size // len(section)):
        own = dict(zip("abcdefgh", words, strict=False), n=str(chance.randint(2, 60)))
        texts += [f"∀x (Employee(x) ∧ {rule.format(**own)})" for rule in section]
    return Rulebook(tuple(PolicyRule(Sentence(text=text, formula=parse(text))) for text in texts))


def main() -> int:
    parser = argparse.ArgumentParser(description="Time lint on a small and a large rulebook.")
    parser.add_argument("--rules", type=int, nargs=2, default=[100, 1_000])
    small, large = parser.parse_args().rules
    print(f"| policy | CPU s for {small} | for {large} | ratio | faults |\n" + "|---" * 5 + "|")
    lint(policy(next(iter(SECTIONS.values())), 10))
    ratios = []
    for name, section in SECTIONS.items():
        seconds = []
        for book in (policy(section, small), policy(section, large)):
            started = time.process_time()
            kinds = Counter(fault.kind for fault in lint(book))
            seconds.append(time.process_time() - started)
        ratios.append(seconds[1] / seconds[0])
        found = ", ".join(f"{count} {kind}" for kind, count in kinds.items())
        print(f"| {name} | {seconds[0]:.2f} | {seconds[1]:.2f} | {ratios[-1]:.1f} | {found} |")
    return int(max(ratios) > _MOST_GROWTH * large / small)


if __name__ == "__main__":
    sys.exit(main())
