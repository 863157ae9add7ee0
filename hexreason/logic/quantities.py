"""What numbers, dates and durations amount to, exactly."""

from datetime import datetime, timedelta
from decimal import Decimal
from fractions import Fraction

from hexreason.logic.formula import Arithmetic, Date, Duration, Equal, Formula, Not, Number, Term
from hexreason.logic.walk import operands, terms

_SECOND = Fraction(1, 86_400)
DAYS_IN: dict[str, Fraction | int] = {
    "second": _SECOND,
    "minute": 60 * _SECOND,
    "hour": 3_600 * _SECOND,
    "day": 1,
    "week": 7,
}
MONTHS_IN = {"month": 1, "year": 12}


def days(term: Date | Duration) -> Fraction:
    """A date's ordinal, with its time as a fraction, or the length of a fixed duration."""
    if isinstance(term, Duration):
        return Fraction(term.count) * DAYS_IN[term.unit]
    return 1 + (term.value - datetime.min) // timedelta(seconds=1) * _SECOND


def date_at(place: Fraction) -> Date | None:
    """The inverse of `days`, where a date can be written for it."""
    seconds = (place - 1) / _SECOND
    if seconds.denominator > 1 or not 1 <= place <= days(Date(datetime.max)):
        return None
    return Date(datetime.min + timedelta(seconds=int(seconds)))


def may_divide_by_zero(term: Term) -> bool:
    match term:
        case Arithmetic("/", (_, Number(size) | Duration(size))):
            return not size
    return isinstance(term, Arithmetic) and term.operator == "/"


def nonzero_divisors(formula: Formula) -> list[Formula]:
    """For each division that might be by zero, that it is not. Variables are left free."""
    divisors = (operands(term)[1] for term in terms(formula) if may_divide_by_zero(term))
    return [Not(Equal(divisor, Number(Decimal(0)))) for divisor in dict.fromkeys(divisors)]


def exactly(value: Fraction) -> Term:
    """A decimal numeral if there is one, and otherwise a quotient."""
    places = value.denominator.bit_length()
    if (scaled := value * 10**places).denominator > 1:
        parts = (value.numerator, value.denominator)
        return Arithmetic("/", tuple(Number(Decimal(part)) for part in parts))
    sign, digits, _ = Decimal(scaled.numerator).as_tuple()
    return Number(Decimal((sign, digits, -places)))
