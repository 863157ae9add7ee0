"""Looking for a proof as a person would: directly if possible, and supposing as little as can be.

Nothing here is trusted. `confirm` puts every step that comes of it before the prover.
"""

from collections.abc import Callable, Iterator, Sequence

from hexreason.explain.chaining import Chain
from hexreason.explain.explanation import Rule
from hexreason.explain.facts import Deduced, Facts, canonical, leaves, opened
from hexreason.explain.problem import Deadline, OutOfTime, Problem
from hexreason.explain.wording import letters
from hexreason.logic.formula import (
    FALSE,
    TRUE,
    And,
    Const,
    Exists,
    ForAll,
    Formula,
    Iff,
    Implies,
    Or,
    Term,
    Xor,
    negate,
)
from hexreason.logic.negation import inward
from hexreason.logic.walk import constants, substitute

_DEEPEST_SPLIT = 12
_MOST_TRIES = 40


def search(problem: Problem, given: Sequence[Deduced], deadline: Deadline) -> Deduced | None:
    """The last step of a proof from `given`, or None if none was found in time."""
    formulas = [*problem.given, problem.goal]
    taken = {name for formula in formulas for name in constants(formula)}
    chain = Chain(Facts(problem.logic == "forward", deadline), letters(taken))
    try:
        for formula in formulas:
            chain.facts.mention(formula)
        for node in given:
            chain.learn(node.formula, node)
        return (
            _prove(chain, problem.goal, 1)
            or _prove(chain, problem.goal, 2)
            or _grind(chain, problem.goal)
        )
    except (OutOfTime, RecursionError):
        return None


def _prove(chain: Chain, goal: Formula, effort: int) -> Deduced | None:
    """A step that says the goal or, failing that, a contradiction.

    `effort` bounds the nesting of suppositions that the goal's own shape does not call for.
    """
    if found := _directly(chain, goal) or _by_shape(chain, goal, effort):
        return found
    if effort == 0 or chain.facts.forward:
        return None
    return (
        _by_cases(chain, goal, effort - 1)
        or _by_either_example(chain, goal)
        or _by_reductio(chain, goal, lambda inner: _prove(inner, FALSE, effort - 1))
        or _by_lemma(chain, goal, effort)
    )


def _directly(chain: Chain, goal: Formula) -> Deduced | None:
    chain.run(goal)
    value = chain.facts.value(goal)
    if not (value and value[0]):
        return chain.contradiction
    grounds = tuple(dict.fromkeys(_with_examples(chain, goal) or value[1]))
    if len(grounds) == 1 and grounds[0].formula == goal and grounds[0].rule:
        return grounds[0]
    rule: Rule = "example" if _needs_example(chain, goal) else "combination"
    if goal in chain.facts.known:
        rule = "instance" if isinstance(inward(grounds[0].formula), ForAll) else "restatement"
        rule = "restatement" if grounds[0].formula == goal else rule
    return chain.infer(goal, rule, grounds)


def _needs_example(chain: Chain, claim: Formula) -> bool:
    return isinstance(plain := inward(claim), Exists) and canonical(plain) not in chain.facts.known


def _with_examples(chain: Chain, goal: Formula) -> list[Deduced]:
    """Grounds for a conjunction or disjunction that is plain to see, an example being a step."""
    grounds: list[Deduced] = []
    if isinstance(plain := inward(goal), (And, Or)) and goal not in chain.facts.known:
        for part in plain.parts:
            if (value := chain.facts.value(part)) and value[0]:
                example = _needs_example(chain, part)
                grounds += [chain.infer(part, "example", value[1])] if example else value[1]
                if isinstance(plain, Or):
                    break
    return grounds


def _suppose(
    chain: Chain, formula: Formula, rule: Rule = "supposition", names: Sequence[str] = ()
) -> tuple[Chain, Deduced]:
    inner, node = chain.branch(), chain.infer(formula, rule)
    node.rests_on |= {node}
    inner.introduce(node, names)
    inner.facts.mention(formula)
    inner.learn(formula, node)
    return inner, node


def _by_shape(chain: Chain, goal: Formula, effort: int) -> Deduced | None:
    """Argue as the goal's main connective asks."""
    match plain := inward(goal):
        case ForAll():
            variables, body = opened(plain)
            names = [next(chain.fresh) for _ in variables]
            changes: dict[Term, Term] = dict(zip(variables, map(Const, names), strict=True))
            body = substitute(body, changes)
            left, right = (body.left, body.right) if isinstance(body, Implies) else (TRUE, body)
            inner, first = _suppose(chain, left, names=names)
            last = _prove(inner, right, effort)
            return last and chain.infer(goal, "generalisation", blocks=[(first, last)])
        case Implies(left, right):
            inner, first = _suppose(chain, left)
            last = _prove(inner, right, effort)
            return last and chain.infer(goal, "conditional proof", blocks=[(first, last)])
        case Iff(left, right):
            return _each(chain, goal, [Implies(left, right), Implies(right, left)], effort)
        case And(parts):
            return _each(chain, goal, parts, effort)
        case Or(parts):
            for part in parts:
                if found := _directly(chain, part) or _by_shape(chain, part, 0):
                    return chain.infer(goal, "combination", (found,))
    return None


def _each(chain: Chain, goal: Formula, parts: Sequence[Formula], effort: int) -> Deduced | None:
    grounds: list[Deduced] = []
    for part in parts:
        if (value := chain.facts.value(part)) and value[0]:
            grounds += value[1]
        elif found := _prove(chain, part, effort):
            grounds.append(found)
        else:
            return None
    return chain.infer(goal, "combination", tuple(grounds))


def _splits(chain: Chain) -> Iterator[tuple[Sequence[Formula], tuple[Deduced, ...]]]:
    """Sets of cases that cover every possibility, each with the steps that show so."""
    for formula, node in list(chain.waiting.items()):
        if isinstance(formula, Xor):
            yield (formula.left, formula.right), (node,)
        elif isinstance(formula, Or):
            values = [(part, chain.facts.value(part)) for part in formula.parts]
            excluded = (ground for _, value in values if value for ground in value[1])
            yield [part for part, value in values if not value], (node, *excluded)


def _undecided(chain: Chain, goal: Formula) -> list[Formula]:
    """Atoms and quantified formulas that would let a waiting rule fire, commonest first."""
    counts: dict[Formula, int] = {}
    for formula in (*chain.waiting, goal):
        for leaf in leaves(formula):
            counts[leaf] = counts.get(leaf, 0) + 1
    open_leaves = [leaf for leaf in counts if not chain.facts.value(leaf)]
    return sorted(open_leaves, key=lambda leaf: -counts[leaf])


def _by_cases(chain: Chain, goal: Formula, effort: int) -> Deduced | None:
    for _, (cases, grounds) in zip(range(_MOST_TRIES), _splits(chain), strict=False):
        if found := _cases(chain, goal, cases, grounds, lambda inner: _prove(inner, goal, effort)):
            return found
    return None


def _by_either_example(chain: Chain, goal: Formula) -> Deduced | None:
    """Something exists whichever way an open question goes."""
    if not isinstance(plain := inward(goal), Exists):
        return None
    possible = (case for case in chain.facts.instances(plain) if not chain.facts.value(case))
    atoms = dict.fromkeys(leaf for case in possible for leaf in leaves(case))
    for atom in [atom for atom in atoms if not chain.facts.value(atom)][:_MOST_TRIES]:
        cases = (atom, negate(atom))
        if found := _cases(chain, goal, cases, (), lambda inner: _directly(inner, goal)):
            return found
    return None


def _cases(
    chain: Chain,
    goal: Formula,
    cases: Sequence[Formula],
    grounds: tuple[Deduced, ...],
    attempt: Callable[[Chain], Deduced | None],
) -> Deduced | None:
    blocks = []
    for case in cases:
        inner, first = _suppose(chain, case, "case")
        if (last := attempt(inner)) is None:
            return None
        if first not in last.rests_on:
            return last
        blocks.append((first, last))
    return chain.infer(goal, "cases", grounds, blocks)


def _by_reductio(
    chain: Chain, goal: Formula, refute: Callable[[Chain], Deduced | None]
) -> Deduced | None:
    if goal == FALSE:
        return None
    inner, first = _suppose(chain, negate(goal))
    last = refute(inner)
    return last and chain.infer(goal, "reductio", blocks=[(first, last)])


def _by_lemma(chain: Chain, goal: Formula, effort: int) -> Deduced | None:
    """Settle a side question by reductio, and go on from there."""
    for leaf in _undecided(chain, goal)[:_MOST_TRIES]:
        for lemma in (negate(leaf), leaf):
            if found := _by_reductio(chain, lemma, lambda inner: _directly(inner, FALSE)):
                chain.learn(lemma, found)
                return _prove(chain, goal, effort)
    return None


def _grind(chain: Chain, goal: Formula) -> Deduced | None:
    """The last resort: deny the goal, and split until every case is absurd."""

    def refute(inner: Chain, depth: int = _DEEPEST_SPLIT) -> Deduced | None:
        if found := _directly(inner, FALSE):
            return found
        if depth == 0 or not (undecided := _undecided(inner, TRUE)):
            return None
        cases = (undecided[0], negate(undecided[0]))
        return _cases(inner, FALSE, cases, (), lambda deeper: refute(deeper, depth - 1))

    if chain.facts.forward:
        return None
    return refute(chain) if goal == FALSE else _by_reductio(chain, goal, refute)
