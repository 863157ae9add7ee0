"""Changes to a question that must not change its answer, through the whole graph."""

from functools import cache
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexreason.graph.pipeline import Pipeline
from hexreason.logic.formula import Atom, Const, Not
from hexreason.logic.parser import parse
from hexreason.logic.printer import show
from hexreason.logic.walk import map_atoms, substitute
from hexreason.records.config import Config
from hexreason.records.question import Question
from tests.support.formulas import formulas, monadic_atoms

FORMULAS = formulas(monadic_atoms, depth=2)
NOUNS = ["cat", "wumpus", "visitor", "pilot"]
ADJECTIVES = ["furry", "tall", "quiet"]
NAMES = ["Tom", "Mina"]
FACTS = ["{name} is a {noun}.", "{name} is {adjective}.", "{name} is not {adjective}."]
RULES = [
    "Every {noun} is {adjective}.",
    "No {noun} is {adjective}.",
    "Some {noun} is {adjective}.",
    "Every {noun} is a {other}.",
    "If {name} is {adjective}, then {name} is a {noun}.",
    "Anyone who is {adjective} is a {noun}.",
]
SENTENCES = st.builds(
    lambda form, **words: form.format(**words),
    st.sampled_from(FACTS + RULES),
    name=st.sampled_from(NAMES),
    noun=st.sampled_from(NOUNS),
    other=st.sampled_from(NOUNS),
    adjective=st.sampled_from(ADJECTIVES),
)


@cache
def pipeline(logic, translator):
    return Pipeline(Config(logic=logic, translator=translator))


def answer(premises, statement, logic="classical", translator="english"):
    texts = [item if isinstance(item, str) else show(item) for item in (*premises, statement)]
    trace = pipeline(logic, translator).run(Question(premises=texts[:-1], statement=texts[-1]))
    assert not trace.unread
    return trace.verdict, trace.status


def renamed(formula):
    formula = map_atoms(formula, lambda atom: Atom({"P": "Q", "Q": "assert"}[atom.name], atom.args))
    return substitute(formula, {Const("a"): Const("b"), Const("b"): Const("Zoë")})


@pytest.mark.parametrize(
    "setup", [("classical", "english"), ("forward", "english"), ("classical", "given")]
)
@settings(max_examples=50)
@given(st.lists(FORMULAS, max_size=4), FORMULAS, st.randoms())
def test_formulas_keep_their_answer(setup, premises, statement, random):
    verdict, status = expected = answer(premises, statement, *setup)
    mixed = premises + premises[:2]
    random.shuffle(mixed)
    unrelated = [parse("∀x (Moon(x) → ¬Star(x))"), parse("Moon(io)")]
    assert answer(mixed, statement, *setup) == expected
    assert answer([*map(renamed, premises)], renamed(statement), *setup) == expected
    assert answer(premises + unrelated, statement, *setup) == expected
    assert answer(premises, Not(statement), *setup) == (verdict.opposite, status)


@settings(max_examples=100)
@given(st.lists(SENTENCES, max_size=6), SENTENCES, st.randoms())
def test_english_keeps_its_answer(premises, statement, random):
    def reworded(sentence):
        return sentence.replace("Tom", "Anika").replace("cat", "zorple").replace("tall", "brave")

    verdict, status = expected = answer(premises, statement)
    mixed = premises + premises[:2]
    random.shuffle(mixed)
    unrelated = ["Every moon orbits a planet.", "Io is a moon."]
    named = statement.split()[0] in NAMES
    denial = "It is not true that " + (statement if named else statement[0].lower() + statement[1:])
    assert answer(mixed, statement) == expected
    assert answer([*map(reworded, premises)], reworded(statement)) == expected
    assert answer(premises + unrelated, statement) == expected
    assert answer(premises, denial) == (verdict.opposite, status)


STRANGERS = [
    f"{a}{b}{c}" for a in "BDFGKLMNPR" for b in "aeiou" for c in ("vin", "dar", "lok", "zet")
]
UNRELATED = [
    "{name} is a plumber.",
    "{name} grumbles.",
    "{name} may adopt a parrot.",
    "{name} weighs 70 kg.",
    "Every plumber who grumbles will snore.",
    "{name} either jogs or naps.",
    "{name} was a florist.",
]
PROBLEMS = [
    (["Ann is an employee.", "Every employer is rich."], "Ann is rich.", "Unknown", "open"),
    (["Ann quit smoking.", "Smokers cough."], "Ann smokes.", "Unknown", "open"),
    (["Lee either sings or swims.", "Lee sings."], "Lee swims.", "Unknown", "open"),
    (["Horses that train are fit.", "Bo trains."], "Bo is fit.", "Unknown", "open"),
    (["Tom is a big dog.", "Dogs bark."], "Tom barks.", "True", "proved"),
    (["Al is taller than Bo.", "Bo is taller than Cy."], "Al is taller than Cy.", "True", "proved"),
    (["Ida has experience.", "Experienced people are paid."], "Ida is paid.", "True", "judged"),
    (["Only Tom has a key.", "Ann is tall."], "Ann has a key.", "False", "judged"),
    (["Al is a guest.", "Bo is a guest."], "There are at least two guests.", "True", "judged"),
]  # fmt: skip


@pytest.mark.parametrize("size", [2, 7, 200])
@pytest.mark.parametrize(("premises", "statement", "verdict", "status"), PROBLEMS)
def test_other_sentences_and_their_order_change_nothing(premises, statement, verdict, status, size):
    random = Random(f"{statement}{size}")
    others = [random.choice(UNRELATED).format(name=name) for name in STRANGERS[: size - 2]]
    mixed = [*premises, *others, *premises[: random.randint(0, 2)]]
    random.shuffle(mixed)

    assert answer(mixed, statement) == (verdict, status)


@settings(max_examples=15)
@given(st.lists(SENTENCES, min_size=2, max_size=6), SENTENCES, st.integers(0, 999))
def test_any_english_keeps_its_answer_among_200_premises(premises, statement, seed):
    random = Random(seed)
    others = [random.choice(UNRELATED).format(name=name) for name in STRANGERS]
    mixed = [*premises, *premises, *others][:200]
    random.shuffle(mixed)

    assert answer(mixed, statement) == answer(premises, statement)


@pytest.mark.parametrize("length", [20, 40, 199])
def test_a_long_chain_of_comparisons_is_followed_in_any_order(length):
    names = STRANGERS[: length + 1]
    chain = [f"{one} is taller than {other}." for one, other in pairwise(names)]
    Random(length).shuffle(chain)

    assert answer(chain, f"{names[0]} is taller than {names[-1]}.") == ("True", "proved")
    assert answer(chain, f"{names[0]} is taller than Zed.") == ("Unknown", "open")


@pytest.mark.parametrize("place", [0, 30, 59])
def test_one_of_many_names_is_told_apart_wherever_it_stands(place):
    premises = ["Only Tom has a key.", *(f"{name} is a guest." for name in STRANGERS[:60])]

    assert answer(premises, f"{STRANGERS[place]} has a key.") == ("False", "judged")
