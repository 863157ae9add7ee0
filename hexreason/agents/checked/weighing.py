"""Choosing among translations by their whole hexagons."""

from collections import Counter
from collections.abc import Sequence

from hexreason.agents.case import Case
from hexreason.hexagon.positions import Position
from hexreason.logic.verdict import Status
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
    return min(best, key=lambda finding: len(finding.assumptions))


def most_usual(case: Case, findings: Sequence[Finding]) -> Finding:
    """Among findings with no proof, the best supported of those with the commonest status.

    One that read every sentence outranks any number that did not.
    """
    read = [finding for finding in findings if finding.status is not Status.INCOMPLETE]
    counts = Counter(finding.status for finding in read or findings)
    status = max(_PREFERENCE, key=lambda status: counts[status])
    alike = [finding for finding in findings if finding.status is status]
    return best_supported(case, alike, alike) or alike[0]
