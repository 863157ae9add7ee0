"""The agents that a configuration calls for."""

from typing import TYPE_CHECKING

from hexreason.agents.config import Config
from hexreason.agents.roles import Team, Translator

if TYPE_CHECKING:
    from hexreason.llm.chat import Chat


def assemble(
    config: Config, chat: "Chat | None" = None, translator: Translator | None = None
) -> Team:
    """`translator` replaces the configured one. It is given here since reflection consults it."""
    if config.method in ("checked", "prove"):
        from hexreason.agents.checked.team import checked_team

        return checked_team(config, chat, translator)
    from hexreason.agents.paper.team import paper_team

    return paper_team(config, chat, translator)
