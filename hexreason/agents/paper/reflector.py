"""The paper's Reflector: it holds the Solver's verdicts to the relations of the hexagon."""

from collections.abc import Sequence

from hexreason.agents.case import DEEP, QUICK, TIEBREAK, Case, Outcome, Progress, Referral
from hexreason.agents.paper.outcomes import (
    judged,
    stated,
    unanswered,
    undecided,
    unreflected,
    with_opinions,
)
from hexreason.agents.paper.reviewer import Reviewing
from hexreason.agents.paper.scope import conflicts, nearest_states
from hexreason.agents.prover import ProverSolver
from hexreason.agents.triage import triage
from hexreason.hexagon.positions import Position
from hexreason.hexagon.relations import Edge, contradictory
from hexreason.hexagon.states import Vector, spell
from hexreason.logic.verdict import Status
from hexreason.records.finding import Verdicts


class PaperReflector(Reviewing):
    def resolve(self, case: Case) -> Progress:
        verdicts = case.verdicts
        if not any(verdicts.values()):
            return Progress(note="there is no verdict to resolve", next=self._last_resort(case))
        if self._config.strict:
            return Progress(note="only a proof is accepted", next=TIEBREAK)
        referral = self._triage(case, verdicts)
        if referral is None:
            outcome = judged(case, verdicts, self._config)
            return Progress(note="the verdicts are consistent", next=outcome)
        note = _describe(conflicts(case, verdicts, self._setup))
        if referral != QUICK:
            return Progress(note=note, next=self._deeper(case))
        if self._setup.uses("quick-reflection"):
            return Progress(note=note, next=referral)
        anchor, _ = case.stance()
        if self._triage(case, {**verdicts, contradictory(anchor): None}):
            return Progress(note=note, next=self._deeper(case))
        return Progress(note=note, next=unreflected(case, QUICK, self._config))

    def reflect_quickly(self, case: Case) -> Progress:
        anchor, _ = case.stance()
        opposite, opinion = contradictory(anchor), self.reviewer.compare(case)
        case, verdict = with_opinions(case, [opinion]), opinion.verdict
        if verdict is None:
            note, then = "the review gave no verdict", self._deeper(case)
            return Progress(note=note, opinions=(opinion,), next=then)
        own, other = case.verdicts[anchor], case.verdicts[opposite]
        verdicts = {**case.verdicts, anchor: verdict, opposite: verdict.opposite}
        if verdict is not own and verdict.opposite is not other:
            note = f"the review says {verdict}, against both arguments"
        elif self._triage(case, verdicts) and self._setup.uses("deep-reflection"):
            note = f"the review says {verdict}, which other positions dispute"
        else:
            note = f"the decisive argument {'holds' if verdict.decisive else 'does not hold'}"
            outcome = judged(case, verdicts, self._config)
            return Progress(note=note, verdicts=verdicts, opinions=(opinion,), next=outcome)
        return Progress(note=note, opinions=(opinion,), next=self._deeper(case))

    def reflect_deeply(self, case: Case) -> Progress:
        anchor, _ = case.stance()
        candidates = nearest_states(case, case.verdicts, self._setup)
        disputed = [p for p, v in case.verdicts.items() if any(c[p] is not v for c in candidates)]
        opinions = tuple(self.reviewer.reexamine(case, disputed))
        case = with_opinions(case, opinions)
        revised = {**case.verdicts, **{o.position: o.verdict for o in opinions if o.verdict}}
        decoded = _agreed(nearest_states(case, revised, self._setup), list(revised))
        note = f"re-examining {', '.join(disputed) or 'nothing'} gives {spell(revised)}"
        then: Outcome | Referral
        if decoded[anchor] is None:
            note += ", and the nearest consistent verdicts tie"
            lack = "no formula for Z3" if self._setup.uses("tiebreak") else "no tiebreak"
            then = TIEBREAK if self._provable(case) else undecided(revised, f"there is {lack}")
            return Progress(note=note, verdicts=revised, opinions=opinions, next=then)
        overruled = ", ".join(p for p, v in revised.items() if v and decoded[p] is not v)
        notes = [f"The other positions outvoted the verdict on {overruled}."] if overruled else []
        note += f", decoded as {spell(decoded)}" if decoded != revised else ""
        then = judged(case, decoded, self._config, *notes)
        return Progress(note=note, verdicts=decoded, opinions=opinions, next=then)

    def break_tie(self, case: Case) -> Progress:
        finding = ProverSolver(self._setup).literal(case, seconds=self._config.timeout)
        settled = finding.status not in (Status.INCOMPLETE, Status.UNDECIDED)
        silent = bool(case.opinions) and not any(case.verdicts.values())
        if silent and not settled:
            outcome = unanswered(case)
        else:
            outcome = Outcome.of(finding, self._why_the_prover(case))
        return Progress(note=f"Z3: {finding.status}", findings=(finding,), next=outcome)

    def _triage(self, case: Case, verdicts: Verdicts) -> Referral | None:
        """Three verdicts can conflict where no two do: U true and E false leave A no doubt."""
        anchor, _ = case.stance()
        if referral := triage(verdicts, anchor, conflicts(case, verdicts, self._setup)):
            return referral
        verdict = stated(verdicts, anchor)
        upheld = all(c[anchor] is verdict for c in nearest_states(case, verdicts, self._setup))
        return None if upheld else DEEP

    def _deeper(self, case: Case) -> Outcome | Referral:
        """Where a conflict goes. Without deep reflection, one verdict against one is a tie."""
        if self._setup.uses("deep-reflection"):
            return DEEP
        if len(case.verdicts) <= 2 and self._provable(case):
            return TIEBREAK
        if stated(case.verdicts, case.stance()[0]) is None:
            return self._last_resort(case)
        return unreflected(case, DEEP, self._config)

    def _last_resort(self, case: Case) -> Outcome | Referral:
        return TIEBREAK if self._provable(case) else unanswered(case)

    def _provable(self, case: Case) -> bool:
        read = case.translation is not None and case.translation.statement.formula is not None
        return read and self._setup.uses("tiebreak")

    def _why_the_prover(self, case: Case) -> str:
        if not case.opinions:
            return "A two-valued syllogism goes straight to Z3."
        if not any(case.verdicts.values()):
            return "There was no verdict to go on, so Z3 was asked."
        if self._config.strict:
            verdict = stated(case.verdicts, case.stance()[0]) or "missing"
            return f"Only a proof is accepted, so Z3 was asked. The unproved verdict was {verdict}."
        return f"Reflection left the verdicts ({spell(case.verdicts)}) tied, so Z3 was asked."


def _agreed(candidates: Sequence[Vector], positions: Sequence[Position]) -> Verdicts:
    """Each position's verdict, where all the candidates give the same one."""
    first = candidates[0]
    return {p: first[p] if all(c[p] is first[p] for c in candidates) else None for p in positions}


def _describe(broken: Sequence[Edge]) -> str:
    named = ", ".join(f"{edge.first}–{edge.second} ({edge.relation})" for edge in broken)
    return f"the verdicts break {named}" if named else "the verdicts do not settle the statement"
