"""Each classic way to cheat at natural deduction is refused."""

import pytest

from hexreason.explain.confirm import first_fault
from hexreason.explain.explanation import Block, Inference
from hexreason.explain.problem import Deadline, Problem
from hexreason.logic.parser import parse


def step(formula, rule="combination", under=(), closes=(), **cited):
    blocks = tuple(Block(first=first, last=last) for first, last in closes)
    return {"formula": formula, "rule": rule, "suppositions": under, "blocks": blocks, **cited}


def fault(premises, steps, logic="classical"):
    written = [Inference(number=n, text="", reason="", **s) for n, s in enumerate(steps, 1)]
    problem = Problem(dict(enumerate(map(parse, premises))), {}, written[-1].formula, logic)
    return first_fault(problem, written, Deadline(10))


SUPPOSE_P = step("P(a)", "supposition", under=(1,))
CHEATS = {
    "step 1 is not shown to follow": (["P(a)", "Q(a)"], [step("Q(a)", premises=(0,))]),
    "does not use": ([], [step("P(a)", premises=(0,))]),
    "does not come before it": ([], [step("P(a)", steps=(1,))]),
    "the last step is not the goal": ([], [SUPPOSE_P]),
    "without marking it": ([], [step("P(a)", "supposition")]),
    "whose supposition is closed": ([], [SUPPOSE_P, step("P(a)", steps=(1,))]),
    "not a new name": (
        ["∃x P(x)"],
        [step("P(a)", "witness", premises=(0,), introduces=("a",))],
    ),
    "step 2 brings in X": (
        ["∃x P(x)", "∃x ¬P(x)"],
        [
            step("P(X)", "witness", premises=(0,), introduces=("X",)),
            step("¬P(X)", "witness", premises=(1,), introduces=("X",)),
            step("⊥", steps=(1, 2)),
        ],
    ),
    "takes the witness Z out": (
        ["∀x ∃y R(x, y)"],
        [
            step("⊤", "supposition", under=(1,), introduces=("X",)),
            step("R(X, Z)", "witness", under=(1,), premises=(0,), introduces=("Z",)),
            step("∃y ∀x R(x, y)", closes=[(1, 2)]),
        ],
    ),
    "cannot close steps 1-2": (
        [],
        [
            SUPPOSE_P,
            step("Q(a)", "supposition", under=(1, 2)),
            step("P(a) → Q(a)", closes=[(1, 2)]),
        ],
    ),
}


@pytest.mark.parametrize("complaint", CHEATS)
def test_an_unsound_derivation_is_refused(complaint):
    assert complaint in fault(*CHEATS[complaint])


def test_a_step_is_judged_by_the_logic_of_the_answer():
    premises, steps = ["P(a) → Q(a)", "¬Q(a)"], [step("¬P(a)", premises=(0, 1))]
    assert fault(premises, steps) is None
    assert "not shown to follow" in fault(premises, steps, "forward")
