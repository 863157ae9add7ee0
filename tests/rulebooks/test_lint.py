# ruff: noqa: E501 (one case a line)
import random
from dataclasses import replace

import pytest

from hexreason.logic.formula import Atom, Exists, Not
from hexreason.logic.parser import parse
from hexreason.logic.prover import entails
from hexreason.records.config import Config
from hexreason.records.translation import Sentence
from hexreason.rulebooks import sections
from hexreason.rulebooks.compiler import compile_policy
from hexreason.rulebooks.lint import lint
from hexreason.rulebooks.rulebook import PolicyRule, Rulebook
from hexreason.rulebooks.sections import Sections
from scripts.speed.lint import SECTIONS, policy
from tests.support.rulebooks import book_of

CAT, FURRY = "∀x (Cat(x) → Pet(x))", "∀x (Pet(x) → Furry(x))"
YES, NO = "∀x (days(x) ≤ 30 → Refund(x))", "∀x (Sale(x) → ¬Refund(x))"

FAULTS = {
    "a sound book": ([CAT, FURRY, "Cat(tom)"], []),
    "contradiction": ([CAT, "Dog(rex)", "Cat(tom)", "¬Pet(tom)"], [("contradiction", (0, 2, 3))]),
    "two contradictions": (
        ["P(a)", "¬P(a)", "Q(a)", "¬Q(a)"], [("contradiction", (0, 1)), ("contradiction", (2, 3))],
    ),
    "a missing exception": (
        ["∀x (Item(x) ∧ New(x) → Refund(x))", "∀x (Item(x) ∧ Sale(x) → ¬Refund(x))"], [("conflict", (0, 1))],
    ),
    "cases that may never meet": ([YES, NO], [("overlap", (0, 1))]),
    "a rule against a chain": ([CAT, FURRY, "∀x (Cat(x) → ¬Furry(x))"], [("conflict", (2, 0, 1))]),
    "an exception in place": (["∀x (days(x) ≤ 30 ∧ ¬Sale(x) → Refund(x))", NO], []),
    "cases that a rule keeps apart": ([YES, NO, "∀x (Sale(x) → days(x) > 40)"], []),
    "bands that overlap": (
        ["∀x (age(x) ≤ 18 → fee(x) = 5)", "∀x (age(x) ≥ 18 → fee(x) = 9)"], [("conflict", (0, 1))],
    ),
    "values that clash": (
        ["∀x (paid(x) ≥ 5 → state(x) = 'open')", "∀x (paid(x) + 1 < 9 → state(x) = 'shut')"], [("conflict", (0, 1))],
    ),
    "sums that clash": (
        ["∀x (Gold(x) ∧ Old(x) → fee(x) = base(x) - 5)", "∀x (Gold(x) ∧ New(x) → fee(x) = base(x) + 5)"], [("conflict", (0, 1))],
    ),
    "one amount in two spellings": (["∀x (Gold(x) → wait(x) = 2 weeks)", "∀x (Old(x) → wait(x) = 14 days)"], []),
    "no whole number fits": (["∀x (bags(x) ∈ ℕ)", "∀x (1 < bags(x) < 2 → Odd(x))"], [("never-fires", (1, 0))]),
    "a value that is not listed": (
        ["∀x (state(x) ∈ {'open', 'shut'})", "∀x (state(x) = 'closed' → Done(x))"], [("never-fires", (1, 0))],
    ),
    "an earlier date": (
        ["∀x (sent(x) > 2024-01-31 → Late(x))", "∀x (sent(x) > 2024-02-01 → Late(x))"], [("redundant", (1, 0))],
    ),
    "a division by zero": (["∀x (Empty(x) → mean(x) = 1 / 0)"], []),
    "bands that meet": (["∀x (age(x) < 18 → fee(x) = 5)", "∀x (age(x) ≥ 18 → fee(x) = 9)"], []),
    "an impossible amount": (["∀x (age(x) < 18 ∧ age(x) > 65 → Free(x))"], [("never-fires", (0,))]),
    "ruled out by another": (
        ["∀x (Cat(x) → ¬Dog(x))", "∀x (Cat(x) ∧ Dog(x) → Odd(x))"], [("never-fires", (1, 0))],
    ),
    "a consequence": ([CAT, "∀x (Cat(x) → Furry(x))", FURRY], [("redundant", (1, 0, 2))]),
    "only the second of a pair": ([CAT, "∀y (¬Pet(y) → ¬Cat(y))"], [("redundant", (1, 0))]),
    "a narrower amount": ([YES, "∀x (days(x) ≤ 14 → Refund(x))"], [("redundant", (1, 0))]),
    "a sentence that is set aside": (["⊤", CAT], []),
    "a plural": ([CAT, "∀x (Pets(x) → Fed(x))"], [("near-twins", (1, 0))]),
    "a misspelling": (["Eligible(a)", "Eligable(b)"], [("near-twins", (1, 0))]),
    "spacing": (["FullTime(a)", "Fulltime(b)"], [("near-twins", (1, 0))]),
    "another arity": (["Owns(a)", "Owns(b, c)"], [("near-twins", (1, 0))]),
    "a misspelt name": (["In(a, london)", "In(b, lundon)"], [("near-twins", (1, 0))]),
    "names that only resemble": (["Eligible(a)", "Ineligible(b)", "Tier1(a)", "Tier2(a)", "PlanA(a)", "PlanB(a)"], []),
    "unread": ([CAT, "∀x (Cat(x) →"], [("unread", (1,))]),
}  # fmt: skip


@pytest.mark.parametrize(("rules", "faults"), FAULTS.values(), ids=FAULTS)
def test_each_fault_is_found_with_its_rules_and_nothing_else_is(rules, faults):
    assert sorted((fault.kind, fault.rules) for fault in lint(book_of(*rules))) == faults


def test_a_contradiction_may_rest_on_distinct_names():
    book = book_of("∀x (Chair(x) → x = ann)", "Chair(bo)")
    assert lint(book) == []
    assert [fault.kind for fault in lint(replace(book, distinct_names=True))] == ["contradiction"]


def test_a_declaration_about_no_predicate_is_a_fault():
    assert [fault.kind for fault in lint(book_of(CAT, closed=["Dog"]))] == ["declaration"]


def test_checks_that_run_out_of_time_are_reported_and_claim_nothing():
    assert [fault.kind for fault in lint(book_of(YES, NO), timeout=1e-9)] == ["undecided"]


def test_keeping_classes_apart_is_no_conflict():
    assert (
        lint(
            compile_policy("Every manager is an employee. No contractor is an employee.", Config())
        )
        == []
    )


def test_a_sentence_that_the_reader_kept_whole_is_pointed_out():
    rule = PolicyRule(Sentence(text="Be nice.", formula=Atom("BeNice")), by="english")
    assert [fault.kind for fault in lint(Rulebook((rule,)))] == ["unread"]


def test_a_check_needs_no_more_rules_in_a_longer_policy():
    for section in SECTIONS.values():
        book = policy(section, 120)
        goal = Not(Exists("x", book.formulas[0].body.left))
        assert set(Sections(book.formulas, 10).rules_for(goal, ())) <= set(range(10))


SHAPES = [
    "∀x (E(x) ∧ n(x) > {n} → {a}(x))",
    "∀x (E(x) ∧ n(x) < {n} → ¬{a}(x))",
    "∀x ({a}(x) → {b}(x) ∨ F(x))",
    "∀x ({a}(x) → ¬{b}(x))",
    "∀x ({a}(x) → f{b}(x) = n(x) + {n})",
    "∀x (f{a}(x) > {n} ↔ {b}(x))",
    "∀x ({a}(x) → n(x) > {n})",
    "∀x (∃y ({a}(y) ∧ R(x, y)) ∨ F(x) → {b}(x))",
    "∀x (F(x) → ∃y ({a}(y) ∧ R(x, y)))",
    "{a}(c)",
]


def test_leaving_harmless_sections_out_changes_no_check(monkeypatch):
    monkeypatch.setattr(sections, "_MOST_RULES", 3)
    chance, outcomes, left_out = random.Random(2), set(), 0

    def drawn(section):
        a, b = (f"{letter}{section}" for letter in chance.choices("AB", k=2))
        return parse(chance.choice(SHAPES).format(a=a, b=b, n=chance.randint(1, 4)))

    for _ in range(25):
        rules = [drawn(place // 3) for place in range(12)]
        index = Sections(rules, 10)
        left_out += len(rules) - len(index._core)
        for goal in (drawn(0), *map(parse, ["∀x (E(x) → n(x) ≤ 4)", "∀x (E(x) → F(x))"])):
            outcomes.add(follows := entails(rules, goal))
            assert entails([rules[place] for place in index.rules_for(goal, ())], goal) == follows
    assert outcomes == {True, False}
    assert left_out > 50
