"""The reader's interface: formulas beside English, rules read once, and hostile input."""

import ast
import sys
from concurrent.futures import ThreadPoolExecutor
from graphlib import TopologicalSorter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexreason.assumptions.english.offers import english_offers
from hexreason.english import problem
from hexreason.english.parser import RULES
from hexreason.english.reader import Rules, read
from hexreason.logic.parser import parse
from hexreason.logic.printer import show
from hexreason.logic.walk import free_variables
from hexreason.records.assumption import Grade


@pytest.mark.parametrize(
    ("formula", "sentence", "expected"),
    [
        ("∀x (Cat(x) → Furry(x))", "Tom is a cat.", "Cat(tom)"),
        ("cat(Tom)", "Tom is a cat", "cat(Tom)"),
        ("is_furry(AnnLee)", "Ann Lee is furry.", "is_furry(AnnLee)"),
        ("∀x Like(x, milk)", "Tom likes milk.", "Like(tom, milk)"),
        ("∀x has_fur(x)", "Tom has fur.", "has_fur(tom)"),
        ("∀x ChasesMouse(x)", "Tom chases the mouse.", "ChasesMouse(tom)"),
        ("Parent(ada, bo)", "Bo is a parent of Cy.", "Parent(bo, cy)"),
        ("∀x (age(x) ≥ 18 → Adult(x))", "Tom is 20 years old.", "age(tom) = 20"),
    ],
)
def test_english_meets_the_vocabulary_of_formulas(formula, sentence, expected):
    reading = read([parse(formula)], sentence)

    assert reading.premises[0].formula == parse(formula)
    assert show(reading.statement.formula) == expected


def test_formulas_alone_suggest_no_links():
    assert not any(list(english_offers(read([parse("P(a)")], parse("Q(a)")))(g)) for g in Grade)


def test_the_glossary_gives_back_the_english():
    reading = read(["The bald eagle is a bird.", "Tom chases mice."], "Tom is 3 years old.")

    assert reading.glossary["Bird/1"] == ("{0} is a bird", "{0} is not a bird")
    assert reading.glossary["ChasesMouse/1"] == ("{0} chases mice", "{0} does not chase mice")
    assert reading.glossary["age_in_years/1"] == ("the age of {0} in years", "")
    assert reading.names == {"bald_eagle": "the bald eagle", "tom": "Tom"}


def test_several_sentences_in_one_premise_are_conjoined():
    assert show(read(["Tom is tall. He sings."], "Tom is tall").premises[0].formula) == (
        "Tall(tom) ∧ Sings(tom)"
    )


def test_the_place_of_a_problem_counts_from_the_start_of_the_premise():
    text = "Tom is tall. Ann is @ tall."

    assert text[read([text], "Tom is tall.").premises[0].at] == "@"


POLICY = ["Anyone who owns a dog pays tax.", "Guests over 18 may vote.", "Cats purr."]


@pytest.mark.parametrize(
    ("premises", "statement"),
    [
        (["Tom is a guest.", "He is 20."], "Tom may vote."),
        (["Rex is a dog.", "Tom owns Rex."], "Tom pays tax."),
        ([parse("Cat(tom)")], "Tom purrs."),
        ([parse("cat(tom)")], parse("purr(tom)")),
    ],
)
def test_rules_read_once_give_the_same_reading(premises, statement):
    once, whole = Rules(POLICY).read(premises, statement), read([*POLICY, *premises], statement)

    assert (once.premises, once.statement) == (whole.premises, whole.statement)
    assert once.glossary.items() >= whole.glossary.items()


def test_rules_are_not_read_again_for_a_question(monkeypatch):
    rules = Rules([f"Every wug{n} is a zorp{n}." for n in range(50)] + POLICY)
    seen, sense = [], problem.sense
    monkeypatch.setattr(
        problem, "sense", lambda text, *rest: seen.append(text) or sense(text, *rest)
    )

    rules.read(["Tom is a cat."], "Tom purrs.")

    assert set(seen) == {"Tom is a cat.", "Tom purrs."}


def test_threads_read_alike():
    def formula(number):
        return read([f"If Al{number % 7} owns a hat, he wears it."], "Hats are red.").premises

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(formula, range(56))) == [formula(number) for number in range(56)]


@pytest.mark.parametrize(
    "sentence",
    [
        "Tom likes " + "the cat that likes " * 55 + "Ann.",
        "Tom is " + "not " * 240 + "tall.",
        "If Tom runs then " * 60 + "Ann runs.",
        "Tom gives " + "Ann or Bob to " * 40 + "Cy.",
        "Tom goes " + "to Rome or Paris with Ann and Bob " * 12,
        "If Tom has no cat or any photo of Ann and " * 6 + "Tom sells it, Ann buys it.",
        "Tom takes a photo of Ann and sells it.",
        "buffalo " * 240,
        "Tom is " + "very " * 900 + "tall.",
        "Tom is " + "9" * 400 + ".",
        "x" * 6000,
        "",
    ],
    ids=lambda sentence: sentence[:20],
)
def test_a_monstrous_sentence_is_read_or_refused(sentence):
    line = read([sentence], "Tom is tall.").premises[0]

    assert line.problem if line.formula is None else parse(show(line.formula)) == line.formula


EXAMPLES = st.sampled_from([rule.example.rstrip(".?").split() for rule in RULES])
SPLICED = st.builds(
    lambda first, second, end, start: " ".join(first[:end] + second[start:]) + ".",
    *(EXAMPLES, EXAMPLES, st.integers(1, 9), st.integers(0, 5)),
)


@settings(max_examples=150)
@given(st.lists(SPLICED | st.text(max_size=30), min_size=1, max_size=7))
def test_any_text_gives_closed_formulas_or_a_reason(texts):
    reading = read(texts[:-1], texts[-1])
    lines = [*reading.premises, reading.statement]

    assert len(lines) == len(texts)
    assert all(line.formula is not None or (line.problem and line.hint) for line in lines)
    for each in [*lines, *(link for tier in map(english_offers(reading), Grade) for link in tier)]:
        if each.formula is not None:
            assert not free_variables(each.formula)
            assert parse(show(each.formula)) == each.formula


def test_no_modules_of_the_reader_import_each_other_in_a_circle():
    package = Path(problem.__file__).parent
    modules = {
        ".".join(path.relative_to(package.parents[1]).with_suffix("").parts): path
        for path in (*package.rglob("*.py"), *package.parent.glob("assumptions/english/*.py"))
    }
    imports = {name: set() for name in modules}
    for name, path in modules.items():
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                targets = {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
                imports[name] |= targets & modules.keys()

    assert len([*TopologicalSorter(imports).static_order()]) == len(modules) > 30


def test_every_cache_of_the_reader_is_small():
    read(["Tom is a cat."], "Tom purrs.")
    sizes = {
        f"{name}.{function.__name__}": function.cache_parameters()["maxsize"]
        for name, module in list(sys.modules.items())
        if name.startswith("hexreason.english")
        for function in vars(module).values()
        if hasattr(function, "cache_parameters") and function.__module__ == name
    }
    unbounded = {name.rpartition(".")[2] for name, size in sizes.items() if not size or size > 4096}

    assert len(sizes) > 10
    assert unbounded == {"_table", "grammar"}  # three files, and one grammar
