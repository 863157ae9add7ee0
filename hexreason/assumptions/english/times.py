"""Links between one wording in two tenses, or with and without a modal verb."""

from collections.abc import Iterator

from hexreason.assumptions.english.evidence import Evidence, Phrasing, Suggestion, closed
from hexreason.english import separable
from hexreason.english.meaning.frames import Signature
from hexreason.logic.formula import Iff, Implies
from hexreason.records.assumption import Grade

_FACTUAL = {"can", "could", "will", "would"}


def _implying(grade: Grade, kind: str, one: Phrasing, other: Phrasing, why: str) -> Suggestion:
    text = f"“{one.english}” implies “{other.english}”{why}"
    return Suggestion(grade, kind, text, closed(Implies(one.atom, other.of(*one.frame.terms))))


def tenses(evidence: Evidence) -> Iterator[Suggestion]:
    """A rule's "pays" is met by "paid" and by "is paying". Its "lives" is not met by "lived"."""
    for (modals, tense, words), wording in evidence.wordings.items():
        verb = wording.frame.verb
        if not tense or verb == "be":
            continue
        undone = wording.frame.passive and verb in separable.REVERSIBLE
        event, lasting = verb in separable.EVENTS, verb in separable.STATES or undone
        past, plain = (evidence.wordings.get((modals, other, words)) for other in ("past", ""))
        if past and tense == "perfect":
            yield _implying(Grade.ENTAILED, "tense", wording, past, "")
            yield _implying(Grade.ENTAILED, "tense", past, wording, "")
        if past and tense == "past progressive" and lasting:
            yield _implying(Grade.ENTAILED, "tense", wording, past, "")
        if not plain or plain.name == wording.name:
            continue
        why = ", as a rule speaks of any time"
        if tense == "perfect":
            yield _implying(Grade.GUESS, "tense", wording, plain, ", as nothing says that it ended")
            yield _implying(Grade.ENTAILED, "tense", plain, wording, "")
        elif tense == "progressive":
            if "condition" in plain.roles and not event:
                yield _implying(Grade.GUESS, "tense", wording, plain, why)
            if "result" in plain.roles:
                yield _implying(Grade.GUESS, "tense", plain, wording, why)
        elif tense == "past" and not lasting and "statement" not in plain.roles:
            if "condition" in plain.roles:
                grade = Grade.ENTAILED if event else Grade.GUESS
                yield _implying(grade, "tense", wording, plain, why)
            if "result" in plain.roles and "statement" not in wording.roles:
                yield _implying(Grade.GUESS, "tense", plain, wording, why)


def duties(evidence: Evidence) -> Iterator[Suggestion]:
    for (modals, tense, words), wording in evidence.wordings.items():
        if modals == ("must",) and (allowed := evidence.wordings.get((("may",), tense, words))):
            yield _implying(Grade.ENTAILED, "duty", wording, allowed, "")


def modals(evidence: Evidence) -> Iterator[Suggestion]:
    """The convention that "can win", "will win" and "won" all say "wins"."""
    groups: dict[Signature, list[Phrasing]] = {}
    for (own, _, words), wording in evidence.wordings.items():
        kept = tuple(word for word in own if word not in _FACTUAL)
        verb = "be" if words[1] == "become" else words[1]
        groups.setdefault((kept, "", (words[0], verb, *words[2:])), []).append(wording)
    for group in groups.values():
        first, *others = sorted(group, key=lambda wording: (len(wording.english), wording.name))
        for other in (other for other in others if other.name != first.name):
            same = closed(Iff(other.atom, first.of(*other.frame.terms)))
            text = f"“{other.english}” means “{first.english}”"
            yield Suggestion(Grade.CONVENTION, "modals", text, same)
    for sense in evidence.senses:
        for kind, text, given, follows in sense.entailments:
            if kind == "object" and any(use.frame.modals for use in sense.uses):
                text = f"{text}, and of nobody else"
                yield Suggestion(Grade.CONVENTION, "modals", text, closed(Implies(follows, given)))
