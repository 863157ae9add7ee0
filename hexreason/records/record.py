"""What every stored record shares: it is frozen, and its formulas are stored as text."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, GetPydanticSchema, ValidationError
from pydantic_core import core_schema

from hexreason.errors import InputError
from hexreason.logic.formula import Formula
from hexreason.logic.parser import parse
from hexreason.logic.printer import show


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


def _formula(value: object) -> Formula:
    if isinstance(value, Formula):
        return value
    if isinstance(value, str):
        return parse(value)
    raise ValueError("a formula must be text")


def _schema(_type: Any, _handler: Any) -> core_schema.CoreSchema:
    text = core_schema.str_schema()
    return core_schema.no_info_plain_validator_function(
        _formula,
        json_schema_input_schema=text,
        serialization=core_schema.plain_serializer_function_ser_schema(show, return_schema=text),
    )


StoredFormula = Annotated[Formula, GetPydanticSchema(_schema)]


def input_error(error: ValidationError) -> InputError:
    """The first complaint of a failed validation, as one line that names the field."""
    first = error.errors()[0]
    if first["type"] == "value_error":
        return InputError(first["msg"].removeprefix("Value error, "))
    place = ".".join(map(str, first["loc"]))
    reason = first["msg"][0].lower() + first["msg"][1:]
    return InputError(f"{place}: {reason}" if place else reason)
