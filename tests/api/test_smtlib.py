# ruff: noqa: E501 (one case a line)
"""cvc5, a solver that shares no code with Z3, checks what is exported."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hexreason
from hexreason.api.smtlib import smtlib_of
from hexreason.logic.export import Captioned, script
from hexreason.logic.formula import Atom, Const
from scripts.recheck import cvc5_answers, main
from tests.support.rulebooks import answer, book_of

CATS = "∀x (Cat(x) → Furry(x))"
UNSAT, SAT = ["unsat"], ["sat", "sat"]

CASES = {
    "true": ("Furry(tom)", [CATS, "Cat(tom)"], {}, "True proved", UNSAT),
    "false": ("Cat(rex)", [CATS, "¬Furry(rex)"], {}, "False proved", UNSAT),
    "a tautology": ("P ∨ ¬P", [], {}, "True proved", UNSAT),
    "open": ("Cat(rex)", [CATS, "Furry(rex)"], {}, "Unknown open", SAT),
    "inconsistent": ("P(a)", [CATS, "Cat(a)", "¬Furry(a)"], {}, "Unknown inconsistent", UNSAT),
    "import": ("∃x (Cat(x) ∧ Furry(x))", [CATS], {}, "True proved", UNSAT),
    "no import": ("∃x (Cat(x) ∧ Furry(x))", [CATS], {"existential_import": False}, "Unknown open", SAT),
    "amounts": ("Adult(a)", ["∀x (age(x) ≥ 18 → Adult(x))", "age(a) = 18.5"], {}, "True proved", UNSAT),
    "numerals": ("Big(a)", ["∀x ∀y (Size(x, y) ∧ y > -2 → Big(x))", "Size(a, 3)"], {}, "True proved", UNSAT),
    "forward": ("Furry(tom)", [CATS, "Cat(tom)"], {"logic": "forward"}, "True proved", UNSAT),
    "forward does not contrapose": ("Cat(rex)", [CATS, "¬Furry(rex)"], {"logic": "forward"}, "Unknown open", SAT),
    "forward conflict": ("P(a)", [CATS, "Cat(a)", "¬Furry(a)"], {"logic": "forward"}, "Unknown inconsistent", UNSAT),
    "unread": ("Cat(rex)", [CATS, "Cat(rex"], {}, "Unknown incomplete", SAT),
}  # fmt: skip


@pytest.mark.parametrize(
    ("statement", "premises", "options", "ours", "theirs"), CASES.values(), ids=CASES
)
def test_cvc5_agrees_with_each_kind_of_answer(statement, premises, options, ours, theirs):
    found = hexreason.ask(statement, premises, **options)
    assert f"{found.verdict} {found.status}" == ours
    text = found.to_smtlib()
    assert cvc5_answers(text) == theirs
    claimed = ["unknown"] * 2 if found.status == "incomplete" else theirs
    assert [line[18:-1] for line in text.splitlines() if ":status" in line] == claimed


def test_a_proof_holds_only_the_premises_used_and_fails_without_one():
    text = hexreason.ask("Furry(tom)", [CATS, "Dog(rex)", "Cat(tom)"]).to_smtlib()
    assert "Dog" not in text
    assert cvc5_answers(text.replace("(assert (p1_Cat c_tom))", "")) == ["sat"]


def test_a_rulebooks_declarations_are_exported_as_assumptions():
    rule = "∀x ∀y (Boss(x) ∧ x ≠ y ∧ ¬Away(x) → Approves(x, y))"
    book = book_of(rule, closed=["Away"], distinct=True)
    text = smtlib_of(answer(book, "Approves(ann, bo)", "Boss(ann)"))
    assert (text.count("; Assumed: "), cvc5_answers(text)) == (2, UNSAT)
    assert cvc5_answers(smtlib_of(answer(book, "Boss(bo)", "Boss(ann)"))) == SAT


def test_a_statement_with_no_formula_cannot_be_exported():
    with pytest.raises(hexreason.InputError, match="the statement has no formula"):
        hexreason.ask("Cat(").to_smtlib()


@settings(max_examples=40)
@given(st.text() | st.sampled_from(["\n(assert false)", "\r(assert false)", "\x00|)\u2028(exit)"]))
def test_no_sentence_or_name_becomes_a_command(text):
    fact = Captioned(text, Atom(text, (Const(text),)))
    written = script(text, [fact], [Captioned(text, Atom("Goal"))], False)
    assert cvc5_answers(written) == ["sat"]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("proofwriter.json", ["--every", "200", "--logic", "forward"]),
        ("proverqa-medium.json", ["--every", "40", "--translator", "given"]),
    ],
)
def test_cvc5_confirms_a_sample_of_the_tune_sets(shared, capsys, name, options):
    assert main([str(shared / "data" / "tune" / name), *options]) == 0
    rows = [line.split(" | ") for line in capsys.readouterr().out.splitlines()[1:]]
    proofs = next(row for row in rows if row[1] == "proved")
    assert int(proofs[2]) == int(proofs[3]) >= 5
