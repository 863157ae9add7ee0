import pytest

from hexreason.agents.triage import triage
from hexreason.hexagon.positions import A, Position
from hexreason.hexagon.relations import broken
from hexreason.hexagon.states import states
from hexreason.logic.verdict import Verdict

LETTERS = {"T": Verdict.TRUE, "F": Verdict.FALSE, "?": Verdict.UNKNOWN, "-": None}


@pytest.mark.parametrize(
    ("spelled", "referral"),
    [
        ("T--F--", None),
        ("?--?--", None),
        ("---F--", None),
        ("T--?--", "quick_reflection"),
        ("?FTFTF", "quick_reflection"),
        ("T--T--", "deep_reflection"),
        ("------", "deep_reflection"),
        ("FFTFTF", "deep_reflection"),
        ("TTTFTF", "deep_reflection"),
        ("-FT-TF", "deep_reflection"),
        ("FTTTTF", None),
    ],
)
def test_verdicts_around_the_anchor_choose_the_node(spelled, referral):
    verdicts = dict(zip(Position, map(LETTERS.get, spelled), strict=True))
    assert triage(verdicts, A, broken(verdicts)) == referral


@pytest.mark.parametrize("anchor", Position)
def test_every_consistent_state_is_resolved_directly(anchor):
    assert not any(triage(dict(state), anchor, broken(state)) for state in states())
