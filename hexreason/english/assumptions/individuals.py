"""Assumptions about who is who, and who is what."""

from collections.abc import Iterator
from itertools import combinations

from hexreason.english import lexicon
from hexreason.english.assumptions.evidence import DEONTIC, Evidence, Property, properties_of
from hexreason.english.reading import Link
from hexreason.english.sentences import TITLES
from hexreason.logic.formula import Atom, Const, Equal, Not, Number, Term, Var
from hexreason.logic.walk import atoms, subformulas, substitute

_MAX_NAMES = 30


def presuppositions(evidence: Evidence) -> Iterator[Link]:
    """ "The red van", in the statement, is red and a van."""
    for part, sense in zip(evidence.parts[::-1], evidence.senses[::-1], strict=True):
        if not part.statement:
            break
        for formula in sense.presupposed:
            terms = (term for atom in atoms(formula) for term in atom.args)
            who = next((sense.names[t.name] for t in terms if isinstance(t, Const)), "each thing")
            yield Link("description", f"{who} is taken to be as the statement describes it", formula)


def _aliases(evidence: Evidence) -> dict[str, str]:
    """Each short name that is the beginning or end of exactly one longer name."""
    longer: dict[str, list[str]] = {}
    names = evidence.names
    for name, text in names.items():
        words = name.split("_")
        proper = text[0].isupper()
        plain = [word for word in words if word not in TITLES]
        shorts = {"_".join(words[1:]), plain[-1] if plain else "", "_".join(plain)}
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
        longer = {short: [n for n in longs if n in asked] or longs for short, longs in longer.items()}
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


def memberships(evidence: Evidence) -> Iterator[Link]:
    """A story about horses that never says who is one is taken to be about horses.

    The class must be one that nobody is said to be in or out of, the rule must grant no permission
    and impose no duty, and the premises must say of the individual what the rule speaks of.
    """
    uses = evidence.uses
    for part, sense in zip(evidence.parts, evidence.senses, strict=True):
        heads = {fact[1] for fact in sense.told if fact[0] in ("ruled", "topic")}
        if part.statement or not heads or ("exception",) in sense.told:
            continue
        said = properties_of(sense)
        if any(DEONTIC.intersection(found.modals) for found, _ in said):
            continue
        kinds = [
            found
            for found, wording in said
            if found.words[-1] in heads and wording.text.startswith(("is a ", "is an "))
        ]
        rest = [found for found, _ in said if found not in kinds and found.arity == 1]
        counts: dict[Term, int] = {}
        for words in dict.fromkeys(found.words for found in rest):
            for who in {w for found in evidence.by_words[words] for w in uses[found].subjects}:
                counts[who] = counts.get(who, 0) + 1
        framed = any(fact[0] == "topic" for fact in sense.told)
        for kind in kinds:
            stated = uses[kind].roles - {"condition", "implied"} and not evidence.is_loose
            if not isinstance(kind.formula, Atom) or stated or "statement" in uses[kind].roles:
                continue
            for who, count in sorted(counts.items(), key=str):
                named = isinstance(who, Const) and evidence.names[who.name][0].isupper()
                if named and who not in uses[kind].subjects and (count >= 2 or framed or evidence.is_loose):
                    yield _member(evidence, kind, who, "like those that the rule is about")
