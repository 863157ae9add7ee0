"""Whole questions, through the graph."""

# ruff: noqa: E501

import json
from pathlib import Path

import pytest

from hexreason.graph.pipeline import Pipeline
from hexreason.records.assumption import CONVENTIONS
from hexreason.records.config import Config
from hexreason.records.question import Question

DEFAULT = Pipeline(Config(translator="english"))
CONVENTIONAL = Pipeline(Config(translator="english", assume=CONVENTIONS))
STRICT = Pipeline(Config(translator="english", strict=True))


def cases(name):
    text = (Path(__file__).parent / "cases" / f"{name}.jsonl").read_text("utf-8")
    return [json.loads(line) for line in text.splitlines()]


def answer(premises, statement, pipeline=DEFAULT):
    return pipeline.run(Question(premises=tuple(premises), statement=statement))


ENGLISH_EDGES = [case for case in cases("edges") if case["statement"].endswith(".")]


@pytest.mark.parametrize(
    "case", [*ENGLISH_EDGES, *cases("everyday"), *cases("fresh")], ids=lambda case: case["id"]
)
def test_a_case_has_its_answer(case):
    trace = answer(case["premises"], case["statement"], CONVENTIONAL)

    assert (trace.verdict, trace.unread) == (case["answer"], ())


@pytest.mark.parametrize("case", cases("traps"), ids=lambda case: case["id"])
def test_a_trap_gives_no_wrong_proof(case):
    assert answer(case["premises"], case["statement"]).verdict in (case["answer"], "Unknown")


STORY = "Ida is calm. Ida is tall. Ida sings. Ida dances. "
LAMPS = "Lamps that hum are old. Old lamps are cheap. Cheap lamps flicker. "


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


@pytest.mark.parametrize(
    ("premises", "statement", "verdict", "kind"),
    [
        ("If Ann trains, she will win. Ann trains.", "Ann wins.", "True", "modals"),
        ("If Ann trains, she can win. Ann trains.", "Ann does not win.", "False", "modals"),
        ("Tom sings loudly in Paris.", "Tom sings.", "True", "wording"),
        ("Ann approved the plan.", "The plan was approved.", "True", "wording"),
        ("Al is taller than Bo. Bo is taller than Cy.", "Cy is taller than Al.", "False", "relation"),
        ("Tom lives in Lyon. Lyon is in France.", "Tom lives in France.", "True", "relation"),
        ("Ann founded Acme in 1931. Acme is a bank that lends.", "Ann founded a bank that lends.", "True", "wording"),
        ("The treasurer of Acme is Bo. Bo is a poet. Poets sing.", "Acme has a poet.", "True", "relation"),
        (LAMPS + "Lumo does not flicker.", "Lumo hums.", "False", "classes"),
        ("All gates are shut.", "Gate 4 is shut.", "True", "class"),
        (STORY + "Either in a box or in a bag. Jo is not in a box.", "Jo is in a bag.", "True", "reading"),
        ("Only Tom has a key.", "Ann has a key.", "False", "name"),
        ("Dr. Ann Kline is kind.", "Dr. Kline is kind.", "True", "name"),
        ("All vans are big.", "The van is big.", "True", "description"),
        ("Orders over $50 ship free. A1 is an order. A1 was sold for $60.", "A1 ships free.", "True", "amount"),
        ("Tom is older than Ann. Ann is 30.", "Tom is over 25.", "True", "amount"),
        ("Any horse that trains and rests is fit. Bo trains. Bo rests.", "Bo is fit.", "True", "classes"),
        (STORY + "Ida has experience. Experienced people are paid.", "Ida is paid.", "True", "likeness"),
        (STORY + "Ida either sings or swims.", "Ida swims.", "False", "exclusive-or"),
        (STORY + "Someone is either calm or loud. Jo is not calm.", "Jo is loud.", "True", "reading"),
    ],
)  # fmt: skip
def test_an_assumption_is_named_and_strict_refuses_it(premises, statement, verdict, kind):
    trace = answer([premises], statement, CONVENTIONAL)

    assert trace.verdict == verdict
    assert kind in {assumption.kind for assumption in trace.assumptions}
    assert answer([premises], statement, STRICT).verdict == "Unknown"


@pytest.mark.parametrize(
    ("premises", "statement"),
    [
        ("Anyone who swims daily is fit. Tom swims.", "Tom is fit."),
        (LAMPS + "Lumo is a fridge that does not flicker.", "Lumo hums."),
        (LAMPS + "Lumo hums.", "Lumo is a lamp."),
        (LAMPS + "Lumo is a fridge. Lumo hums.", "Lumo is old."),
        (STORY + "Ida is a student. Foreign students are registered.", "Ida is registered."),
        (LAMPS + "All torches are lamps, and Lumo does not flicker.", "Lumo hums."),
        ("Ann founded Acme. Acme is a bank that lends.", "Ann founded a bank that lends in 1931."),
        ("Tom failed to pay.", "Tom failed."),
        ("Tom usually walks.", "Tom walks."),
        ("Most birds fly. Tweety is a bird.", "Tweety flies."),
        ("Tom may enter.", "Tom must enter."),
        ("Tom is paid.", "Tom pays."),
        (STORY + "Ida is employed.", "Ida is an employer."),
        (STORY + "Ida is trusted.", "Ida trusts others."),
        (STORY + "Cats purr. Cats are furry. Cats hunt. Ida is furry. Ida hunts.", "Ida purrs."),
        ("Tom is a cook.", "Tom cooks."),
        ("Ida either sings or swims. Ida sings.", "Ida swims."),
        (STORY + "Ida may vote. Ida either sings or swims.", "Ida swims."),
        (STORY + "The cat sees the dog.", "The cat sees the cat."),
        ("Members who pay and attend may vote. Jo pays. Jo attends.", "Jo may vote."),
        ("Ann is Bob's friend. Cy is Bob's friend. Ann is tall.", "Cy is tall."),
    ],
)
def test_no_assumption_bridges_a_real_gap(premises, statement):
    trace = answer([premises], statement)

    assert (trace.verdict, trace.status) == ("Unknown", "open")


def test_held_out_cases_are_mostly_right_and_never_wrongly_proved():
    pairs = [
        (answer(c["premises"], c["statement"]).verdict, c["answer"]) for c in cases("held-out")
    ]

    assert all(verdict in (label, "Unknown") for verdict, label in pairs)
    assert sum(verdict == label for verdict, label in pairs) >= 0.85 * len(pairs)
