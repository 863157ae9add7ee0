"""The parts of `paper` that can be switched off."""

from hexreason.agents.switch import Switch

SWITCHES: tuple[Switch, ...] = ()
