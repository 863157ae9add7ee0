"""Whole questions, through the graph."""

# ruff: noqa: E501

import json
from pathlib import Path

import pytest

from hexreason import Reasoner

DEFAULT, STRICT = Reasoner(model=""), Reasoner(model="", strict=True)


def cases(name):
    text = (Path(__file__).parent / "cases" / f"{name}.jsonl").read_text("utf-8")
    return [json.loads(line) for line in text.splitlines()]


def answer(premises, statement, reasoner=DEFAULT):
    return reasoner.ask(statement, premises)


TRAPS = [case for name in ("traps", "kinds", "blind", "variations") for case in cases(name)]
ENGLISH_EDGES = [case for case in cases("edges") if case["statement"].endswith(".")]


@pytest.mark.parametrize("case", [*ENGLISH_EDGES, *cases("everyday")], ids=lambda case: case["id"])
def test_a_case_has_its_answer(case):
    trace = answer(case["premises"], case["statement"])

    assert (trace.verdict, trace.unread) == (case["answer"], ())


@pytest.mark.parametrize("case", [*cases("plain"), *cases("fresh")], ids=lambda case: case["id"])
def test_a_plain_inference_is_drawn(case):
    assert answer(case["premises"], case["statement"]).verdict == case["answer"]


@pytest.mark.parametrize("case", TRAPS, ids=lambda case: case["id"])
def test_a_trap_gives_no_wrong_verdict(case):
    allowed = (case["answer"],) if case.get("required") else (case["answer"], "Unknown")

    assert answer(case["premises"], case["statement"]).verdict in allowed


@pytest.mark.parametrize("case", cases("kinds"), ids=lambda case: case["id"])
def test_strict_reading_is_safe_too(case):
    assert answer(case["premises"], case["statement"], STRICT).verdict in (
        case["answer"],
        "Unknown",
    )


@pytest.mark.parametrize(
    ("premises", "statement", "verdict"),
    [
        ("Tom is not both tall and sings. Tom sings.", "Tom is tall.", "False"),
        ("Al is a person who likes tea or a person who sings. Al does not sing.", "Al likes tea.", "True"),
        ("Al is not a cook and someone who sings. Al is a cook.", "Al sings.", "False"),
        ("No pupil good at cooking sings. Al is a pupil. Al is good at cooking.", "Al sings.", "False"),
        ("There are both red and green apples.", "Some apples are green.", "True"),
        ("People fled the town. Al is tall.", "Al fled the town.", "Unknown"),
        ("People fled the town.", "Someone fled the town.", "True"),
        ("Linkmen are tall. Al is a linkman.", "Al is tall.", "True"),
    ],
)  # fmt: skip
def test_a_construction_has_its_literal_meaning(premises, statement, verdict):
    trace = answer([premises], statement, STRICT)

    assert (trace.verdict, trace.unread) == (verdict, ())


def test_held_out_cases_are_mostly_right_and_never_wrongly_proved():
    pairs = [
        (answer(c["premises"], c["statement"]).verdict, c["answer"]) for c in cases("held-out")
    ]

    assert all(verdict in (label, "Unknown") for verdict, label in pairs)
    assert sum(verdict == label for verdict, label in pairs) >= 0.85 * len(pairs)
