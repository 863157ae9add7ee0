"""The agents of the methods in which Z3 solves."""

from typing import TYPE_CHECKING

from hexreason.agents.checked.allowance import Allowance
from hexreason.agents.checked.reflector import LinkingReflector
from hexreason.agents.checked.solver import ProverSolver
from hexreason.agents.checked.vote import VotingReflector
from hexreason.agents.roles import Team, Translator
from hexreason.agents.translators.choose import choose_translator
from hexreason.records.config import Config

if TYPE_CHECKING:
    from hexreason.llm.chat import Chat


def checked_team(config: Config, chat: "Chat | None", translator: Translator | None) -> Team:
    translator = translator or choose_translator(config, chat)
    allowance = Allowance(config, translator)
    solver = ProverSolver(config, allowance)
    if config.method == "prove":
        voter = VotingReflector(config, allowance)
        return Team(solver, voter, translator, syllogisms_to_prover=False)
    if config.translator == "english":
        return Team(solver, LinkingReflector(config, translator), translator)

    from hexreason.agents.checked.repairing import RepairingReflector
    from hexreason.agents.paper.judge import Judge

    judge = Judge(chat, config) if chat and config.translator == "model" else None
    return Team(solver, RepairingReflector(config, translator, allowance, judge), translator)
