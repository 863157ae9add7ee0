"""Assumptions about who is who, and who is what."""

from collections.abc import Iterator

from hexreason.assumptions.english import reviewed
from hexreason.assumptions.english.evidence import Evidence, Phrasing, Suggestion, X, closed
from hexreason.assumptions.offer import Shortfall
from hexreason.english import lexicon
from hexreason.english.dictionary import lemmas
from hexreason.english.meaning.names import snake_case
from hexreason.english.sentences import TITLES
from hexreason.logic.formula import Apply, Const, Equal, Implies, Not, Term, Var, conjoin
from hexreason.logic.links import nearest_first
from hexreason.logic.walk import subformulas
from hexreason.records.assumption import Grade

_MOST_PAIRS = 50_000


def _proper(evidence: Evidence) -> dict[str, str]:
    return {
        name: text for name, text in evidence.names.items() if text[0].isupper() and text != "I"
    }


def _aliases(evidence: Evidence) -> dict[str, str]:
    """Each short name that is part of exactly one person's longer name."""
    names, longer = _proper(evidence), dict[str, list[str]]()
    for name, text in names.items():
        words = name.split("_")
        plain = [word for word in words if word not in TITLES]
        personal = words[0] in TITLES or words[0] in lexicon.FIRST_NAMES
        if (
            not plain
            or "," in text
            or not all(word[0].isupper() and not word[1:].isupper() for word in text.split())
        ):
            continue
        if personal or not any(lemmas(word) for word in (words[0], words[-1])):
            shorts = {"_".join(plain), plain[0], plain[-1], f"{words[0]}_{words[-1]}"}
            for short in (shorts & names.keys()) - {name}:
                if short == plain[-1] != plain[0] and ("instance of", short) in evidence.facts:
                    continue  # Washington is a state, and George Washington is not.
                longer.setdefault(short, []).append(name)
    return {short: longs[0] for short, longs in longer.items() if len(longs) == 1}


def identities(evidence: Evidence) -> Iterator[Suggestion]:
    names = evidence.names
    for short, long in _aliases(evidence).items():
        if not any({short, long} <= sense.names.keys() for sense in evidence.senses):
            text = f"{names[short]} is {names[long]}"
            yield Suggestion(Grade.GUESS, "name", text, Equal(Const(short), Const(long)))


def distinctions(evidence: Evidence) -> Iterator[Suggestion | Shortfall]:
    """Two names are two individuals, where the problem speaks of identity at all."""
    if ("identity", "") not in evidence.facts:
        return
    read = [(sense, sense.line.formula) for sense in evidence.senses if sense.line.formula]
    speaking = [formula for sense, formula in read if ("identity", "") in sense.told]
    parts = (part for formula in speaking for part in subformulas(formula))
    equations = {frozenset((p.left, p.right)) for p in parts if isinstance(p, Equal)}
    linked = nearest_first([formula for _, formula in read], speaking)
    near = {name for place in linked for name in read[place][0].names} - _aliases(evidence).keys()
    near |= {getattr(term, "name", "") for pair in equations for term in pair}
    names = {name: text for name, text in _proper(evidence).items() if name in near}
    counted = any(all(isinstance(term, Var) for term in pair) for pair in equations)
    equated = {term for pair in equations for term in pair}
    anchors = [name for name in names if counted or Const(name) in equated]
    if len(anchors) * len(names) > _MOST_PAIRS:
        yield Shortfall(
            f"There are too many names ({len(names):,}) to try taking them as distinct."
        )
        return
    for name in anchors:
        pairs = ((Const(name), Const(other)) for other in sorted(names) if other != name)
        apart = [Not(Equal(*pair)) for pair in pairs if frozenset(pair) not in equations]
        if apart:
            text = f"{names[name]} goes by none of the other names"
            yield Suggestion(Grade.GUESS, "name", text, conjoin(apart))


def roles(evidence: Evidence) -> Iterator[Suggestion]:
    """Where the problem says "Dana's manager", whoever is a manager of Dana is that one."""
    for (role,) in evidence.told("function"):
        *modifiers, head = role.split()
        holder = evidence.plain("be", *modifiers, f"{head}/n", "of", "_")
        for frame in holder.frames if holder and head not in reviewed.SEVERAL else ():
            if holder and isinstance(owner := frame.terms[-1], Const):
                same = Equal(X, Apply(snake_case([role]), (owner,)))
                text = f"{evidence.names[owner.name]} has only one {role}"
                yield Suggestion(
                    Grade.GUESS, "name", text, closed(Implies(holder.of(X, owner), same))
                )


def labels(evidence: Evidence) -> Iterator[Suggestion]:
    """ "Gate 4" is a gate, Monday is a day, and someone with a first name is a person."""
    for name, text in evidence.names.items():
        first, *rest = name.split("_")
        labelled = len(rest) == 1 and (len(rest[0]) == 1 or any(map(str.isdigit, rest[0])))
        personal = text[0].isupper() and first in lexicon.FIRST_NAMES
        nouns = [first] * labelled + ["day"] * (name in lexicon.WEEKDAYS)
        for noun in (*nouns, *(sorted(lexicon.ANYONE) if personal else ())):
            if kind := evidence.plain("be", f"{noun}/n"):
                note = f"{text} {kind.english}, as the name suggests"
                yield Suggestion(Grade.GUESS, "class", note, kind.of(Const(name)))


def memberships(evidence: Evidence) -> Iterator[Suggestion]:
    """The convention that a text about horses need not say who is one.

    No premise may conclude that something is in the class, and the individual must be spoken of in
    the terms of a rule about it.
    """
    subjects: dict[str, set[Term]] = {}
    for wording in evidence.wordings.values():
        named = {frame.subject for frame in wording.frames if isinstance(frame.subject, Const)}
        subjects.setdefault(_gist(wording), set()).update(named)
    members: dict[tuple[str, Term], Phrasing] = {}
    for part, sense in zip(evidence.parts, evidence.senses, strict=True):
        heads = {fact[1] for fact in sense.told if fact[0] == "ruled"} if not part.statement else ()
        for use in sense.uses if heads else ():
            kind, pieces = evidence.wordings[use.signature], use.frame.pieces
            ruled = pieces and pieces[-1].role == "noun" and pieces[-1].key in heads
            if not (ruled and use.role == "condition" and len(use.atom.args) == 1):
                continue
            others = [
                u for u in sense.uses if u is not use and u.frame.subject == use.frame.subject
            ]
            if kind.roles & {"result", "statement"} or use.frame.verb != "be":
                continue
            for other in others:
                for who in (
                    subjects[_gist(evidence.wordings[other.signature])] - subjects[_gist(kind)]
                ):
                    members[kind.name, who] = kind
    for (_, who), kind in members.items():
        text = f"{evidence.names[getattr(who, 'name', '')]} {kind.english}, like those in the rules"
        yield Suggestion(Grade.CONVENTION, "classes", text, kind.of(who))


def _gist(wording: Phrasing) -> str:
    """Its words, whatever the modal verb or tense."""
    return " ".join(wording.frame.signature[2])
