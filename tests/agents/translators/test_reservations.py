"""What a model says beside its formulas. The replies are scripted, so this tests wiring."""

import pytest

from hexreason import Reasoner
from hexreason.llm.scripted import ScriptedModel


def ask(english, *lines, accept=(), more=(), options=None, **fields):
    """Each line is a formula, or a formula with the model's reservations about it."""
    lines = [{"formula": line} if isinstance(line, str) else line for line in lines]
    formulas = [line | {"sentence": number} for number, line in enumerate(lines, 1)]
    model = ScriptedModel([{"formulas": formulas, "expected": "Unknown"} | fields, *more])
    *premises, statement = english.split(" | ")
    answer = Reasoner(model=model, **options or {}).ask(statement, premises, accept=accept)
    return answer, model.requests


FLIES = "Birds usually fly. | Pip is a bird. | Pip flies."
USUALLY = {"formula": "∀x (Bird(x) → Flies(x))", "assumes": "birds always fly"}
LINK = {"formula": "∀x (Tern(x) → Bird(x))", "meaning": "a tern is a bird"}


def test_a_derivation_through_a_flattened_hedge_is_judged_until_the_user_accepts_it():
    lines = (FLIES, USUALLY, "Bird(pip)", "Flies(pip)")
    answer, _ = ask(*lines)
    assert (str(answer), answer.follows) == ("True, if birds always fly (judged)", False)
    assert str(ask(*lines, accept=answer.guesses)[0]) == "True (proved)"
    strict, _ = ask(*lines, options={"strict": True, "samples": 1, "without": ["revision"]})
    assert (strict.verdict, strict.status) == ("Unknown", "incomplete")


def test_a_proof_that_can_do_without_the_hedge_is_a_proof():
    english = "Birds usually fly. | Pip is a bird. | Pip glides. | Gliders fly. | Pip flies."
    others = ("Bird(pip)", "Glides(pip)", "∀x (Glides(x) → Flies(x))", "Flies(pip)")
    assert str(ask(english, USUALLY, *others)[0]) == "True (proved)"


def test_an_exception_to_a_hedged_rule_is_no_contradiction():
    english = "Birds usually fly. | Pip is a bird that does not fly. | Pip flies."
    assert (
        str(ask(english, USUALLY, "Bird(pip) ∧ ¬Flies(pip)", "Flies(pip)")[0]) == "False (proved)"
    )


def test_a_link_is_a_guess_and_costs_no_further_call():
    english = "Birds fly. | Pip is a tern. | Pip flies."
    answer, calls = ask(english, "∀x (Bird(x) → Flies(x))", "Tern(pip)", "Flies(pip)", links=[LINK])
    assert (str(answer), len(calls)) == ("True, if a tern is a bird (judged)", 1)


@pytest.mark.parametrize(
    ("either", "fact", "status"),
    [
        ({"formula": "R(a) ⊕ S(a)", "readings": ["R(a) ∨ S(a)"]}, "R(a)", "judged"),
        ({"formula": "R(a) ⊕ S(a)", "readings": ["R(a) ∨ S(a)"]}, "¬R(a)", "proved"),
        ({"formula": "R(a) ⊕ S(a)"}, "R(a)", "judged"),
        ({"formula": "R(a) ∨ S(a)", "readings": ["∧ ∧"]}, "¬R(a)", "judged"),
    ],
)
def test_a_verdict_that_changes_with_the_reading_names_the_sentence(either, fact, status):
    answer, _ = ask("Al either rows or swims. | A fact. | Al swims.", either, fact, "S(a)")
    assert answer.status == status
    assert ("Al either rows or swims." in str(answer)) == (status == "judged")


@pytest.mark.parametrize("formula", ["Penguin(moss)", "¬Penguin(moss)"])
def test_a_statement_that_was_given_a_premises_formula_is_not_proved(formula):
    answer, _ = ask("Moss is a penguin. | Moss can fly.", "Penguin(moss)", formula)
    assert answer.guesses == (f"“Moss can fly.” means {formula}",)


@pytest.mark.parametrize(
    ("english", "formula", "status"),
    [
        ("Rui admires Tove. | Tove admires Rui.", "Admires(rui, tove)", "judged"),
        ("The old cat bit Rui. | Rui bit the old cat.", "Bit(cat, rui)", "judged"),
        ("All cats are pets. | All pets are cats.", "∀x (Cat(x) → Pet(x))", "judged"),
        ("If it rains, it pours. | If it pours, it rains.", "Rains → Pours", "judged"),
        ("Rui admires Tove. | Tove is admired by Rui.", "Admires(rui, tove)", "proved"),
        ("Rui and Tove sing. | Tove and Rui sing.", "Sings(rui) ∧ Sings(tove)", "proved"),
        ("Rui is the mayor. | The mayor is Rui.", "Mayor(rui)", "proved"),
        ("On Monday Rui sings. | Rui sings on Monday.", "Sings(rui, monday)", "proved"),
    ],
)
def test_one_formula_for_a_premise_and_its_converse_is_no_proof(english, formula, status):
    answer, _ = ask(english, formula, formula)
    assert (answer.verdict, answer.status) == ("True", status)


def test_a_denied_converse_is_no_proof_either():
    english = "Rui admires Tove. | Tove does not admire Rui."
    answer, _ = ask(english, "Admires(rui, tove)", "¬Admires(rui, tove)")
    assert (answer.verdict, answer.status) == ("False", "judged")


@pytest.mark.parametrize(
    ("english", "formulas", "status"),
    [
        ("Rui admires Tove. | Tove paints.", "∀x Paints(x) ∧ Admires(tove, tove)", "judged"),
        ("Rui paints. | Tove paints.", "∀x Paints(x)", "judged"),
        ("Tove likes Rui. | Tove paints.", "∀x (Likes(x, rui) ∧ Paints(x))", "judged"),
        ("Everyone paints. | Tove paints.", "∀x Paints(x)", "proved"),
        ("All in Oslo paint. | Tove, in Oslo, paints.", "∀x Paints(x)", "proved"),
        ("Tove Berg paints, as all do. | Tove paints.", "Paints(berg) ∧ ∀x Paints(x)", "proved"),
        ("Rui paints, as all do. | Tove paints.", "Paints(r) ∧ ∀x Paints(x)", "proved"),
    ],
)
def test_a_variable_in_place_of_a_name_is_no_proof(english, formulas, status):
    answer, _ = ask(english, formulas, "Paints(tove)")
    assert (answer.verdict, answer.status) == ("True", status)


def test_a_small_models_reply_that_lost_both_names_proves_nothing():
    english = "Rui admires Tove. | Tove is a painter. | Tove admires Rui."
    garbled = "∀x (Admires(x, y) → (x = y))"
    answer, _ = ask(english, garbled, "Painter(tove)", garbled, expected="True")
    assert (answer.status, answer.follows, len(answer.guesses)) == ("judged", False, 2)


@pytest.mark.parametrize(("expected", "status"), [("False", "judged"), ("Unknown", "open")])
def test_a_second_reading_settles_only_what_the_model_did_not_expect_to_be_open(expected, status):
    either = {"formula": "R(a) ∨ S(a)", "readings": ["R(a) ⊕ S(a)"]}
    answer, _ = ask(
        "Al rows or swims. | Al rows. | Al swims.", either, "R(a)", "S(a)", expected=expected
    )
    assert answer.status == status
    assert "“Al rows or swims.” means" in " ".join((str(answer), *answer.notes))


def test_not_both_in_the_english_needs_no_second_reading():
    english = "Al rows or swims, but not both. | Al rows. | Al swims."
    assert str(ask(english, "R(a) ⊕ S(a)", "R(a)", "S(a)")[0]) == "False (proved)"


def test_the_statements_own_readings_count_too():
    statement = {"formula": "R(a) ∨ S(a)", "readings": ["R(a) ⊕ S(a)"]}
    answer, _ = ask("Al does both. | Al either rows or swims.", "R(a) ∧ S(a)", statement)
    assert (answer.verdict, answer.status) == ("True", "judged")


@pytest.mark.parametrize(
    ("expected", "more", "answered"),
    [
        ("Unknown", [], "Unknown (open)"),
        ("True", ["Answer: True"], "True (judged)"),
        ("True", ["Answer: False"], "Unknown (open)"),
    ],
)
def test_an_open_answer_costs_a_call_only_if_the_model_expected_more(expected, more, answered):
    answer, calls = ask(
        "Al rows. | Bo swims. | Al swims.", "R(a)", "S(b)", "S(a)", expected=expected, more=more
    )
    assert (str(answer), len(calls)) == (answered, 1 + len(more))


@pytest.mark.parametrize(("second", "verdict"), [("R(a)", "True"), ("S(a)", "Unknown")])
def test_a_proof_that_the_model_expected_the_opposite_of_must_survive_a_question(second, verdict):
    again = {"formulas": [{"sentence": 2, "formula": second}], "expected": verdict}
    answer, calls = ask("Al rows. | Al swims.", "R(a)", "R(a)", expected="False", more=[again])
    assert (answer.verdict, len(calls)) == (verdict, 2)


def test_english_that_contradicts_itself_is_not_translated_again():
    answer, calls = ask(
        "Al rows. | Al never rows. | Al swims.", "R(a)", "¬R(a)", "S(a)", contradictory=True
    )
    assert (answer.status, len(calls)) == ("inconsistent", 1)


def test_the_model_is_told_the_conventions_and_sees_its_own_brackets_again():
    written = "∀x ((R(x) ∧ T(x)) → S(x))"
    again = {"formulas": [{"sentence": 2, "formula": "Wet(a)"}], "expected": "Unknown"}
    options = {"assume": ["exclusive-or"]}
    _, calls = ask(
        "A rule. | Al is wet.", written, "Wet(a)", expected="True", more=[again], options=options
    )
    assert all("exactly one" in call.user for call in calls)
    assert written in calls[1].user


def test_what_the_reader_proves_literally_costs_no_call():
    model = ScriptedModel([{"formulas": [{"sentence": n, "formula": "Out(tom)"} for n in (1, 2)]}])
    reasoner = Reasoner(model=model, reader_first=True)
    assert reasoner.ask("Tom purrs.", "All cats purr. Tom is a cat.").follows
    assert model.requests == []
    assert reasoner.ask("Tom is asleep.", "Tom dozed off.").trace.translation.source == "model"


VISITORS = "Visitors pay a fee. | {} | Ana is a visitor. | Ana pays a fee."
UNREADABLE = ("∀x (Visitor(x) → Pays(x))", "∧ ∧", "Visitor(ana)", "Pays(ana)")


@pytest.mark.parametrize(
    ("unread", "expected"),
    [
        (
            "This does not apply to children.",
            "True, if no unread sentence limits “Visitors pay a fee.” (judged)",
        ),
        ("The garden opens at noon.", "True (proved)"),
    ],
)
def test_an_exception_that_has_no_formula_leaves_its_rule_a_guess(unread, expected):
    still = {"formulas": [{"sentence": 2, "formula": "∧ ∧"}]}
    answer, _ = ask(VISITORS.format(unread), *UNREADABLE, more=[still], options={"samples": 1})
    assert str(answer) == expected
