"""Estimating how long a chain of reasoning will be, before any is done."""

from typing import TypeAlias

from hexreason.hexagon.anchor import hexagon_of
from hexreason.logic.formula import And, Exists, ForAll, Formula, Not
from hexreason.logic.walk import children, predicates
from hexreason.records.translation import Translation

_Node: TypeAlias = tuple[str, int] | int | str
"""A predicate, the place of a rule, or the goal."""
_GOAL = "goal"


def chain_length(translation: Translation) -> int:
    """How many rules lie on the shortest ways from the statement's trait back to what is known.

    The dependency graph joins each rule to the predicates in it, with no direction, since a rule
    may also be used in contraposition. Known are the predicates of facts and of the subject class.
    """
    import networkx as nx

    if translation.statement.formula is None:
        return 0
    triple = hexagon_of(translation.statement.formula).triple
    graph: nx.Graph[_Node] = nx.Graph()
    graph.add_node(_GOAL)
    graph.add_edges_from((_GOAL, predicate) for predicate in predicates(triple.trait))
    known: set[_Node] = {*predicates(triple.subject)}
    for place, premise in enumerate(translation.premises):
        if premise.formula is None:
            continue
        if _is_fact(premise.formula):
            known.update(predicates(premise.formula))
        else:
            graph.add_edges_from((place, predicate) for predicate in predicates(premise.formula))
    parents = {child: parent for parent, child in nx.bfs_edges(graph, _GOAL)}
    on_the_way: set[_Node] = set()
    for start in known:
        node = start
        while node in parents and node not in on_the_way:
            on_the_way.add(node)
            node = parents[node]
    return sum(isinstance(node, int) for node in on_the_way)


def _is_fact(formula: Formula) -> bool:
    """Whether it asserts its parts outright, with no condition and no choice."""
    if isinstance(formula, And | Exists | ForAll):
        return all(map(_is_fact, children(formula)))
    return not children(formula.body if isinstance(formula, Not) else formula)
