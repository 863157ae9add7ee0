"""The embedded reader ahead of a model, so that what it proves literally costs no call."""

from hexreason.agents.case import Case, Request
from hexreason.agents.roles import Translator
from hexreason.agents.translators.english import EnglishTranslator
from hexreason.assumptions.examine import examine
from hexreason.logic.verdict import Status
from hexreason.records.config import Config
from hexreason.records.translation import Translation

_SHARE = 0.1
"""Of the time limit. A proof that takes longer can wait for the model's translation."""


class ReaderFirst:
    def __init__(self, model: Translator, config: Config) -> None:
        self._reader, self._model, self._config = EnglishTranslator(), model, config

    def translate(self, case: Case, request: Request) -> Translation | None:
        read = self._reader.translate(case, request)
        if read and not read.unread:
            finding = examine(read, self._config, seconds=self._config.timeout * _SHARE)
            if finding.status is Status.PROVED:
                return read
        return self._model.translate(case, request)
