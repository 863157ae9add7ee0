"""Assumptions about who is who, and who is what."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from hexreason.assumptions.english.evidence import (
    Evidence,
    Link,
    Property,
    is_binding,
    is_exact,
    properties_of,
)
from hexreason.english import lexicon
from hexreason.english.dictionary import lemmas
from hexreason.english.sense import Sense
from hexreason.english.sentences import TITLES
from hexreason.logic.formula import TRUE, Const, Equal, Not, Number, Or, Term, Var, Xor
from hexreason.logic.walk import atoms, subformulas, substitute

Words = tuple[str, ...]
_FIRST_NAMES = lexicon.MALE | lexicon.FEMALE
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
        if evidence.is_loose and len(words) == 2 and names.get(words[0], "x")[0].isupper():
            # "The Jaziel plant" is Jaziel.
            longer.setdefault(words[0], []).extend([name] * text.startswith("the "))
        personal = words[0] in TITLES or words[0] in _FIRST_NAMES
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
                if text[0].isupper() and name.split("_")[0] in _FIRST_NAMES:
                    yield _member(evidence, kind, Const(name), "going by the name")


def namesakes(evidence: Evidence) -> Iterator[Link]:
    """In "Kangaroo is an animal", the name of a class stands for a member of it."""
    for name, text in evidence.names.items():
        for kind in evidence.worded(("be", *name.split("_")), ()):
            is_class = evidence.uses[kind].text.startswith(("is a ", "is an "))
            if is_class and not text.startswith("the ") and name not in _FIRST_NAMES:
                yield _member(evidence, kind, Const(name), "going by the name")


def misspellings(evidence: Evidence) -> Iterator[Link]:
    """In a loose text, names that differ by a doubled letter or two swapped ones."""
    alike: dict[tuple[str, ...], str] = {}
    for name, text in evidence.names.items() if evidence.is_loose else ():
        letters = re.sub(r"(.)\1", r"\1", name)
        if text[0].isupper() and len(name) >= 5 and name.isalpha():
            other = alike.setdefault((letters[:2], letters[-1], *sorted(letters)), name)
            if other != name:
                note = f"{text} is taken to be a spelling of {evidence.names[other]}"
                yield Link("name", note, Equal(Const(name), Const(other)))


def days(evidence: Evidence) -> Iterator[Link]:
    for kind in evidence.worded(("be", "day"), ()):
        for name in sorted(lexicon.WEEKDAYS & evidence.names.keys()):
            yield _member(evidence, kind, Const(name), "going by the name")


class _Rule(NamedTuple):
    """A rule about a class."""

    sense: Sense
    conditions: set[Words]
    """What it asks of a member besides being one."""
    results: set[Words]

    @property
    def divides(self) -> bool:
        """Whether it offers alternatives, as "every horse is either fast or strong" does."""
        formula = self.sense.line.formula or TRUE
        return any(isinstance(part, (Or, Xor)) for part in subformulas(formula))


def _rules(evidence: Evidence) -> dict[Property, list[_Rule]]:
    rules: dict[Property, list[_Rule]] = {}
    for part, sense in zip(evidence.parts, evidence.senses, strict=True):
        heads = {fact[1] for fact in sense.told if fact[0] in ("ruled", "topic")}
        said = properties_of(sense) if heads and not part.statement else []
        for kind, wording in said:
            noun = wording.text.startswith(("is a ", "is an ")) and kind.words[-1] in heads
            whole = wording.role == "condition"
            if noun and kind.arity == 1 and (whole or wording.role == "condition modifier"):
                rest = [(p.words, w.role) for p, w in said if not {*p.words} <= {*kind.words}]
                conditions = {words for words, role in rest if role.startswith("condition")}
                conditions = {words for words in conditions if words[-1] not in heads}
                results = {words for words, role in rest if role.startswith("result")}
                rules.setdefault(kind, []).append(_Rule(sense, conditions, results))
    return rules


def _is_setting(evidence: Evidence, kind: Property, rules: list[_Rule]) -> bool:
    """Whether a class only sets the scene for its rules, so that nothing turns on being in it."""
    uses, many = evidence.uses[kind], len(rules) >= _SETTING
    if any(is_binding(rule.sense) if many else is_exact(rule.sense) for rule in rules):
        return False
    plain = sum(not rule.conditions and not rule.divides for rule in rules)
    if plain and not (
        evidence.is_loose and (plain * 2 < len(rules) or kind.words[1:] == ("human",))
    ):
        return False
    if "statement" in uses.roles or uses.subjects or "result" in uses.roles:
        in_passing = "statement" not in uses.roles and len(uses.contexts) <= len(rules)
        return evidence.is_loose and (many or in_passing)
    return True


def memberships(evidence: Evidence) -> Iterator[Link]:
    """A story about horses that never says who is one is taken to be about horses.

    The premises must say of the individual what the rules about that class ask for, and must
    not call it something else that no rule is about.
    """
    otherwise = {
        who
        for uses in evidence.uses.values()
        if uses.roles == {"fact"} and uses.text.startswith(("is a ", "is an "))
        for who in uses.subjects
    }

    def said_of(wordings: set[Words]) -> Counter[Term]:
        groups = (evidence.by_words[words] for words in wordings)
        return Counter(
            who for group in groups for who in {w for p in group for w in evidence.uses[p].subjects}
        )

    for kind, rules in _rules(evidence).items():
        if not _is_setting(evidence, kind, rules):
            continue
        asked = {w for r in rules for w in r.conditions or (r.results if r.divides else ())}
        counts = said_of(asked | {words for rule in rules for words in rule.results})
        framed = any(fact[0] == "topic" for rule in rules for fact in rule.sense.told)
        sure = framed or evidence.is_loose or len(rules) >= _SETTING
        for who in sorted(counts if framed else said_of(asked), key=str):
            named = isinstance(who, Const) and evidence.names[who.name][0].isupper()
            if named and (framed or who not in otherwise) and (sure or counts[who] >= 2):
                yield _member(evidence, kind, who, "like those that the rules are about")
