"""Kinds of error, told from a trace and its label. A wrong label looks like any other error."""

from enum import StrEnum

from hexreason.api.multiple_choice import NO_CHOICE
from hexreason.benchmarks.runs import Decider, Row
from hexreason.logic.verdict import Status, Verdict


class Mistake(StrEnum):
    WRONG_PROOF = "wrong proof"
    ASSUMED = "wrong proof, assumed"
    WRONG_GUESS = "wrong guess"
    MISSED_PROOF = "missed proof"
    UNREAD = "unread sentence"
    INCONSISTENT = "inconsistent"
    UNDECIDED = "undecided"
    OVERTURNED = "overturned"
    REVERSED = "judged the opposite"
    BOLD = "judged too boldly"
    CAUTIOUS = "judged too cautiously"
    UNCHOSEN = NO_CHOICE
    MISCHOSEN = "judged another option"
    FAILED = "failed to run"


MEANINGS = {
    Mistake.WRONG_PROOF: "the formulas prove another verdict, so one of them or the label is wrong",
    Mistake.ASSUMED: "such a proof that also rests on a declared or entailed assumption",
    Mistake.WRONG_GUESS: "Z3 derived another verdict from a guess or a convention",
    Mistake.MISSED_PROOF: "every sentence was read, yet the formulas leave the statement open",
    Mistake.UNREAD: "no proof, and a sentence could not be read",
    Mistake.INCONSISTENT: "the formulas of the premises contradict each other",
    Mistake.UNDECIDED: "the prover reached a limit, or reflection ended in a tie",
    Mistake.OVERTURNED: "the Solver was right, and reflection changed its verdict",
    Mistake.REVERSED: "a model said True for False, or False for True",
    Mistake.BOLD: "a model said True or False for Unknown",
    Mistake.CAUTIOUS: "a model said Unknown for True or False",
    Mistake.UNCHOSEN: "no option was established, or several were",
    Mistake.MISCHOSEN: "a model's verdicts established another option",
    Mistake.FAILED: "there is no verdict",
}
_BY_STATUS = {
    Status.OPEN: Mistake.MISSED_PROOF,
    Status.INCOMPLETE: Mistake.UNREAD,
    Status.INCONSISTENT: Mistake.INCONSISTENT,
    Status.UNDECIDED: Mistake.UNDECIDED,
}


def mistake(row: Row) -> Mistake | None:
    """None for a right answer, or an answer with no label to hold it against."""
    if row.verdict is None:
        return Mistake.FAILED
    if row.right is not False:
        return None
    if row.answer == NO_CHOICE:
        return Mistake.UNCHOSEN
    if row.status is Status.PROVED:
        return Mistake.ASSUMED if row.stored.get("assumptions") else Mistake.WRONG_PROOF
    if row.status in _BY_STATUS:
        return _BY_STATUS[row.status]
    if row.decider is Decider.GUESS:
        return Mistake.WRONG_GUESS
    if "choice" in row.stored:
        return Mistake.MISCHOSEN
    if _overturned(row):
        return Mistake.OVERTURNED
    if row.verdict is Verdict.UNKNOWN:
        return Mistake.CAUTIOUS
    return Mistake.REVERSED if row.label == row.verdict.opposite else Mistake.BOLD


def _overturned(row: Row) -> bool:
    stored = row.stored
    if not any(opinion["by"] == "solver" for opinion in stored.get("opinions", ())):
        return False
    solved = (step["verdicts"] for step in stored["steps"] if step["node"] == "solve")
    return bool((next(solved, None) or {}).get(stored["anchor"]) == row.label)
