"""The one state machine. Every method, baseline and ablation is this graph with other agents."""

from typing import Any, TypeAlias

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from hexreason.agents.roles import Team
from hexreason.graph.nodes import Nodes, most_steps
from hexreason.graph.routers import Routers
from hexreason.graph.state import Answered, Asked, State
from hexreason.records.config import Config

Graph: TypeAlias = CompiledStateGraph[State, None, Asked, Answered]


def build_graph(
    team: Team, config: Config, checkpointer: BaseCheckpointSaver[Any] | None = None
) -> Graph:
    """The compiled graph: `{"question": ...}` in, and `{"trace": ...}` out."""
    nodes, routers = Nodes(team, config), Routers(team)
    graph = StateGraph(State, input_schema=Asked, output_schema=Answered)
    graph.add_node("structure", nodes.structure, input_schema=Asked)
    graph.add_node("translate", nodes.translate)
    graph.add_node("plan", nodes.plan)
    graph.add_node("solve", nodes.solve)
    graph.add_node("direct_resolution", nodes.direct_resolution)
    graph.add_node("quick_reflection", nodes.quick_reflection)
    graph.add_node("deep_reflection", nodes.deep_reflection)
    graph.add_node("z3_tiebreak", nodes.z3_tiebreak)

    graph.add_edge(START, "structure")
    graph.add_conditional_edges("structure", routers.after_structure)
    graph.add_conditional_edges("translate", routers.after_translate)
    graph.add_conditional_edges("plan", routers.after_plan)
    graph.add_conditional_edges("solve", routers.after_solve)
    for node in ("direct_resolution", "quick_reflection", "deep_reflection", "z3_tiebreak"):
        graph.add_conditional_edges(node, routers.after_reflection)
    compiled = graph.compile(checkpointer, name="hexreason")
    return compiled.with_config(recursion_limit=most_steps(config) + 2)
