"""Single facts that would settle an open statement."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, product

from hexreason.english.paraphrase import Paraphraser
from hexreason.explain.explanation import Settler
from hexreason.explain.problem import Deadline
from hexreason.hexagon.anchor import hexagon_of
from hexreason.hexagon.positions import A, E, I, O, Triple
from hexreason.logic.formula import (
    FALSE,
    Atom,
    Compare,
    Const,
    Equal,
    Formula,
    Not,
    Term,
    Var,
    negate,
)
from hexreason.logic.links import nearest_first
from hexreason.logic.prover import Prover, prover
from hexreason.logic.verdict import Logic, Verdict
from hexreason.logic.walk import constants, free_variables, subformulas, substitute, terms

MOST_EACH_WAY = 4
_MOST_CANDIDATES = 240


def settlers(
    premises: Sequence[Formula],
    statement: Formula,
    logic: Logic,
    words: Paraphraser,
    deadline: Deadline,
) -> list[Settler]:
    """Each is consistent with the premises, is enough with them, and is not the statement itself.

    Those nearest to the statement come first. The list is not promised to be complete.
    """
    goals = {Verdict.TRUE: statement, Verdict.FALSE: negate(statement)}
    candidates = list(islice(_candidates(premises, statement), _MOST_CANDIDATES))
    candidates = [fact for fact in dict.fromkeys(candidates) if fact not in goals.values()]
    found: dict[Verdict, list[Settler]] = {verdict: [] for verdict in goals}
    stated = range(len(premises))
    loaded = [*premises, *candidates, *goals.values()]
    asked = [*goals.values(), *candidates]
    with prover(loaded, asked, logic=logic, timeout=deadline.remaining) as session:
        for place, fact in enumerate(candidates, len(premises)):
            for side, (verdict, goal) in enumerate(goals.items(), len(loaded) - 2):
                if (
                    len(found[verdict]) < MOST_EACH_WAY
                    and _quickly(session, goal, [*stated, place])
                    and _quickly(session, FALSE, [*stated, place]) is False
                    and not (_quickly(session, goal, [place]) and _quickly(session, fact, [side]))
                ):
                    text = f"{verdict} if {words.clause(fact)}."
                    found[verdict].append(Settler(verdict=verdict, text=text, formula=fact))
    return [*found[Verdict.TRUE], *found[Verdict.FALSE]]


def _quickly(session: Prover, goal: Formula, among: Sequence[int]) -> bool | None:
    return session.proves_each([goal], among, settled=lambda _: True)[0]


def _candidates(premises: Sequence[Formula], statement: Formula) -> Iterator[Formula]:
    """Facts about the named individuals and, for a general statement, about its subject class."""
    hexagon = hexagon_of(statement)
    near = [statement, *(premises[place] for place in nearest_first(premises, [statement]))]
    names = list(dict.fromkeys(name for formula in near for name in constants(formula)))
    patterns = dict.fromkeys(
        part
        for formula in near
        for part in subformulas(formula)
        if isinstance(part, (Atom, Compare, Equal))
    )
    seen: set[Formula] = set()
    own = constants(statement) or names
    for fact in chain(
        () if hexagon.collapsed else _about_the_class(hexagon.triple, list(patterns)),
        (fact for among in (own, names) for p in patterns for fact in _ground(p, among, names)),
    ):
        if fact not in seen:
            seen.add(fact)
            yield fact


def _ground(pattern: Formula, among: Sequence[str], names: Sequence[str]) -> Iterator[Formula]:
    """The pattern and its denial, with the first variable from `among` and the rest any name."""
    free = free_variables(pattern)
    variables = [t for t in dict.fromkeys(terms(pattern)) if isinstance(t, Var) and t.name in free]
    if isinstance(pattern, (Equal, Compare)) and any(
        isinstance(side, Var) for side in (pattern.left, pattern.right)
    ):
        return
    for chosen in product(*[among, *[names] * len(variables)][: len(variables)]):
        changes: dict[Term, Term] = dict(zip(variables, map(Const, chosen), strict=True))
        yield from (fact := substitute(pattern, changes), Not(fact))


def _about_the_class(triple: Triple, patterns: Sequence[Formula]) -> Iterator[Formula]:
    for pattern in patterns:
        if len(free := free_variables(pattern)) == 1:
            trait = substitute(pattern, {Var(next(iter(free))): Var(triple.variable)})
            if trait not in (triple.subject, triple.trait):
                other = Triple(triple.variable, triple.subject, trait)
                yield from (other.formula(position) for position in (A, E, I, O))
