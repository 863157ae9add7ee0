"""The paper's method: a chat model solves the positions, and the hexagon checks its verdicts."""

from hexreason.agents.case import Case
from hexreason.agents.method import Method, Setup, Switch, UsualCall, patient_translator
from hexreason.agents.paper.planner import ModelPlanner
from hexreason.agents.paper.reflector import PaperReflector
from hexreason.agents.paper.scope import positions_to_solve
from hexreason.agents.paper.solver import ModelSolver
from hexreason.agents.paper.structurer import ModelStructurer
from hexreason.agents.roles import Planner, Solver
from hexreason.agents.syllogism import is_two_valued_syllogism
from hexreason.errors import InputError
from hexreason.hexagon.positions import A

_SWITCHES = (
    Switch("english", "showing the English to the Planner, Solver and Reflector"),
    Switch("formulas", "translating, and showing the formulas"),
    Switch("hexagon", "solving any position but the statement's own"),
    Switch("contradictory", "consulting the anchor's contradictory"),
    Switch("contraries", "consulting the anchor's contraries and subcontraries"),
    Switch("subalternation", "consulting what implies the anchor or is implied by it"),
    Switch("u-and-y", "the two positions that the hexagon adds to the square"),
    Switch("planner", "planning each position before it is solved"),
    Switch("quick-reflection", "checking a decisive verdict that stands against an Unknown"),
    Switch("deep-reflection", "decoding and re-examining verdicts that conflict"),
    Switch("tiebreak", "asking Z3 about ties and two-valued syllogisms"),
)


def _planner(setup: Setup) -> Planner | None:
    if setup.config.planning == "always" and not setup.uses("planner"):
        raise InputError("planning is set to always, but the planner is switched off")
    plans = setup.uses("planner") and setup.config.planning != "never"
    return ModelPlanner(setup) if plans else None


def _solver(setup: Setup) -> Solver:
    if not setup.uses("english") and not setup.uses("formulas"):
        raise InputError("english and formulas cannot both be off: nothing would be left to read")
    if setup.config.strict and not (setup.uses("formulas") and setup.uses("tiebreak")):
        parts = [part for part in ("formulas", "tiebreak") if not setup.config.uses(part)]
        lacking = f" without {' and '.join(parts)}" if parts else ""
        raise InputError(
            f"--strict accepts only proofs, and method {setup.method.name}{lacking} proves nothing"
        )
    return ModelSolver(setup)


def _syllogism(case: Case, setup: Setup) -> bool:
    return setup.uses("tiebreak") and is_two_valued_syllogism(case)


def _usual_calls(setup: Setup) -> list[UsualCall]:
    """For a statement about an individual that is resolved directly."""
    uses, config = setup.uses, setup.config
    shown = 1.2 * (uses("english") + uses("formulas"))
    return [
        UsualCall("structurer", 0.1, 0.5, uses("hexagon")),
        UsualCall("translator", 1.1, 2.5, uses("formulas") and config.translator == "model"),
        UsualCall("planner", shown, 0.5, uses("planner") and config.planning != "never"),
        UsualCall("solver", shown + 0.25, 1, len(positions_to_solve((A, True), setup))),
    ]


PAPER = Method(
    name="paper",
    structurer=lambda setup: ModelStructurer(setup.model) if setup.uses("hexagon") else None,
    translator=patient_translator,
    planner=_planner,
    solver=_solver,
    reflector=PaperReflector,
    switches=_SWITCHES,
    straight_to_prover=_syllogism,
    usual_calls=_usual_calls,
)
