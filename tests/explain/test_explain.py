import json
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexreason.api.smtlib import smtlib_of
from hexreason.errors import InputError
from hexreason.explain.confirm import obligations
from hexreason.explain.explain import explain, explain_position, problem_of
from hexreason.explain.explanation import Explanation
from hexreason.explain.positions import positions
from hexreason.graph.pipeline import Pipeline
from hexreason.graph.trace import Trace
from hexreason.hexagon.positions import Position
from hexreason.logic.formula import FALSE, negate
from hexreason.logic.printer import show
from hexreason.logic.prover import entails
from hexreason.logic.verdict import Status, Verdict
from hexreason.records.assumption import Assumption
from hexreason.records.config import Config
from hexreason.records.question import Question
from scripts import check_derivations
from scripts.recheck import cvc5_answers
from tests.support.formulas import formulas, holds, monadic_atoms, monadic_worlds


@cache
def pipeline(**settings):
    return Pipeline(Config(**settings))


def ask(problem, **settings):
    *premises, statement = problem.split("; ")
    return pipeline(**settings).run(Question(premises=premises, statement=statement))


PROOFS = {
    "P(a); P(a)": "restatement",
    "∀x Boss(chief(x)); Boss(chief(dana))": "instance",
    "∀x (P(x) → Q(x)); ∀x (Q(x) → R(x)); P(a); R(a)": "modus ponens, modus ponens",
    "∀x (P(x) → Q(x)); ¬Q(a); P(a)": "modus tollens",
    "P(a) ∨ Q(a); ¬P(a); Q(a)": "elimination",
    "P(a) ⊕ Q(a); P(a); Q(a)": "exclusion",
    "P(a) ↔ Q(a); Q(a); P(a)": "equivalence",
    "P(a); Q(b); P(a) ∧ Q(b)": "combination",
    "∀x (age(x) ≥ 18 → P(x)); age(bo) = 21; P(bo)": "arithmetic, modus ponens",
    "clark = superman; Flies(superman); Flies(clark)": "equality",
    "∃x P(x); ∀x (P(x) → Q(x)); ∃x Q(x)": "witness, modus ponens, example",
    "∀x (P(x) ∧ Q(x)); ∃x P(x)": "example",
    "P(a) → Q(a); Q(a) → R(a); P(a) → R(a)": (
        "supposition, modus ponens, modus ponens, conditional proof"
    ),
    "∀x (P(x) → Q(x)); ∀x (Q(x) → R(x)); ∀x (P(x) → R(x))": (
        "supposition, modus ponens, modus ponens, generalisation"
    ),
    "P(a) ∨ Q(a); P(a) → R(a); Q(a) → R(a); R(a)": "case, modus ponens, case, modus ponens, cases",
    "Sees(al, bo); Sees(bo, cy); P(al); ¬P(cy); ∃x ∃y (P(x) ∧ ¬P(y) ∧ Sees(x, y))": (
        "case, example, case, example, cases"
    ),
    "∃x (Drinks(x) → ∀y Drinks(y))": "supposition, witness, contradiction, reductio",
    "∀x (P(x) → Q(x)); P(a); ¬Q(a); R(b)": "modus ponens, contradiction",
}


@pytest.mark.parametrize(("problem", "rules"), PROOFS.items())
def test_a_derivation_takes_the_steps_that_a_person_would(problem, rules):
    assert ", ".join(step.rule for step in explain(ask(problem)).derivation) == rules


def test_steps_are_in_english_and_cite_premises_by_their_place():
    trace = ask("Theo is tall.; Every visitor is escorted.; Mina is a visitor.; Mina is escorted.")
    (step,) = explain(trace).derivation
    assert (step.text, step.premises) == ("Mina is escorted.", (1, 2))
    assert step.reason == "premises 2 and 3, modus ponens"


def test_existential_import_is_cited_as_an_assumption():
    first = explain(ask("∀x (P(x) → Q(x)); ∃x (P(x) ∧ Q(x))")).derivation[0]
    assert (first.rule, first.assumptions, first.premises) == ("witness", (0,), ())


def guessed(trace):
    """The same answer, as if its last premise had been a guess."""
    *premises, last = trace.translation.premises
    changes = {
        "status": Status.JUDGED,
        "translation": trace.translation.model_copy(update={"premises": tuple(premises)}),
        "used_places": trace.used_places[:-1],
        "assumptions": (Assumption(kind="link", text="a is P", formula=last.formula),),
    }
    return trace.model_copy(update=changes)


def test_an_answer_that_rests_on_a_guess_is_derived_on_that_condition():
    trace = guessed(ask("∀x (P(x) → Q(x)); P(a); Q(a)"))
    explanation = explain(trace)
    assert (
        explanation.summary
        == "Not proved: the statement follows from premise 1, if the guess holds."
    )
    assert [step.reason for step in explanation.derivation] == [
        "premise 1, assumption 1, modus ponens"
    ]
    assert explain_position(trace, Position.O).summary.endswith("if the guess holds.")
    script = smtlib_of(trace)
    assert "; Guessed: a is P" in script
    assert cvc5_answers(script) == ["unsat"]


def test_a_judgement_with_no_guess_behind_it_has_no_derivation():
    trace = guessed(ask("∀x (P(x) → Q(x)); P(a); Q(a)")).model_copy(update={"assumptions": ()})
    assert explain(trace).summary == "Not proved: this is a model's verdict."
    assert cvc5_answers(smtlib_of(trace)) == ["sat", "sat"]


def test_a_conflict_names_only_the_premises_in_it():
    explanation = explain(ask("R(b); ∀x (P(x) → Q(x)); P(a); S(a); ¬Q(a); R(a)"))
    assert (explanation.kind, explanation.conflict) == ("conflict", (1, 2, 4))
    assert explanation.derivation[-1].formula == FALSE


def test_a_long_chain_is_set_out_in_full():
    rules = [f"P{n}(a) → P{n + 1}(a)" for n in range(1100)]
    trace = ask("; ".join([*rules, "P0(a)", "P1100(a)"]), timeout=60)
    assert len(explain(trace).derivation) == 1100


def test_forward_logic_is_explained_without_contraposition():
    problem = "∀x (P(x) → Q(x)); ¬Q(a); ¬P(a)"
    explanation = explain(ask(problem, logic="forward"))
    assert (explanation.kind, explanation.worlds) == ("unknown", ())
    assert "Classical logic would answer True" in explanation.notes[0]


def test_a_proof_that_small_steps_do_not_reach_is_one_checked_step():
    trace = ask("∃x (P(x) ↔ P(x)) → R(b, a); R(b, a)", logic="forward")
    assert [step.rule for step in explain(trace).derivation] == ["prover"]


def test_nothing_is_shown_as_confirmed_when_there_is_no_time():
    explanation = explain(ask("P(a) → Q(a); P(a); Q(a)"), seconds=0)
    assert not explanation.derivation
    assert "did not confirm" in explanation.notes[0]


def test_a_trace_that_claims_too_much_gets_no_derivation():
    forged = ask("P(a) → Q(a); P(a); Q(a)").model_copy(update={"verdict": Verdict.FALSE})
    assert not explain(forged).derivation
    with pytest.raises(InputError, match="damaged"):
        explain(forged.model_copy(update={"used_places": (9,)}))


def test_a_saved_trace_is_explained_like_a_fresh_one():
    trace = ask("Ada is a pilot or a nurse.; Pilots work.; Nurses work.; Ada works.")
    explanation = explain(Trace.load(json.loads(trace.model_dump_json())))
    assert explanation == explain(trace)
    assert Explanation.model_validate_json(explanation.model_dump_json()) == explanation


def test_worlds_leave_out_what_does_not_matter():
    problem = "∀x (Parcel(x) → Insured(x) ∨ Tracked(x)); Parcel(box); Tall(theo); Insured(box)"
    worlds = {w.holds: [fact.text for fact in w.facts] for w in explain(ask(problem)).worlds}
    assert worlds == {True: ["Box is insured."], False: ["Box is not insured.", "Box is tracked."]}


def test_a_world_gives_amounts_and_letters_for_the_unnamed():
    _, against = explain(ask("age(bo) > 12; age(bo) < 14; age(bo) ≠ 13")).worlds
    assert [fact.text for fact in against.facts] == ["The age of Bo is 13."]
    _, against = explain(ask("∃x (Key(x) ∧ Red(x)); ∀x (Key(x) → Red(x))")).worlds
    assert against.unnamed == ("X", "Z")
    assert "X is not red." in [fact.text for fact in against.facts]


@pytest.mark.parametrize(
    ("problem", "settlers"),
    [
        ("∀x (Visitor(x) → Escorted(x)); Escorted(mina)", ["True if Mina is a visitor."]),
        ("∀x (Bird(x) → HasWings(x)); Bird(rex)", ["False if Rex does not have wings."]),
        ("∀x (age(x) ≥ 18 → CanVote(x)); CanVote(bo)", ["True if the age of Bo is at least 18."]),
        ("∀x (Visitor(x) → Escorted(x)); ¬Visitor(mina); Escorted(mina)", []),
        ("Tall(theo); ¬(age(bo) < 18) ∨ age(bo) ≥ 18", []),
    ],
)
def test_settling_facts_are_consistent_sufficient_and_not_the_statement(problem, settlers):
    assert [settler.text for settler in explain(ask(problem)).settlers] == settlers


def test_a_general_statement_is_settled_by_a_general_fact():
    settlers = explain(ask("∀x (Red(x) → Hot(x)); ∀x (Star(x) → Hot(x))")).settlers
    assert "True if every star is red." in [settler.text for settler in settlers]


def test_each_position_is_worded_and_explained():
    trace = ask("∀x (Cat(x) → Furry(x)); ∀x (Cat(x) → Furry(x))")
    assert positions(trace)[Position.O].text == "Some cat is not furry."
    for position, reading in positions(trace).items():
        claim = reading.formula if trace.hexagon[position] == "True" else negate(reading.formula)
        assert explain_position(trace, position).derivation[-1].formula == claim
    assert "existential import" in explain_position(trace, Position.I).notes[0]


WORLDS = list(monadic_worlds())


@settings(max_examples=80)
@given(st.lists(formulas(monadic_atoms), min_size=1, max_size=3), formulas(monadic_atoms, 2))
def test_every_part_of_a_random_explanation_is_right(premises, statement):
    trace = ask("; ".join(map(show, [*premises, statement])), existential_import=False)
    explanation, problem = explain(trace), problem_of(trace)
    if problem:
        assert all(step.rule != "prover" for step in explanation.derivation)
        assert all(entails(*step) for _, *step in obligations(problem, explanation.derivation))
        return
    possible = [world for world in WORLDS if all(holds(premise, world) for premise in premises)]
    for settler in explanation.settlers:
        values = {holds(statement, world) for world in possible if holds(settler.formula, world)}
        assert values == {settler.verdict is Verdict.TRUE}
    assert [world.holds for world in explanation.worlds] == [True, False]
    for world in explanation.worlds:
        claim = statement if world.holds else negate(statement)
        assert entails([*premises, claim, *(fact.formula for fact in world.facts)], FALSE) is False


def test_the_check_confirms_a_sample_of_a_tune_set(shared, capsys):
    file = str(shared / "data/tune/proverqa-medium.json")
    assert check_derivations.main([file, "--translator", "given", "--limit", "10", "--cvc5"]) == 0
    assert " 0 faults, 0.00% fallback" in capsys.readouterr().out


def test_the_check_reports_a_step_that_does_not_follow():
    trace = ask("P(a) → Q(a); P(a); Q(a)")
    explanation = explain(trace)
    (step,) = explanation.derivation
    forged = explanation.model_copy(
        update={"derivation": (step.model_copy(update={"premises": (0,)}),)}
    )
    assert list(check_derivations.faults(trace, forged, second_opinion=True)) == [
        "Z3 does not confirm step 1",
        "cvc5 does not confirm step 1",
    ]
