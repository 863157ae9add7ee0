"""What the words of a relation say about it."""

from collections.abc import Iterator
from itertools import product

from hexreason.assumptions.english import reviewed
from hexreason.assumptions.english.evidence import Evidence, Suggestion, X, Y, Z, closed
from hexreason.english import lexicon, separable
from hexreason.english.dictionary import usual_tag
from hexreason.english.meaning.frames import Chunk
from hexreason.english.meaning.names import snake_case
from hexreason.logic.formula import (
    And,
    Apply,
    Compare,
    Const,
    Equal,
    Exists,
    Formula,
    Iff,
    Implies,
    Not,
)
from hexreason.records.assumption import Grade

_CONVERSES = dict(reviewed.CONVERSES)
_WITHIN = ("be in", "be inside", "be located in", "be situated in", "be part of")


def _entailed(kind: str, text: str, formula: Formula) -> Suggestion:
    return Suggestion(Grade.ENTAILED, kind, text, closed(formula))


def _is_comparison(words: list[str]) -> bool:
    """As "be taller than", "be more careful than" and "run faster than" are."""
    if words[-1] != "than" or len(words) not in (3, 4):
        return words in (["be", "before"], ["be", "after"], ["be", "above"], ["be", "below"])
    graded = usual_tag(words[1]) in ("JJR", "RBR") or words[1] in lexicon.COMPARATIVES
    return graded and (len(words) == 3 or words[1] in ("more", "less"))


def laws(evidence: Evidence) -> Iterator[Suggestion]:
    """Comparatives are orders, "married to" is mutual, and "above" is the converse of "below"."""
    relations = {(text, each.frame.tense): each for text, each in evidence.relations()}
    for (text, tense), wording in relations.items():
        words, english, holds = text.split(), wording.english, wording.of
        if _is_comparison(words):
            chain = closed(Implies(And((holds(X, Y), holds(Y, Z))), holds(X, Z)))
            order = And((chain, closed(Not(holds(X, X)))))
            yield _entailed("relation", f"“{english}” is a strict order", order)
        if text in reviewed.BOTH_WAYS:
            yield _entailed(
                "relation", f"“{english}” holds both ways", Implies(holds(X, Y), holds(Y, X))
            )
        converse = " ".join(_CONVERSES.get(word, word) for word in words)
        plain = _is_comparison(words) or (words[0] == "be" and len(words) <= 3 + ("to" in words))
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


def measures(evidence: Evidence) -> Iterator[Suggestion]:
    """ "Older than" compares ages, and "orders over $50" may be about their total."""
    found = [
        (name, key, unit) for name, key, unit, arity in evidence.told("measure") if arity == "1"
    ]
    for name, key, unit in found:
        amounts = Apply(name, (X,)), Apply(name, (Y,))
        for word, (order, measure) in lexicon.COMPARATIVES.items():
            relation = evidence.plain("be", word, "than", "_")
            if relation and lexicon.MEASURES.get(measure) == key:
                compared = Compare(">" if order == ">" else "<", *amounts)
                text = f"“{relation.english}” compares {key}"
                yield _entailed("amount", text, Iff(relation.of(X, Y), compared))
        if ("vague", snake_case([key])) in evidence.facts:
            for other, rival, _ in (each for each in found if each[2] == unit):
                if rival in ("total", "value"):
                    text = f"an amount of money that does not say what it measures is the {rival}"
                    same = closed(Equal(amounts[0], Apply(other, (X,))))
                    yield Suggestion(Grade.GUESS, "amount", text, same)
