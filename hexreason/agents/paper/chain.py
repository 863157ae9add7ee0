"""Estimating how long a chain of reasoning will be, before any is done."""

from hexreason.agents.translation import Translation
from hexreason.logic.walk import predicates

_STATEMENT = "statement"


def chain_length(translation: Translation) -> int:
    """How many rules lie on the shortest ways from the statement to the facts connected with it.

    The dependency graph joins each rule to the predicates in it. A premise with a single predicate
    is a fact. Edges have no direction, since a rule may also be used in contraposition.
    """
    import networkx as nx

    graph: nx.Graph[int | str | tuple[str, int]] = nx.Graph()
    graph.add_node(_STATEMENT)
    facts = set()
    if translation.statement.formula is not None:
        graph.add_edges_from((_STATEMENT, p) for p in predicates(translation.statement.formula))
    for place, premise in enumerate(translation.premises):
        used = [] if premise.formula is None else predicates(premise.formula)
        if len(used) == 1:
            facts.update(used)
        else:
            graph.add_edges_from((place, predicate) for predicate in used)
    parents = dict(nx.bfs_predecessors(graph, _STATEMENT))
    visited: set[int | str | tuple[str, int]] = set()
    for fact in facts:
        node: int | str | tuple[str, int] = fact
        while node in parents and node not in visited:
            visited.add(node)
            node = parents[node]
    return sum(isinstance(node, int) for node in visited)
