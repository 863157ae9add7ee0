"""The agents of the methods in which Z3 solves."""

from typing import TYPE_CHECKING

from hexreason.agents.checked.reflector import CheckedReflector
from hexreason.agents.checked.solver import ProverSolver
from hexreason.agents.config import Config
from hexreason.agents.roles import Team, Translator
from hexreason.agents.translators.choose import choose_translator

if TYPE_CHECKING:
    from hexreason.llm.chat import Chat


def checked_team(config: Config, chat: "Chat | None", translator: Translator | None) -> Team:
    translator = translator or choose_translator(config, chat)
    return Team(ProverSolver(config), CheckedReflector(config, translator), translator)
