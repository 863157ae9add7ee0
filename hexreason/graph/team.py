"""The agents that a configuration calls for."""

from typing import TYPE_CHECKING

from hexreason.agents.roles import Team, Translator
from hexreason.agents.switches import check_switches
from hexreason.records.config import Config

if TYPE_CHECKING:
    from hexreason.llm.chat import Chat


def assemble(
    config: Config, chat: "Chat | None" = None, translator: Translator | None = None
) -> Team:
    """`translator` replaces the configured one. It is given here since reflection consults it."""
    check_switches(config.method, config.translator, config.without)
    if config.method in ("checked", "prove"):
        from hexreason.agents.checked.team import checked_team

        return checked_team(config, chat, translator)
    from hexreason.agents.paper.team import paper_team

    return paper_team(config, chat, translator)
