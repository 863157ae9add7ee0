"""How questions are answered. A method, a baseline or an ablation is one of these."""

from typing import Any, Literal, Self, TypeAlias

from pydantic import ConfigDict, Field, ValidationError, field_validator

from hexreason.logic.verdict import Logic
from hexreason.records.assumption import Convention
from hexreason.records.record import Record, input_error

Method: TypeAlias = Literal["checked", "paper", "direct", "cot", "vote", "prove", "square"]
TranslatorName: TypeAlias = Literal["english", "model", "given"]
Planning: TypeAlias = Literal["auto", "always", "never"]


class Config(Record):
    model_config = ConfigDict(extra="forbid")

    method: Method = "checked"
    translator: TranslatorName = "english"
    logic: Logic = "classical"
    samples: int = Field(default=3, ge=1, le=100)
    """The most translations, or votes, that a question may draw."""
    strict: bool = False
    """Refuse a model's unproved judgement, and any assumption that links or adds to the words."""
    timeout: float = Field(default=10.0, gt=0, allow_inf_nan=False)
    """Seconds of proving for one question."""
    existential_import: bool = True
    assume: tuple[Convention, ...] = ()
    planning: Planning = "auto"
    without: tuple[str, ...] = ()
    """Parts that are switched off."""

    @field_validator("without", "assume")
    @classmethod
    def _in_order(cls, parts: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(sorted(set(parts)))

    @classmethod
    def of(cls, **settings: Any) -> Self:
        """Build one from a user's settings, where None means the default."""
        chosen = {name: value for name, value in settings.items() if value is not None}
        if chosen.get("method") == "prove":
            chosen.setdefault("samples", 1)
        try:
            return cls(**chosen)
        except ValidationError as error:
            raise input_error(error) from None

    def uses(self, part: str) -> bool:
        return part not in self.without
