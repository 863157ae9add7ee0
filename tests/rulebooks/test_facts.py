"""Typed facts, the values that rules force, and the duties that facts break."""

from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexreason import InputError, Reasoner
from hexreason.agents.translators.model_reply import reply_of
from hexreason.llm.scripted import scripted_chat
from hexreason.logic.parser import parse
from hexreason.records.question import Question
from hexreason.rulebooks.facts import premises_of
from hexreason.rulebooks.rulebook import Rulebook
from hexreason.rulebooks.storage import loads
from hexreason.rulebooks.vocabulary import TypedTerm
from tests.support.bikes import DUE, TERMS, compiled
from tests.support.rulebooks import answer, book_of, pipeline_of

MORE = {"now": "time", "Holiday": "predicate", "Knows(x, y)": "predicate"}
BOOK = Rulebook(
    terms=(*(TypedTerm(**t) for t in TERMS), *(TypedTerm(term=t, type=MORE[t]) for t in MORE))
)
HIRE = {"bike": "cargo", "days": 3, "out_on": "2024-02-25"}


@pytest.fixture(scope="module")
def reasoner(tmp_path_factory):
    path = tmp_path_factory.mktemp("bikes") / "bikes.rules.toml"
    path.write_text(compiled()[0], encoding="utf-8")
    return Reasoner(model="", rulebook=path)


@pytest.mark.parametrize(
    ("facts", "formulas"),
    [
        ({"h": {"Damaged": True, "refunded": False}}, ["Damaged(h)", "¬Refunded(h)"]),
        (
            {"Hire 7": {"Bike": "Cargo", "days": 3.0}},
            ["bike(hire_7) = 'cargo'", "days(hire_7) = 3"],
        ),
        ({"h": {"price": 0.1, "rate": None}}, ["price(h) = 0.1"]),
        ({"h": {"out_on": date(2024, 2, 29)}}, ["out_on(h) = 2024-02-29"]),
        ({"h": {"out_on": datetime(2024, 2, 29)}}, ["out_on(h) = 2024-02-29"]),
        ({"now": "2024-03-01 14:30"}, ["now = 2024-03-01T14:30"]),
        ({"now": "2024-03-01"}, ["now ≥ 2024-03-01 ∧ now < 2024-03-02"]),
        ({"holiday": True}, ["Holiday"]),
        ({"a": {"Knows": ["b"]}, "b": {"Knows": {"a": False}}}, ["Knows(a, b)", "¬Knows(b, a)"]),
    ],
)
def test_facts_become_formulas(facts, formulas):
    assert [*map(parse, premises_of(facts, BOOK))] == [*map(parse, formulas)]


@pytest.mark.parametrize(
    ("facts", "complaint"),
    [
        ([], "must be an object"),
        ({"h": {"dayz": 1}}, "facts.h.dayz: the rulebook has no such term; did you mean days"),
        ({"h": {"days": "3"}}, "facts.h.days: expected a whole number, 0 or more, not '3'"),
        ({"h": {"days": 1.5}}, "expected a whole number"),
        ({"h": {"days": -1}}, "expected a whole number"),
        ({"h": {"price": True}}, "expected a number, not True"),
        ({"h": {"price": float("nan")}}, "expected a number"),
        ({"h": {"Damaged": "no"}}, "expected true or false, not 'no'"),
        ({"h": {"Damaged": 0}}, "expected true or false"),
        ({"h": {"bike": "tandem"}}, "expected one of 'city', 'cargo', not 'tandem'"),
        ({"h": {"out_on": "01/02/2024"}}, "expected a date"),
        ({"h": {"out_on": "2023-02-29"}}, "expected a date"),
        ({"h": {"out_on": "2024-03-01T10:00"}}, "expected a date"),
        ({"now": "2024-03-01T10:00+02:00"}, "no time zone"),
        ({"days": 3}, 'give it as {"NAME": {"days": …}}'),
        ({"h": {"now": "2024-03-01"}}, 'give it as {"now": …}'),
        ({"h": {"Knows": True}}, "give an object with names as keys"),
        ({"H 1": {"days": 1}, "h-1": {"days": 2}}, "would be one name"),
        ({"?": {"days": 1}}, "is not a name"),
        ({"now": {"days": 1}}, "now is a term"),
    ],
)
def test_a_fact_that_does_not_fit_is_refused_with_its_place(facts, complaint):
    with pytest.raises(InputError) as refusal:
        premises_of(facts, BOOK)
    assert complaint in str(refusal.value)


KEYS = st.sampled_from([term.name for term in BOOK.terms]) | st.text(max_size=4)
LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.dates() | st.text(max_size=4)


@given(st.dictionaries(KEYS, LEAVES | st.dictionaries(KEYS, LEAVES, max_size=1), max_size=1))
def test_any_json_gives_well_typed_formulas_or_a_message(facts):
    try:
        formulas = [*map(parse, premises_of(facts, BOOK))]
    except InputError as error:
        assert str(error).startswith("facts.")
    else:
        assert [*map(BOOK.types.formula, formulas)] == formulas


@pytest.mark.parametrize("name", ["x", "X1", "all", "7", "Zoë", "a'b) ∧ ⊥", "not"])
def test_any_name_stays_one_name(name):
    (formula,) = map(parse, premises_of({name: {"Damaged": True}}, BOOK))
    assert (formula.name, len(formula.args)) == ("Damaged", 1)


@pytest.mark.parametrize("statement", ["price(w100)", "What is the price of W100?"])
def test_a_code_that_looks_like_a_variable_names_a_thing(reasoner, statement):
    assert reasoner.ask(statement, facts={"W100": HIRE}).value == 75


def test_a_name_in_another_case_than_the_facts_is_pointed_out(reasoner):
    found = reasoner.ask("price(H1) = 75", facts={"H1": HIRE})
    assert (found.status, found.notes) == ("open", ("No premise is about H1; they have h1.",))


def test_a_models_name_for_such_a_code_needs_no_repair():
    lines = ["bike(w7) = 'city'", "∀x1 (days(x1) = 2)", "price(w7) = 20"]
    chat = scripted_chat([reply_of(*lines)])
    question = Question(premises=["W7 is a city hire.", "X1 rules."], statement="It costs €20.")
    trace = pipeline_of(loads(compiled()[0]), chat, translator="model").run(question)
    assert (trace.verdict, trace.status, len(trace.calls)) == ("True", "proved", 1)


def test_facts_need_a_rulebook_but_not_one_from_a_model():
    with pytest.raises(InputError, match="need a rulebook"):
        Reasoner().ask("P(a)", facts={"a": {"P": True}})
    book = book_of("∀x (Member(x) ∧ age(x) ≥ 65 → fee(x) = 5)")
    facts = premises_of({"ann": {"member": True, "age": 70}}, book)
    assert answer(book, "fee(ann)", *facts).value == 5


@pytest.mark.parametrize(
    ("statement", "value"),
    [
        ("price(h1)", 75),
        ("What is the price of H1?", 75),
        ("How much is the price of H1?", 75),
        ("When is the due date of H1?", "2024-03-03"),
        ("Which is the bike of H1?", "cargo"),
    ],
)
def test_a_forced_value_is_returned_with_its_proof(reasoner, statement, value):
    found = reasoner.ask(statement, facts={"h1": HIRE})
    assert (found.value, found.status) == (value, "proved") and str(value) in str(found)
    assert found.used and found.explain() and found._repr_html_()


def test_a_value_may_follow_from_the_type_alone(reasoner):
    assert reasoner.ask("bike(h1)", "rate(h1) ≠ 10").value == "cargo"


@pytest.mark.parametrize(
    ("premises", "status"), [(["days(h1) = 3"], "open"), (["days(h1) = -1"], "inconsistent")]
)
def test_no_value_is_given_that_is_not_forced(reasoner, premises, status):
    found = reasoner.ask("price(h1)", premises)
    assert (found.value, found.verdict, found.status) == (None, "Unknown", status)
    assert found.explain() and found._repr_html_()


def test_an_open_value_names_the_facts_that_are_missing(reasoner):
    found = reasoner.ask("price(h1)", facts={"h1": {"days": 3}})
    assert found.notes == ("The value may depend on: bike.",)
    assert "force no one value" in found.explain()
    assert reasoner.ask("price(h1)", facts={"h1": HIRE}).notes == ()


@pytest.mark.parametrize(("back", "broken"), [("03", ()), ("04", (DUE,)), (None, ())])
def test_a_broken_duty_is_reported_and_makes_nothing_inconsistent(reasoner, back, broken):
    facts = {"h1": HIRE | {"back_on": back and f"2024-03-{back}"}}
    found = reasoner.ask("price(h1) = 75", facts=facts)
    assert (found.follows, found.broken) == (True, broken)
    assert any("break a duty" in note for note in found.notes) == bool(broken)


def test_a_duty_is_never_taken_to_have_been_obeyed(reasoner):
    assert reasoner.ask("back_on(h1) ≤ 2024-03-03", facts={"h1": HIRE}).status == "open"


def test_an_exception_that_nobody_mentions_is_a_guess_until_it_is_stated(reasoner):
    hire = HIRE | {"back_on": "2024-02-28"}
    found = [
        reasoner.ask("H1 is refunded.", facts={"h1": hire | {"Damaged": damaged}})
        for damaged in (None, False, True)
    ]
    assert [f"{a.verdict} {a.status}" for a in found] == [
        "True judged",
        "True proved",
        "False proved",
    ]


@pytest.mark.parametrize(
    "statement", ["bike(h1) ≠ 'tandem'", "out_on(h1) ≠ 5", "Everyone is refunded."]
)
def test_a_statement_that_misuses_a_term_proves_nothing(reasoner, statement):
    assert reasoner.ask(statement, ["Refunded(everyone)"], facts={"h1": HIRE}).verdict == "Unknown"


def test_a_model_sees_the_vocabulary_and_the_names_but_no_rule():
    def reply(request):
        assert "Names in use: h1" in request.user and "price(x) [number]" in request.user
        assert "25" not in request.user
        return {"formulas": [{"sentence": 3, "formula": "price(h1)"}]}

    pipeline = pipeline_of(loads(compiled()[0]), scripted_chat(reply), translator="model")
    question = Question(premises=["bike(h1) = 'cargo'", "days(h1) = 2"], statement="What's owed?")
    assert pipeline.run(question).value == 50
