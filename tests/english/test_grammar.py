"""Every rule's example, and what sentences mean."""

# ruff: noqa: E501

import subprocess
import sys

import pytest

from hexreason.english.chart import Derivation
from hexreason.english.parser import RULES, parse
from hexreason.english.reader import read
from hexreason.logic.parser import parse as parse_formula
from hexreason.logic.printer import show


def rules_in(derivation):
    yield from (derivation.rule, *derivation.passed)
    for argument in derivation.arguments:
        if isinstance(argument, Derivation):
            yield from rules_in(argument)


def premise(sentence, *others):
    return read([*others, sentence], "Zed is zany.").premises[-1]


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.text[:60])
def test_a_rule_is_used_in_reading_its_example(rule):
    asked = rule.example.endswith("?")
    line = read([], rule.example).statement if asked else premise(rule.example)

    assert line.formula is not None, line.problem
    assert rule in set(rules_in(parse(rule.example, asked, {}).derivation))
    assert parse_formula(show(line.formula)) == line.formula


MEANINGS = """
Wumpuses are not tumpuses. :: ∀x (Wumpus(x) → ¬Tumpus(x))
Every impus is a zumpus. :: ∀x (Impus(x) → Zumpus(x))
Big, rough things are red. :: ∀x (Big(x) ∧ Rough(x) → Red(x))
The bald eagle does not chase the cat. :: ¬Chases(bald_eagle, cat)
If something sees the cat and it is big then the cat is red. :: ∀x (Sees(x, cat) ∧ Big(x) → Red(cat))
No mice are fish. :: ∀x (Mouse(x) → ¬Fish(x))
Some red keys are brass. :: ∃x ((Red(x) ∧ Key(x)) ∧ Brass(x))
Not all keys are brass. :: ∃x (Key(x) ∧ ¬Brass(x))
Some but not all keys are brass. :: ∃x (Key(x) ∧ Brass(x)) ∧ ∃y (Key(y) ∧ ¬Brass(y))
Either all keys fit or none do. :: ∀x (Key(x) → Fits(x)) ∨ ∀y (Key(y) → ¬Fits(y))
The lights are either all on or all off. :: ∀x (Light(x) → On(x)) ∨ ∀y (Light(y) → Off(y))
The lights are not all on. :: ¬∀x (Light(x) → On(x))
Only members vote. :: ∀x (Votes(x) → Member(x))
Only Tom votes. :: Votes(tom) ∧ ∀x (Votes(x) → x = tom)
Tom walks only if it is sunny. :: Walks(tom) → Sunny
Tom walks unless it rains. :: ¬Rains → Walks(tom)
Tom walks if and only if Ann does. :: Walks(tom) ↔ Walks(ann)
Unless they are certified, divers cannot dive. :: ∀x (Diver(x) ∧ ¬Certified(x) → ¬CanDive(x))
The match goes ahead even if it rains. :: GoesAhead(match)
Tom comes if Ann comes, and Bob stays. :: (Comes(ann) → Comes(tom)) ∧ Stays(bob)
If a farmer owns a donkey, he feeds it. :: ∀x ∀y (Farmer(x) ∧ Donkey(y) ∧ Owns(x, y) → Feeds(x, y))
Anyone who values art and respects rights supports peace. :: ∀x (ValuesArt(x) ∧ RespectsRight(x) → SupportsPeace(x))
Anyone who speaks French fluently is hired. :: ∀x (SpeaksFluently(x, french) → Hired(x))
Nobody audits anyone who pays them. :: ∀x ¬∃y (Pays(y, x) ∧ Audits(x, y))
Either Ann or Bob sings, but not both. :: Sings(ann) ⊕ Sings(bob)
Tom is either tall or sings (or both). :: Tall(tom) ∨ Sings(tom)
Tom doesn't eat pork or beef. :: ¬(EatsPork(tom) ∨ EatsBeef(tom))
Tom doesn't smoke and drinks tea. :: ¬Smokes(tom) ∧ DrinksTea(tom)
Tom likes neither tea nor milk, and Ann doesn't either. :: ¬LikesTea(tom) ∧ ¬LikesMilk(tom) ∧ ¬LikesTea(ann) ∧ ¬LikesMilk(ann)
The budget was approved by Dana's manager. :: Approves(manager(dana), budget)
Dr. J. R. Smith, a surgeon, isn't a non-smoker. :: Surgeon(dr_j_r_smith) ∧ Smoker(dr_j_r_smith)
Tom is a former member. :: FormerMember(tom)
Tom must not enter. :: ¬MayEnter(tom)
Tom doesn't have to enter. :: ¬MustEnter(tom)
All guests except children pay. :: ∀x (Guest(x) ∧ ¬Child(x) → Pays(x))
Everyone but Ann and Bob left. :: ∀x (¬(x = ann ∨ x = bob) → Leaves(x))
Tom is not coming, nor is Ann. :: ¬Comes(tom) ∧ ¬Comes(ann)
Either every key works or no key does. :: ∀x (Key(x) → Works(x)) ∨ ∀y (Key(y) → ¬Works(y))
Tom takes a photo of Ann and sells it. :: ∃x (PhotoOf(x, ann) ∧ Takes(tom, x) ∧ Sells(tom, x))
You need a ticket to enter. :: ∀x (Enters(x) ∨ CanEnter(x) ∨ MayEnter(x) → HasTicket(x))
Children under 12 travel free. :: ∀x (Child(x) ∧ age_in_years(x) < 12 → TravelsFree(x))
The bag costs at most $1,250.50. :: price_in_dollars(bag) ≤ 1250.5
Tom has more than six points. :: amount_in_points(tom) > 6
Tom has more than two cats. :: cat(tom) > 2
Tom is twenty-one. :: age_in_years(tom) = 21
If X is north of Y, then Y is not north of X. :: ∀x ∀y (NorthOf(x, y) → ¬NorthOf(y, x))
all men are mortal :: ∀x (Man(x) → Mortal(x))
"""


@pytest.mark.parametrize("row", MEANINGS.strip().splitlines())
def test_a_sentence_has_its_meaning(row):
    sentence, formula = row.split(" :: ")

    assert show(premise(sentence).formula) == formula


@pytest.mark.parametrize(
    ("before", "sentence", "formula"),
    [
        ("Ann is tall.", "Tom owns a dog.", "OwnsDog(tom)"),
        ("Dogs bark.", "Tom owns a dog.", "∃x (Dog(x) ∧ Owns(tom, x))"),
        ("Vans are big.", "My van is red.", "Van(my_van) ∧ Red(my_van)"),
        ("Ann is a nurse.", "She is tall.", "Tall(ann)"),
        ("Tom and Ann are here.", "Exactly one of them lies.", "Lies(tom) ⊕ Lies(ann)"),
        ("Some hives survived.", "Some of them didn't.", "∃x (Hive(x) ∧ ¬Survives(x))"),
        ("Each gostache is red.", "Gostaches hum.", "∀x (Gostache(x) → Hums(x))"),
        ("The box weighs 500 g.", "The bag weighs 2 kg.", "weight_in_grams(bag) = 2000"),
        ("Ann is a friend of Bob.", "Tom is Bob's friend.", "FriendOf(tom, bob)"),
        ("Tom now has a dog.", "The dog barks.", "Dog(dog) ∧ Barks(dog)"),
        ("Nurses are kind.", "Nell was a nurse.", "WasNurse(nell)"),
    ],
)
def test_the_rest_of_the_problem_shapes_a_reading(before, sentence, formula):
    assert show(premise(sentence, before).formula) == formula


@pytest.mark.parametrize(
    ("sentence", "note"),
    [
        ("Tom is either tall or thin.", "allowing both"),
        ("Tom walks unless it rains.", "if not"),
        ("A cat is a mammal.", "every cat"),
        ("Tom has to pay.", "must"),
        ("Birds usually fly.", "hedged"),
        ("The bag weighs between 2 and 5 kg.", "both its ends"),
    ],
)
def test_a_conventional_reading_is_noted(sentence, note):
    assert any(note in text for text in premise(sentence).notes)


@pytest.mark.parametrize(
    ("sentence", "stops_at"),
    [
        ("Tom is tall ; ; % Ann.", ";"),
        ("Tom hopes that Ben is safe and Ada is happy.", "Ada"),
        ("Ann thanked Beth, and she left.", "she"),
        ("The box and the bag together weigh 5 kg.", "box"),
        ("Is Tom tall?", "Is"),
        ("If Tom is tall", ""),
    ],
)
def test_an_unread_sentence_has_a_place_and_a_hint(sentence, stops_at):
    line = premise(sentence)

    assert line.formula is None
    assert line.problem and line.hint
    assert sentence[line.at :].startswith(stops_at)
    assert stops_at or line.at == len(sentence)


def test_reading_imports_no_heavy_package():
    script = (
        "import sys; from hexreason.english.reader import read;"
        "assert read(['Mice ran.'], 'Tom ran.').statement.formula;"
        "print(*{'numpy', 'nltk', 'lemminflect', 'textblob'} & sys.modules.keys())"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)

    assert run.stdout.strip() == ""
