"""LogicAgent, the paper's predecessor: a statement and its negation, and no prover."""

from itertools import islice

from hexreason.agents.case import DEEP, QUICK, Case, Opinion, Progress
from hexreason.agents.paper.method import PAPER
from hexreason.agents.paper.outcomes import (
    judged,
    unanswered,
    undecided,
    unreflected,
    with_opinions,
)
from hexreason.agents.paper.reviewer import Reviewing
from hexreason.agents.triage import triage
from hexreason.hexagon.relations import contradictory
from hexreason.logic.verdict import Verdict


class SquareReflector(Reviewing):
    def resolve(self, case: Case) -> Progress:
        if not any(case.verdicts.values()):
            return Progress(note="there is no verdict to resolve", next=unanswered(case))
        referral = triage(case.verdicts, case.stance()[0])
        if referral is None:
            outcome = judged(case, case.verdicts, self._config)
            return Progress(note="the verdicts are consistent", next=outcome)
        note = f"the statement and its negation {'agree' if referral == DEEP else 'do not match'}"
        on = self._setup.uses(referral.replace("_", "-"))
        return Progress(
            note=note, next=referral if on else unreflected(case, referral, self._config)
        )

    def reflect_quickly(self, case: Case) -> Progress:
        return self._review(case)

    def reflect_deeply(self, case: Case) -> Progress:
        """The contrary's negation is consulted only when both verdicts were True."""
        uses, opinions = self._setup.uses, []
        affirmed = case.verdicts[case.stance()[0]] is Verdict.TRUE
        most = 1 + (affirmed and uses("subalternation")) if uses("contraries") else 0
        for opinion in islice(self.reviewer.refute(case), most):
            opinions.append(opinion)
            if opinion.verdict is Verdict.FALSE:
                return self._ended(case, "a contrary refutes the statement", *opinions)
        lead = "no contrary refutes the statement"
        if uses("quick-reflection"):
            return self._review(case, f"{lead}, and ", *opinions)
        outcome = unreflected(case, QUICK, self._config)
        return Progress(note=lead, opinions=tuple(opinions), next=outcome)

    def _review(self, case: Case, lead: str = "", *earlier: Opinion) -> Progress:
        review = self.reviewer.compare(case)
        note = f"{lead}the review says {review.verdict or 'nothing usable'}"
        return self._ended(case, note, *earlier, review)

    def _ended(self, case: Case, note: str, *opinions: Opinion) -> Progress:
        """The last opinion is final."""
        anchor, verdict = case.stance()[0], opinions[-1].verdict
        if verdict is None:
            tie = undecided(case.verdicts, "this method has no tiebreak")
            return Progress(note=note, opinions=opinions, next=tie)
        verdicts = {**case.verdicts, anchor: verdict, contradictory(anchor): verdict.opposite}
        outcome = judged(with_opinions(case, opinions), verdicts, self._config)
        return Progress(note=note, verdicts=verdicts, opinions=opinions, next=outcome)


SQUARE = PAPER.variant(
    "square",
    reflector=SquareReflector,
    positions=(),
    switches=tuple(s for s in PAPER.switches if s.name not in ("hexagon", "u-and-y", "tiebreak")),
    lacks=("tiebreak",),
)
