"""The Translator that a configuration names."""

from typing import TYPE_CHECKING

from hexreason.agents.roles import Translator
from hexreason.errors import InputError
from hexreason.records.config import Config

if TYPE_CHECKING:
    from hexreason.llm.chat import Chat


def choose_translator(config: Config, chat: "Chat | None") -> Translator:
    if config.translator == "english":
        from hexreason.agents.translators.english import EnglishTranslator

        return EnglishTranslator()
    if config.translator == "given":
        from hexreason.agents.translators.given import GivenTranslator

        return GivenTranslator(lenient=config.uses("lenient-parsing"), guess=not config.strict)
    if chat is None:
        raise InputError("translator model needs a model: give --model or set HEXREASON_MODEL")
    from hexreason.agents.translators.model import ModelTranslator

    translator = ModelTranslator(chat, config)
    if config.reader_first:
        from hexreason.agents.translators.reader_first import ReaderFirst

        return ReaderFirst(translator, config)
    return translator
