# ruff: noqa: E501 (one case a line)
import random
from dataclasses import replace
from itertools import product

import pytest

from hexreason.errors import InputError
from hexreason.logic.printer import show
from hexreason.records.config import Config
from hexreason.records.question import Question
from hexreason.rulebooks.compiler import compile_policy
from tests.support.rulebooks import answer, book_of, pipeline_of

UNLESS = "∀x (Employee(x) ∧ ¬Suspended(x) → Paid(x))"
EITHER = "∀x (Employee(x) → Suspended(x) ∨ Paid(x))"
CAUSE = "∀x (Accused(x) → Suspended(x))"
BONUS = "∀x (Employee(x) ∧ ¬Paid(x) → Hardship(x))"
PATHS = ("∀x ∀y (Road(x, y) → Reach(x, y))", "∀x ∀y ∀z (Reach(x, y) ∧ Reach(y, z) → Reach(x, z))")
LOOP = ("∀x (Member(x) → Insured(x))", "∀x (Insured(x) → Member(x))")
POSTAGE = "∀x (Order(x) ∧ price(x) < 50 → Postage(x))"
CHAIN = ("∀x (¬Warned(x) → Good(x))", "∀x (Good(x) → Eligible(x))")
SHIFTS = ("∀x (Employee(x) → Day(x) ⊕ Night(x))", "∀x (Night(x) → Allowance(x))")
CARS = "∀x (∃y (Car(y) ∧ Owns(x, y)) → Permit(x))"
ANN = "Employee(ann)"

# rules, what is false unless stated, facts, statement, verdict
CLOSED = {
    "an exception is absent": ([UNLESS], "Suspended", [ANN], "Paid(ann)", "True"),
    "the predicate itself": ([UNLESS], "Suspended", [ANN], "Suspended(ann)", "False"),
    "an exception is stated": ([UNLESS], "Suspended", [ANN, "Suspended(ann)"], "Paid(ann)", "Unknown"),
    "stated of another": ([UNLESS], "Suspended", [ANN, "Suspended(bo)"], "Paid(ann)", "True"),
    "stated under another name": (
        [UNLESS], "Suspended", [ANN, "Suspended(bo)", "ann = bo"], "Paid(ann)", "Unknown",
    ),
    "an exception is derived": ([UNLESS, CAUSE], "Suspended", [ANN, "Accused(ann)"], "Paid(ann)", "Unknown"),
    "derivable but not derived": ([UNLESS, CAUSE], "Suspended", [ANN], "Paid(ann)", "True"),
    "unless as a choice": ([EITHER], "Suspended", [ANN], "Paid(ann)", "True"),
    "a result comes before its absence": ([UNLESS, BONUS], "Paid Suspended Hardship", [ANN], "Hardship(ann)", "False"),
    "absence upon absence": ([UNLESS, BONUS], "Paid Suspended Hardship", [ANN, "Suspended(ann)"], "Hardship(ann)", "True"),
    "recursion derives": (PATHS, "Reach Road", ["Road(a, b)", "Road(b, c)"], "Reach(a, c)", "True"),
    "recursion ends": (PATHS, "Reach Road", ["Road(a, b)", "Road(b, c)"], "Reach(c, a)", "False"),
    "a loop supports nothing": (LOOP, "Member", [ANN], "Member(ann)", "False"),
    "one of two must hold": ([UNLESS], "Suspended", [ANN, "Suspended(ann) ∨ Suspended(bo)"], "Paid(ann)", "Unknown"),
    "neither side is preferred": ([EITHER], "Suspended Paid", [ANN], "Paid(ann)", "Unknown"),
    "no result without an amount": ([POSTAGE], "Postage", ["Order(a)"], "Postage(a)", "False"),
    "an amount is not guessed": ([POSTAGE], "Postage", ["Order(a)"], "price(a) ≥ 50", "Unknown"),
    "an exception is not guessed": ([UNLESS], "Paid", [ANN], "Suspended(ann)", "Unknown"),
    "nor guessed through a chain": (CHAIN, "Eligible", [ANN], "Warned(ann)", "Unknown"),
    "a side is not guessed": (SHIFTS, "Allowance", [ANN], "Day(ann)", "Unknown"),
    "the other side of a closed one": (SHIFTS, "Night", [ANN], "Day(ann)", "True"),
    "a requirement is absent": (["∀x (Approves(x) → Manager(x))"], "Manager", [ANN], "Approves(ann)", "False"),
    "a general claim": ([UNLESS], "Suspended", [ANN], "∀x (Employee(x) → Paid(x))", "Unknown"),
    "nothing unnamed is owned": ([CARS], "Owns", [ANN], "∃y (Car(y) ∧ Owns(ann, y))", "False"),
    "something unnamed is owned": (
        [CARS], "Owns", ["∃y (Car(y) ∧ Owns(ann, y))", "Owns(ann, rex)"], "Car(rex)", "Unknown",
    ),
    "no claim is true for want of cases": ([CARS], "Owns", [ANN], "∀y (Owns(ann, y) → Car(y))", "Unknown"),
    "a likely misspelling": ([UNLESS], "Suspended", [ANN, "Suspnded(ann)"], "Paid(ann)", "Unknown"),
    "stated with an amount": ([UNLESS], "Suspended", [ANN, "suspension_in_days(ann) = 3"], "Paid(ann)", "Unknown"),
    "an unrelated word": ([UNLESS], "Suspended", [ANN, "Tall(ann)"], "Paid(ann)", "True"),
    "a fact is unread": ([UNLESS], "Suspended", [ANN, "Suspended(ann"], "Paid(ann)", "Unknown"),
    "a rule is unread": ([UNLESS, "∀x (Late(x) →"], "Suspended", [ANN], "Paid(ann)", "Unknown"),
}  # fmt: skip


@pytest.mark.parametrize(
    ("rules", "closed", "facts", "statement", "verdict"), CLOSED.values(), ids=CLOSED
)
def test_what_is_not_stated_is_false_and_nothing_else_is_guessed(
    rules, closed, facts, statement, verdict
):
    trace = answer(book_of(*rules, closed=closed.split()), statement, *facts)
    assert trace.verdict == verdict
    assert trace.status in ("proved", "open", "incomplete")


@pytest.mark.parametrize("logic", ["classical", "forward"])
@pytest.mark.parametrize("strict", [False, True])
def test_a_proof_lists_exactly_the_denials_that_it_needs(logic, strict):
    book = book_of(UNLESS, CAUSE, closed=["Suspended"])
    trace = answer(book, "Paid(ann)", ANN, "Employee(bo)", logic=logic, strict=strict)
    assert (trace.status, trace.used) == ("proved", (UNLESS, ANN))
    assert [(a.kind, show(a.formula)) for a in trace.assumptions] == [
        ("false-unless-stated", "¬Suspended(ann)")
    ]


def test_a_proof_that_needs_no_declaration_lists_none():
    book = book_of(UNLESS, closed=["Suspended"], distinct=True)
    assert answer(book, "Paid(ann)", ANN, "¬Suspended(ann)").assumptions == ()


def test_the_answer_says_why_nothing_was_denied():
    book = book_of(UNLESS, closed=["Suspended"])
    trace = answer(book, "Paid(ann)", ANN, "Suspended(ann) ∨ Suspended(bo)")
    assert "need Suspended to hold of something" in trace.notes[0]
    assert trace.assumptions == ()


@pytest.mark.parametrize("written", ["Suspended", "Suspended/1", "is suspended", "Suspended(x)"])
def test_a_predicate_may_be_named_in_several_ways(written):
    assert book_of(UNLESS, closed=[written]).closed == {("Suspended", 1)}


def test_a_predicate_that_no_rule_uses_is_refused_with_a_suggestion():
    with pytest.raises(InputError, match=r"'Suspnded'.*did you mean Suspended"):
        answer(book_of(UNLESS, closed=["Suspnded"]), "Paid(ann)")


SECOND = "∀x ∀y (Manager(x) ∧ x ≠ y → Approves(x, y))"


@pytest.mark.parametrize("others", [0, 40])
def test_different_names_are_different_things_once_declared(others):
    facts = ["Manager(ann)", *(f"Manager(m{n})" for n in range(others))]
    assert answer(book_of(SECOND), "Approves(ann, bo)", *facts).status == "open"
    trace = answer(book_of(SECOND, distinct=True), "Approves(ann, bo)", *facts)
    assert (trace.verdict, [a.kind for a in trace.assumptions]) == ("True", ["distinct-names"])


def test_equating_distinct_names_is_a_contradiction_that_shows_the_declaration():
    trace = answer(book_of(SECOND, distinct=True), "Manager(bo)", "Manager(ann)", "ann = bo")
    assert (trace.status, trace.used) == ("inconsistent", ("ann = bo",))
    assert trace.assumptions[0].kind == "distinct-names"


def english(text, **declared):
    return replace(compile_policy(text, Config()), **declared)


def test_a_description_may_be_someone_who_has_a_name():
    book = english("Every manager is an employee.", distinct_names=True)
    assert answer(book, "Ann is Bob.").verdict == "False"
    assert (
        answer(book, "ann = director", "The director is a manager.", "Ann is tall.").status
        == "open"
    )


def test_names_are_not_assumed_to_differ_unless_that_is_declared():
    assert answer(english("Every manager is an employee."), "Ann is Bob.").status == "open"


@pytest.mark.parametrize("strict", [False, True])
def test_nothing_is_denied_that_another_wording_of_a_name_may_state(strict):
    book = english(
        "Employees are paid unless they are suspended.", false_unless_stated=("suspended",)
    )
    facts = ("Dana Smith is suspended.", "Dana is an employee.")
    assert answer(book, "Dana is paid.", *facts, strict=strict).verdict == "Unknown"


@pytest.mark.parametrize("logic", ["classical", "forward"])
def test_with_everything_closed_the_answers_are_those_of_stratified_datalog(logic):
    chance, layers, names = random.Random(2), ["AB", "CD", "EF"], "ab"
    for _ in range(6):
        true = {(chance.choice("ABCDEF"), chance.choice(names)) for _ in range(3)}
        facts, rules = [f"{p}({name})" for p, name in sorted(true)], []
        for level, layer in enumerate(layers):
            lower, own = "".join(layers[:level]), []
            for _ in range(3):
                absent = chance.sample(lower, chance.randint(0, 1)) if lower else []
                own.append((chance.choice(lower + layer), absent, chance.choice(layer)))
            for (given, absent, result), name in 3 * [*product(own, names)]:
                if (given, name) in true and not any((p, name) in true for p in absent):
                    true.add((result, name))
            rules += [f"∀x ({g}(x){''.join(f' ∧ ¬{p}(x)' for p in a)} → {r}(x))" for g, a, r in own]
        rules += [f"∀x ({p}(x) → Thing(x))" for p in "ABCDEF"]
        pipeline = pipeline_of(book_of(*rules, closed="ABCDEF"), logic=logic)
        for p in "CDEF":
            trace = pipeline.run(Question(premises=facts, statement=f"{p}(a)"))
            assert trace.verdict == str((p, "a") in true), (rules, facts, p, trace.notes)
