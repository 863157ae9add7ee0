import pytest

from hexreason.benchmarks.reports.parting import parting
from hexreason.graph.trace import Trace
from tests.support import paper
from tests.support.pages import KINDS, answer, ask

ALL = paper.QUANTIFIED


def papers(solver="", deep="", **settings):
    return paper.run(ALL, paper.model(ALL, solver=solver, deep=deep), **settings)


def read(rule):
    return ask("Wet(pip)", "Heron(pip)", rule, translator="given")


@pytest.mark.parametrize(
    ("first", "second", "node", "words"),
    [
        (
            lambda: read("∀x (Heron(x) → Wet(x))"),
            lambda: read("∃x (Heron(x) ∧ Wet(x))"),
            "translate",
            ("premise 2: ∀x", "premise 2: ∃x"),
        ),
        (papers, lambda: papers(solver="O=T"), "solve", ("O False", "O True")),
        (
            lambda: papers(solver="*=T"),
            lambda: papers(solver="*=T", deep="A=F E=T I=F O=T U=T Y=F"),
            "deep_reflection",
            ("A True", "A False"),
        ),
        (
            lambda: papers(planning="never"),
            lambda: papers(planning="always"),
            "plan",
            ("goes to solve", "goes to plan"),
        ),
        (papers, lambda: papers(method="cot"), "translate", ("goes to translate", "goes to solve")),
        (
            papers,
            lambda: Trace.failed(ALL, papers().config, "no reply"),
            "structure",
            ("no error", "no reply"),
        ),
    ],
)
def test_traces_part_at_the_first_node_that_does_something_else(first, second, node, words):
    one, other = first(), second()
    found = parting(one, other)
    assert found.node == node and words[0] in found.first and words[1] in found.second
    assert parting(other, one) == (found.place, node, found.second, found.first)


@pytest.mark.parametrize("kind", KINDS)
def test_a_change_of_wording_or_of_time_is_no_parting(kind):
    trace = answer(kind)
    steps = [step.model_copy(update={"note": "Reworded.", "seconds": 9}) for step in trace.steps]
    assert parting(trace, trace.model_copy(update={"steps": steps})) is None
