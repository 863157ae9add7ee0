# ruff: noqa: E501 (one case a line)
"""Advice must work: adding exactly what it says gives the verdict that it says."""

from functools import cache
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexreason import Reasoner
from hexreason.explain.advice import Advice
from hexreason.explain.explain import explain
from hexreason.explain.problem import Deadline
from hexreason.logic.formula import FALSE, Not
from hexreason.logic.parser import parse
from hexreason.logic.prover import entails


@cache
def reasoner(logic="classical"):
    return Reasoner(model="", logic=logic)


def followed(asker, statement, premises):
    """The explanation of an open question, once each piece of its advice has been taken."""
    explanation = explain(asker.ask(statement, premises).trace)
    for settler in explanation.settlers:
        shown = settler.text.partition(" if ")[2]
        for added in (
            settler.add,
            [shown[0].upper() + shown[1:] if shown.startswith("the ") else shown],
        ):
            answer = asker.ask(statement, [*premises, *added])
            assert (answer.verdict, answer.status) == (settler.verdict, "proved"), added
    return explanation


@pytest.mark.parametrize(
    ("problem", "added"),
    [
        ("Every visitor is escorted.; Mina is escorted.", [("Mina is a visitor.",)]),
        ("Every visitor who is tall is escorted.; Mina is escorted.", [("Mina is a visitor.", "Mina is tall.")]),
        ("Rain → Wet; Wet", [("Rain()",)]),
        ("∀x (A(x) ∧ B(x) ∧ C(x) → G(x)); ∀x (D(x) → A(x) ∧ B(x)); G(al)", [2]),
        ("∀x ∀y (Age(x, y) ∧ y > 18 → Votes(x)); Votes(tom)", [("Age(tom, 19)",)]),
        ("a / b = 2; a = 2 * b", [("b ≠ 0",)]),
        ("Theo is tall.; Mina is escorted.", []),
        ("∀x (Visitor(x) → Escorted(x)); ¬Visitor(mina); Escorted(mina)", []),
    ],
)  # fmt: skip
def test_advice_is_one_fact_or_a_smallest_set_or_says_that_there_is_none(problem, added):
    *premises, statement = problem.split("; ")
    explanation = followed(reasoner(), statement, premises)
    for settler, expected in zip(explanation.settlers, added, strict=True):
        assert expected == len(settler.add) or set(expected) == set(settler.add)
    assert explanation.settling == ("found" if added else "none")


def test_running_out_of_time_is_not_the_same_as_finding_nothing():
    explanation = explain(reasoner().ask("Q(a)", ["P(a) → Q(a)"]).trace, seconds=0)
    assert (explanation.settling, explanation.settlers) == ("unfinished", ())
    assert "cut short" in explanation.advice


def test_english_that_would_be_misread_gives_way_to_the_formula():
    trace = reasoner().ask("Ok(al)", ["∀x (Gave(x, bo, cy) → Ok(x))"]).trace
    (settler,) = explain(trace).settlers
    assert (settler.text, settler.add) == ("True if Gave(al, bo, cy).", ("Gave(al, bo, cy)",))


def test_a_model_is_given_formulas_since_its_reading_of_english_cannot_be_foreseen():
    trace = reasoner().ask("Mina is escorted.", ["Every visitor is escorted."]).trace
    translation = trace.translation.model_copy(update={"source": "model"})
    settler = Advice(trace, translation, None, Deadline(9)).settler(
        "True", [parse("Visitor(mina)")]
    )
    assert settler.add == ("Visitor(mina)",)


RULES = [
    "Members over {n} may vote.",
    "Members who are at least {n} years old may vote.",
    "Members who have paid more than ${n} may vote.",
    "Every member who weighs less than {n} kg may vote.",
    "Members who have at least {n} points and are active may vote.",
    "∀x (Member(x) ∧ 2 * score(x) - 1 ≥ {n} → MayVote(x))",
    "∀x (joined(x) + {n} days < 2024-03-03 ∧ status(x) = 'paid' → MayVote(x))",
]


@settings(max_examples=25)
@given(st.sampled_from(RULES), st.integers(2, 99), st.booleans())
def test_advice_with_numbers_works(rule, number, member):
    premises = [rule.format(n=number), *["Tom is a member."] * member]
    assert followed(reasoner(), "Tom may vote.", premises).settlers


@pytest.mark.parametrize("rule", RULES)
def test_advice_works_against_a_rulebook(rule, tmp_path):
    policy = tmp_path / "policy.txt"
    policy.write_text(f"Every guest is escorted.\n{rule.format(n=18)}", encoding="utf-8")
    asker = Reasoner(model="", rulebook=reasoner().compile(policy))
    assert followed(asker, "Tom may vote.", ["Tom is a member."]).settlers
    assert followed(asker, "Tom is escorted.", []).settlers[0].add == ("Tom is a guest.",)


LITERAL = st.sampled_from([f"{sign}{name}(a)" for name in "ABCDG" for sign in ("", "", "¬")])
RULE = st.builds(
    lambda given, result: f"{' ∧ '.join(given)} → {' ∨ '.join(result)}",
    st.lists(LITERAL, min_size=1, max_size=3),
    st.lists(LITERAL | st.just("G(a)"), min_size=1, max_size=2),
)


@settings(max_examples=50)
@given(st.lists(RULE, min_size=1, max_size=3), st.sampled_from(["classical", "forward"]))
def test_no_smaller_set_of_facts_would_do(premises, logic):
    if reasoner(logic).ask("G(a)", premises).status != "open":
        return
    explanation = followed(reasoner(logic), "G(a)", premises)
    stated = [*map(parse, premises)]
    atoms = [parse(f"{name}(a)") for name in "ABCD"]
    sets = (
        facts
        for size in range(1, 5)
        for facts in combinations([*atoms, *map(Not, atoms)], size)
        if not any(Not(fact) in facts for fact in facts)
        and entails([*stated, *facts], parse("G(a)"), logic=logic)
        and not entails([*stated, *facts], FALSE, logic=logic)
    )
    offered = [len(settler.add) for settler in explanation.settlers if settler.verdict == "True"]
    assert min(offered, default=0) == len(next(sets, ()))
    assert explanation.settling != "unfinished"
