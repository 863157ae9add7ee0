import pytest

from hexreason.agents.translators.written import written_sentence
from hexreason.logic.parser import parse
from tests.support.recorded import answer, recorded

ENGLISH = "Cats purr. | Tom is a cat. | Tom purrs."


@pytest.mark.parametrize("method", ["checked", "prove"])
@pytest.mark.parametrize(
    ("rule", "kind"), [("∀x (Cat(x) → Purrs(x)", "bracket"), ("Cat(x) → Purrs(x)", "free-variable")]
)
def test_a_repair_is_recorded_and_can_be_switched_off(method, rule, kind):
    question = recorded(ENGLISH, f"{rule} | Cat(tom) | Purrs(tom)")
    trace = answer(question, method=method, strict=True)
    assert (trace.verdict, trace.assumptions) == ("True", ())
    assert [repair.kind for repair in trace.translation.repairs] == [kind]
    assert trace.translation.premises[0].written == rule
    assert answer(question, method=method, without=("lenient-parsing",)).status == "incomplete"


@pytest.mark.parametrize(
    ("text", "written", "meant"),
    [
        ("Everything is red or blue.", "Red(x) ∨ Blue(x)", "∀x (Red(x) ∨ Blue(x))"),
        ("Ana owns a boat.", "Owns(ana, x) ∧ Boat(x)", "∃x (Owns(ana, x) ∧ Boat(x))"),
        ("Ana owns nothing.", "¬Owns(ana, x)", "¬∃x Owns(ana, x)"),
        ("Cats hunt.", "∀x (Cat(x) → Hunts(x, y))", "∀x (Cat(x) → ∃y Hunts(x, y))"),
    ],
)
def test_a_variable_outside_a_condition_is_bound_only_as_an_assumption(text, written, meant):
    sentence, _ = written_sentence(text, written, guess=True)
    assert (sentence.formula, len(sentence.assumptions)) == (parse(meant), 1)
    assert "binds the variable" in written_sentence(text, written, guess=False)[0].problem


def test_a_guessed_quantifier_shows_in_the_answer_and_is_refused_if_strict_or_typed():
    question = recorded("Everything purrs. | Tom purrs.", "Purrs(x) | Purrs(tom)")
    assert [guess.kind for guess in answer(question).assumptions] == ["free-variable"]
    assert answer(question, strict=True).status == "incomplete"
    assert answer(recorded("Purrs(x) | Purrs(tom)")).status == "incomplete"


def test_an_answer_in_place_of_a_formula_is_unread():
    trace = answer(recorded("Tom is a cat. | Tom purrs.", "Cat(tom) | False"))
    assert (trace.status, trace.unread) == ("incomplete", ("Tom purrs.",))


def test_a_correction_outranks_the_given_formula_and_is_never_mended():
    question = recorded(ENGLISH, "∀x (Cat(x) → Purrs(x)) | Cat(tom) | Purrs(tom)")
    corrected = question.model_copy(update={"corrections": {"Tom is a cat.": "Cats(tom)"}})
    assert answer(corrected).status == "open"


def test_one_name_at_two_arities_is_two_predicates_and_the_trace_says_so():
    trace = answer(recorded("Owns(ana, car) | Owns(ana)"))
    assert (trace.status, [repair.kind for repair in trace.translation.repairs]) == (
        "open",
        ["arity"],
    )
