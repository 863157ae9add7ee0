"""The agents of the methods in which a chat model solves."""

from typing import TYPE_CHECKING

from hexreason.agents.paper.baselines import RecordedVoters, Tally, Voters
from hexreason.agents.paper.fallback import OrEnglishAlone
from hexreason.agents.paper.planner import ModelPlanner
from hexreason.agents.paper.reflector import PaperReflector
from hexreason.agents.paper.reviewer import ModelReviewer
from hexreason.agents.paper.scope import uses
from hexreason.agents.paper.solver import ModelSolver
from hexreason.agents.paper.structurer import ModelStructurer
from hexreason.agents.roles import Team, Translator
from hexreason.agents.switches import check_switches
from hexreason.agents.translators.choose import choose_translator
from hexreason.errors import InputError
from hexreason.records.config import Config

if TYPE_CHECKING:
    from hexreason.llm.chat import Chat

_PLAIN = ("direct", "cot", "vote")


def paper_team(config: Config, chat: "Chat | None", translator: Translator | None) -> Team:
    check_switches(config.method, config.translator, config.without)
    _check(config)
    if chat is None:
        if config.method in ("cot", "vote") and config.translator == "given":
            return Team(RecordedVoters(config), Tally(config))
        raise InputError(
            f"method {config.method} needs a model: give --model or set HEXREASON_MODEL"
        )
    if config.method in _PLAIN:
        return Team(Voters(chat, config), Tally(config))
    plans = config.uses("planner") and config.planning != "never"
    return Team(
        solver=ModelSolver(chat, config),
        reflector=PaperReflector(config, ModelReviewer(chat, config)),
        translator=_translator(config, chat, translator),
        structurer=ModelStructurer(chat) if config.uses("hexagon") else None,
        planner=ModelPlanner(chat, config) if plans else None,
        syllogisms_to_prover=uses(config, "tiebreak"),
    )


def _translator(config: Config, chat: "Chat", own: Translator | None) -> Translator | None:
    if not config.uses("formulas"):
        return None
    translator = own or choose_translator(config, chat)
    if config.strict or not config.uses("english"):
        return translator
    return OrEnglishAlone(translator, config.translator)


def _check(config: Config) -> None:
    if config.strict and (config.method in _PLAIN or not uses(config, "tiebreak")):
        parts = [part for part in ("formulas", "tiebreak") if not config.uses(part)]
        lacking = f" without {' and '.join(parts)}" if parts else ""
        raise InputError(
            f"--strict accepts only proofs, and method {config.method}{lacking} proves nothing"
        )
    if config.planning == "always" and not config.uses("planner"):
        raise InputError("planning is set to always, but the planner is switched off")
