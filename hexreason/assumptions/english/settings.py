"""Classes that a text leaves unsaid: the one that all its rules are about, or one in a name."""

from collections import Counter
from collections.abc import Iterator

from hexreason.assumptions.english.evidence import Evidence, Link, is_binding
from hexreason.logic.formula import (
    And,
    Apply,
    Atom,
    Const,
    Equal,
    ForAll,
    Formula,
    Implies,
    Not,
    Or,
    Term,
    Var,
    Xor,
)
from hexreason.logic.walk import atoms, terms

Position = tuple[str, int]
"""A predicate or function, and one of its arguments."""
_RULES = 3
"""A class with this many rules about it is the setting of the whole text."""
_MAX_SENTENCES = 60


def _conjuncts(formula: Formula) -> list[Formula]:
    if isinstance(formula, And):
        return [item for part in formula.parts for item in _conjuncts(part)]
    return [formula]


def _positions(formula: Formula, who: Term) -> set[Position]:
    uses: list[Atom | Apply] = [*atoms(formula)]
    uses += (term for term in terms(formula) if isinstance(term, Apply))
    return {(use.name, place) for use in uses for place, arg in enumerate(use.args) if arg == who}


def _classes(evidence: Evidence) -> dict[str, str]:
    """The predicate of each noun, and its English."""
    return {
        found.formula.name: uses.text
        for found, uses in evidence.uses.items()
        if isinstance(found.formula, Atom)
        and found.formula.args == (Var("x"),)
        and uses.text.startswith(("is a ", "is an "))
    }


def _settings(evidence: Evidence, classes: dict[str, str]) -> dict[str, set[Position]]:
    """The classes on which nothing turns alone, and what their rules say of a member."""
    counts: Counter[str] = Counter()
    said: dict[str, set[Position]] = {}
    decisive: set[str] = set()
    for part, sense in zip(evidence.parts, evidence.senses, strict=True):
        formula = None if part.statement else sense.line.formula
        for rule in _conjuncts(formula) if formula else ():
            if not (isinstance(rule, ForAll) and isinstance(rule.body, Implies)):
                continue
            conditions, result = _conjuncts(rule.body.left), rule.body.right
            divides = isinstance(result, (Or, Xor))
            for outcome in result.parts if isinstance(result, Or) else (result,):
                alone = outcome.body if isinstance(outcome, Not) else outcome
                if isinstance(alone, Atom):
                    decisive.add(alone.name)
            for one in conditions:
                if isinstance(one, Atom) and one.name in classes and one.args == (Var(rule.var),):
                    counts[one.name] += 1
                    said.setdefault(one.name, set()).update(_positions(rule, Var(rule.var)))
                    if is_binding(sense) or (len(conditions) == 1 and not divides):
                        decisive.add(one.name)
    return {name: said[name] for name in said if counts[name] >= _RULES and name not in decisive}


def members(evidence: Evidence) -> Iterator[Link]:
    """Where every rule is about horses of some sort, whoever is described in its terms is one."""
    if len(evidence.parts) > _MAX_SENTENCES:
        return
    classes = _classes(evidence)
    read = [
        (part.statement, sense.line.formula)
        for part, sense in zip(evidence.parts, evidence.senses, strict=True)
        if sense.line.formula
    ]
    asked = {atom for statement, formula in read if statement for atom in atoms(formula)}
    facts = [part for statement, formula in read if not statement for part in _conjuncts(formula)]
    for name, said in _settings(evidence, classes).items():
        for key, text in evidence.names.items():
            member = Atom(name, (Const(key),))
            if not text[0].isupper() or member in asked or {member, Not(member)} & {*facts}:
                continue
            otherwise = any(
                Atom(other, member.args) in facts and (other, 0) not in said for other in classes
            )
            if not otherwise and any(_positions(fact, Const(key)) & said for fact in facts):
                why = "like those that the rules are about"
                yield Link("class", f"it is taken that {text} {classes[name]}, {why}", member)


def labels(evidence: Evidence) -> Iterator[Link]:
    """ "Gate 4" is a gate, and "the musical Cats" is a musical and is Cats."""
    for key, text in evidence.names.items():
        noun, *rest = text.removeprefix("the ").split() or [""]
        numbered = len(rest) == 1 and (len(rest[0]) == 1 or rest[0].isdigit())
        titled = text.startswith("the ") and noun.islower() and rest and all(map(str.istitle, rest))
        for kind in evidence.worded(("be", noun.lower()), ()) if numbered or titled else ():
            english = evidence.uses[kind].text
            if isinstance(kind.formula, Atom) and english.startswith(("is a ", "is an ")):
                note = f"it is taken that {text} {english}, going by the name"
                yield Link("class", note, Atom(kind.formula.name, (Const(key),)))
                short = key.partition("_")[2]
                if titled and short in evidence.names:
                    note = f"{evidence.names[short]} is taken to be {text}"
                    yield Link("name", note, Equal(Const(short), Const(key)))
