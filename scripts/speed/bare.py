"""The baseline: Z3 alone, asked twice about formulas that are already written out for it."""

from collections.abc import Callable, Sequence

import z3

from hexreason.logic.formula import Formula
from hexreason.logic.smtlib import encode
from hexreason.logic.verdict import Verdict


def script(premises: Sequence[Formula], statement: Formula) -> str:
    """The premises as assertions, with the statement named `goal`."""
    theory = encode([*premises, statement])
    *asserted, goal = theory.formulas
    lines = [theory.preamble, *(f"(assert {formula})" for formula in asserted)]
    return "\n".join([*lines, f"(declare-const goal Bool)(assert (= goal {goal}))"])


def load(text: str, fresh_context: bool = False, timeout: float = 10.0) -> Callable[[], Verdict]:
    """Parse a script, and give back its two checks.

    Without `fresh_context` this is the fastest plain use of Z3, and is for one thread only.
    """
    context = z3.Context() if fresh_context else z3.main_ctx()
    solver = z3.Solver(ctx=context) if fresh_context else z3.SimpleSolver()
    solver.set(timeout=int(timeout * 1000))
    solver.from_string(text)
    goal = z3.Bool("goal", context)

    def checks() -> Verdict:
        follows, refuted = solver.check(z3.Not(goal)) == z3.unsat, solver.check(goal) == z3.unsat
        if follows == refuted:
            return Verdict.UNKNOWN
        return Verdict.TRUE if follows else Verdict.FALSE

    return checks


def check(text: str, fresh_context: bool = False, timeout: float = 10.0) -> Verdict:
    return load(text, fresh_context, timeout)()
