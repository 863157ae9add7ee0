"""Where the work goes after each node. A router's return type lists its edges.

A node lets through any work that is bound elsewhere. So an error reaches the answer, and a
referral reaches its node, along these edges alone.
"""

from collections.abc import Callable
from typing import Final, Literal, TypeAlias

from hexreason.agents.case import DEEP, QUICK, TIEBREAK, Outcome
from hexreason.graph.state import State

END: Final = "__end__"
Router: TypeAlias = Callable[[State], str]


def after_translate(state: State) -> Literal["plan", "solve", "z3_tiebreak"]:
    then = state["work"].next
    if then == "plan":
        return "plan"
    return TIEBREAK if then == TIEBREAK else "solve"


def after_direct_resolution(
    state: State,
) -> Literal["__end__", "quick_reflection", "deep_reflection", "translate"]:
    return QUICK if state["work"].next == QUICK else after_quick_reflection(state)


def after_quick_reflection(state: State) -> Literal["__end__", "deep_reflection", "translate"]:
    return DEEP if state["work"].next in (DEEP, TIEBREAK) else after_own_tiebreak(state)


def after_deep_reflection(state: State) -> Literal["__end__", "z3_tiebreak", "translate"]:
    return TIEBREAK if state["work"].next == TIEBREAK else after_own_tiebreak(state)


def after_own_tiebreak(state: State) -> Literal["__end__", "translate"]:
    """A user's Reflector may send a case back from anywhere, even from the tiebreak."""
    return END if isinstance(state["work"].next, Outcome) else "translate"
