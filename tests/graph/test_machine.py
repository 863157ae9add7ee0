import json
import re
from itertools import pairwise
from pathlib import Path

import pytest

from hexreason import Reasoner
from hexreason.agents.case import Outcome, Progress, Request
from hexreason.agents.methods import BUILT_IN
from hexreason.errors import InputError
from hexreason.graph.nodes import most_steps
from hexreason.graph.pipeline import Pipeline
from hexreason.graph.trace import Trace
from hexreason.hexagon.positions import Position
from hexreason.limits import MAX_PREMISES, MAX_SENTENCE_CHARS
from hexreason.llm.failures import Unavailable
from hexreason.llm.scripted import scripted_chat
from hexreason.logic.verdict import Verdict
from hexreason.records.config import Config
from hexreason.records.question import Question
from tests.support.recorded import route

CATS = Question(premises=("∀x (Cat(x) → Furry(x))", "Dog(rex)", "Cat(tom)"), statement="Furry(tom)")


def with_agents(**agents):
    return Reasoner(**agents).pipeline


def edges_of(pipeline):
    return {(edge.source, edge.target) for edge in pipeline.graph.get_graph().edges}


@pytest.mark.parametrize("method", BUILT_IN)
def test_the_compiled_edges_are_those_of_the_manuals_diagram(method):
    manual = (Path(__file__).parents[2] / "docs/architecture.md").read_text(encoding="utf-8")
    drawn, ends = set(), {"question": "__start__", "answer": "__end__"}
    for line in manual.split("```mermaid\nflowchart LR\n")[1].split("```")[0].splitlines():
        groups = [
            re.findall(r"(\w+)(?:\(\[\w+\]\))?", part) for part in re.split(r"-[-.].*?>", line)
        ]
        for sources, targets in pairwise(groups):
            drawn |= {(ends.get(a, a), ends.get(b, b)) for a in sources for b in targets}
    assert edges_of(Pipeline(Config(method=method), scripted_chat(""))) == drawn


@pytest.mark.parametrize("first", ["quick_reflection", "deep_reflection", "z3_tiebreak"])
@pytest.mark.parametrize("second", ["quick_reflection", "deep_reflection", "z3_tiebreak"])
def test_a_users_reflector_may_send_a_case_from_any_node_to_any(first, second):
    class Roaming:
        def __init__(self):
            self.ways = iter([first, second, Outcome(verdict="True", status="judged")])

        def resolve(self, case):
            return Progress(next=next(self.ways))

        reflect_quickly = reflect_deeply = break_tie = resolve

    *steps, trace = with_agents(reflector=Roaming()).stream(CATS)
    assert route(trace)[3:] == ["direct_resolution", first, second]
    assert tuple(steps) == trace.steps


def test_a_provable_question_is_resolved_directly():
    trace = Pipeline(Config()).run(CATS)
    assert route(trace) == ["structure", "translate", "solve", "direct_resolution"]
    assert (trace.verdict, trace.status, trace.anchor) == ("True", "proved", "A")
    assert trace.used == ("∀x (Cat(x) → Furry(x))", "Cat(tom)")
    assert list(trace.hexagon.values()) == ["True", "False", "True", "False", "True", "False"]


def test_a_two_valued_syllogism_goes_straight_to_the_prover():
    trace = Pipeline(Config()).run(CATS.model_copy(update={"two_valued": True}))
    assert route(trace) == ["structure", "translate", "z3_tiebreak"]
    assert trace.verdict == "True"


def test_a_two_valued_question_with_no_proof_is_not_guessed():
    question = Question(premises=CATS.premises, statement="Furry(rex)", two_valued=True)
    assert Pipeline(Config()).run(question).verdict == "Unknown"


def test_an_answer_that_needs_import_says_so_and_the_switch_removes_it():
    question = Question(premises=CATS.premises[:1], statement="∃x (Cat(x) ∧ Furry(x))")
    trace = Pipeline(Config()).run(question)
    assert (trace.verdict, [a.kind for a in trace.assumptions]) == ("True", ["existential-import"])
    assert Pipeline(Config(existential_import=False)).run(question).status == "open"


def test_streaming_gives_each_step_and_then_the_trace():
    *steps, trace = Pipeline(Config()).stream(CATS)
    assert tuple(steps) == trace.steps


def test_a_wrong_verdict_from_a_solver_is_overruled_by_the_prover():
    class Confused:
        def solve(self, case):
            return Progress(verdicts=dict.fromkeys(Position, Verdict.FALSE))

    trace = with_agents(solver=Confused()).run(CATS)
    assert (trace.verdict, trace.decided_by) == ("True", "z3_tiebreak")


def test_a_reflector_that_never_settles_is_stopped():
    class Restless:
        def resolve(self, case):
            return Progress(next=Request(sample=1))

        reflect_quickly = reflect_deeply = break_tie = resolve

    trace = with_agents(reflector=Restless()).run(CATS)
    assert (trace.verdict, trace.status) == ("Unknown", "undecided")
    assert len(trace.steps) == most_steps(with_agents().setup)


def test_a_server_that_gives_up_is_an_error_and_not_unknown():
    class Absent:
        def translate(self, case, request):
            raise Unavailable("the server answered 503")

    trace = with_agents(translator=Absent()).run(CATS)
    assert (trace.verdict, trace.status) == (None, "error")
    assert trace.notes == ("the server answered 503",)


def test_a_trace_opens_as_it_was_stored():
    trace = Pipeline(Config()).run(CATS)
    assert Trace.load(json.loads(trace.model_dump_json()) | {"index": 3}) == trace


@pytest.mark.parametrize(
    ("stored", "message"),
    [({}, "no version"), ({"version": 99}, "upgrade"), ({"version": 1}, "damaged: verdict")],
)
def test_a_trace_that_cannot_be_opened_says_why(stored, message):
    with pytest.raises(InputError, match=message):
        Trace.load(stored)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"statement": " "}, "the statement is empty"),
        ({"statement": "A", "premises": ["A"] * (MAX_PREMISES + 1)}, "premises are over"),
        ({"statement": "A", "premises": ["A", "b" * (MAX_SENTENCE_CHARS + 1)]}, "premise 2 has"),
        ({"statement": "A", "premises": ["b" * MAX_SENTENCE_CHARS] * 1001}, "question is over"),
    ],
)
def test_a_question_past_a_limit_is_refused(fields, message):
    with pytest.raises(ValueError, match=message):
        Question(**fields)
