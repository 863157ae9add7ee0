"""What the words of a relation say about it."""

from collections.abc import Iterator
from itertools import product

from hexreason.assumptions.english import reviewed
from hexreason.assumptions.english.evidence import Evidence, Phrasing, Suggestion, X, Y, Z, closed
from hexreason.english import lexicon, separable
from hexreason.english.dictionary import usual_tag
from hexreason.english.meaning.frames import Chunk
from hexreason.english.meaning.names import snake_case
from hexreason.logic.formula import (
    And,
    Apply,
    Compare,
    Const,
    Exists,
    Formula,
    Iff,
    Implies,
    Order,
    conjoin,
)
from hexreason.logic.walk import is_ground
from hexreason.records.assumption import Grade

_LOWER = dict(reviewed.CONVERSES)
_UPPER = {lower: upper for upper, lower in reviewed.CONVERSES}
_WITHIN = ("be in", "be inside", "be located in", "be situated in", "be part of")


def _entailed(kind: str, text: str, formula: Formula) -> Suggestion:
    return Suggestion(Grade.ENTAILED, kind, text, closed(formula))


def _is_comparison(words: list[str]) -> bool:
    """As "be taller than", "be more careful than" and "run faster than" are."""
    if words[-1] != "than" or len(words) not in (3, 4):
        return words in (["be", "before"], ["be", "after"], ["be", "above"], ["be", "below"])
    graded = usual_tag(words[1]) in ("JJR", "RBR") or words[1] in lexicon.COMPARATIVES
    return graded and (len(words) == 3 or words[1] in ("more", "less"))


def orders(evidence: Evidence) -> Iterator[Suggestion]:
    """A comparative and its converse order things on one scale.

    That says what a law of transitivity would, and the prover need not unroll it.
    """
    scales: dict[str, list[tuple[Phrasing, Order]]] = {}
    for text, wording in evidence.relations():
        if _is_comparison(words := text.replace("bigger", "larger").split()):
            upper = [_UPPER.get(word, word) for word in words if word not in ("be", "than")]
            scale = snake_case(["rank by", *upper, wording.frame.tense])
            scales.setdefault(scale, []).append((wording, "<" if _UPPER.keys() & {*words} else ">"))
    # "Is much taller than" may come to be "is taller than" by another assumption.
    longer = (
        w for (_, _, words), w in evidence.wordings.items() if "than" in words and len(words) > 5
    )
    others = {f.terms for w in longer for f in w.frames if len(f.terms) == 2} if scales else set()
    for scale, wordings in scales.items():
        pairs = {frame.terms for wording, _ in wordings for frame in wording.frames} | others
        # Where only named things are compared, saying it of each pair is a hundred times quicker.
        named = all(is_ground(term) for pair in pairs for term in pair)
        for wording, order in wordings:
            instances = (
                Iff(wording.of(*pair), Compare(order, *(Apply(scale, (term,)) for term in pair)))
                for pair in (sorted(pairs, key=str) if named else [(X, Y)])
            )
            text = f"“{wording.english}” orders things on one scale"
            yield _entailed("relation", text, conjoin(instances))


def laws(evidence: Evidence) -> Iterator[Suggestion]:
    """ "Married to" is mutual, and "north of" is the converse of "south of"."""
    relations = {(text, each.frame.tense): each for text, each in evidence.relations()}
    for (text, tense), wording in relations.items():
        words, english, holds = text.split(), wording.english, wording.of
        if text in reviewed.BOTH_WAYS:
            mutual = Implies(holds(X, Y), holds(Y, X))
            yield _entailed("relation", f"“{english}” holds both ways", mutual)
        converse = " ".join(_LOWER.get(word, word) for word in words)
        plain = words[0] == "be" and len(words) == 3 + ("to" in words) and words[-1] == "of"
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
