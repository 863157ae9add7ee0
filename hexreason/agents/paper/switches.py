"""The parts of `paper` that can be switched off."""

from collections.abc import Collection

from hexreason.agents.switch import Switch
from hexreason.errors import InputError

_PAPER, _BOTH = ("paper",), ("paper", "square")

SWITCHES = (
    Switch("english", "showing the English to the Planner, Solver and Reflector", _BOTH),
    Switch("formulas", "translating, and showing the formulas", _BOTH),
    Switch("hexagon", "solving any position but the statement's own", _PAPER),
    Switch("contradictory", "consulting the anchor's contradictory", _BOTH),
    Switch("contraries", "consulting the anchor's contraries and subcontraries", _BOTH),
    Switch("subalternation", "consulting what implies the anchor or is implied by it", _BOTH),
    Switch("u-and-y", "the two positions that the hexagon adds to the square", _PAPER),
    Switch("planner", "planning each position before it is solved", _BOTH),
    Switch("quick-reflection", "checking a decisive verdict that stands against an Unknown", _BOTH),
    Switch("deep-reflection", "decoding and re-examining verdicts that conflict", _BOTH),
    Switch("tiebreak", "asking Z3 about ties and two-valued syllogisms", _PAPER),
)


def check_combination(without: Collection[str]) -> None:
    """Raise `InputError` for parts that cannot all be off at once."""
    if "english" in without and "formulas" in without:
        raise InputError("english and formulas cannot both be off: nothing would be left to read")
