import pytest

from hexreason.agents.triage import triage
from hexreason.hexagon.positions import A, Position
from hexreason.hexagon.relations import broken
from hexreason.hexagon.states import states
from hexreason.logic.verdict import Verdict

LETTERS = {"T": Verdict.TRUE, "F": Verdict.FALSE, "?": Verdict.UNKNOWN, "-": None}


@pytest.mark.parametrize(
    ("spelled", "collapsed", "referral"),
    [
        ("T--F--", True, None),
        ("?--?--", True, None),
        ("---F--", True, None),
        ("T--?--", True, "quick_reflection"),
        ("?FTFTF", False, "quick_reflection"),
        ("T--T--", True, "z3_tiebreak"),
        ("------", True, "z3_tiebreak"),
        ("FFTFTF", False, "deep_reflection"),
        ("TTTFTF", False, "deep_reflection"),
        ("-FT-TF", False, "deep_reflection"),
        ("FTTTTF", False, None),
    ],
)
def test_verdicts_around_the_anchor_choose_the_node(spelled, collapsed, referral):
    verdicts = dict(zip(Position, map(LETTERS.get, spelled), strict=True))
    assert triage(verdicts, A, collapsed, broken(verdicts)) == referral


@pytest.mark.parametrize("anchor", Position)
def test_every_consistent_state_is_resolved_directly(anchor):
    assert not any(triage(dict(state), anchor, False, broken(state)) for state in states())
