"""What goes into the graph, what passes between its nodes, and what comes out."""

from typing import Literal, TypeAlias, TypedDict

from pydantic import BaseModel

from hexreason.agents.case import Case, Outcome, Referral, Request
from hexreason.graph.trace import Step, Trace
from hexreason.llm.usage import Call
from hexreason.records.question import Question
from hexreason.records.record import Record
from hexreason.records.translation import Translation

Next: TypeAlias = Outcome | Request | Literal["plan", "solve", "direct_resolution"] | Referral


class Kept(Request):
    """Stands in for the first request, where a model's formulas outlast the user's changes."""

    translation: Translation
    calls: tuple[Call, ...]
    """Those that the formulas came from."""


class Asked(BaseModel):
    question: Question


class Answered(BaseModel):
    trace: Trace


class Work(Record):
    """The case, the way that it has come, and what the last node asked for."""

    case: Case
    steps: tuple[Step, ...] = ()
    next: Next

    @property
    def bound_for(self) -> str | None:
        """The built-in node that acts next, or None once there is an answer."""
        if isinstance(self.next, Outcome):
            return None
        return "translate" if isinstance(self.next, Request) else self.next


class State(TypedDict, total=False):
    question: Question
    work: Work
    trace: Trace
