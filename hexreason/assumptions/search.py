"""The one search for assumptions that settle what the sentences alone leave open.

Grades are tried from the safest to the boldest, each on top of those before it. A grade's
assumptions go in all at once and in a fixed order, so that the order of the sentences, and
sentences about other things, cannot change the answer.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import TypeAlias

from hexreason.assumptions.bearing import bearing_on_statement
from hexreason.assumptions.offer import Offers, Shortfall
from hexreason.logic.verdict import Status
from hexreason.records.assumption import Assumption, Grade
from hexreason.records.config import Config
from hexreason.records.finding import Finding
from hexreason.records.question import Question

Attempt: TypeAlias = Callable[[Sequence[Assumption], float], Finding]
"""Puts the translation before the prover with these assumptions, for so many seconds."""

_SHARE = 0.3
"""Of the search's time, for one attempt. A grade that stalls must leave time for the next."""
_BOLDNESS = {grade: rank for rank, grade in enumerate(Grade)}


class Search:
    def __init__(
        self, literal: Finding, attempt: Attempt, offers: Offers, question: Question, config: Config
    ) -> None:
        self._literal, self._attempt, self._question = literal, attempt, question
        self._offers, self._offered, self._config = offers, cache(self._gather), config
        self._shortfalls: list[str] = []
        self._held: list[Assumption] = []
        self._seconds = self._deadline = 0.0

    def run(self, seconds: float) -> Finding:
        """The first finding that settles the statement, or else the literal one, qualified."""
        started = time.monotonic()
        self._seconds, self._deadline = seconds, started + seconds
        widest = self._literal
        for tier in filter(None, self._tiers()):
            widest = self._with(tier)
            if not widest.unsettled and widest.status is not Status.UNDECIDED:
                break
        else:
            widest = self._unsettled(widest)
        return widest.model_copy(update={"seconds": time.monotonic() - started})

    def _tiers(self) -> Iterator[list[Assumption]]:
        if accepted := self._question.accepted:
            yield [
                assumption.declared()
                for grade in Grade
                for assumption in self._offered(grade)
                if assumption.text in accepted
            ]
        if not self._config.strict:
            yield self._offered(Grade.ENTAILED)
            if named := self._config.assume:
                yield [a for a in self._offered(Grade.CONVENTION) if a.kind in named]
            yield self._offered(Grade.GUESS)

    def _gather(self, grade: Grade) -> list[Assumption]:
        found = []
        for offer in self._offers(grade):
            if not isinstance(offer, Shortfall):
                found.append(offer)
            elif grade is not Grade.CONVENTION or self._config.assume:
                self._shortfalls.append(offer.reason)
        kept = (a for a in found if a.text not in self._question.refused)
        return sorted(kept, key=lambda assumption: (assumption.kind, assumption.text))

    def _with(self, tier: Sequence[Assumption]) -> Finding:
        """Hold these assumptions too, but for those that the premises contradict."""
        known = {assumption.formula: assumption for assumption in self._held}
        for assumption in tier:
            known.setdefault(assumption.formula, assumption)
        self._held = list(known.values())
        suspects: list[Assumption] = []
        while True:
            # One of two guesses in conflict may conflict with a third as well.
            retried = suspects[-1:]
            finding = self._try([*self._held, *retried])
            culprits = [a for a in _boldest(finding) if a in self._held]
            if culprits:
                self._held = [a for a in self._held if a not in culprits]
                suspects += culprits if retried or len(culprits) > 1 else ()
            elif retried:
                suspects.pop()
            else:
                return finding

    def _try(self, assumptions: Sequence[Assumption]) -> Finding:
        if not (bearing := bearing_on_statement(assumptions, self._literal.translation)):
            return self._literal
        return self._attempt(
            bearing, min(self._seconds * _SHARE, self._deadline - time.monotonic())
        )

    def _unsettled(self, widest: Finding) -> Finding:
        literal, notes = self._literal, list(dict.fromkeys(self._shortfalls))
        if widest.status is Status.UNDECIDED:
            notes.append("The sentences alone leave it open, and time ran out on the assumptions.")
        status = Status.UNDECIDED if notes and literal.status is Status.OPEN else literal.status
        if widest.status is not Status.UNDECIDED:
            notes += self._conventions_off()
        return literal.model_copy(update={"status": status, "notes": (*literal.notes, *notes)})

    def _conventions_off(self) -> list[str]:
        if self._config.strict:
            return []
        off = [a for a in self._offered(Grade.CONVENTION) if a.kind not in self._config.assume]
        if not off or not (finding := self._with(off)).verdict.decisive:
            return []
        kinds = {a.kind for a in finding.assumptions if a.grade is Grade.CONVENTION}
        flags = " ".join(f"--assume {kind}" for kind in sorted(kinds - {*self._config.assume}))
        return [f"With {flags} it would be {finding.verdict}, though not proved."] if flags else []


def _boldest(finding: Finding) -> list[Assumption]:
    """The assumptions to blame for a conflict. What the user declared is never to blame."""
    if finding.status is not Status.INCONSISTENT:
        return []
    doubted = [a for a in finding.assumptions if a.grade is not Grade.DECLARED and a.formula]
    worst = max((_BOLDNESS[a.grade] for a in doubted), default=0)
    return [a for a in doubted if _BOLDNESS[a.grade] == worst]
