"""The settings that say how questions are answered. A trace stores them."""

from typing import Any, Self

from pydantic import ConfigDict, ValidationError, field_validator

from hexreason.options import ReasoningOptions
from hexreason.records.record import Record, input_error


class Config(ReasoningOptions, Record):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    @field_validator("without", "assume")
    @classmethod
    def _in_order(cls, parts: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(sorted(set(parts)))

    @classmethod
    def of(cls, **settings: Any) -> Self:
        """Build one from a user's settings, where None means the default."""
        try:
            return cls(**{name: value for name, value in settings.items() if value is not None})
        except ValidationError as error:
            raise input_error(error) from None

    def uses(self, part: str) -> bool:
        return part not in self.without
