from decimal import Decimal
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexreason.limits import MAX_NESTING
from hexreason.logic.formula import (
    Apply,
    Arithmetic,
    Atom,
    Compare,
    Const,
    Date,
    Duration,
    Equal,
    Listed,
    Number,
    Truth,
    Var,
    Whole,
    one_of,
)
from hexreason.logic.parser import looks_like_formula, parse
from hexreason.logic.printer import show, show_ascii
from hexreason.logic.tokens import FormulaError
from hexreason.logic.walk import signed_atoms, substitute
from tests.support.formulas import formulas


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("all x.(Cat(x) -> -Dog(x))", "∀x (Cat(x) → ¬Dog(x))"),
        ("exists x y. Likes(x, y)", "∃x ∃y Likes(x, y)"),
        ("∀x,y: [P(x) & ~Q(y) => x != y]", "∀x ∀y (P(x) ∧ ¬Q(y) → x ≠ y)"),
        ("∀x∀y(P(x)⊕Q(y))", "∀x ∀y (P(x) ⊕ Q(y))"),
        ("(R v ~S) ⊃ (T ≡ U • V)", "R ∨ ¬S → (T ↔ U ∧ V)"),
        ("∀v P(v) v v(v)", "∀v (P(v) ∨ v(v))"),
        ("all u v. R(u, v)", "∀u ∀v R(u, v)"),
        ("a+b*c-d/2>=(a-1)*-c", "a + b * c - d / 2 ≥ (a - 1) * -c"),
        ("a -3 × 2 = a − (b - c) ÷ −4", "a - 3 * 2 = a - (b - c) / -4"),
        ("-a + b < 3 & -(a) < 3 & -a < -b", "(-a + b) < 3 ∧ (-a) < 3 ∧ (-a) < -b"),
        ("-a < 3 & -f(a + 1) = b & -(a + b < 3)", "¬(a < 3) ∧ f(a + 1) ≠ b ∧ ¬(a + b < 3)"),
        ("a = b->c = d /\\ P", "a = b → c = d ∧ P"),
        ("∀x P(x) → 2 * x > 1", "∀x (P(x) → 2 * x > 1)"),
        ("1 < a <= 2", "1 < a ∧ a ≤ 2"),
        ("a in $nat & b not in {'it\\'s', '\"'}", "a ∈ ℕ ∧ b ∉ {'it\\'s', '\\\"'}"),
        ("a ∈ {1, b}", "a = 1 ∨ a = b"),
        ("Whole(in) & days(a) = 1 days", "Whole(in) ∧ days(a) = 1 day"),
        (
            "2024-03-03T00:00 -1 years < 2024-03-03T10:00:00",
            "2024-03-03 - 1 year < 2024-03-03T10:00",
        ),
        ("A | B & C", "A ∨ (B ∧ C)"),
        ("A -> B -> C", "A → (B → C)"),
        ("A -> B <-> C", "(A → B) ↔ C"),
        ("not A and B or C", "(¬A ∧ B) ∨ C"),
        ("A ∨ B ⊕ C", "(A ∨ B) ⊕ C"),
        ("∀x Cat(x) → Furry(x)", "∀x (Cat(x) → Furry(x))"),
        ("∀x Cat(x) → Rain", "∀x Cat(x) → Rain"),
        ("∀x P(x) ∨ ∀x Q(x)", "∀x P(x) ∨ ∀x Q(x)"),
        ("∀x ∃y R(x, y) → P(x)", "∀x (∃y R(x, y) → P(x))"),
        ("∀x R(x, f(a)) ∧ R(f(a), x)", "∀x (R(x, f(a)) ∧ R(f(a), x))"),
        ("age(bo) >= 18.50 & debt(bo) < -3", "age(bo) ≥ 18.5 ∧ debt(bo) < -3"),
        ("assert(lambda).", "assert(lambda)"),
        ("exists(atlantis)", '"exists"(atlantis)'),
        ("all x. (or(x) or xor(x))", '∀x ("or"(x) ∨ "xor"(x))'),
        ("not(rain) or(snow)", "¬rain ∨ snow"),
        ("Café(Świątek, 2nd, 1984)", 'Café(Świątek, "2nd", 1984)'),
    ],
)
def test_notations_read_as_the_same_formula(text, meaning):
    assert show(parse(text)) == meaning


@pytest.mark.parametrize(
    ("text", "at", "reason"),
    [
        ("∀x (Cat(x) → → Furry(x))", 13, "expected a formula but found '→'"),
        ("Cat(tom", 7, "expected ',' or ')' but found the end"),
        ("(Cat(tom)", 9, "expected a connective or ')'"),
        ("Cat(tom))", 8, "closes nothing"),
        ("Cat(tom) Dog(rex)", 9, "expected a connective"),
        ("Cat(x) → Furry(x)", 4, "binds the variable x"),
        ("∀x (not(x) → P(x))", 4, "a variable cannot be negated"),
        ("or(A, B)", 0, "expected a formula"),
        ("a + = 3", 4, "expected a name"),
        ("a + b", 5, "expected a comparison"),
        ("a = (b + 1", 10, "expected an operator or ')'"),
        ("a < 2023-02-29", 4, "no such date"),
        ("a ≥ 6 months", 6, "vary in length"),
        ("a = b + 1.5 years", 12, "vary in length"),
        ("a < 'high'", 2, "no number"),
        ("a ∈ Cat", 4, "expected ℕ, ℤ or values in braces"),
        ("a = 2 · b", 6, "write * for a product"),
        ("a = 1" + " + 1" * 200, 486, "operations in a row"),
        ("Cat(tom) @", 9, "no meaning"),
        ("∀ (P(a))", 2, "expected a variable"),
        ('P("\\q")', 2, "malformed"),
        ("", 0, "expected a formula"),
    ],
)
def test_an_error_points_at_the_place(text, at, reason):
    with pytest.raises(FormulaError) as caught:
        parse(text)
    assert reason in caught.value.reason
    assert caught.value.pointer() == f"{text}\n{' ' * at}^"


@pytest.mark.parametrize(
    "text",
    [
        "(" * 3000 + "A" + ")" * 3000,
        "¬" * 3000 + "A",
        "A" + " → A" * 3000,
        "A" + " ⊕ A" * 3000,
        "P(" + "f(" * 3000 + "a" + ")" * 3001,
        "all " + "x " * 3000 + ". A",
    ],
    ids=["brackets", "negations", "implications", "choices", "terms", "variables"],
)
def test_nesting_past_the_limit_is_refused(text):
    with pytest.raises(FormulaError, match="nests more than"):
        parse(text)


def test_nesting_up_to_the_limit_is_read():
    text = "¬" * MAX_NESTING + "A"
    assert show(parse(text)) == text


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        ("Cat(tom)", True),
        ("∧ ∧ (", True),
        ("Rain -> Wet", True),
        ("Rain & -Wet", True),
        ("-Rain", True),
        ("ada = bo", True),
        ("Likes(s) & Cat(s)", True),
        ("P", True),
        ("not (P or Q2)", True),
        ("R v S", True),
        ("p v (q v r)", True),
        ("~R", True),
        ("R ⊃ S", True),
        ("R · S", True),
        ("Roe v Wade", False),
        ("Henry V", False),
        ("• Tom is a cat", False),
        ("~20 people came", False),
        ("A.", False),
        ("A or not", False),
        ("Hello", False),
        ("Tom is a cat.", False),
        ("Tom works at Marks & Spencer.", False),
        ("Every guest(s) must sign in.", False),
        ("She sings or dances (or both).", False),
        ("She sings or dances(or both).", False),
    ],
)
def test_formulas_are_told_from_english(text, formula):
    assert looks_like_formula(text) is formula


@cache
def awkward_atoms(bound):
    name = st.sampled_from(["P", "x", "y", "all", "or", "a b", "9", 'q"', "é"]) | st.text(
        max_size=3
    )
    number = st.decimals(-99, 99, places=2).map(Number)
    date = st.datetimes().map(lambda moment: Date(moment.replace(microsecond=0)))
    length = st.builds(Duration, st.decimals(-9, 9, places=1), st.sampled_from(["day", "hour"]))
    months = st.builds(Duration, st.integers(-9, 9).map(Decimal), st.just("month"))
    term = st.recursive(
        st.one_of(name.map(Const), number, date, length, *[st.just(Var(v)) for v in bound]),
        lambda part: st.one_of(
            st.builds(Apply, name, st.tuples(part)),
            st.builds(Arithmetic, st.sampled_from("+-*/"), st.tuples(part, part)),
            st.builds(Arithmetic, st.sampled_from("+-"), st.tuples(part, months)),
            st.builds(Arithmetic, st.just("-"), st.tuples(part)),
        ),
        max_leaves=4,
    )
    return st.one_of(
        st.builds(Whole, term, st.booleans()),
        st.builds(
            one_of, term, st.lists((name | st.just("'\\")).map(Listed), min_size=1, max_size=3)
        ),
        st.builds(Atom, name, st.lists(term, max_size=2).map(tuple)),
        st.builds(Equal, term, term),
        st.builds(Compare, st.sampled_from("<≤>≥"), term, term),
        st.builds(Truth, st.booleans()),
    )


@settings(max_examples=200)
@given(formulas(awkward_atoms))
def test_what_is_printed_reads_back_the_same(formula):
    assert parse(show(formula)) == formula
    assert parse(show_ascii(formula)) == formula


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from(
            [*'∀∃¬∧∨→⊕()(),.=<-"1 xyP+*/∈{}ℕv', "'a'", " days", "2024-01-01", "all ", "P(x)"]
        )
    ).map("".join)
    | st.text()
)
def test_any_text_gives_a_formula_or_a_located_error(text):
    try:
        formula = parse(text)
    except FormulaError as error:
        assert 0 <= error.at <= len(text)
    else:
        assert parse(show(formula)) == formula


def test_substitution_captures_no_variable():
    formula = parse("∀x R(x, a) ∧ ∃y P(y)")
    assert show(substitute(formula, {Const("a"): Var("x")})) == "∀y R(y, x) ∧ ∃y P(y)"


@pytest.mark.parametrize("text", ["(∀tom Cat(tom)) ∧ Shy(tom)", "∃2nd Cat(2nd)"])
def test_a_variable_with_an_unusual_name_reads_back(text):
    formula = parse(text)
    assert parse(show(formula)) == parse(show_ascii(formula)) == formula


def test_an_atom_is_denied_in_a_condition_and_stands_both_ways_in_an_equivalence():
    formula = parse("∀x (A(x) ∧ ¬B → C ∨ (D ↔ ¬(E ⊕ F)))")
    signs = [f"{'-+'[sign]}{atom.name}" for atom, sign in signed_atoms(formula)]
    assert " ".join(signs) == "-A +B +C -D +D -E +E -F +F"
    assert next(signed_atoms(formula, positive=False))[1] is True
