"""Reflection when Z3 is the Solver, whoever wrote the formulas. It is aimed at Unknown.

A derivation ends the question. Otherwise assumptions are searched for, and the Translator is asked
again where that could change the answer. What is left at the end is weighed.
"""

from hexreason.agents.case import DEEP, QUICK, Case, Outcome, Progress, Request
from hexreason.agents.checked import diagnosis, overrides
from hexreason.agents.checked.diagnosis import Doubt
from hexreason.agents.checked.fidelity import doubts_about_proof
from hexreason.agents.checked.last_resort import last_resort
from hexreason.agents.checked.revision import Reviser
from hexreason.agents.checked.weighing import answer, best_derivation, most_usual, standing
from hexreason.agents.method import Setup
from hexreason.agents.prover import ProverSolver
from hexreason.agents.translators.abilities import all_typed
from hexreason.logic.verdict import Status, Verdict
from hexreason.records.finding import Finding


class ProvingReflector:
    only_forward = True

    def __init__(self, setup: Setup) -> None:
        self._setup, self._config = setup, setup.config
        self._prover, self._reviser = ProverSolver(setup), Reviser(setup)
        self._quick, self._deep = setup.uses("quick-reflection"), setup.uses("deep-reflection")

    def resolve(self, case: Case) -> Progress:
        if overrides.is_overridden(case):
            return overrides.refer(case, self._config)
        finding = case.findings[-1]
        if self._quick and finding.unsettled:
            return Progress(note="no proof either way", next=QUICK)
        if self._quick and self._doubts(case, finding):
            return Progress(note="a formula is in doubt", next=QUICK)
        if self._deep and diagnosis.is_unexpected(finding) and self._reviser.can_ask(case):
            return Progress(note="the Translator expected the opposite", next=DEEP)
        if finding.status is not Status.INCONSISTENT:
            return self._onward(case, "the verdicts are consistent")
        if self._deep and self._has_recourse(case):
            return Progress(note="the formulas contradict each other", next=DEEP)
        return self._onward(case, "the premises contradict each other")

    def reflect_quickly(self, case: Case) -> Progress:
        if overrides.is_overridden(case):
            return overrides.look_quickly()
        finding, doubts = self._reconsidered(case, case.findings[-1])
        case = _with(case, finding)
        if request := self._reviser.request(case, doubts, self._next_sample(case)):
            return _after(finding, _asking(request))
        return _after(finding, self._onward(case, _what_was_found(finding)))

    def reflect_deeply(self, case: Case) -> Progress:
        if overrides.is_overridden(case):
            return overrides.look_deeply(case)
        finding, findings = case.findings[-1], standing(case)
        if finding.status is Status.INCONSISTENT and diagnosis.stands_by_conflict(case):
            note = "the Translator stands by the formulas in conflict"
            return Progress(note=note, next=answer(case, finding))
        doubts = diagnosis.doubts_among(finding, findings)
        if request := self._reviser.request(case, doubts, self._next_sample(case)):
            return _asking(request)
        statuses = ", ".join(f.verdict if f.verdict.decisive else f.status for f in findings)
        return self._onward(case, f"weighed the translations ({statuses})", weighed=True)

    def break_tie(self, case: Case) -> Progress:
        """Here come a syllogism, overridden verdicts, and a request that got no translation."""
        if not overrides.is_overridden(case):
            return self._concluded(case, "went on with the translations at hand")
        finding = self._prover.literal(case, seconds=self._config.timeout)
        if self._quick:
            finding = self._reconsidered(_with(case, finding), finding)[0]
        return _after(finding, self._concluded(_with(case, finding), f"Z3: {finding.status}"))

    def needs_no_second_look(self, case: Case) -> bool:
        """Whether the tiebreak, which cannot ask the Translator again, can take a new case."""
        if not self._has_recourse(case):
            return True
        finding = self._prover.literal(case)
        proved = finding.status is Status.PROVED and not self._config.confirm
        return proved and not diagnosis.is_unexpected(finding) and not self._doubts(case, finding)

    def _has_recourse(self, case: Case) -> bool:
        return bool(self._prover.next_sample(case)) or self._reviser.can_ask(case)

    def _doubts(self, case: Case, finding: Finding) -> list[Doubt]:
        if not finding.verdict.decisive or not self._reviser.doubts_formulas:
            return []
        return doubts_about_proof(case.question, finding, self._config)

    def _reconsidered(self, case: Case, finding: Finding) -> tuple[Finding, list[Doubt]]:
        """The finding after the search for assumptions, and what is left to ask about."""
        spent = 0.0
        if corrected := self._reviser.corrected(case, finding):
            finding = self._prover.literal(case, corrected)
            spent = finding.seconds
        if finding.unsettled:
            finding = self._prover.assuming(case, finding)
            spent += finding.seconds
        if doubts := self._doubts(case, finding):
            note = f"A proof was set aside. {doubts[0].text}"
            finding = Finding.unknown(finding.translation, Status.UNDECIDED, note)
        elif finding.unsettled and self._reviser.can_ask(case) and not _as_expected(finding):
            doubts = diagnosis.doubts_about_unknown(case.question, finding.translation)
        return finding.model_copy(update={"seconds": spent}), doubts

    def _next_sample(self, case: Case) -> Request | None:
        """A further translation, if it could change the answer."""
        findings = standing(case)
        verdicts = [finding.verdict for finding in findings if finding.verdict.decisive]
        if verdicts:
            confirmed = len(verdicts) > len(set(verdicts))
            wanted = self._config.confirm and not confirmed
        else:
            # A Translator that read every sentence and gave its links has said what it knows.
            wanted = not any(f.status is Status.OPEN and f.translation.expected for f in findings)
        return self._prover.next_sample(case) if wanted else None

    def _onward(self, case: Case, note: str, *, weighed: bool = False) -> Progress:
        if request := self._next_sample(case):
            return Progress(note=f"{note}; drawing translation {request.sample + 1}", next=request)
        if self._deep and not weighed and len({(f.verdict, f.status) for f in standing(case)}) > 1:
            return Progress(note=f"{note}; the translations disagree", next=DEEP)
        return self._concluded(case, note)

    def _concluded(self, case: Case, note: str) -> Progress:
        if derived := best_derivation(case, self._config):
            return Progress(note=note, next=answer(case, derived))
        finding = most_usual(case) if self._deep else standing(case)[0]
        seconds = self._prover.seconds(case)
        if finding.status is Status.UNDECIDED and 0 < 2 * finding.seconds < seconds:
            retried = self._prover.literal(case, finding.translation, seconds)
            if retried.verdict.decisive and not self._doubts(case, retried):
                return self._concluded(_with(case, retried), note)
        unproved = Progress(note=note, next=_failure(case) or answer(case, finding))
        if finding.status is Status.INCONSISTENT or _as_expected(finding):
            return unproved
        return last_resort(case, finding, self._setup, unproved)


def _as_expected(finding: Finding) -> bool:
    return finding.status is Status.OPEN and finding.translation.expected is Verdict.UNKNOWN


def _what_was_found(finding: Finding) -> str:
    if not finding.verdict.decisive:
        return "no assumption settles it"
    return f"it is {finding.verdict} if {' and '.join(a.text for a in finding.assumptions)}"


def _with(case: Case, finding: Finding) -> Case:
    change = {"findings": (*case.findings, finding), "verdicts": finding.verdicts}
    return case.model_copy(update=change)


def _after(finding: Finding, progress: Progress) -> Progress:
    return progress.model_copy(update={"findings": (finding,), "verdicts": finding.verdicts})


def _asking(request: Request) -> Progress:
    return Progress(note=f"asked the Translator: {' '.join(request.doubt.split())}", next=request)


def _failure(case: Case) -> Outcome | None:
    """A model that never wrote a formula has given no verdict, which is not Unknown."""
    sentences = [s for translation in case.translations for s in translation.sentences]
    if case.translations[0].source != "model" or any(s.formula or s.written for s in sentences):
        return None
    if all_typed(case.question):
        return None
    return Outcome(verdict=None, status=Status.ERROR, notes=(sentences[-1].problem or "",))
