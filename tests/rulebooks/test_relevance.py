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
from hexreason.rulebooks.rulebook import PolicyRule, Rulebook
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
    book = Rulebook(tuple(map(PolicyRule, sentences[: len(rules)])))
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
