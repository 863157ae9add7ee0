"""Small question files, and a look at the rows that `bench` writes."""

import json

from hexreason.benchmarks.cell import Cell, Means
from hexreason.benchmarks.runner import run_cell

ANSWERS = ("True", "False", "Unknown")


def question(number):
    """A question whose answer goes round True, False, Unknown."""
    name = f"pet{number}"
    statement = (f"Furry({name})", f"¬Furry({name})", f"Black({name})")[number % 3]
    return {
        "id": f"q{number}",
        "premises": ["∀x (Cat(x) → Furry(x))", f"Cat({name})"],
        "statement": statement,
        "answer": ANSWERS[number % 3],
    }


def write_questions(path, count):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(question(number)) + "\n" for number in range(count)))
    return path


def write_english(path, count):
    """Questions that a model's Translator must be asked about. Each answer is True."""
    rows = [
        {"premises": f"All cats are furry. Pet{n} is a cat.", "statement": f"Pet{n} is furry."}
        for n in range(count)
    ]
    path.write_text(json.dumps(rows))
    return path


def run_bench(data, out, settings, watch=None, stand_in=None, **means):
    return run_cell(Cell(data, out, settings, stand_in=stand_in), Means(**means), watch)


def rows_in(folder):
    """Every line of the results, in order of index, so that a doubled row shows."""
    lines = (folder / "results.jsonl").read_text(encoding="utf-8").splitlines()
    return sorted(map(json.loads, lines), key=lambda row: row["index"])


def verdicts_in(folder):
    return [(row["index"], row["verdict"]) for row in rows_in(folder)]


def right_verdicts(count):
    return [(number, ANSWERS[number % 3]) for number in range(count)]
