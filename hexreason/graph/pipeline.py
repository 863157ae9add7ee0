"""Running questions through the graph."""

from collections.abc import AsyncIterator, Iterator
from typing import TYPE_CHECKING, Any

from hexreason.agents.method import Method, Setup
from hexreason.agents.methods import built_in
from hexreason.graph.machine import build_graph
from hexreason.graph.nodes import Nodes
from hexreason.graph.state import Asked
from hexreason.graph.trace import Step, Trace
from hexreason.records.config import Config
from hexreason.records.question import Question

if TYPE_CHECKING:
    from hexreason.llm.chat import Chat


class Pipeline:
    """One configuration's compiled graph. It may be used from many threads at once."""

    def __init__(
        self, config: Config, chat: "Chat | None" = None, method: Method | None = None
    ) -> None:
        """`method` is by default the built-in one that the configuration names."""
        self.config = config
        self.setup = Setup(method or built_in(config.method), config, chat)
        self.nodes = Nodes(self.setup)
        self.graph = build_graph(self.nodes)

    def run(self, question: Question) -> Trace:
        trace: Trace = self.graph.invoke(Asked(question=question))["trace"]
        return trace

    def stream(self, question: Question) -> Iterator[Step | Trace]:
        """Each step as its node finishes, and last the trace."""
        for updates in self.graph.stream(Asked(question=question), stream_mode="updates"):
            yield from _events(updates)

    async def astream(self, question: Question) -> AsyncIterator[Step | Trace]:
        async for updates in self.graph.astream(Asked(question=question), stream_mode="updates"):
            for event in _events(updates):
                yield event


def _events(updates: dict[str, Any]) -> Iterator[Step | Trace]:
    for update in filter(None, updates.values()):
        yield update["work"].steps[-1]
        if "trace" in update:
            yield update["trace"]
