"""What goes into the graph, what passes between its nodes, and what comes out."""

from typing import TypedDict

from pydantic import BaseModel

from hexreason.agents.case import Case, Outcome, Referral, Request
from hexreason.graph.trace import Step, Trace
from hexreason.records.question import Question
from hexreason.records.record import Record


class Asked(BaseModel):
    question: Question


class Answered(BaseModel):
    trace: Trace


class Work(Record):
    """The case, the way that it has come, and what the last node asked for."""

    case: Case
    steps: tuple[Step, ...] = ()
    next: Outcome | Request | Referral | None = None


class State(TypedDict, total=False):
    question: Question
    work: Work
    trace: Trace
