import pytest
from hypothesis import given
from hypothesis import strategies as st

from hexreason.limits import MAX_SENTENCE_CHARS
from hexreason.logic.formula import Iff
from hexreason.logic.lenient.salvage import Salvage, salvage
from hexreason.logic.parser import parse
from hexreason.logic.printer import show
from hexreason.logic.prover import entails
from hexreason.logic.tokens import FormulaError
from tests.support.formulas import formulas, relational_atoms

REPAIRED = [
    ("∀x (Cat(x) → Furry(x)", "∀x (Cat(x) → Furry(x))", "bracket"),
    ("∀x (Cat(x) → Furry(x))))", "∀x (Cat(x) → Furry(x))", "bracket"),
    ("∀x (Cat(x → Furry(x))", "∀x (Cat(x) → Furry(x))", "bracket"),
    ("∀x (A(x) → ∃y (B(y) ∧ R(x, y)", "∀x (A(x) → ∃y (B(y) ∧ R(x, y)))", "bracket"),
    ("Lives(ana, St.Gallen)", 'Lives(ana, "St.Gallen")', "name"),
    ("Well-Known(jean-luc)", '"Well-Known"("jean-luc")', "name"),
    ("Likes(jean-luc, covid-19)", 'Likes("jean-luc", "covid-19")', "name"),
    (
        "Score(m, 3-1) & capital(us) = new-york",
        'Score(m, "3-1") ∧ capital(us) = "new-york"',
        "name",
    ),
    ("Share(a, 1/2) & day(a) = 12/25/2020", 'Share(a, "1/2") ∧ day(a) = "12/25/2020"', "name"),
    ("Age(bo, 18 years)", 'Age(bo, "18 years")', "name"),
    ("tax(a) = price(a) * 8% + $5", "tax(a) = price(a) * (8 / 100) + 5", "notation"),
    (
        r"n(a) \in \mathbb{N} \land s(a) \notin \{'$5 AND up', 'b'\}",
        "n(a) ∈ ℕ ∧ s(a) ∉ {'$5 AND up', 'b'}",
        "notation",
    ),
    (
        "(P(a) → (b + 1) * 2 > 2024-03-03 - 2 days",
        "P(a) → (b + 1) * 2 > 2024-03-03 - 2 days",
        "bracket",
    ),
    ("Red(Ana'sBike)", 'Red("Ana\'sBike")', "name"),
    ("Worth(ship, 1.5 million)", 'Worth(ship, "1.5 million")', "name"),
    ("all x.Well-Fed(x)", '∀x "Well-Fed"(x)', "name"),
    ("Tall(Jose\u0301)", "Tall(José)", "notation"),
    ("price(hat) > $1,200", "price(hat) > 1200", "notation"),
    (r"$\forall x (Cat(x) \rightarrow \neg Dog(x))$", "∀x (Cat(x) → ¬Dog(x))", "notation"),
    ("Exists x. (Cat(x) AND NOT Dog(x))", "∃x (Cat(x) ∧ ¬Dog(x))", "notation"),
    ("ForAll([x], Implies(Cat(x), Not(Dog(x))))", "∀x (Cat(x) → ¬Dog(x))", "notation"),
    ("(Cat(tom) v Dog(tom)", "Cat(tom) ∨ Dog(tom)", "notation"),
    ("Not(Cat(tom))", "¬Cat(tom)", "notation"),
    ("Cat(tom) -> False", "Cat(tom) → ⊥", "notation"),
    ("∀x (Cat(x), Old(x) → Wise(x))", "∀x (Cat(x) ∧ Old(x) → Wise(x))", "notation"),
    ("Cat(tom) ::: Tom is a cat.", "Cat(tom)", "notation"),
    ("∀(x) (x ∈ Cat → Furry(x))", "∀x (Cat(x) → Furry(x))", "notation"),
    ("tom is Cat & Old(tom)", "Cat(tom) ∧ Old(tom)", "notation"),
    ("If Cat(tom) then Furry(tom)", "Cat(tom) → Furry(tom)", "notation"),
]


@pytest.mark.parametrize(("written", "meant", "kind"), REPAIRED)
def test_a_fault_with_one_reading_is_repaired_and_recorded(written, meant, kind):
    found = salvage(written)
    assert found.formula == parse(meant)
    assert kind in {fix.kind for fix in found.fixes}
    assert found.guess is None


@pytest.mark.parametrize(
    "written",
    [
        "¬(A ∧ B ∧ C",
        "(A ∨ B ∧ C",
        "¬A ∧ B)",
        "∀x (Cat(x) → → Furry(x))",
        "∧ ∧ (",
        "total(a) = price(a) + 10%",
        "∀x ∀y Likes(x y)",
        "On(a, b or c)",
        "Has(a, [b, c])",
        "",
    ],
)
def test_a_fault_with_several_readings_or_none_is_refused(written):
    with pytest.raises(FormulaError) as caught:
        salvage(written)
    assert caught.value.text == written


@pytest.mark.parametrize(
    "written", ["∀x Older(x, x-1)", "a = b+c", "share(a) = 1/2", "P(a + b, 2024-03-03, 3 days)"]
)
def test_arithmetic_is_not_taken_for_a_name(written):
    assert salvage(written) == Salvage(parse(written))


def test_a_guess_balances_at_the_end_and_says_so():
    found = salvage("¬(A ∧ B ∧ C", guess=True)
    assert found.formula == parse("¬(A ∧ B ∧ C)")
    assert found.guess.kind == "bracket"


@given(formulas(relational_atoms))
def test_a_sound_formula_is_never_changed(formula):
    found = salvage(show(formula))
    assert (found.formula, found.fixes) == (parse(show(formula)), ())


@given(formulas(relational_atoms), st.booleans())
def test_a_bracket_lost_or_added_at_the_end_never_gives_another_meaning(formula, lost):
    text = show(formula)
    try:
        found = salvage(text.removesuffix(")") if lost else text + ")")
    except FormulaError:
        return
    assert entails([], Iff(found.formula, formula), timeout=2) is not False


PIECES = [
    *"∀∃¬∧∨⊕→↔(),.-'\"$`{}[]\\=≤∈+*/% é\u0301",
    *["x", "y", "Cat(", "tom", "1.5", "all ", "Exists ", "Not(", " is ", ":::", "\\land", "If "],
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text(), st.booleans())
def test_any_text_gives_a_formula_that_reads_back_or_a_formula_error(text, guess):
    try:
        formula = salvage(text, guess=guess).formula
    except FormulaError as error:
        assert error.text == text
    else:
        assert parse(show(formula), free=True) == formula


def test_a_stray_bracket_in_the_middle_is_dropped_only_as_a_guess():
    written = "(Cat(tom) ∧ Old(tom)) → Wise(tom)) ∨ Shy(tom)"
    with pytest.raises(FormulaError):
        salvage(written)
    found = salvage(written, guess=True)
    assert found.formula == parse("Cat(tom) ∧ Old(tom) → Wise(tom) ∨ Shy(tom)")
    assert found.guess.kind == "bracket"


@pytest.mark.parametrize("start", ["", "If ", "Cat(", "Cat(tom) "])
@pytest.mark.parametrize("filler", ["`", "$", " ", "a", "a,"])
def test_a_run_of_one_character_up_to_the_limit_is_refused(start, filler):
    with pytest.raises(FormulaError):
        salvage((start + filler * MAX_SENTENCE_CHARS)[: MAX_SENTENCE_CHARS - 1] + "?", guess=True)
