"""Statements that are asked of the same premises, and so are translated in one call."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

from hexreason.llm.failures import FailedCall, Unavailable
from hexreason.records.translation import Translation


@dataclass
class Together:
    statements: Sequence[str]
    _drawn: dict[int, list[Translation] | FailedCall | Unavailable] = field(default_factory=dict)

    def translation(
        self, statement: str, sample: int, draw: Callable[[], list[Translation]]
    ) -> Translation:
        """`draw` gives every statement's translation. It runs once a sample, even if it fails."""
        if sample not in self._drawn:
            try:
                self._drawn[sample] = draw()
            except (FailedCall, Unavailable) as failure:
                self._drawn[sample] = failure
        if isinstance(drawn := self._drawn[sample], Exception):
            raise drawn
        return drawn[self.statements.index(statement)]


_current: ContextVar[Together | None] = ContextVar("together", default=None)


@contextmanager
def together(statements: Sequence[str]) -> Iterator[None]:
    """In the block, these statements are asked one after another, with the same premises."""
    token = _current.set(Together(statements))
    try:
        yield
    finally:
        _current.reset(token)


def company_of(statement: str) -> Together | None:
    found = _current.get()
    return found if found and statement in found.statements else None
