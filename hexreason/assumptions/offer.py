"""What a source of assumptions gives to the search."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

from hexreason.records.assumption import Assumption, Grade


class Shortfall(NamedTuple):
    """A source reached a cap, so an Unknown is not known to be open."""

    reason: str


Offer: TypeAlias = Assumption | Shortfall
Offers: TypeAlias = Callable[[Grade], Iterable[Offer]]
"""The assumptions of one grade, in any order. Those of every convention are offered, named or not.
"""
