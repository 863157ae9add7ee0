"""What the words of a relation say about it."""

from collections.abc import Iterator
from itertools import product

from hexreason.assumptions.english import reviewed
from hexreason.assumptions.english.evidence import Evidence, Suggestion, X, Y, Z, closed
from hexreason.english import separable
from hexreason.english.meaning.frames import Chunk
from hexreason.logic.formula import (
    And,
    Const,
    Exists,
    Formula,
    Iff,
    Implies,
)
from hexreason.records.assumption import Grade

_LOWER = dict(reviewed.CONVERSES)
_WITHIN = ("be in", "be inside", "be located in", "be situated in", "be part of")


def _entailed(kind: str, text: str, formula: Formula) -> Suggestion:
    return Suggestion(Grade.ENTAILED, kind, text, closed(formula))


def laws(evidence: Evidence) -> Iterator[Suggestion]:
    """ "Married to" is mutual, and "north of" is the converse of "south of"."""
    relations = {(text, each.frame.tense): each for text, each in evidence.relations()}
    for (text, tense), wording in relations.items():
        words, english, holds = text.split(), wording.english, wording.of
        if text in reviewed.BOTH_WAYS:
            mutual = Implies(holds(X, Y), holds(Y, X))
            yield _entailed("relation", f"“{english}” holds both ways", mutual)
        converse = " ".join(_LOWER.get(word, word) for word in words)
        plain = words[0] == "be" and len(words) == 3 + ("to" in words) + ("the" in words)
        plain = plain and words[-1] == "of"
        if plain and converse != text and (other := relations.get((converse, tense))):
            note = f"“{english}” is the converse of “{other.english}”"
            yield _entailed("relation", note, Iff(holds(X, Y), other.of(Y, X)))


def places(evidence: Evidence) -> Iterator[Suggestion]:
    """Who lives in Lyon lives in whatever Lyon is in. Who is in a choir may be anywhere."""
    relations = [*evidence.relations()]
    outers = [wording for text, wording in relations if text in _WITHIN]
    for text, wording in relations if outers else ():
        frame = wording.frame
        plain = len(frame.pieces) == 2 + frame.passive and frame.verb in reviewed.LOCATING
        if text in _WITHIN or (plain and text.endswith(" in")):
            lasts = {each.pieces[-1] for each in wording.frames}
            middles = {p.term for p in lasts if p.role == "setting" and isinstance(p.term, Const)}
            for middle, outer in product(middles, outers):
                chain = Implies(And((wording.of(X, middle), outer.of(middle, Y))), wording.of(X, Y))
                where = evidence.names[middle.name]
                note = f"“{wording.english}” extends from {where} to what that {outer.english[:-2]}"
                yield _entailed("relation", note, chain)


def passives(evidence: Evidence) -> Iterator[Suggestion]:
    """Whatever somebody approved is approved."""
    for wording in evidence.wordings.values():
        frame = wording.frame
        if not frame.passive or frame.subject is None or frame.verb == "have":
            continue
        event = frame.verb in separable.EVENTS
        tenses = (
            ("past", "") if event and not frame.tense else (frame.tense.replace("perfect", "past"),)
        )
        pieces = (Chunk("", "", term=frame.subject), *frame.pieces[1:])
        for tense in tenses:
            active = frame._replace(subject=Z, pieces=pieces, passive=False, tense=tense)
            if len(frame.terms) < 3 and (other := evidence.find(active)):
                done = Exists(Z.name, other.of(*active.terms))
                both = tense == "past" and frame.once
                text = f"“{other.english}” has “{wording.english}” as its passive"
                yield _entailed("wording", text, (Iff if both else Implies)(done, wording.atom))
