"""What is needed to write an agent of one's own. Any object with a role's methods can take it."""

from hexreason.agents.case import Case, Outcome, Plan, Progress, Request, Structure
from hexreason.agents.roles import Planner, Reflector, Solver, Structurer, Translator
from hexreason.hexagon.positions import Position
from hexreason.logic.parser import parse
from hexreason.records.translation import Sentence, Translation

__all__ = [
    "Case",
    "Outcome",
    "Plan",
    "Planner",
    "Position",
    "Progress",
    "Reflector",
    "Request",
    "Sentence",
    "Solver",
    "Structure",
    "Structurer",
    "Translation",
    "Translator",
    "parse",
]
