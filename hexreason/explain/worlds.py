"""A world each way, cut down to the facts that bear on the statement.

The facts kept are those that decide the statement, and then those that keep each premise true
wherever it touches a fact already kept.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import combinations

from hexreason.english.paraphrase import Paraphraser
from hexreason.explain.evaluation import UNNAMED, Binding, ThinnedWorld
from hexreason.explain.explanation import Fact, Scenario
from hexreason.explain.problem import Deadline, OutOfTime
from hexreason.explain.wording import letters
from hexreason.logic.domain import Bearing, bearing, is_numeric
from hexreason.logic.formula import (
    And,
    Compare,
    Const,
    Date,
    Equal,
    Exists,
    ForAll,
    Formula,
    Implies,
    Not,
    Order,
    Term,
    conjoin,
    for_all,
    negate,
)
from hexreason.logic.months import months_moved
from hexreason.logic.negation import inward
from hexreason.logic.prover import prover
from hexreason.logic.quantities import nonzero_divisors
from hexreason.logic.walk import (
    atoms,
    children,
    constants,
    free_variables,
    operands,
    substitute,
    terms,
)
from hexreason.logic.world import World

MOST_FACTS = 12
_MOST_NAMES_KEPT_APART = 40
_MOST_INDIVIDUALS_TO_THIN, _MOST_FACTS_TO_THIN = 8, 120
_TABLED: dict[Order, Date] = {">": Date(datetime(1920, 1, 1)), "<": Date(datetime(2080, 1, 1))}
"""Between these, the prover knows the length of every month."""

Instance = tuple[Formula, Binding]


def scenario(
    premises: Sequence[Formula],
    statement: Formula,
    holds: bool,
    words: Paraphraser,
    deadline: Deadline,
) -> Scenario | None:
    """A world of the premises in which the statement holds, or fails. None if none was found."""
    claim = statement if holds else negate(statement)
    formulas = [*premises, claim]
    if (world := _find(premises, claim, deadline.share(0.6))) is None:
        return None
    try:
        view = ThinnedWorld(world, formulas, deadline)
        if not view.satisfies(formulas):
            return None
        if not any(Bearing.COMPUTES in bearing(formula) for formula in formulas):
            _thin(view, formulas, drop_individuals=not (world.functions or world.values))
        literals = _sensible(_relevant(view, premises, claim), formulas)
    except (OutOfTime, ZeroDivisionError, KeyError):  # KeyError: the world lists no such amount
        return None
    shown = _by_individual(literals[:MOST_FACTS])
    names = dict.fromkeys(name for literal in shown for name in constants(literal))
    unnamed = [name for name in names if name.startswith(UNNAMED)]
    lettered = dict(zip(unnamed, letters(world.names), strict=False))
    changes: dict[Term, Term] = {Const(old): Const(new) for old, new in lettered.items()}
    shown = [substitute(literal, changes) for literal in shown]
    return Scenario(
        holds=holds,
        facts=tuple(Fact(text=words.sentence(literal), formula=literal) for literal in shown),
        unnamed=tuple(lettered.values()),
        omitted=len(literals) - len(shown),
    )


def _sensible(literals: list[Formula], formulas: Sequence[Formula]) -> list[Formula]:
    """Without the denials that put an individual where a number belongs: "Bo's age is not Bo"."""
    numeric = {
        (atom.name, place)
        for formula in formulas
        for atom in atoms(formula)
        for place, argument in enumerate(atom.args)
        if is_numeric(argument)
    }
    return [
        literal
        for literal in literals
        if not isinstance(literal, Not)
        or not any(
            (atom.name, place) in numeric and not is_numeric(argument)
            for atom in atoms(literal)
            for place, argument in enumerate(atom.args)
        )
    ]


def _find(premises: Sequence[Formula], claim: Formula, deadline: Deadline) -> World | None:
    """For choice, a world in which different names are different individuals.

    It is one in which nothing divides by zero, since no fact could show why such a formula holds.
    """
    formulas = [*premises, claim]
    names = list(dict.fromkeys(name for formula in formulas for name in constants(formula)))
    pairs = combinations(map(Const, names[:_MOST_NAMES_KEPT_APART]), 2)
    usual: list[Formula] = [Not(Equal(*pair)) for pair in pairs]
    moved = (operands(t)[0] for f in formulas for t in terms(f) if months_moved(t) is not None)
    usual += [
        _always(Compare(order, date, end)) for date in moved for order, end in _TABLED.items()
    ]
    defined = conjoin(_always(each) for formula in formulas for each in nonzero_divisors(formula))
    denial, stated = negate(claim), range(len(premises) + 1)
    with prover(
        [*premises, defined, conjoin(usual)], [denial], timeout=deadline.remaining
    ) as session:
        return session.world_against(denial) or session.world_against(denial, stated)


def _always(formula: Formula) -> Formula:
    return for_all(sorted(free_variables(formula)), formula)


def _thin(view: ThinnedWorld, formulas: Sequence[Formula], *, drop_individuals: bool) -> None:
    """Drop each unnamed individual, and then each fact, without which everything still holds."""
    for thing in list(view.domain) if drop_individuals else ():
        if thing not in view.terms and len(whole := view.domain) > 1:
            view.domain = [other for other in whole if other != thing]
            if not view.satisfies(formulas):
                view.domain = whole
    left = set(view.domain)
    view.facts = {fact for fact in view.facts if left.issuperset(fact[1])}
    if len(view.domain) > _MOST_INDIVIDUALS_TO_THIN or len(view.facts) > _MOST_FACTS_TO_THIN:
        return
    using: dict[str, list[Formula]] = {}
    for formula in formulas:
        for name in {atom.name for atom in atoms(formula)}:
            using.setdefault(name, []).append(formula)
    count = None
    while count != len(view.facts):
        count = len(view.facts)
        for fact in sorted(view.facts):
            view.facts.remove(fact)
            if not view.satisfies(using.get(fact[0], [])):
                view.facts.add(fact)


def _relevant(view: ThinnedWorld, premises: Sequence[Formula], claim: Formula) -> list[Formula]:
    claimed = list(_instances(view, claim, {}))
    telling = [(part, binding) for part, binding in claimed if not _vacuous(view, part, binding)]
    touching: dict[object, list[Instance]] = {}
    for instance in (*claimed, *(i for premise in premises for i in _instances(view, premise, {}))):
        for topic in dict.fromkeys(_topics(view, *instance)):
            touching.setdefault(topic, []).append(instance)
    queue = telling or claimed
    for instance in queue:
        for literal in view.judge(*instance)[1]:
            if literal not in view.kept:
                view.kept[literal] = None
                queue += touching.pop(_topic(literal), [])
    return list(view.kept)


def _vacuous(view: ThinnedWorld, part: Formula, binding: Binding) -> bool:
    """Whether this is a general claim about an individual outside its subject class."""
    return bool(binding) and isinstance(part, Implies) and not view.judge(part.left, binding)[0]


def _instances(view: ThinnedWorld, formula: Formula, binding: Binding) -> Iterator[Instance]:
    view.deadline.check()
    match plain := inward(formula):
        case And(parts):
            for part in parts:
                yield from _instances(view, part, binding)
        case ForAll(var, body):
            for thing in view.domain:
                yield from _instances(view, body, {**binding, var: thing})
        case _:
            yield plain, binding


def _topics(view: ThinnedWorld, formula: Formula, binding: Binding) -> Iterator[object]:
    if isinstance(formula, (ForAll, Exists)):
        for thing in view.domain:
            yield from _topics(view, formula.body, {**binding, formula.var: thing})
    elif parts := children(formula):
        for part in parts:
            yield from _topics(view, part, binding)
    else:
        yield from map(_topic, view.judge(formula, binding)[1])


def _topic(literal: Formula) -> object:
    """What a literal is about: its atom, or the term whose value it gives."""
    body = literal.body if isinstance(literal, Not) else literal
    return body.left if isinstance(body, Equal) else body


def _by_individual(literals: list[Formula]) -> list[Formula]:
    groups: dict[str, list[Formula]] = {}
    for literal in literals:
        groups.setdefault(next(iter(constants(literal)), ""), []).append(literal)
    return [literal for group in groups.values() for literal in group]
