"""Calls, tokens and dollars."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, NamedTuple, TypeAlias

from pydantic import Field, TypeAdapter, ValidationError

from hexreason.errors import InputError

USAGE = ("calls", "cached_calls", "prompt_tokens", "completion_tokens", "paid_calls", "paid_tokens")
SIDES = ("prompt_tokens", "completion_tokens")

_Dollars: TypeAlias = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Price: TypeAlias = tuple[_Dollars, _Dollars]
"""For a million tokens of each of the `SIDES`."""
Prices: TypeAlias = Mapping[str, Price]


class Charge(NamedTuple):
    """A kind of token."""

    model: str
    side: int
    """A place in `SIDES`."""
    paid: bool = True


Bill: TypeAlias = Counter[Charge]


def usage_of(calls: Iterable[dict[str, Any]]) -> Counter[str]:
    """The totals of `USAGE`. A call that failed with no tokens is neither paid nor cached."""
    total = Counter[str]()
    for call in calls:
        tokens = [call[side] for side in SIDES]
        paid = not call["from_cache"] and (any(tokens) or not call["error"])
        used = (1, call["from_cache"], *tokens, paid, paid * sum(tokens))
        total.update(dict(zip(USAGE, map(int, used), strict=True)))
    return total


def bill_of(calls: Iterable[dict[str, Any]]) -> Bill:
    bill = Counter[Charge]()
    for call in calls:
        for side, name in enumerate(SIDES):
            bill[Charge(call["model"], side, not call["from_cache"])] += call[name]
    return bill


def dollars(bill: Bill, prices: Prices, *, paid: bool | None = None) -> float | None:
    """Of all tokens, or of the paid or the cached. None if a model has no price, or no usage."""
    if not prices or any(c.model not in prices for c in bill) or (bill and not bill.total()):
        return None
    chosen = (charge for charge in bill if paid in (None, charge.paid))
    return sum(bill[charge] * prices[charge.model][charge.side] for charge in chosen) / 1e6


def prices_of(given: Mapping[str, Any] | Iterable[str]) -> dict[str, Price]:
    """From a mapping, or from texts such as "my-model=0.28,0.42"."""
    if not isinstance(given, Mapping):
        pairs = (text.rpartition("=") for text in given)
        given = {model.strip(): price.replace("$", "").split(",") for model, _, price in pairs}
    try:
        return TypeAdapter(dict[Annotated[str, Field(min_length=1)], Price]).validate_python(given)
    except ValidationError:
        raise InputError(
            "a price is a model's dollars for a million prompt tokens and for a million reply "
            "tokens, as in --price my-model=0.28,0.42"
        ) from None
