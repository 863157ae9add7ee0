"""The translate-then-prove baseline: no reflection, and with several samples a majority vote."""

from collections import Counter

from hexreason.agents.case import Case, Outcome, Progress
from hexreason.agents.checked import overrides
from hexreason.agents.checked.allowance import Allowance
from hexreason.assumptions.examine import examine
from hexreason.logic.verdict import Status
from hexreason.records.config import Config


class VotingReflector:
    """As in LINC, a translation that cannot be run has no vote, and a tie goes to the first."""

    def __init__(self, config: Config, allowance: Allowance) -> None:
        self._config, self._allowance = config, allowance

    def resolve(self, case: Case) -> Progress:
        if overrides.is_overridden(case):
            return Progress(note="these verdicts are not the prover's", next="z3_tiebreak")
        if request := self._allowance.next_sample(case):
            return Progress(note=f"drawing translation {request.sample + 1}", next=request)
        ran = (f for f in case.findings if f.status in (Status.PROVED, Status.OPEN))
        voters = list(ran) or case.findings
        verdict, votes = Counter(finding.verdict for finding in voters).most_common(1)[0]
        winner = next(finding for finding in voters if finding.verdict is verdict)
        note = f"{votes} of {len(case.findings)} translations give {verdict}"
        return Progress(note=note, next=Outcome.of(winner, agreeing=votes))

    def reflect_quickly(self, case: Case) -> Progress:
        return Progress(note="this method does not reflect", next="z3_tiebreak")

    reflect_deeply = reflect_quickly

    def break_tie(self, case: Case) -> Progress:
        assert case.translation is not None
        if not overrides.is_overridden(case):
            return self.resolve(case)
        finding = examine(case.translation, self._config)
        outcome = Outcome.of(finding, agreeing=1)
        return Progress(note=f"Z3: {finding.status}", findings=(finding,), next=outcome)
