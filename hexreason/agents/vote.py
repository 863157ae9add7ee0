"""The baselines' Reflector. It reflects on nothing, and answers with the commonest verdict."""

from collections import Counter
from collections.abc import Iterable

from hexreason.agents.case import TIEBREAK, Case, Outcome, Progress
from hexreason.agents.checked.overrides import is_overridden
from hexreason.agents.method import Setup
from hexreason.agents.paper.outcomes import judged, unanswered
from hexreason.agents.prover import ProverSolver
from hexreason.hexagon.positions import A
from hexreason.logic.verdict import Status, Verdict


class Vote:
    """A failed call casts no vote, nor does a translation that cannot be run."""

    only_forward = True

    def __init__(self, setup: Setup) -> None:
        self._setup, self._prover = setup, ProverSolver(setup)

    def resolve(self, case: Case) -> Progress:
        return self._on_findings(case) if self._setup.method.proving else self._on_opinions(case)

    def _on_findings(self, case: Case) -> Progress:
        """As in LINC, a tie goes to the first."""
        if is_overridden(case):
            return Progress(note="these verdicts are not the prover's", next=TIEBREAK)
        if request := self._prover.next_sample(case):
            return Progress(note=f"drawing translation {request.sample + 1}", next=request)
        ran = [f for f in case.findings if f.verdict.decisive or f.status is Status.OPEN]
        voters = ran or case.findings
        verdict, votes = _ranked(finding.verdict for finding in voters)[0]
        winner = next(finding for finding in voters if finding.verdict is verdict)
        note = f"{votes} of {len(case.findings)} translations give {verdict}"
        return Progress(note=note, next=Outcome.of(winner, agreeing=votes))

    def _on_opinions(self, case: Case) -> Progress:
        verdicts = [opinion.verdict for opinion in case.opinions]
        if not (ranked := _ranked(verdicts)):
            return Progress(note="there is no verdict to resolve", next=unanswered(case))
        verdict, votes = ranked[0]
        if len(ranked) > 1 and ranked[1][1] == votes:
            tie = f"The vote is tied: {count_of(verdicts)}."
            outcome = Outcome(verdict=Verdict.UNKNOWN, status=Status.UNDECIDED, notes=(tie,))
            return Progress(note="the vote is tied", next=outcome)
        notes = [f"Votes: {count_of(verdicts)}."] if len(verdicts) > 1 else []
        outcome = judged(case, {A: verdict}, self._setup.config, *notes)
        return Progress(note="the model's verdict stands", verdicts={A: verdict}, next=outcome)


def _ranked(verdicts: Iterable[Verdict | None]) -> list[tuple[Verdict, int]]:
    return Counter(filter(None, verdicts)).most_common()


def count_of(verdicts: Iterable[Verdict | None]) -> str:
    counts = Counter(verdict or "missing" for verdict in verdicts)
    return ", ".join(f"{count} {verdict}" for verdict, count in counts.most_common())
