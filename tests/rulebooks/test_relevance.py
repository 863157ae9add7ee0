import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexreason.assumptions.examine import examine
from hexreason.logic.formula import FALSE, Atom
from hexreason.logic.parser import parse
from hexreason.logic.prover import entails
from hexreason.logic.relevance import Relevance
from hexreason.records.config import Config
from hexreason.records.translation import Sentence, Translation
from hexreason.rulebooks.examiner import RuleExaminer
from hexreason.rulebooks.islands import Islands
from hexreason.rulebooks.rulebook import PolicyRule, Rulebook
from hexreason.rulebooks.vocabulary import TypedTerm
from tests.support.formulas import formulas, small_terms

SHAPES = [
    "∀x ({}(x) → {}(x))",
    "∀x ({}(x) ∧ {}(x) → {}(x))",
    "∀x ({}(x) → {}(x) ∨ {}(x))",
    "∀x ({}(x) → {}(x) ⊕ {}(x))",
    "∀x ({}(x) ↔ {}(x))",
    "∃x ({}(x) ∧ {}(x))",
    "∀x ({}(x) → age(x) > 3)",
    "∀x (age(x) > 2 → {}(x))",
]


def assert_same_as_with_every_rule(rules, facts, statement, logic):
    sentences = [Sentence(text=str(n), formula=f) for n, f in enumerate([*rules, *facts])]
    translation = Translation(
        premises=sentences, statement=Sentence(text="?", formula=statement), source="given"
    )
    config = Config(logic=logic)
    terms = (TypedTerm(term="age(x)", type="number"),)
    book = Rulebook(tuple(map(PolicyRule, sentences[: len(rules)])), terms=terms)
    found, whole = RuleExaminer(book, config).examine(translation, 10), examine(translation, config)
    assert (found.verdict, found.status, found.verdicts) == (
        whole.verdict,
        whole.status,
        whole.verdicts,
    )
    if found.status == "inconsistent":
        assert entails([sentences[place].formula for place in found.used], FALSE, logic=logic)
    return found.status


@pytest.mark.parametrize("logic", ["classical", "forward"])
def test_leaving_rules_out_changes_no_answer_about_policies(logic):
    chance = random.Random(1)

    def drawn(shape):
        signed = (f"{'¬' * (chance.random() < 0.25)}{chance.choice('ABCDEFG')}" for _ in range(3))
        return parse(shape.format(*signed))

    statuses = set()
    for _ in range(80):
        rules = [drawn(chance.choice(SHAPES)) for _ in range(chance.randint(2, 8))]
        facts = [drawn("{}(a)") for _ in range(chance.randint(0, 3))]
        statement = drawn(chance.choice(["{}(a)", "{}(a)", *SHAPES]))
        statuses.add(assert_same_as_with_every_rule(rules, facts, statement, logic))
    assert statuses == {"proved", "open", "inconsistent"}


def test_leaving_rules_out_changes_no_answer_about_amounts():
    chance = random.Random(2)
    shapes = ["∀x ({}(x) > {n})", "∀x ({}(x) < {n})", "∀x ({}(x) = {}(x))", "∃x ({}(x) = {n})"]
    shapes += ["∀x ({}(x) < today)", "today = {n}", "{}(a) = {n}"]
    plural = "∃x ∃y ({0}(x) > {0}(y))"  # As a statement, its hexagon takes seconds.

    def drawn(*more):
        shape = chance.choice([*shapes, *more])
        return parse(shape.format(*chance.sample("fghkm", 2), n=chance.randint(1, 3)))

    statuses = {
        assert_same_as_with_every_rule(
            [drawn(plural) for _ in range(4)], [drawn()], drawn(), "classical"
        )
        for _ in range(80)
    }
    assert statuses == {"proved", "open", "inconsistent"}


@pytest.mark.parametrize(
    ("other", "kept"),
    [
        ("∀x (tax(x) > 1)", [0]),
        ("∀x (tax(x) > fee(x))", [0, 1]),
        ("∀x (tax(x) > tax(x))", [0, 1]),
        ("∀x (sent(x) < today)", [0, 1]),
        ("∀x ∀y (x = y)", [0, 1]),
    ],
)
def test_a_rule_about_other_amounts_is_left_out_only_if_it_can_do_no_harm(other, kept):
    islands = Islands([parse("∀x (fee(x) > 1)"), parse(other)])
    assert islands.within_reach([0, 1], [parse("fee(a) = 2")]) == kept


def many_atoms(bound):
    return st.builds(lambda n, term: Atom(n, (term,)), st.sampled_from("PQRST"), small_terms(bound))


@settings(max_examples=60)
@given(
    st.lists(formulas(many_atoms, 2), max_size=4),
    formulas(many_atoms, 2),
    st.sampled_from(["classical", "forward"]),
)
def test_leaving_rules_out_changes_no_answer_about_any_formulas(rules, statement, logic):
    assert_same_as_with_every_rule(rules, [], statement, logic)


def test_only_rules_between_the_facts_and_the_goal_are_kept():
    rules = [
        "∀x (Cat(x) → Pet(x))",
        "∀x (Dog(x) → Pet(x))",
        "∀x (Pet(x) → Fed(x))",
        "∀x (Cat(x) → Proud(x))",
        "∀x (Egg(x) ↔ Hen(x))",
    ]
    relevance = Relevance([*map(parse, rules)])
    assert relevance.rules_for([parse("Cat(tom)")], [parse("Fed(tom)")]) == [0, 2]
