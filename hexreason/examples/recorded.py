"""Questions with a model's recorded replies, which the real agents of `paper` are given again.

    for example in recorded_examples():
        with Reasoner(example.settings()) as reasoner:
            trace = reasoner.pipeline.run(example.question)

A reply is filed under its question, agent and position, so a prompt's wording may change.
"""

from importlib.resources import files
from typing import Any, Literal

from langchain_core.messages import AIMessage

from hexreason.agents.case import Case, Opinion, Progress, Reason
from hexreason.agents.method import Node, Setup
from hexreason.agents.paper.method import PAPER
from hexreason.api.settings import Settings
from hexreason.graph.trace import OVERRIDE
from hexreason.hexagon.anchor import hexagon_of
from hexreason.hexagon.positions import Position
from hexreason.llm.failures import FailedCall
from hexreason.llm.scripted import ScriptedRequest, reply_text, scripted_chat
from hexreason.logic.parser import parse
from hexreason.logic.printer import show
from hexreason.logic.verdict import Verdict
from hexreason.records.config import Config
from hexreason.records.question import Question
from hexreason.records.record import Record

NOTICE = "This is a recording of replies written by a model (Claude), not a live run."
RECORDING = "recording"
"""The node that marks a trace as replayed."""


class RecordedExample(Record):
    id: str
    title: str
    question: Question
    replies: dict[str, Any]
    """Under an agent's name, followed by the position if it argued one: "solver A"."""
    overrides: dict[Position, Verdict] = {}  # noqa: RUF012 (Pydantic copies it)
    """Verdicts that take the place of the Solver's, to cause a conflict."""

    def settings(self) -> Settings:
        """They take nothing from the environment, and answer no question but this one."""
        nodes = [Node(RECORDING, self._announce, before="translate")]
        nodes += [Node(OVERRIDE, self._override)] if self.overrides else []
        method = PAPER.variant("paper-recorded", nodes=tuple(nodes))
        chat = scripted_chat(self._reply, model="Claude (recorded)", base_url=None, api_key=None)
        config = Config.of(method=method.name, translator="model", planning="always")
        return Settings(config, method, chat.settings, chat=chat)

    def _announce(self, case: Case, setup: Setup) -> Progress:
        # Recorded formulas beside other sentences could prove what those do not say.
        asked, recorded = ((q.premises, q.statement) for q in (case.question, self.question))
        if asked != recorded or case.question.corrections:
            raise FailedCall("the recorded replies are to another question; this one needs a model")
        return Progress(note=NOTICE)

    def _override(self, case: Case, setup: Setup) -> Progress:
        changes = {
            position: f"The Solver said {case.verdicts.get(position)} on {position}. "
            f"The demo makes it {verdict}, to cause a conflict."
            for position, verdict in self.overrides.items()
        }
        opinions = tuple(
            Opinion(
                position=p, verdict=self.overrides[p], reasons=(Reason(text=text),), by=OVERRIDE
            )
            for p, text in changes.items()
        )
        note = " ".join(["OVERRIDDEN.", *changes.values()])
        return Progress(note=note, verdicts=case.verdicts | self.overrides, opinions=opinions)

    def _reply(self, request: ScriptedRequest) -> AIMessage:
        """As a message, so that no token counts are made up for it."""
        key = request.agent
        if key.startswith(("solver", "reflector")):
            key += f" {self._position(request.user)}"
        if key not in self.replies:
            raise FailedCall(f"no reply was recorded for {key}")
        return AIMessage(reply_text(self.replies[key]))

    def _position(self, prompt: str) -> Position:
        """The one whose formula ends last. Of two that end together, one is part of the other."""
        hexagon = hexagon_of(parse(self.replies["structurer"]["formula"]))

        def place(position: Position) -> tuple[int, int]:
            formula = show(hexagon.formula(position))
            return len(prompt.rpartition(formula)[0] + formula) * (formula in prompt), len(formula)

        return max(hexagon.distinct, key=place)


class _Recording(Record):
    version: Literal[1]
    examples: tuple[RecordedExample, ...]


def recorded_examples() -> tuple[RecordedExample, ...]:
    stored = files("hexreason.examples").joinpath("recording.json").read_bytes()
    return _Recording.model_validate_json(stored).examples
