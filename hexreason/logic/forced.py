"""The value of a term, where the premises leave only one."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from hexreason.logic.formula import FALSE, And, Apply, Compare, Const, Equal, Formula, Listed, Term
from hexreason.logic.prover import DEFAULT_TIMEOUT, prover
from hexreason.logic.quantities import date_at, exactly
from hexreason.logic.smt_writer import EPOCH, Symbol
from hexreason.logic.verdict import Logic, Status

SOUGHT = Const("?")
"""Stands for a value until it is found. No premise speaks of it, so its statement is open."""
_PROBE = Apply("#sought", ())


@dataclass(frozen=True, slots=True)
class Forced:
    status: Status
    """`proved`, `open`, `inconsistent` or `undecided`."""
    value: Term | None = None
    """A `Number`, a `Date`, a `Listed` value, or a quotient such as 1 / 3. A duration is days."""
    premises: tuple[int, ...] = ()
    """The places of the premises that force it, or of those in conflict."""


def sought(formula: Formula | None) -> Term | None:
    """The term whose value a statement asks for."""
    return formula.left if isinstance(formula, Equal) and formula.right == SOUGHT else None


def forced_value(
    premises: Sequence[Formula],
    term: Term,
    *,
    logic: Logic = "classical",
    timeout: float = DEFAULT_TIMEOUT,
) -> Forced:
    """Take the value that a term without variables has in one world, and prove it for all.

    >>> from hexreason.logic.parser import parse, parse_term
    >>> from hexreason.logic.printer import show_term
    >>> rules = ["∀x (due(x) = sent(x) + 30 days)", "Late(b)", "sent(a) = 2024-02-10"]
    >>> found = forced_value([*map(parse, rules)], parse_term("due(a)"))
    >>> show_term(found.value), found.premises
    ('2024-03-11', (0, 2))
    """
    deadline, stated = time.monotonic() + timeout, range(len(premises))
    probe = And((Compare("≤", _PROBE, term), Compare("≥", _PROBE, term)))
    with prover([*premises, probe], [], logic=logic, timeout=timeout, prune=True) as session:
        if (conflict := session.proves(FALSE)) and session.proves(FALSE, stated):
            return Forced(Status.INCONSISTENT, premises=session.support(FALSE, stated).premises)
        if conflict is not False or (numbers := session.numbers()) is None:
            return Forced(Status.UNDECIDED)
    goals = [Equal(term, value) for value in _spellings(numbers)]
    seconds = deadline - time.monotonic()
    with prover(premises, goals, logic=logic, timeout=seconds, prune=True) as session:
        results = session.proves_each(goals)
        for goal, proved in zip(goals, results, strict=True):
            if proved:
                return Forced(Status.PROVED, goal.right, session.support(goal).premises)
    return Forced(Status.UNDECIDED if None in results else Status.OPEN)


def _spellings(numbers: Mapping[Symbol, Fraction]) -> Iterator[Term]:
    """What the number that was found may stand for."""
    found = numbers[Symbol("m", _PROBE.name)]
    yield from (Listed(s.name) for s, code in numbers.items() if s.kind == "s" and code == found)
    if EPOCH in numbers and (date := date_at(found - numbers[EPOCH])):
        yield date
    yield exactly(found)
