"""Assumptions about who is who, and who is what."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from hexreason.english import lexicon
from hexreason.english.assumptions.evidence import (
    Evidence,
    Property,
    is_binding,
    is_exact,
    properties_of,
)
from hexreason.english.dictionary import lemmas
from hexreason.english.reading import Link
from hexreason.english.sense import Sense
from hexreason.english.sentences import TITLES
from hexreason.logic.formula import Const, Equal, Not, Number, Term, Var
from hexreason.logic.walk import atoms, subformulas, substitute

_MAX_NAMES = 30
_SETTING = 3
"""A class with this many rules about it is the setting of the whole story."""


def presuppositions(evidence: Evidence) -> Iterator[Link]:
    """ "The red van", in the statement, is red and a van."""
    for part, sense in zip(evidence.parts[::-1], evidence.senses[::-1], strict=True):
        if not part.statement:
            break
        for formula in sense.presupposed:
            terms = (term for atom in atoms(formula) for term in atom.args)
            who = next((sense.names[t.name] for t in terms if isinstance(t, Const)), "each thing")
            yield Link(
                "description", f"{who} is taken to be as the statement describes it", formula
            )


def _aliases(evidence: Evidence) -> dict[str, str]:
    """Each short name that is the beginning or end of exactly one longer name."""
    longer: dict[str, list[str]] = {}
    names = evidence.names
    for name, text in names.items():
        words = name.split("_")
        proper = text[0].isupper()
        plain = [word for word in words if word not in TITLES]
        shorts = {"_".join(words[1:]), plain[-1] if plain else "", "_".join(plain)}
        if proper and not all(word[0].isupper() for word in text.split()):
            continue
        personal = words[0] in TITLES | lexicon.MALE | lexicon.FEMALE
        if proper and not personal and any(lemmas(word) for word in words[:1] + words[-1:]):
            continue
        if proper and plain:
            shorts |= {plain[0], f"{words[0]}_{words[-1]}"}
        elif len(words) > 1 and not lexicon.PRIVATIVE.isdisjoint(words):
            continue
        for short in (shorts & names.keys()) - {name}:
            alike = names[short][0].isupper() if proper else names[short].startswith("the ")
            if alike and not any(word.isdigit() or word in lexicon.PREPOSITIONS for word in words):
                longer.setdefault(short, []).append(name)
    if evidence.is_loose:
        asked = evidence.senses[-1].names
        longer = {
            short: [n for n in longs if n in asked] or longs for short, longs in longer.items()
        }
    return {short: longs[0] for short, longs in longer.items() if len(longs) == 1}


def identities(evidence: Evidence) -> Iterator[Link]:
    names = evidence.names
    for short, long in sorted(_aliases(evidence).items()):
        together = any({short, long} <= sense.names.keys() for sense in evidence.senses)
        if not together:
            text = f"{names[short]} is taken to be {names[long]}"
            yield Link("name", text, Equal(Const(short), Const(long)))


def distinctions(evidence: Evidence) -> Iterator[Link]:
    """Two names are two individuals, where the problem speaks of identity at all."""
    equations = [
        (part.left, part.right)
        for sense in evidence.senses
        if sense.line.formula and ("identity",) in sense.told
        for part in subformulas(sense.line.formula)
        if isinstance(part, Equal) and not isinstance(part.right, Number)
    ]
    if not equations:
        return
    names, aliases = evidence.names, _aliases(evidence)
    equated = {frozenset(pair) for pair in equations}
    proper = [name for name, text in names.items() if text[0].isupper() and name not in aliases]
    for one, other in combinations(proper[-_MAX_NAMES:], 2):
        if frozenset((Const(one), Const(other))) not in equated:
            text = f"{names[one]} and {names[other]} are taken to be different"
            yield Link("name", text, Not(Equal(Const(one), Const(other))))


def _member(evidence: Evidence, kind: Property, who: Term, why: str) -> Link:
    assert isinstance(who, Const)
    text = f"it is taken that {evidence.names[who.name]} {evidence.uses[kind].text}, {why}"
    return Link("class", text, substitute(kind.formula, {Var("x"): who}))


def people(evidence: Evidence) -> Iterator[Link]:
    """Someone with a personal name, of whom no class is given, is a person."""
    for noun in sorted(lexicon.ANYONE):
        for kind in evidence.worded(("be", noun), ()):
            for name, text in evidence.names.items():
                if text[0].isupper() and name.split("_")[0] in lexicon.MALE | lexicon.FEMALE:
                    yield _member(evidence, kind, Const(name), "going by the name")


def days(evidence: Evidence) -> Iterator[Link]:
    for kind in evidence.worded(("be", "day"), ()):
        for name in sorted(lexicon.WEEKDAYS & evidence.names.keys()):
            yield _member(evidence, kind, Const(name), "going by the name")


def _rules(evidence: Evidence) -> Iterator[tuple[Sense, Property, list[Property]]]:
    """Each rule about a class, with that class and the rule's other wordings."""
    for part, sense in zip(evidence.parts, evidence.senses, strict=True):
        heads = {fact[1] for fact in sense.told if fact[0] in ("ruled", "topic")}
        said = properties_of(sense) if heads and not part.statement else []
        for kind, wording in said:
            noun = wording.text.startswith(("is a ", "is an ")) and kind.words[-1] in heads
            if noun and wording.role.startswith("condition") and kind.arity == 1:
                rest = [p for p, _ in said if p.arity == 1 and not {*p.words} <= {*kind.words}]
                if wording.role == "condition" or len(kind.words) == 2:
                    yield sense, kind, rest


def memberships(evidence: Evidence) -> Iterator[Link]:
    """A story about horses that never says who is one is taken to be about horses.

    The premises must say of the individual what the rules about that class speak of. No rule may
    grant a permission, impose a duty or make an exception, and nothing may turn on who is in the
    class.
    """
    uses = evidence.uses
    rules: dict[Property, list[tuple[Sense, list[Property]]]] = {}
    for sense, kind, rest in _rules(evidence):
        rules.setdefault(kind, []).append((sense, rest))
    asked = {found.words for found, use in uses.items() if "statement" in use.roles}
    for kind, about in rules.items():
        setting = len(about) >= _SETTING
        exact = any(is_binding(sense) if setting else is_exact(sense) for sense, _ in about)
        at_issue = uses[kind].subjects or "result" in uses[kind].roles or kind.words in asked
        if exact or (
            at_issue and not (setting and evidence.is_loose) and not _is_story(evidence, kind)
        ):
            continue
        counts = Counter(
            who
            for words in {found.words for _, rest in about for found in rest}
            for who in {who for found in evidence.by_words[words] for who in uses[found].subjects}
        )
        framed = any(fact[0] == "topic" for sense, _ in about for fact in sense.told)
        for who in sorted(counts, key=str):
            named = isinstance(who, Const) and evidence.names[who.name][0].isupper()
            if named and (counts[who] >= 2 or framed or evidence.is_loose or setting):
                yield _member(evidence, kind, who, "like those that the rules are about")


def _is_story(evidence: Evidence, kind: Property) -> bool:
    """Whether a loose text only mentions the class in passing, as in "is a rare orchid"."""
    uses = evidence.uses[kind]
    return evidence.is_loose and "statement" not in uses.roles and len(uses.contexts) <= 1
