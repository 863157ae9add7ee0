"""What sentences take for granted, and other readings of them that say more."""

from collections.abc import Iterator

from hexreason.assumptions.english.evidence import Evidence, Suggestion, closed
from hexreason.english.problem import read_one
from hexreason.english.sense import Sense
from hexreason.logic.formula import Const, Implies
from hexreason.logic.walk import terms
from hexreason.records.assumption import Grade

_WAYS = {
    "exclusive": (Grade.CONVENTION, "exclusive-or", "exactly one alternative holds in “{}”"),
    "division": (Grade.CONVENTION, "classes", "everyone is in one of the classes in “{}”"),
    "member": (Grade.CONVENTION, "classes", "“{}” is about any member of the class"),
    "generic": (Grade.GUESS, "reading", "“{}” is a general rule"),
    "each": (Grade.GUESS, "reading", "“{}” is said of each"),
    "choice": (Grade.GUESS, "reading", "“{}” offers a free choice"),
    "limit": (Grade.GUESS, "reading", "nothing more is allowed than “{}” says"),
    "floor": (Grade.GUESS, "reading", "nothing more is required than “{}” says"),
    "future": (Grade.GUESS, "tense", "all of “{}” speaks of the future"),
    "past": (Grade.GUESS, "tense", "“{}” held in the past too"),
}


def readings(evidence: Evidence, grade: Grade) -> Iterator[Suggestion]:
    """Each premise that reads differently in one of these ways."""
    for way, (own, kind, text) in _WAYS.items():
        fact, facts = ("reading", way), None
        for index, sense in enumerate(evidence.senses if own is grade else ()):
            if fact in sense.asked and sense.line.formula and _calls_for(way, sense, evidence):
                facts, part = facts or {*evidence.facts, fact}, evidence.parts[index]
                formula = read_one(evidence.parts, index, facts, evidence.senses).line.formula
                if formula is not None and formula != sense.line.formula:
                    yield Suggestion(grade, kind, text.format(part.text.removesuffix(".")), formula)


def _calls_for(way: str, sense: Sense, evidence: Evidence) -> bool:
    """A division needs rules about its classes, and a past rule a condition told in the past."""
    if way == "division":
        said = (evidence.wordings[use.signature] for use in sense.uses)
        return any("condition" in wording.roles for wording in said)
    if way != "past":
        return True
    if any(use.frame.modals for use in sense.uses):
        return False  # Who was a member may not vote now.
    conditions = (use.signature for use in sense.uses if use.role == "condition")
    return any(not tense and (m, "past", w) in evidence.wordings for m, tense, w in conditions)


def entailments(evidence: Evidence) -> Iterator[Suggestion]:
    for part, sense in zip(evidence.parts, evidence.senses, strict=True):
        for _, text, given, follows in sense.entailments:
            yield Suggestion(Grade.ENTAILED, "wording", text, closed(Implies(given, follows)))
        for formula in sense.presupposed if part.statement else ():
            named = (sense.names[t.name] for t in terms(formula) if isinstance(t, Const))
            text = f"{next(named, 'each thing')} is as the statement describes it"
            yield Suggestion(Grade.ENTAILED, "description", text, formula)
