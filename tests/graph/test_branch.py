import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexreason import Reasoner
from hexreason.agents.case import Outcome, Progress
from hexreason.errors import InputError
from hexreason.examples.recorded import recorded_examples
from hexreason.explain.explain import explain
from hexreason.graph.amendments import corrected, extended, ruled_on
from hexreason.graph.branch import Branch
from hexreason.graph.pipeline import Pipeline
from hexreason.hexagon.positions import A, O, Position
from hexreason.llm.scripted import scripted_chat
from hexreason.logic.verdict import Verdict
from hexreason.records.config import Config
from hexreason.records.question import Question
from tests.support import paper

T, F = Verdict.TRUE, Verdict.FALSE
CATS = Question(premises=("All cats are shy.", "Tom is a cat."), statement="Tom is shy.")


def finished(branch):
    while not branch.trace:
        node = branch.upcoming
        assert branch.advance().node == node
    return branch


def solved(pipeline, question):
    branch = Branch(pipeline, question)
    while branch.advance().node != "solve":
        pass
    return branch


def with_model(script, **config):
    return Pipeline(Config(**config), scripted_chat(script))


def nodes(trace):
    return [step.node for step in trace.steps]


@pytest.mark.parametrize("example", recorded_examples(), ids=lambda example: example.id)
def test_running_on_from_any_checkpoint_gives_the_answer_of_an_unbroken_run(example):
    pipeline = Reasoner(example.settings()).pipeline
    whole, branch = pipeline.run(example.question), finished(Branch(pipeline, example.question))
    for steps in range(len(whole.steps)):
        again = finished(branch.back(steps)).trace
        assert (nodes(again), again.opinions) == (nodes(whole), whole.opinions)
        assert (again.headline, again.steps[:steps]) == (whole.headline, branch.trace.steps[:steps])
    with pytest.raises(InputError, match="no step"):
        branch.back(len(whole.steps))


def test_a_node_that_raises_can_be_run_again():
    class Flaky:
        failures = iter([True, False])

        def resolve(self, case):
            if next(self.failures):
                raise KeyboardInterrupt
            return Progress(next=Outcome.of(case.findings[-1]))

    branch = solved(Reasoner(reflector=Flaky()).pipeline, CATS)
    with pytest.raises(KeyboardInterrupt):
        branch.advance()
    assert nodes(finished(branch).trace) == ["structure", "translate", "solve", "direct_resolution"]


def test_an_override_is_a_step_of_the_users_and_never_the_models_verdict():
    question = paper.INDIVIDUAL
    branch = solved(with_model(paper.model(question), method="paper", translator="given"), question)
    trace = finished(branch.overridden({A: F}).overridden({O: T})).trace
    assert trace.headline == "False (judged, after an override)"
    assert trace.notes == ("The user changed A from True to False, and O from False to True.",)
    assert [(s.node, s.verdicts[A]) for s in trace.steps if s.verdicts] == [
        ("solve", T),
        ("user override", F),
    ]
    assert "model" not in explain(trace).summary
    assert finished(branch).trace.headline == "True (judged)"


def test_an_override_that_is_taken_back_leaves_no_step():
    branch = solved(Pipeline(Config()), CATS)
    assert branch.overridden({A: F}).overridden({A: T}).checkpoints == branch.checkpoints


class Trusting:
    def resolve(self, case):
        return Progress(next=Outcome(verdict=case.verdicts[A] or "Unknown", status="proved"))


@settings(max_examples=25)
@given(st.dictionaries(st.sampled_from(Position), st.sampled_from([*Verdict, None])))
@pytest.mark.parametrize("options", [{}, {"method": "prove"}, {"reflector": Trusting()}])
def test_no_override_gives_a_proof_that_z3_did_not_find(options, changes):
    trace = finished(solved(Reasoner(**options).pipeline, CATS).overridden(changes)).trace
    assert trace.status != "proved" or trace.verdict is T


def translating(*formulas, **more):
    lines = [{"sentence": n, "formula": formula} for n, formula in enumerate(formulas, 1)]
    return {"vocabulary": [], "formulas": lines, "expected": "Unknown", **more}


def test_a_models_other_formulas_outlast_a_correction_and_a_new_fact():
    script = {"translator": [translating("∀x (Felis(x) → Timid(x))", "Dog(tom)", "Timid(tom)")]}
    first = finished(Branch(with_model(script, translator="model", samples=1), CATS))
    mended = finished(first.amended(corrected(CATS, "Tom is a cat.", "Felis(tom)")))
    added = finished(first.amended(extended(CATS, ["Felis(tom)"])))
    assert [b.trace.headline for b in (first, mended, added)] == [
        "Unknown (open)",
        "True (proved)",
        "True (proved)",
    ]
    assert mended.trace.calls == added.trace.calls == first.trace.calls


def test_a_correction_discards_the_proof_that_the_old_formula_gave():
    branch = solved(Pipeline(Config()), CATS).amended(corrected(CATS, "Tom is a cat.", "Dog(tom)"))
    trace = finished(branch).trace
    assert (trace.headline, trace.other_findings) == ("Unknown (open)", ())


def test_a_guess_is_a_guess_again_once_its_acceptance_is_taken_back():
    reply = translating("∀x (Cat(x) → Shy(x))", "Cat(tom)", "Shy(tom)")
    reply["formulas"][0]["assumes"] = "no cat is an exception"
    first = finished(Branch(with_model(lambda _: reply, translator="model", samples=1), CATS))
    guesses = [guess.text for guess in first.trace.guesses]
    accepted = finished(first.amended(ruled_on(CATS, guesses, accept=True)))
    refused = finished(accepted.amended(ruled_on(accepted.question, guesses, accept=False)))
    again = finished(accepted.amended(CATS))
    statuses = [branch.trace.status for branch in (first, accepted, refused, again)]
    assert statuses == ["judged", "proved", "incomplete", "judged"]
