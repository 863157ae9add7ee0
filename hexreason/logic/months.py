"""Moving a date by months, for Python and for a solver.

A solver does badly with the remainders in the usual formula. But from March 1900 to February
2100 the calendar repeats every four years, so a move is a table of days. Outside those years,
the solver is told only the fewest and the most days that it can be.
"""

import calendar
from datetime import date, datetime
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

from hexreason.logic.formula import Arithmetic, Date, Duration, Term
from hexreason.logic.quantities import MONTHS_IN, days

_FOUR_YEARS, _FOUR_CENTURIES = 1_461, 146_097
_START, _END = (int(days(Date(datetime(year, 3, 1)))) for year in (1900, 2100))
_LEAP_CYCLE = int(days(Date(datetime(2000, 3, 1))))


def months_moved(term: Term) -> int | None:
    """For a date plus or minus months or years: by how many months it moves."""
    match term:
        case Arithmetic("+" | "-" as sign, (_, Duration(count, unit))) if unit in MONTHS_IN:
            return int(count) * MONTHS_IN[unit] * (1 if sign == "+" else -1)
    return None


def days_moved(place: Fraction | int, months: int) -> int:
    """From a date to the same day of another month, or else to that month's last day."""
    old = date.fromordinal(_LEAP_CYCLE + (place // 1 - _LEAP_CYCLE) % _FOUR_CENTURIES)
    cycles, month = divmod(12 * (old.year - 2000) + old.month - 1 + months, 4_800)
    year, month = 2000 + month // 12, month % 12 + 1
    new = date(year, month, min(old.day, calendar.monthrange(year, month)[1]))
    return cycles * _FOUR_CENTURIES + (new - old).days


@lru_cache(maxsize=64)
def definition(months: int) -> str:
    """SMT-LIB for the function `monthsN`, from a date to the days that N months move it."""
    start = _LEAP_CYCLE - (months // 96) * _FOUR_YEARS
    moves = [days_moved(start + day, months) for day in range(_FOUR_YEARS)]
    runs = [(next(run)[0], move) for move, run in groupby(enumerate(moves), lambda day: day[1])]
    table = _table(runs)
    for size in (_FOUR_YEARS << power for power in range(6)):
        table = f"(let ((d (ite (< d {size}.0) d (- d {size}.0)))) {table})"
    slack = 1 + abs(months) // 1_200
    fewest, most = _real(min(moves) - slack), _real(max(moves) + slack)
    first, last = _real(_START - min(*moves, 0)), _real(_END - max(*moves, 0))
    return (
        f"(declare-fun some-months{months} (Real) Real)\n"
        f"(define-fun months{months} ((t Real)) Real (let ((days (ite (and (<= {first} t)"
        f" (< t {last})) (let ((d (- t {_START}.0))) {table}) (some-months{months} t))))"
        f" (ite (< days {fewest}) {fewest} (ite (> days {most}) {most} days))))"
    )


def _table(runs: list[tuple[int, int]]) -> str:
    if (half := len(runs) // 2) == 0:
        return _real(runs[0][1])
    return f"(ite (< d {runs[half][0]}.0) {_table(runs[:half])} {_table(runs[half:])})"


def _real(number: int) -> str:
    return f"{number}.0" if number >= 0 else f"(- {-number}.0)"
