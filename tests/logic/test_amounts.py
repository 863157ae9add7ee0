# ruff: noqa: E501 (one case a line)
"""Arithmetic, whole numbers, dates and listed values, from text to explanation and export."""

import json
import random
from datetime import datetime
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hexreason
from hexreason.english.paraphrase import Paraphraser
from hexreason.explain.confirm import obligations
from hexreason.explain.explain import explain, problem_of
from hexreason.logic.forced import forced_value
from hexreason.logic.formula import FALSE, Date, negate
from hexreason.logic.months import days_moved
from hexreason.logic.parser import parse, parse_term
from hexreason.logic.printer import show_term
from hexreason.logic.prover import decide, entails, prover, settle
from hexreason.logic.quantities import date_at, days, exactly
from hexreason.logic.relevance import Relevance
from scripts.recheck import cvc5_answers

STATUSES = "∀x (Order(x) → status(x) ∈ {'pending', 'delivered', 'cancelled'}); Order(a)"
RELATIONAL = "∀x ∀y ∀z (Price(x, y) ∧ Tax(x, z) → Total(x, y + z)); Price(a, 80); Tax(a, 8)"
CASES = {
    "total(a) = room(a) + tax(a); room(a) = 80; tax(a) = 8; total(a) = 88": "True",
    "∀x (total(x) = 3 * price(x) - 5); price(a) = 4; total(a) > 7": "False",
    "0.1 + 0.2 = 0.3": "True",
    "1 / 3 * 3 = 1": "True",
    "2 + 3 * 4 - (6 - 2) / -2 = 16": "True",
    "a = 2; -a + 5 = 3": "True",
    "a = b + 1; c = b + 1; P(a); P(c)": "True",
    "cost(a) = price(a) * count(a); price(a) = 2.5; count(a) = 4; cost(a) = 10": "True",
    "cost(a) = price(a) * count(a); price(a) = 2.5; cost(a) = 10": "open",
    "18 ≤ age(a) < 65; age(a) > 70": "False",
    "n(a) ∈ ℕ; n(a) > 2; n(a) ≥ 3": "True",
    "n(a) > 2; n(a) ≥ 3": "open",
    "n(a) ∈ ℕ; n(a) < 1; n(a) = 0": "True",
    "n(a) ∈ ℤ; n(a) < 1; n(a) = 0": "open",
    "f(a) ∈ ℕ; n ∈ ℕ; f(a) + n ∈ ℕ": "True",
    "∀x (bags(x) ∈ ℕ ∧ free(x) ∈ ℕ); ∀x (fee(x) = 50 * (bags(x) - free(x))); bags(a) > free(a); fee(a) ≥ 50": "True",
    "∀x (Gold(x) → n(x) ∈ ℕ); n(a) = 0.5; 1 / n(a) = 2": "True",
    "∀x (n(x) ∈ ℕ); 2 * n(a) = 5; P": "inconsistent",
    "2024-03-01 - 2024-02-01 = 29 days": "True",
    "2024-03-03T14:30 + 36 hours = 2024-03-05T02:30": "True",
    "∀x (sent(x) - bought(x) ≤ 2 weeks → Ok(x)); bought(a) = 2023-12-25; sent(a) = 2024-01-08; Ok(a)": "True",
    "∀x (sent(x) ≤ bought(x) + 14 → Ok(x)); bought(a) = 2023-12-25; sent(a) = 2024-01-09; Ok(a)": "open",
    "∀x (hired(x) + 6 months ≤ today → Ok(x)); hired(a) = 2023-08-31; today = 2024-02-29; Ok(a)": "True",
    "∀x (born(x) + 18 years ≤ today ↔ Adult(x)); born(a) = 2006-03-04; today = 2024-03-03; Adult(a)": "False",
    "∀x (hired(x) + 6 months ≤ today → Ok(x)); today = 2024-02-29; Ok(a)": "open",
    "born(a) = 2010; born(a) < 2000-01-01": "open",
    "status(a) = 'pending'; status(a) = 'delivered'": "False",
    "status(a) = pending; status(a) = delivered": "open",
    "status(a) = 'low'; status(b) = 'high'; status(a) < status(b)": "open",
    f"{STATUSES}; status(a) ∉ {{'pending', 'cancelled'}}; status(a) = 'delivered'": "True",
    f"{STATUSES}; status(a) = 'lost'": "False",
    f"{STATUSES}; status(a) = 'pending'": "open",
    f"{STATUSES}; status(a) = 'lost'; P": "inconsistent",
    "∀x (Status(a, x) → x ∈ {'open', 'shut'}); Status(a, 'lost')": "False",
    "1 / 0 = 1 / 0": "open",
    "a / b = a / b": "open",
    "0 * (1 / 0) = 0": "open",
    "1 / 0 > 2 ∨ 1 / 0 ≤ 2": "open",
    "a / 0 = 2; a / 0 > 1": "open",
    "a / 0 = 1 ∨ P; a / 0 = 1 ∨ P": "open",
    "a / 0 = 1; a / 0 = 2; P; P": "True",
    "P(1 / 0); P(1 / 0)": "open",
    "∀x (mean(x) = sum(x) / n(x)); n(a) = 0; sum(a) = 0; mean(a) = 0": "open",
    "∀x (mean(x) = sum(x) / n(x)); n(a) ≠ 0": "open",
    "∀x (mean(x) = sum(x) / n(x)); n(a) = 4; sum(a) = 10; mean(a) = 2.5": "True",
    "b > 0; a / b = a / b": "True",
    "∀x (x ≥ 18 → Adult); Age(ann, 20); Adult": "True",
    "∀x (x ≥ 18 → Adult); Age(ann, 17); Adult": "open",
    "∀x (x ≥ 18 → Adult); age(ann) = 20; Adult": "open",
    "∀x (x ≥ 18 → Adult); age(ann) > 20 ∨ P(ann); Adult": "open",
    "∀x (x ≥ 18 → Adult); age(ann) = 20; Round(age(bo)); Adult": "True",
    "Lucky(7); ∃x (x > 5)": "True",
    "∀x (x = a ∨ x = b); P(1); Q(2); R(3); S": "inconsistent",
    "∀x (x = a ∨ x = b); f(a) = 1; f(b) = 2; g(a) = 3; S": "open",
    "∀x (x = a); f(a) ≠ g(a); f(a) > 1 → Q; S": "open",
    "∀x ∀y (age(x) = y ∧ y > 18 → Adult(x)); age(bo) = 20; Adult(bo)": "True",
    f"{RELATIONAL}; Total(a, 88)": "True",
    f"{RELATIONAL}; Total(a, 89)": "open",
    f"{RELATIONAL}; ∀x ∀y (Total(x, y) ∧ y > 85 → Free(x)); Free(a)": "True",
    "∀x ∀y (Order(x) ∧ y = price(x) + 5 ∧ y > 9 → Free(x)); Order(a); price(a) = 5; Free(a)": "True",
}  # fmt: skip
CHECKS = {"proved": ["unsat"], "inconsistent": ["unsat"], "open": ["sat", "sat"]}


def ask(problem, **options):
    *premises, statement = problem.split("; ")
    return hexreason.ask(statement, premises, existential_import=False, **options)


def outcome(answer):
    return str(answer.verdict if answer.status == "proved" else answer.status)


def assert_explained(trace):
    """Each step is confirmed, and the facts shown of each world fit the premises."""
    explanation = explain(trace)
    if problem := problem_of(trace):
        for _, cited, claim in obligations(problem, explanation.derivation):
            assert entails(cited, claim, logic=problem.logic)
    *premises, statement = (sentence.formula for sentence in trace.translation.sentences)
    for world in explanation.worlds:
        claim = statement if world.holds else negate(statement)
        assert not entails([*premises, claim, *(fact.formula for fact in world.facts)], FALSE)
    return explanation


@pytest.mark.parametrize("logic", ["classical", "forward"])
@pytest.mark.parametrize(("problem", "expected"), CASES.items())
def test_the_prover_its_derivation_and_cvc5_give_the_same_answer(problem, expected, logic):
    answer = ask(problem, logic=logic)
    if logic == "forward" and problem.startswith(
        ("∀x (born", "∀x (Status", "∀x (x = a ∨ x = b); P")
    ):
        expected = "open"  # these need contraposition or cases
    assert outcome(answer) == expected
    assert cvc5_answers(answer.to_smtlib()) == CHECKS[answer.status]
    explanation = assert_explained(answer.trace)
    assert "Round" in problem or all(step.rule != "prover" for step in explanation.derivation)
    if expected == "open" and logic == "classical":
        assert len(explanation.worlds) == 2 or "dividing by zero" in explanation.notes[0]


def test_the_premise_that_makes_a_number_an_individual_is_used():
    assert ask("∀x (x ≥ 18 → Adult); Tall(bo); Age(ann, 20); Adult").trace.used_places == (0, 2)


def test_a_statement_about_a_number_that_cannot_be_an_individual_is_undecided():
    assert ask("∀x (x < 5); P(7)").status == "undecided"


def test_what_z3_cannot_decide_is_undecided():
    cubes = "a ∈ ℕ; b ∈ ℕ; c ∈ ℕ; a * b * c > 0; a * a * a + b * b * b = c * c * c"
    assert ask(cubes, timeout=0.5).status == "undecided"


def test_the_formula_cases_for_amounts_are_right(shared):
    rows = map(json.loads, (shared / "cases/amounts.jsonl").read_text("utf-8").splitlines())
    rows = [row for row in rows if not row["statement"].endswith(".")]
    assert len(rows) >= 3
    for row in rows:
        assert outcome(hexreason.ask(row["statement"], row["premises"])) == row["answer"]


class Twin:
    """Random text in hexreason's notation, and the same in SMT-LIB without hexreason's help."""

    def __init__(self, seed):
        self.chance = random.Random(seed)

    def term(self, depth, who):
        pick, roll = self.chance.choice, self.chance.random()
        if roll < 0.25:
            number = pick(["0", "1", "2", "3", "7", "0.5"])
            return number, number
        if not depth or roll < 0.55:
            function, thing = pick("fg"), pick(who)
            return pick([(f"{function}({thing})", f"({function} {thing})")] * 4 + [("n", "n")])
        ours, theirs = self.term(depth - 1, who)
        if (sign := pick("++--*/~")) == "~":
            return f"(-({ours}))", f"(- {theirs})"
        other = (pick("234"),) * 2 if sign in "*/" else self.term(depth - 1, who)
        return f"({ours} {sign} {other[0]})", f"({sign} {theirs} {other[1]})"

    def formula(self, depth, who=("a", "b")):
        pick, roll = self.chance.choice, self.chance.random()
        if depth and roll < 0.12 and "x" not in who:
            ours, theirs = self.formula(depth - 1, ("x", "x", "a"))
            return f"∀x ({ours})", f"(forall ((x U)) {theirs})"
        if depth and roll < 0.4:
            (left, first), (right, second) = (self.formula(depth - 1, who) for _ in "lr")
            sign, word = pick([("∧", "and"), ("∨", "or"), ("→", "=>"), ("↔", "=")])
            return f"({left} {sign} {right})", f"({word} {first} {second})"
        (left, first), (right, second) = (self.term(2, who) for _ in "lr")
        if roll > 0.92:
            return f"{left} ∈ ℕ", f"(and (is_int (+ 0.0 {first})) (>= {first} 0))"
        sign = pick(["=", "=", "!=", "<", "<=", ">", ">="])
        word = "distinct" if sign == "!=" else sign
        return f"{left} {sign} {right}", f"({word} (+ 0.0 {first}) (+ 0.0 {second}))"


@pytest.mark.parametrize("seed", range(40))
def test_a_random_problem_with_arithmetic_agrees_with_cvc5(seed):
    twin = Twin(seed)
    *premises, statement = (twin.formula(2) for _ in range(twin.chance.randint(2, 5)))
    script = "(set-logic ALL)(declare-sort U 0)(declare-const a U)(declare-const b U)"
    script += "(declare-const n Real)(declare-fun f (U) Real)(declare-fun g (U) Real)"
    script += "".join(f"(assert {theirs})" for _, theirs in premises)
    for claim in (statement[1], f"(not {statement[1]})"):
        script += f"(push 1)(assert {claim})(check-sat)(pop 1)"
    meanings = {"sat sat": "open", "sat unsat": "True", "unsat sat": "False"}
    expected = (meanings | {"unsat unsat": "inconsistent"})[" ".join(cvc5_answers(script))]
    problem = "; ".join(ours for ours, _ in (*premises, statement))
    answer = ask(problem)
    assert outcome(answer) == expected
    assert cvc5_answers(answer.to_smtlib()) == CHECKS[answer.status]
    assert_explained(answer.trace)
    assert (
        outcome(ask(problem, logic="forward")) in (expected, "open") or expected == "inconsistent"
    )


MIXED = [
    *["P(3)", "Q(20)", "¬Q(a)", "R(a, 7) → S", "f(a) = 20", "f(a) ≠ g(b)", "P(f(b))", "g(b) > 2 → S"],
    *["∀x (x > 5 → Q(x))", "∀x (x ≥ 18 → S)", "∃x (x < 4)", "∀x (x = a ∨ x = b)", "∀x (Q(x) → P(x))"],
    *["∀x (R(a, x) → Q(x + 1))", "R(a, 3)", "a = 3", "S", "∀x (f(x) = x → S)", "T('on')", "∀x (x ≠ 'on' ∨ S)"],
]  # fmt: skip


@settings(max_examples=80)
@given(st.lists(st.sampled_from(MIXED).map(parse), min_size=2, max_size=6, unique=True))
def test_no_filter_changes_what_quantifiers_range_over(formulas):
    *premises, statement = formulas
    goals = [statement, negate(statement)]
    with prover(premises, goals, timeout=0.5) as session:
        whole = settle(session, statement)
    kept = [premises[place] for place in Relevance(premises).rules_for((), goals)]
    used = [premises[place] for place in whole.support.premises]
    for part in (premises, kept, used) if whole.status == "proved" else (premises, kept):
        if "undecided" not in (
            whole.status,
            (found := decide(part, statement, timeout=0.5)).status,
        ):
            assert found.verdict == whole.verdict


@given(st.datetimes(datetime(1880, 1, 1), datetime(2120, 1, 1)), st.integers(-99, 99))
def test_a_date_moves_by_months_as_the_calendar_says(moment, months):
    date = Date(moment.replace(microsecond=0))
    moved = date_at(days(date) + days_moved(days(date), months))
    year, month = divmod(12 * moment.year + moment.month - 1 + months, 12)
    assert (moved.value.year, moved.value.month) == (year, month + 1)
    assert moved.value.day == moment.day or 28 <= moved.value.day < moment.day
    claim = parse(f"{show_term(date)} + {months} months = {show_term(moved)}")
    assert decide([], claim).verdict in (["True"] if 1910 < year < 2090 else ["True", "Unknown"])


@given(st.fractions())
def test_a_fraction_is_written_exactly(value):
    assert Fraction(show_term(exactly(value)).replace(" ", "")) == value


@pytest.mark.parametrize("logic", ["classical", "forward"])
@pytest.mark.parametrize(
    ("premises", "term", "expected"),
    [
        ("∀x (Gold(x) → fee(x) = 2 * bags(x)); P; Gold(a); bags(a) = 3", "fee(a)", "proved 6 0 2 3"),
        ("3 * share(a) = 1", "share(a)", "proved 1 / 3 0"),
        ("n ∈ ℕ; 1 < n < 3", "n + 0.25", "proved 2.25 0 1"),
        ("sent(a) = 2024-01-31", "sent(a) + 1 month", "proved 2024-02-29 0"),
        ("sent(a) = 2024-01-31", "2024-03-01 - sent(a)", "proved 30 0"),
        ("s(a) ∈ {'on', 'off'}; s(a) ≠ 'on'", "s(a)", "proved 'off' 0 1"),
        ("s(a) ∈ {'on', 'off'}", "s(a)", "open"),
        ("fee(a) > 3", "fee(a)", "open"),
        ("fee(a) = 3", "fee(a) / 0", "open"),
        ("fee(a) = 3", "tax(a)", "open"),
        ("fee(a) = 3; P; fee(a) = 4", "fee(a)", "inconsistent 0 2"),
        ("f(a) * f(a) = 2; f(a) > 0", "f(a)", "undecided"),
    ],
)  # fmt: skip
def test_a_value_is_given_only_where_the_premises_force_it(premises, term, expected, logic):
    found = forced_value([*map(parse, premises.split("; "))], parse_term(term), logic=logic)
    value = [show_term(found.value)] if found.value else []
    assert " ".join([found.status, *value, *map(str, found.premises)]) == expected


@pytest.mark.parametrize(
    ("formula", "english"),
    [
        ("total(al) = (room(al) - 5) * 2", "The total of Al is (the room of Al minus 5) times 2."),
        ("count(al) ∉ ℕ", "The count of Al is not a whole number."),
        ("¬(deadline(al) < 2024-03-03T09:05)", "The deadline of Al is on or after 3 March 2024 at 09:05."),
        ("∀x (Order(x) → delay(x) ≤ 2 weeks)", "Every order has a delay of at most 2 weeks."),
        ("status(al) ∈ {'on', 'off'}", "The status of Al is one of 'on', 'off'."),
    ],
)  # fmt: skip
def test_amounts_are_paraphrased(formula, english):
    assert Paraphraser().sentence(parse(formula)) == english
