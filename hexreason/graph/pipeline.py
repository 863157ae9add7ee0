"""Running questions through the graph."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from hexreason.agents.roles import Team
from hexreason.graph.machine import build_graph
from hexreason.graph.state import Asked
from hexreason.graph.team import assemble
from hexreason.graph.trace import Step, Trace
from hexreason.records.config import Config
from hexreason.records.question import Question

if TYPE_CHECKING:
    from hexreason.llm.chat import Chat


class Pipeline:
    """One configuration's compiled graph. It may be used from many threads at once."""

    def __init__(
        self, config: Config, chat: "Chat | None" = None, team: Team | None = None
    ) -> None:
        self.config = config
        self.team = team or assemble(config, chat)
        self.graph = build_graph(self.team, config)

    def run(self, question: Question) -> Trace:
        trace: Trace = self.graph.invoke(Asked(question=question))["trace"]
        return trace

    def stream(self, question: Question) -> Iterator[Step | Trace]:
        """Each step as its node finishes, and last the trace."""
        for updates in self.graph.stream(Asked(question=question), stream_mode="updates"):
            for update in updates.values():
                yield update["work"].steps[-1]
                if "trace" in update:
                    yield update["trace"]
