"""One question, paused after every node by LangGraph's interrupts."""

import pickle
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.memory import InMemorySaver

from hexreason.errors import InputError
from hexreason.graph.machine import build_graph
from hexreason.graph.pipeline import Pipeline
from hexreason.graph.state import Asked, Work
from hexreason.graph.trace import Step, Trace
from hexreason.records.finding import Verdicts
from hexreason.records.question import Question


class _ExactCopies:
    """Checkpoints that never leave this process, so they may keep every object as it is."""

    def dumps_typed(self, obj: Any) -> tuple[str, bytes]:
        return "pickle", pickle.dumps(obj)

    def loads_typed(self, data: tuple[str, bytes]) -> Any:
        return pickle.loads(data[1])


class Stepper:
    def __init__(self, pipeline: Pipeline, question: Question) -> None:
        saver = InMemorySaver(serde=_ExactCopies())
        self._graph = build_graph(pipeline.nodes, saver)
        self._thread: RunnableConfig = {"configurable": {"thread_id": "shell"}}
        self._question, self._added = question, pipeline.nodes.added

    @property
    def work(self) -> Work | None:
        work: Work | None = self._graph.get_state(self._thread).values.get("work")
        return work

    @property
    def trace(self) -> Trace | None:
        """The answer, once there is one."""
        trace: Trace | None = self._graph.get_state(self._thread).values.get("trace")
        return trace

    @property
    def upcoming(self) -> str:
        """The node that acts next. Those that only let the work through are passed over."""
        state = self._graph.get_state(self._thread)
        bound_for = state.values["work"].bound_for if state.values.get("work") else "structure"
        added = [node.name for node in self._added if node.before == bound_for]
        return next((node for node in state.next if node in added), bound_for or "")

    def advance(self) -> Step:
        """Run one node."""
        start = Asked(question=self._question)
        done = len(self.work.steps) if self.work else 0
        while (work := self.work) is None or len(work.steps) == done:
            self._graph.invoke(None if work else start, self._thread, interrupt_after="*")
        return work.steps[-1]

    def override(self, changes: Verdicts) -> None:
        """Replace verdicts, as if the last node had given them. The trace says that it did not."""
        work = self.work
        if work is None or not work.case.verdicts:
            raise InputError("there are no verdicts yet: go on with 'next' until after solve")
        verdicts = work.case.verdicts | changes
        said = ", ".join(f"{place} to {verdict or 'none'}" for place, verdict in changes.items())
        last = work.steps[-1]
        marked = {"note": f"{last.note}; then the user set {said}", "verdicts": verdicts}
        changed = {
            "case": work.case.model_copy(update={"verdicts": verdicts}),
            "steps": (*work.steps[:-1], last.model_copy(update=marked)),
        }
        self._graph.update_state(
            self._thread, {"work": work.model_copy(update=changed)}, as_node=last.node
        )
