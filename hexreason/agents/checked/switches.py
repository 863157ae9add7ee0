"""The parts of `checked` that can be switched off."""

from hexreason.agents.switch import Switch

_CHECKED = ("checked",)
_WRITTEN = ("model", "given")

SWITCHES = (
    Switch("quick-reflection", "looking for the broken link behind an Unknown", _CHECKED),
    Switch("deep-reflection", "weighing translations that conflict", _CHECKED, _WRITTEN),
    Switch("last-resort", "a model's judgement where nothing is proved", _CHECKED, _WRITTEN),
    Switch("lenient-parsing", "repairing faulty formulas", ("checked", "prove"), _WRITTEN),
    Switch("twin-names", "linking two spellings of one name", _CHECKED, _WRITTEN),
    Switch("arity-bridges", "linking one phrase at two arities", _CHECKED, _WRITTEN),
    Switch("class-conditions", "supplying a class that was left out", _CHECKED, _WRITTEN),
    Switch("swapped-arguments", "turning a relation written backwards", _CHECKED, _WRITTEN),
    Switch("stray-negations", "moving a ¬ that the English does not have", _CHECKED, _WRITTEN),
    Switch("exclusive-or", "reading 'either … or' as ruling out both", _CHECKED, _WRITTEN),
    Switch(
        "hunches", "as a last resort, mends that the English only hints at", _CHECKED, ("given",)
    ),
    Switch("revision", "asking the Translator about single sentences", _CHECKED, ("model",)),
)
