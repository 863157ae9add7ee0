"""The one state machine. Every method, baseline and ablation is this graph with other agents."""

from typing import Any, TypeAlias, get_args, get_type_hints

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from hexreason.agents.case import DEEP, NODES, QUICK, TIEBREAK
from hexreason.graph import routers
from hexreason.graph.nodes import Nodes, most_steps
from hexreason.graph.state import Answered, Asked, State

Graph: TypeAlias = CompiledStateGraph[State, None, Asked, Answered]


def build_graph(nodes: Nodes, checkpointer: BaseCheckpointSaver[Any] | None = None) -> Graph:
    """The compiled graph: `{"question": ...}` in, and `{"trace": ...}` out."""
    graph = StateGraph(State, input_schema=Asked, output_schema=Answered)
    graph.add_node("structure", nodes.structure, input_schema=Asked)
    for name in NODES[1:]:
        graph.add_node(name, getattr(nodes, name))

    # A method's own nodes take over the edges into the node that they stand before.
    entry = {name: name for name in (*NODES, END)}
    for node in reversed(nodes.added):
        graph.add_node(node.name, nodes.runner(node))
        graph.add_edge(node.name, entry[node.before])
        entry[node.before] = node.name

    def branch(source: str, router: routers.Router) -> None:
        targets = get_args(get_type_hints(router)["return"])
        graph.add_conditional_edges(source, router, {target: entry[target] for target in targets})

    graph.add_edge(START, "structure")
    graph.add_edge("structure", entry["translate"])
    branch("translate", routers.after_translate)
    graph.add_edge("plan", entry["solve"])
    graph.add_edge("solve", entry["direct_resolution"])
    branch("direct_resolution", routers.after_direct_resolution)
    branch(QUICK, routers.after_quick_reflection)
    branch(DEEP, routers.after_deep_reflection)
    if nodes.only_forward:
        graph.add_edge(TIEBREAK, END)
    else:
        branch(TIEBREAK, routers.after_own_tiebreak)
    longest_way_round = len(NODES) + len(nodes.added)
    compiled = graph.compile(checkpointer, name="hexreason")
    return compiled.with_config(recursion_limit=(most_steps(nodes.setup) + 1) * longest_way_round)
