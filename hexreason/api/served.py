"""The graph that `langgraph.json` names. Settings come from the environment and config file."""

from hexreason.api.reasoner import Reasoner

graph = Reasoner().graph
