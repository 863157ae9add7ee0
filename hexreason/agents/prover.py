"""All that is asked of the prover about one translation, within the question's time."""

from collections.abc import Sequence
from functools import partial

from hexreason.agents.case import Case, Outcome, Progress, Request
from hexreason.agents.method import Setup
from hexreason.agents.translators.abilities import exhausted, own_offers
from hexreason.assumptions.caveats import READING, examine_with_caveats, with_own_guesses
from hexreason.assumptions.offer import Offers
from hexreason.assumptions.search import Search
from hexreason.hexagon.states import spell
from hexreason.logic.verdict import Status, Verdict
from hexreason.records.assumption import Assumption, Grade
from hexreason.records.config import Config
from hexreason.records.finding import Finding
from hexreason.records.translation import Translation

_SHARE = 0.4
"""Of the time that is left, for a translation that others may follow."""


class ProverSolver:
    def __init__(self, setup: Setup) -> None:
        self._setup, self._config = setup, setup.config

    def solve(self, case: Case) -> Progress:
        finding = self.literal(case)
        note = f"Z3 gives {spell(finding.verdicts)}: {finding.status}"
        return Progress(note=note, verdicts=finding.verdicts, findings=(finding,))

    def break_tie(self, case: Case) -> Progress:
        if case.translation is None:
            note = "There are no formulas for Z3 to break the tie with."
            tie = Outcome(verdict=Verdict.UNKNOWN, status=Status.UNDECIDED, notes=(note,))
            return Progress(note="no formulas", next=tie)
        finding = self.literal(case, seconds=self._config.timeout)
        return Progress(note=f"Z3: {finding.status}", findings=(finding,), next=Outcome.of(finding))

    def literal(
        self, case: Case, translation: Translation | None = None, seconds: float | None = None
    ) -> Finding:
        """From the formulas alone. By default they are the latest, and get a share of the time."""
        translation = translation or case.translation
        assert translation is not None
        return self._attempt(case, translation, (), seconds or self._share(case))

    def assuming(self, case: Case, literal: Finding) -> Finding:
        """The result of the search for assumptions that settle an unsettled finding."""
        question, translation, config = case.question, literal.translation, self._config
        own = own_offers(self._setup.translator) if self._setup.translator else None
        offers = with_own_guesses(own(case) if own else _mends(case, literal, config), translation)
        attempt = partial(self._attempt, case, translation)
        found = Search(literal, attempt, offers, question, config).run(self._share(case))
        reread = any(a.kind == READING and a.grade is Grade.GUESS for a in found.assumptions)
        if reread and translation.expected is Verdict.UNKNOWN:
            # The Translator saw that reading, and did not think it the likely one.
            notes = (*literal.notes, f"It would be {_conditional(found)}.")
            return literal.model_copy(update={"notes": notes, "seconds": found.seconds})
        return found

    def next_sample(self, case: Case) -> Request | None:
        """The request for a further translation, if one is allowed and can be had."""
        asked = 1 + max((request.sample for request in case.requests), default=0)
        translator = self._setup.translator
        if asked >= self._config.samples or not translator or exhausted(translator, case):
            return None
        return Request(sample=asked)

    def seconds(self, case: Case) -> float:
        return self._config.timeout - case.proving_seconds

    def _share(self, case: Case) -> float:
        return self.seconds(case) * (_SHARE if self.next_sample(case) else 1)

    def _attempt(
        self, case: Case, translation: Translation, assumed: Sequence[Assumption], seconds: float
    ) -> Finding:
        def examine(formulas: Translation, seconds: float) -> Finding:
            return self._setup.examiner(case, formulas, assumed, seconds)

        finding = examine_with_caveats(translation, examine, case.question, seconds)
        if self._config.strict and finding.status is Status.JUDGED:
            note = f"It would be {_conditional(finding)}, but --strict makes no guess."
            refused = Finding.unknown(finding.translation, Status.INCOMPLETE, note)
            return refused.model_copy(update={"seconds": finding.seconds})
        return finding


def _conditional(finding: Finding) -> str:
    guesses = (assumption.text for assumption in finding.assumptions if not assumption.grade.proves)
    return f"{finding.verdict} if {' and '.join(guesses)}"


def _mends(case: Case, literal: Finding, config: Config) -> Offers:
    from hexreason.assumptions.written.offers import written_offers

    return written_offers(case.question, literal.translation, config)
