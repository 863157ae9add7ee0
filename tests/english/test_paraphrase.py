import pytest
from hypothesis import given, settings

from hexreason.english.paraphrase import Paraphraser
from hexreason.logic.formula import Not
from hexreason.logic.parser import parse
from tests.support.formulas import formulas, relational_atoms

BARE_NAMES = {
    "Cat(tom)": "Tom is a cat.",
    "¬Furry(tom)": "Tom is not furry.",
    "Animal(bald_eagle)": "Bald Eagle is an animal.",
    "Wumpus(max)": "Max is a wumpus.",
    "HasWings(pip)": "Pip has wings.",
    "¬HasWings(pip)": "Pip does not have wings.",
    "¬can_fly(pip)": "Pip cannot fly.",
    "is_employed(ada)": "Ada is employed.",
    "lives_in(ada, paris)": "Ada lives in Paris.",
    "¬LiveIn(ada, paris)": "Ada does not live in Paris.",
    "Parent(ada, bo)": "Ada is a parent of Bo.",
    "HeadOf(ada, sales)": "Ada is a head of Sales.",
    "Taller(ada, bo)": "Ada is taller than Bo.",
    "Love(ada, bo)": "Ada loves Bo.",
    "Age(bo, 12)": "Bo has age 12.",
    "kind_to_animals(bo)": "Bo is kind to animals.",
    "Gives(ada, bo, cy)": '"gives" holds of Ada, Bo and Cy.',
    "P(ada)": "Ada is P.",
}
SHAPES = {
    "∀x (Cat(x) → Furry(x))": "Every cat is furry.",
    "∀x (Cat(x) → ¬Furry(x))": "No cat is furry.",
    "¬∀x (Cat(x) → Furry(x))": "Not every cat is furry.",
    "¬∀x (Cat(x) → ¬Furry(x))": "Some cat is furry.",
    "∃x (Cat(x) ∧ ¬Furry(x))": "Some cat is not furry.",
    "¬∃x (Cat(x) ∧ Furry(x))": "No cat is furry.",
    "∃x Cat(x)": "There is a cat.",
    "∀x (Cat(x) ∧ Old(x) → Slow(x) ∨ Wise(x))": "Every cat that is old is slow or wise.",
    "∀x (Red(x) → Hot(x))": "Everything that is red is hot.",
    "Old(tom) ⊕ Wise(tom)": "Tom is either old or wise, but not both.",
    "¬(Old(tom) ∨ Wise(tom))": "Tom is neither old nor wise.",
    "¬(Old(tom) ∧ Wise(tom))": "Tom is not both old and wise.",
    "Old(tom) → Wise(ada)": "If Tom is old, then Ada is wise.",
    "∀x (Driver(x) → ∃y (Car(y) ∧ Owns(x, y)))": "Every driver owns some car.",
    "∀x (Cat(x) → ¬∃y (Car(y) ∧ Owns(x, y)))": "No cat owns any car.",
    "¬∃y (Car(y) ∧ Owns(al, y))": "Al does not own any car.",
    "∃y ∀x Loves(x, y)": "For some y, everything loves y.",
    "∀x ∃y Loves(x, y)": "Everything loves something.",
    "¬(age(bo) ≥ 18)": "The age of Bo is less than 18.",
    "∀x (age(x) ≥ 18 → Adult(x))": "Everything that has an age of at least 18 is an adult.",
    "Old(al) ∧ (Old(bo) ∨ Old(cy))": "Al is old, and (Bo is old, or Cy is old).",
    "(Old(al) ∧ Old(bo)) ∨ Old(cy)": "(Al is old, and Bo is old), or Cy is old.",
}


@pytest.mark.parametrize(("formula", "english"), [*BARE_NAMES.items(), *SHAPES.items()])
def test_a_formula_reads_as_english(formula, english):
    assert Paraphraser().sentence(parse(formula)) == english


def test_a_glossary_outranks_the_bare_names():
    words = Paraphraser({"P/1": ("{0} is a night owl", "{0} is no night owl")}, {"c": "the cook"})
    assert words.sentence(parse("¬P(c)")) == "The cook is no night owl."
    assert words.sentence(parse("∃x (P(x) ∧ Tall(x))")) == "Some night owl is tall."


def test_a_glossary_can_only_fill_slots():
    words = Paraphraser({"P/1": ("{0} has {0.__class__} {7} {{x}} {", "")})
    assert words.sentence(parse("P(al)")) == "Al has {0.__class__} {7} {x} {."


@settings(max_examples=60)
@given(formulas(relational_atoms))
def test_no_formula_reads_like_its_negation(formula):
    words = Paraphraser()
    assert words.sentence(formula) != words.sentence(Not(formula))
    assert "\x00" not in words.sentence(formula)
