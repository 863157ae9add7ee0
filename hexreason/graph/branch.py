"""One way through the graph, paused after every visit by LangGraph's interrupts.

Going back, overriding or amending gives a new branch, and leaves this one as it is.
"""

import pickle
from typing import Any, Self

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver

from hexreason.agents.case import Case, Outcome, Request
from hexreason.errors import InputError
from hexreason.graph.amendments import kept
from hexreason.graph.pipeline import Pipeline
from hexreason.graph.state import Asked, Work
from hexreason.graph.trace import USER_OVERRIDE, Step, Trace
from hexreason.logic.verdict import Status
from hexreason.records.finding import Verdicts
from hexreason.records.question import Question
from hexreason.records.record import Record

_THREAD: RunnableConfig = {"configurable": {"thread_id": "branch"}}


class _SharedRecords:
    """Checkpoints never leave this process, so they may share its frozen records."""

    def __init__(self) -> None:
        self._records: dict[bytes, Record | Asked] = {}

    def dumps_typed(self, obj: Any) -> tuple[str, bytes]:
        if not isinstance(obj, Record | Asked):
            return "pickle", pickle.dumps(obj)
        self._records[key := b"%d" % id(obj)] = obj
        return "record", key

    def loads_typed(self, data: tuple[str, bytes]) -> Any:
        return self._records[data[1]] if data[0] == "record" else pickle.loads(data[1])


class Branch:
    """One thread may advance it while others look at it."""

    def __init__(
        self, pipeline: Pipeline, question: Question, checkpoints: tuple[Work, ...] = ()
    ) -> None:
        self.pipeline, self.question = pipeline, question
        self.checkpoints = checkpoints
        """The work after each step."""
        self.trace: Trace | None = None
        """The answer, once there is one."""
        saver = InMemorySaver(serde=_SharedRecords())
        self._graph = pipeline.graph.copy({"checkpointer": saver})
        self._started = False

    @classmethod
    def saved(cls, pipeline: Pipeline, question: Question, trace: Trace) -> Self:
        """An answer from a file. It can be amended, but has no checkpoints to go back to."""
        branch = cls(pipeline, question)
        branch.trace = trace
        return branch

    @property
    def upcoming(self) -> str | None:
        """The node that acts next. Those that only let the work through are passed over."""
        if self.trace or not self.checkpoints:
            return None if self.trace else "structure"
        work = self.checkpoints[-1]
        added = (node for node in self.pipeline.nodes.added if node.before == work.bound_for)
        queue, last = [*(node.name for node in added), work.bound_for], _last_node(work)
        return queue[queue.index(last) + 1 if last in queue[:-1] else 0]

    @property
    def so_far(self) -> Trace:
        """The answer or, until there is one, the work in the same form, for display alone."""
        return self.trace or self._record(self.checkpoints[-1] if self.checkpoints else None)

    def contribution(self, place: int) -> Trace:
        """For display: the record after one step, with only the arguments that it added."""
        record = self._record(self.checkpoints[place])
        earlier = len(self.checkpoints[place - 1].case.opinions) if place else 0
        return record.model_copy(update={"opinions": record.opinions[earlier:]})

    def _record(self, work: Work | None) -> Trace:
        case = work.case if work else Case(question=self.question)
        steps = work.steps if work else ()
        pending = Outcome(verdict=None, status=Status.UNDECIDED, verdicts=case.verdicts)
        record = Trace.of(case, pending, self.pipeline.config, steps or (Step(node="structure"),))
        return record.model_copy(update={"steps": steps})

    def advance(self) -> Step:
        """Run one node. If that raises, the branch stays where it was."""
        assert self.trace is None
        done, started, self._started = self.checkpoints, self._started, False
        if done and not started:
            state = {"question": self.question, "work": done[-1]}
            self._graph.update_state(_THREAD, state, as_node=_last_node(done[-1]))
        start, update = None if done else Asked(question=self.question), None
        while update is None:
            stream = self._graph.stream(start, _THREAD, stream_mode="updates", interrupt_after="*")
            update = next(filter(None, [u for updates in stream for u in updates.values()]), None)
        self._started, self.trace = True, update.get("trace")
        self.checkpoints = (*done, update["work"])
        return self.checkpoints[-1].steps[-1]

    def back(self, steps: int) -> "Branch":
        """A branch that is paused after so many of this one's steps."""
        if self.trace and not self.checkpoints:
            raise InputError("a saved answer has no checkpoints: step through it again")
        if not 0 <= steps <= (most := len(self.checkpoints) - bool(self.trace)):
            raise InputError(f"there is no step {steps} to go back to: choose from 0 to {most}")
        return Branch(self.pipeline, self.question, self.checkpoints[:steps])

    def overridden(self, changes: Verdicts) -> "Branch":
        """With a step of the user's own, which sets these verdicts."""
        done = self.checkpoints
        if self.trace:
            raise InputError("the question is answered: go back to a step, and override there")
        if not done or not done[-1].case.verdicts:
            raise InputError("there are no verdicts yet: go on until after solve")
        verdicts = done[-1].case.verdicts | changes
        if done[-1].steps[-1].node == USER_OVERRIDE:
            done = done[:-1]
        work = done[-1]
        if said := [
            f"{position} from {was or 'none'} to {verdict or 'none'}"
            for position, verdict in verdicts.items()
            if verdict is not (was := work.case.verdicts.get(position))
        ]:
            note = f"The user changed {', and '.join(said)}."
            step = Step(node=USER_OVERRIDE, note=note, verdicts=verdicts)
            case = work.case.model_copy(update={"verdicts": verdicts})
            done += (Work(case=case, steps=(*work.steps, step), next=work.next),)
        return Branch(self.pipeline, self.question, done)

    def amended(self, question: Question) -> "Branch":
        """Back before `translate`, with other corrections, guesses or premises.

        Nothing that was found from the earlier formulas comes along.
        """
        before, setup = self.so_far, self.pipeline.setup
        structured = [step.node for step in before.steps[:1]] == ["structure"]
        if not (structured and setup.translator) or question.statement != self.question.statement:
            return Branch(self.pipeline, question)
        request = None if setup.method.has_own_translator else kept(before, question)
        case = Case(question=question, structure=before.structure)
        work = Work(case=case, steps=before.steps[:1], next=request or Request())
        return Branch(self.pipeline, question, (work,))


def _last_node(work: Work) -> str:
    return next(step.node for step in reversed(work.steps) if step.node != USER_OVERRIDE)
