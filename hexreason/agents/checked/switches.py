"""The parts of `checked` that can be switched off."""

from hexreason.agents.switch import Switch

SWITCHES = (
    Switch("quick-reflection", "looking for the broken link behind an Unknown", ("checked",)),
)
