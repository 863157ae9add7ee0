"""Settings that owe nothing to the environment."""

from hexreason.agents.methods import built_in
from hexreason.api.settings import Settings
from hexreason.llm.chat import Chat


def settings_for(config, model=None):
    """`model` is a `Chat`, or the settings of one."""
    chat = model if isinstance(model, Chat) else None
    return Settings(config, built_in(config.method), chat.settings if chat else model, chat=chat)
