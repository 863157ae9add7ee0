from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexreason.assumptions.examine import examine
from hexreason.assumptions.offer import Shortfall
from hexreason.assumptions.search import Search
from hexreason.records.assumption import Assumption
from hexreason.records.config import Config
from hexreason.records.question import Question
from hexreason.records.translation import Sentence, Translation

ENDLESS = "∀x ∃y B(x, y) ∧ ∀x ¬B(x, x) ∧ ∀x ∀y ∀z (B(x, y) ∧ B(y, z) → B(x, z)) ∧ (R → B(a, b))"


def assumed(formula, grade="guess", kind="link"):
    return Assumption(kind=kind, text=formula, formula=formula, grade=grade)


def search(premises, offered, *, accepted=(), seconds=5, **chosen):
    """For the statement R."""
    config = Config(**chosen)
    *read, statement = (Sentence(text=text, formula=text) for text in (*premises, "R"))
    attempt = partial(examine, Translation(premises=read, statement=statement, source="t"), config)

    def offers(grade):
        return [offer for offer in offered if getattr(offer, "grade", "guess") == grade]

    question = Question(statement="R", accepted=accepted)
    return Search(attempt(), attempt, offers, question, config).run(seconds)


@pytest.mark.parametrize(
    ("grade", "chosen", "status"),
    [
        ("entailed", {}, "proved"),
        ("guess", {}, "judged"),
        ("convention", {}, "open"),
        ("convention", {"assume": ["modals"]}, "judged"),
        ("convention", {"assume": ["classes"]}, "open"),
        ("entailed", {"strict": True}, "open"),
        ("guess", {"strict": True}, "open"),
        ("guess", {"strict": True, "accepted": ["P → R"]}, "proved"),
        ("convention", {"accepted": ["P → R"]}, "proved"),
    ],
)
def test_the_grade_decides_what_an_answer_may_claim(grade, chosen, status):
    assert search(["P"], [assumed("P → R", grade, "modals")], **chosen).status == status


def test_a_proof_is_preferred_to_a_shorter_derivation_on_a_guess():
    offered = [assumed("R"), assumed("P → Q", "entailed"), assumed("Q → R", "entailed")]
    assert search(["P"], offered).status == "proved"


@pytest.mark.parametrize(
    "formulas", [["P → R", "P → ¬R"], ["R", "¬R ∧ Q", "¬Q ∧ R"], ["¬P ∧ R"]], ids=str
)
def test_guesses_that_conflict_settle_nothing(formulas):
    assert search(["P"], [*map(assumed, formulas)]).status == "open"


def test_a_conflict_costs_only_the_boldest_assumptions_in_it():
    offered = [assumed("P → Q", "entailed"), assumed("¬Q"), assumed("Q → R")]
    assert [a.text for a in search(["P"], offered).assumptions] == ["P → Q", "Q → R"]


def test_an_accepted_guess_that_contradicts_the_premises_is_reported():
    assert search(["P"], [assumed("¬P ∧ R")], accepted=["¬P ∧ R"]).status == "inconsistent"


@pytest.mark.parametrize("offer", [Shortfall("Too many names."), assumed(ENDLESS)])
def test_a_search_that_was_cut_short_is_not_open(offer):
    finding = search(["P"], [offer], seconds=0.5)
    assert (finding.verdict, finding.status) == ("Unknown", "undecided")
    assert finding.notes


LITERALS = st.sampled_from([sign + name for sign in ("", "¬") for name in "PQRS"])
RULES = st.lists(st.builds("{} → {}".format, LITERALS, LITERALS), min_size=1, max_size=5)


@settings(max_examples=40)
@given(RULES, st.randoms())
def test_order_repeats_and_other_matters_do_not_change_the_result(rules, random):
    offered = [*map(assumed, rules)]
    shuffled = [*offered, *offered, assumed("T"), assumed("¬T")]
    random.shuffle(shuffled)
    first, second = search(["P", "S"], offered), search(["U", "S", "P", "S"], shuffled)
    assert (first.verdict, first.status) == (second.verdict, second.status)
