"""Reflection on formulas that a model may have got wrong. It is aimed at Unknown.

A proof ends the question. Otherwise each translation is mended, or else questioned, before the
next is drawn, and what is left at the end is weighed.
"""

from typing import TYPE_CHECKING, Protocol, runtime_checkable

from hexreason.agents.case import Case, Outcome, Progress, Request
from hexreason.agents.checked import diagnosis, last_resort, overrides
from hexreason.agents.checked.allowance import Allowance
from hexreason.agents.checked.fidelity import Doubt, doubts_about_proof
from hexreason.agents.checked.mending import Mender
from hexreason.agents.checked.reflector import UNSETTLED, resolution_note
from hexreason.agents.checked.weighing import best_supported, most_usual, standing
from hexreason.agents.roles import Translator
from hexreason.assumptions.examine import examine
from hexreason.hexagon.positions import Position
from hexreason.logic.parser import looks_like_formula
from hexreason.logic.verdict import Status, Verdict
from hexreason.records.config import Config
from hexreason.records.finding import Finding
from hexreason.records.question import Question

if TYPE_CHECKING:
    from hexreason.agents.paper.judge import Judge

MOST_REVISIONS = 2
"""For each question, whatever the number of samples."""
OPEN_CONTESTS_PROOF = 3
"""A recorded proof that comes after this many open translations needs a second."""
OPEN_OUTWEIGHS_JUDGEMENT = 5
"""When this many translations each leave the statement open, no model is asked to judge it."""


@runtime_checkable
class Reviser(Protocol):
    """A Translator that can be asked about single sentences."""

    def revisable(self, question: Question, text: str) -> bool: ...


class RepairingReflector:
    def __init__(
        self, config: Config, translator: Translator, allowance: Allowance, judge: "Judge | None"
    ) -> None:
        self._config, self._allowance, self._judge = config, allowance, judge
        asks = config.uses("revision")
        self._reviser = translator if asks and isinstance(translator, Reviser) else None
        self._quick, self._deep = config.uses("quick-reflection"), config.uses("deep-reflection")
        self._may_judge = config.uses("last-resort") and not config.strict

    def resolve(self, case: Case) -> Progress:
        if overrides.is_overridden(case):
            return overrides.refer(case, self._config)
        finding = case.findings[-1]
        if self._quick and (finding.status in UNSETTLED or self._doubts(case, finding)):
            note = "no proof either way" if finding.status in UNSETTLED else "a formula is in doubt"
            return Progress(note=note, next="quick_reflection")
        if self._deep and finding.status is Status.INCONSISTENT and self._has_recourse(case):
            return Progress(note="the formulas contradict each other", next="deep_reflection")
        return self._onward(case, resolution_note(finding))

    def reflect_quickly(self, case: Case) -> Progress:
        if overrides.is_overridden(case):
            return overrides.look_quickly()
        finding = case.findings[-1]
        mended = self._mended(case, finding)
        note = "no safe mend gives a proof"
        if mended is not finding:
            changes = "; ".join(assumption.text for assumption in mended.assumptions)
            note = f"mended, {mended.status}: {changes or 'a misplaced negation'}"
        doubts = self._doubts(case, mended)
        if mended.status in UNSETTLED and self._reviser:
            doubts += diagnosis.doubts_about_unknown(self._mender(case, mended))
        if doubts and mended.status is Status.PROVED:
            mended, note = _withdrawn(mended, doubts[0].text), "the proof is of something else"
        case = _with(case, mended)
        request = self._revision(case, mended, doubts)
        progress = _asking(request) if request else self._onward(case, note)
        return progress if mended is finding else _after(mended, progress)

    def reflect_deeply(self, case: Case) -> Progress:
        if overrides.is_overridden(case):
            return overrides.look_deeply(case)
        finding, others = case.findings[-1], standing(case)
        if finding.status is Status.INCONSISTENT:
            if self._confirmed(case, finding):
                note = "asked again, the Translator stands by the formulas in conflict"
                return Progress(note=note, next=_answer(case, finding))
            if request := self._revision(case, finding, [diagnosis.doubt_about_conflict(finding)]):
                return _asking(request)
        dissent = [other for other in others if other.status in (Status.OPEN, Status.INCONSISTENT)]
        if finding.status is Status.PROVED and _is_outnumbered(finding, dissent):
            doubt = diagnosis.doubt_about_difference(finding, dissent[0].translation)
            if doubt and (request := self._revision(case, finding, [doubt])):
                return _asking(request)
        statuses = ", ".join(f"{f.verdict if f.verdict.decisive else f.status}" for f in others)
        return self._onward(case, f"weighed the translations ({statuses})", weighed=True)

    def break_tie(self, case: Case) -> Progress:
        """Here come a syllogism, overridden verdicts, and a request that got no translation."""
        assert case.translation is not None
        if not overrides.is_overridden(case):
            return self._onward(case, "went on with the translations at hand", weighed=True)
        first = not case.findings
        seconds = self._allowance.share(case) if first else None
        finding = examine(case.translation, self._config, seconds=seconds)
        if not first:
            finding = self._mended(case, finding) if self._quick else finding
            outcome = _answer(_with(case, finding), finding)
            return _after(finding, Progress(note=f"Z3: {finding.status}", next=outcome))
        progress = self.resolve(_with(case, finding))
        return _after(finding, progress.model_copy(update={"note": f"Z3: {finding.status}"}))

    def _mender(self, case: Case, finding: Finding) -> Mender:
        return Mender(case.question, finding.translation, self._config)

    def _doubts(self, case: Case, finding: Finding) -> list[Doubt]:
        if finding.status is not Status.PROVED:
            return []
        mender = self._mender(case, finding)
        return doubts_about_proof(mender.vocabulary, finding, mender.corrected())

    def _mended(self, case: Case, finding: Finding) -> Finding:
        if self._config.strict:
            return finding
        mender, seconds = self._mender(case, finding), self._allowance.mending_seconds(case)
        if corrected := mender.corrected():
            finding = examine(corrected, self._config, seconds=seconds)
            mender, seconds = self._mender(case, finding), seconds - finding.seconds
        return (finding.status in UNSETTLED and mender.mended(seconds)) or finding

    def _has_recourse(self, case: Case) -> bool:
        return self._allowance.samples(case) > 1 or bool(self._reviser)

    def _revision(self, case: Case, finding: Finding, doubts: list[Doubt]) -> Request | None:
        """The pointed question, unless this translation has had one or the same was asked."""
        earlier = [request for request in case.requests if request.base]
        translation, reviser = finding.translation, self._reviser
        if not reviser or len(earlier) >= MOST_REVISIONS:
            return None
        texts = [sentence.text for sentence in translation.sentences]
        doubts = [
            Doubt(doubt.text, places)
            for doubt in doubts
            if (
                places := tuple(
                    p for p in doubt.places if reviser.revisable(case.question, texts[p])
                )
            )
            and not any(doubt.text in request.doubt for request in earlier)
        ]
        if not doubts or any(request.sample == translation.sample for request in earlier):
            return None
        return diagnosis.request_about(translation, doubts)

    def _confirmed(self, case: Case, finding: Finding) -> bool:
        return any(
            earlier.status is Status.INCONSISTENT and earlier.used == finding.used
            for earlier in case.findings[:-1]
            if earlier.translation.sample == finding.translation.sample
            and any(request.base == earlier.translation for request in case.requests)
        )

    def _onward(self, case: Case, note: str, *, weighed: bool = False) -> Progress:
        """Answer from a proof, or draw another translation, or answer from what there is."""
        findings = standing(case)
        proofs = [finding for finding in findings if finding.status is Status.PROVED]
        proved = len(proofs) > 1 or any(not self._contested(case, proof) for proof in proofs)
        if not proved and (request := self._allowance.next_sample(case)):
            return Progress(note=f"{note}; drawing translation {request.sample + 1}", next=request)
        if self._deep and not weighed and len({(f.verdict, f.status) for f in findings}) > 1:
            return Progress(note=f"{note}; the translations disagree", next="deep_reflection")
        if not proved:
            return self._unproved(case, findings, note)
        reversed_proofs = _reversed_by_revision(case) if self._deep else []
        if best := best_supported(case, proofs + reversed_proofs, findings + reversed_proofs):
            return Progress(note=note, next=_answer(case, best))
        tie = _withdrawn(findings[-1], "Two translations prove opposite verdicts.")
        return Progress(note=f"{note}; a tie", next=_answer(case, tie))

    def _contested(self, case: Case, proof: Finding) -> bool:
        """Whether several earlier translations were open, and recorded judgements can weigh in."""
        before = (f for f in standing(case) if f.translation.sample < proof.translation.sample)
        late = sum(f.status is Status.OPEN for f in before) >= OPEN_CONTESTS_PROOF
        judged = any(case.question.judgements[: self._config.samples])
        return late and judged and self._deep and self._may_judge and self._judge is None

    def _unproved(self, case: Case, findings: list[Finding], note: str) -> Progress:
        config, seconds = self._config, self._allowance.seconds(case)
        finding = most_usual(case, findings) if self._deep else findings[0]
        if finding.status is Status.UNDECIDED and seconds > 2 * finding.seconds:
            retried = examine(finding.translation, config, seconds=seconds)
            seconds -= retried.seconds
            if not self._doubts(case, retried):
                finding = retried
        fallback = Progress(note=note, next=_failure(case) or _answer(case, finding))
        if finding.status in (Status.PROVED, Status.INCONSISTENT) or not self._may_judge:
            return fallback
        for proof in (f for f in findings if f.status is Status.PROVED):
            if seconded := last_resort.from_lone_proof(case, proof, config):
                return seconded
        if hunch := self._hunch(case, findings, seconds):
            return hunch
        prose = self._mender(case, finding).vocabulary.prose
        if not prose or sum(f.status is Status.OPEN for f in findings) >= OPEN_OUTWEIGHS_JUDGEMENT:
            return fallback
        opinions = tuple(last_resort.judgements(case, config, self._judge))
        if outcome := last_resort.from_judgement(case, finding, opinions):
            return Progress(note="no proof, so the model judges", opinions=opinions, next=outcome)
        return fallback.model_copy(update={"opinions": opinions})

    def _hunch(self, case: Case, findings: list[Finding], seconds: float) -> Progress | None:
        """Only for a model's formulas, and only where the model cannot be asked instead."""
        question = case.question
        modelled = question.judgements or len(question.translations) > 1
        if self._judge or not modelled or not self._quick or not self._config.uses("hunches"):
            return None
        unsettled = [finding for finding in findings if finding.status in UNSETTLED]
        guessed = (self._mender(case, f).guessed(seconds / len(unsettled)) for f in unsettled)
        found = [finding for finding in guessed if finding and not self._doubts(case, finding)]
        best = found and (best_supported(case, found, found) if self._deep else found[0])
        if not best:
            return None
        return last_resort.from_hunch(case, best, sum(f.verdict is best.verdict for f in found))


def _with(case: Case, finding: Finding) -> Case:
    if case.findings and case.findings[-1] is finding:
        return case
    change = {"findings": (*case.findings, finding), "verdicts": finding.verdicts}
    return case.model_copy(update=change)


def _after(finding: Finding, progress: Progress) -> Progress:
    return progress.model_copy(update={"findings": (finding,), "verdicts": finding.verdicts})


def _asking(request: Request) -> Progress:
    return Progress(note=f"asked the Translator: {' '.join(request.doubt.split())}", next=request)


def _answer(case: Case, finding: Finding) -> Outcome:
    others = [f for f in standing(case) if f.translation.sample != finding.translation.sample]
    notes = []
    if finding.status is not Status.INCONSISTENT and any(
        other.status is Status.INCONSISTENT for other in others
    ):
        notes.append("In another translation the premises contradict each other.")
    if finding.status is not Status.PROVED and any(f.status is Status.PROVED for f in others):
        notes.append("One translation gave a proof, but none of the others did.")
    agreeing = 1 + sum(other.verdict is finding.verdict for other in others)
    return Outcome.of(finding, *notes, agreeing=agreeing)


def _failure(case: Case) -> Outcome | None:
    """A model that never wrote a formula has given no verdict, which is not Unknown."""
    sentences = [s for translation in case.translations for s in translation.sentences]
    if case.translations[0].source != "model" or any(s.formula or s.written for s in sentences):
        return None
    if all(looks_like_formula(sentence.text) for sentence in sentences):
        return None
    return Outcome(verdict=None, status=Status.ERROR, notes=(sentences[-1].problem or "",))


def _withdrawn(finding: Finding, reason: str) -> Finding:
    return Finding(
        translation=finding.translation,
        verdict=Verdict.UNKNOWN,
        status=Status.UNDECIDED,
        verdicts=dict.fromkeys(Position, Verdict.UNKNOWN),
        notes=(f"A proof was set aside. {reason}",),
    )


def _is_outnumbered(finding: Finding, dissent: list[Finding]) -> bool:
    return len(dissent) > 1 or any(other.status is Status.INCONSISTENT for other in dissent)


def _reversed_by_revision(case: Case) -> list[Finding]:
    """Proofs that deep reflection questioned, where the revision then proved the opposite."""
    latest = case.findings[-1]
    questioned = [request.base for request in case.requests if request.base]
    before = {
        finding.translation.sample: finding
        for finding in case.findings[:-1]
        if finding.translation in questioned
    }
    return [f for f in before.values() if f.verdict is latest.verdict.opposite]
