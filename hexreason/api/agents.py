"""What is needed to write an agent or a method of one's own."""

from hexreason.agents.case import Case, Opinion, Outcome, Plan, Progress, Reason, Request, Structure
from hexreason.agents.checked.method import CHECKED, PROVE
from hexreason.agents.method import Method, Node, Setup, Switch
from hexreason.agents.paper.baselines import COT, DIRECT, VOTE
from hexreason.agents.paper.method import PAPER
from hexreason.agents.paper.square import SQUARE
from hexreason.agents.roles import Planner, Reflector, Solver, Structurer, Translator
from hexreason.hexagon.positions import Position
from hexreason.llm.failures import FailedCall
from hexreason.logic.parser import parse
from hexreason.records.assumption import Assumption
from hexreason.records.translation import Sentence, Translation

__all__ = [
    "CHECKED",
    "COT",
    "DIRECT",
    "PAPER",
    "PROVE",
    "SQUARE",
    "VOTE",
    "Assumption",
    "Case",
    "FailedCall",
    "Method",
    "Node",
    "Opinion",
    "Outcome",
    "Plan",
    "Planner",
    "Position",
    "Progress",
    "Reason",
    "Reflector",
    "Request",
    "Sentence",
    "Setup",
    "Solver",
    "Structure",
    "Structurer",
    "Switch",
    "Translation",
    "Translator",
    "parse",
]
