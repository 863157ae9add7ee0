"""What one question may still spend: translations, and seconds of proving."""

from typing import Protocol, runtime_checkable

from hexreason.agents.case import Case, Request
from hexreason.agents.roles import Translator
from hexreason.records.config import Config
from hexreason.records.question import Question

_MENDING_SHARE = 0.25
_LEAST_SHARE = 0.25


@runtime_checkable
class Finite(Protocol):
    """A Translator that knows how many different translations it has."""

    def available(self, question: Question) -> int | None: ...


class Allowance:
    def __init__(self, config: Config, translator: Translator) -> None:
        self._config = config
        self._finite = translator if isinstance(translator, Finite) else None

    def samples(self, case: Case) -> int:
        if self._config.translator == "english":
            return 1
        available = self._finite.available(case.question) if self._finite else None
        return min(self._config.samples, available or self._config.samples)

    def next_sample(self, case: Case) -> Request | None:
        asked = 1 + sum(request.base is None for request in case.requests)
        return Request(sample=asked) if asked < self.samples(case) else None

    def mending_seconds(self, case: Case) -> float:
        """For trying mends on one translation."""
        timeout, samples = self._config.timeout, self.samples(case)
        return min(timeout * _MENDING_SHARE / samples, timeout - case.proving_seconds)

    def seconds(self, case: Case) -> float:
        """What is left. Among several translations, the share for mends counts as spent."""
        mending = _MENDING_SHARE if self.samples(case) > 1 else 0
        return self._config.timeout * (1 - mending) - case.proving_seconds

    def share(self, case: Case) -> float:
        """For proving the latest translation, so that a hard one leaves time for the rest."""
        waiting = self.samples(case) - sum(request.base is None for request in case.requests)
        return self.seconds(case) * max(1 / max(waiting, 1), _LEAST_SHARE)
