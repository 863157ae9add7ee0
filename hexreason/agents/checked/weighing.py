"""Choosing among translations by their whole hexagons."""

from collections import Counter
from collections.abc import Sequence

from hexreason.agents.case import Case, Outcome
from hexreason.agents.translators.abilities import all_typed
from hexreason.hexagon.positions import Position
from hexreason.logic.verdict import Status
from hexreason.records.assumption import Assumption
from hexreason.records.config import Config
from hexreason.records.finding import Finding

_PREFERENCE = (Status.OPEN, Status.INCONSISTENT, Status.INCOMPLETE, Status.UNDECIDED)


def standing(case: Case) -> list[Finding]:
    """The latest finding on each independent translation: a mend or a revision replaces one."""
    return list({finding.translation.sample: finding for finding in case.findings}.values())


def agreement(case: Case, finding: Finding, other: Finding) -> float:
    """From 1, for the same six decisive verdicts, to -1 for opposite ones. Unknown is neutral.

    Hexagons with different anchors do not line up, so there the statement's verdict stands for all.
    """
    pairs = [(finding.verdict, other.verdict)]
    if case.stance(finding.translation) == case.stance(other.translation) and (
        not case.stance(finding.translation)[1]
    ):
        both = ((finding.verdicts[position], other.verdicts[position]) for position in Position)
        pairs = [(own, theirs) for own, theirs in both if own and theirs]
    signs = (
        1 if own is theirs else -1 for own, theirs in pairs if own.decisive and theirs.decisive
    )
    return sum(signs) / len(pairs)


def best_supported(
    case: Case, candidates: Sequence[Finding], witnesses: Sequence[Finding]
) -> Finding | None:
    """The candidate that the witnesses agree with most, or None if opposite verdicts tie."""
    scores = [round(sum(agreement(case, c, w) for w in witnesses), 6) for c in candidates]
    best = [c for c, score in zip(candidates, scores, strict=True) if score == max(scores)]
    if len({finding.verdict for finding in best}) != 1:
        return None
    return min(best, key=lambda f: (f.status is Status.JUDGED, len(f.assumptions)))


def best_derivation(case: Case, config: Config) -> Finding | None:
    """The derivation to answer with, if there is any. A proof outranks one on a guess."""
    findings = standing(case)
    findings += _reversed_by_revision(case) if config.uses("deep-reflection") else []
    derived = [finding for finding in findings if finding.verdict.decisive]
    if not derived:
        return None
    proofs = [finding for finding in derived if finding.status is Status.PROVED]
    best = best_supported(case, derived, findings)
    if best is None:
        note = "Two translations prove opposite verdicts."
        return Finding.unknown(derived[-1].translation, Status.UNDECIDED, note)
    seconded = [proof for proof in proofs if proof.verdict is best.verdict]
    if not config.confirm or not seconded or len(seconded) > 1 or all_typed(case.question):
        return best
    if config.strict:
        note = f"One translation proves it {best.verdict}, but no other does."
        return Finding.unknown(best.translation, Status.UNDECIDED, note)
    text = "this translation is right, though no other gave a proof"
    return best.resting_on(Assumption(kind="unconfirmed", text=text))


def _reversed_by_revision(case: Case) -> list[Finding]:
    """Derivations that were questioned, where the revision then gave the opposite verdict."""
    questioned = [request.base for request in case.requests if request.base]
    before = {f.translation.sample: f for f in case.findings[:-1] if f.translation in questioned}
    opposite = case.findings[-1].verdict.opposite
    return [f for f in before.values() if f.verdict.decisive and f.verdict is opposite]


def answer(case: Case, finding: Finding) -> Outcome:
    """A finding as the answer, with what the other translations say."""
    others = [f for f in standing(case) if f.translation.sample != finding.translation.sample]
    conflicting = any(other.status is Status.INCONSISTENT for other in others)
    notes = []
    if conflicting and finding.status is not Status.INCONSISTENT:
        notes.append("In another translation the premises contradict each other.")
    agreeing = 1 + sum(other.verdict is finding.verdict for other in others)
    return Outcome.of(finding, *notes, agreeing=agreeing)


def most_usual(case: Case) -> Finding:
    """Among findings with no proof, the best supported of those with the commonest status.

    One that read every sentence outranks any number that did not.
    """
    findings = standing(case)
    read = [finding for finding in findings if finding.status is not Status.INCOMPLETE]
    counts = Counter(finding.status for finding in read or findings)
    status = max(_PREFERENCE, key=lambda status: counts[status])
    alike = [finding for finding in findings if finding.status is status]
    return best_supported(case, alike, alike) or alike[0]
