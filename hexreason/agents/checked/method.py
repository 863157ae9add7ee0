"""The methods in which Z3 solves."""

from hexreason.agents.case import Case
from hexreason.agents.checked.reflector import ProvingReflector
from hexreason.agents.method import Method, Setup, Switch, UsualCall, patient_translator
from hexreason.agents.prover import ProverSolver
from hexreason.agents.syllogism import is_two_valued_syllogism
from hexreason.agents.vote import Vote

_WRITTEN = ("model", "given")
_LENIENT = Switch("lenient-parsing", "repairing faulty formulas", _WRITTEN)


def _syllogism(case: Case, setup: Setup) -> bool:
    return is_two_valued_syllogism(case) and ProvingReflector(setup).needs_no_second_look(case)


def _translations(setup: Setup, times: int) -> list[UsualCall]:
    return [UsualCall("translator", 1.1, 2.5, times)] if setup.config.translator == "model" else []


CHECKED = Method(
    name="checked",
    translator=patient_translator,
    solver=ProverSolver,
    reflector=ProvingReflector,
    proving=True,
    straight_to_prover=_syllogism,
    switches=(
        Switch("quick-reflection", "looking for the broken link behind an Unknown"),
        Switch("deep-reflection", "weighing translations that conflict", _WRITTEN),
        Switch("last-resort", "a model's judgement where nothing is proved", _WRITTEN),
        _LENIENT,
        Switch("twin-names", "linking two forms of one name", _WRITTEN),
        Switch("arity-bridges", "linking one phrase at two arities", _WRITTEN),
        Switch("class-conditions", "supplying a class that was left out", _WRITTEN),
        Switch("stray-negations", "moving a ¬ that the English does not have", _WRITTEN),
        Switch("exclusive-or", "restoring a 'not both' that was left out", _WRITTEN),
        Switch("revision", "asking the Translator about single sentences", ("model",)),
    ),
    retired=("swapped-arguments", "hunches"),
    usual_calls=lambda setup: _translations(setup, 1 + setup.config.confirm),
)
PROVE = Method(
    name="prove",
    solver=ProverSolver,
    reflector=Vote,
    proving=True,
    samples=1,
    switches=(_LENIENT,),
    usual_calls=lambda setup: _translations(setup, setup.config.samples),
)
