"""The agents of the methods in which a chat model solves."""

from typing import TYPE_CHECKING

from hexreason.agents.config import Config
from hexreason.agents.roles import Team, Translator
from hexreason.errors import InputError

if TYPE_CHECKING:
    from hexreason.llm.chat import Chat


def paper_team(config: Config, chat: "Chat | None", translator: Translator | None) -> Team:
    raise InputError(f"method {config.method} needs a model: give --model or set HEXREASON_MODEL")
