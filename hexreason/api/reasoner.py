"""A reusable reasoner, and the functions that make one for a single question."""

import asyncio
import os
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias, TypedDict, Unpack

from hexreason.agents.roles import Planner, Reflector, Solver, Structurer, Translator
from hexreason.api.answer import Answer
from hexreason.api.choices import chosen
from hexreason.api.claims import Claims, answer_claims
from hexreason.api.questions import question_of
from hexreason.api.settings import KINDS
from hexreason.errors import InputError
from hexreason.graph.machine import Graph
from hexreason.graph.pipeline import Pipeline
from hexreason.graph.state import Asked
from hexreason.graph.team import assemble
from hexreason.graph.trace import Step
from hexreason.logic.verdict import Logic
from hexreason.records.config import Config, Method, Planning, TranslatorName
from hexreason.rulebooks.compiler import compile_file
from hexreason.rulebooks.storage import load
from hexreason.rulebooks.team import rulebook_team

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel
    from langchain_core.tools import BaseTool

    from hexreason.llm.chat import Chat

AnyPath: TypeAlias = str | os.PathLike[str]
_ROLES = {
    "structurer": ("structure",),
    "translator": ("translate",),
    "planner": ("worthwhile", "plan"),
    "solver": ("solve",),
    "reflector": ("resolve", "reflect_quickly", "reflect_deeply", "break_tie"),
}


class Options(TypedDict, total=False):
    """Keyword arguments of `Reasoner`, `ask` and `aask`.

    A setting that is left out, or None, comes from the environment and then the config file.
    """

    model: "str | BaseChatModel | None"
    """A name on an OpenAI-compatible server, any LangChain chat model, or "" for none."""
    base_url: str | None
    rulebook: AnyPath | None
    config: AnyPath | None
    method: Method | None
    logic: Logic | None
    samples: int | None
    strict: bool | None
    timeout: float | None
    existential_import: bool | None
    assume: Sequence[str] | None
    planning: Planning | None
    without: Sequence[str] | None
    cache: AnyPath | None
    translator: TranslatorName | Translator | None
    structurer: Structurer | None
    planner: Planner | None
    solver: Solver | None
    reflector: Reflector | None


class Reasoner:
    """Answers questions under fixed settings. Threads and tasks may share one."""

    def __init__(self, **options: Unpack[Options]) -> None:
        if unknown := sorted(options.keys() - Options.__optional_keys__):
            raise TypeError(f"there is no option {unknown[0]!r}")
        given: dict[str, Any] = {key: value for key, value in options.items() if value is not None}
        agents = _own_agents(given)
        config, self._chat, rulebook = _settings({k: given[k] for k in given.keys() - agents})
        translator = agents.pop("translator", None)
        self._book = None if rulebook is None else load(rulebook)
        if self._book is None:
            team = assemble(config, self._chat, translator)
        else:
            team = rulebook_team(self._book, config, self._chat, translator)
        self._pipeline = Pipeline(config, team=replace(team, **agents))

    @property
    def graph(self) -> Graph:
        """The compiled LangGraph graph: `{"question": Question}` in, `{"trace": Trace}` out."""
        return self._pipeline.graph

    def ask(self, statement: str, premises: str | Sequence[str] = ()) -> Answer:
        """Whether the statement follows from the premises and the rulebook, if there is one."""
        return Answer(self._pipeline.run(question_of(statement, premises)))

    async def aask(self, statement: str, premises: str | Sequence[str] = ()) -> Answer:
        """Like `ask`, without blocking the event loop."""
        asked = Asked(question=question_of(statement, premises))
        return Answer((await self.graph.ainvoke(asked))["trace"])

    def stream(self, statement: str, premises: str | Sequence[str] = ()) -> Iterator[Step | Answer]:
        """Each step as its node finishes, and last the answer."""
        events = self._pipeline.stream(question_of(statement, premises))
        return (event if isinstance(event, Step) else Answer(event) for event in events)

    async def astream(
        self, statement: str, premises: str | Sequence[str] = ()
    ) -> AsyncIterator[Step | Answer]:
        """Like `stream`, without blocking the event loop."""
        asked = Asked(question=question_of(statement, premises))
        async for updates in self.graph.astream(asked, stream_mode="updates"):
            for update in updates.values():
                yield update["work"].steps[-1]
                if "trace" in update:
                    yield Answer(update["trace"])

    def claims(self, paragraph: str, premises: str | Sequence[str] = ()) -> Claims:
        """Answer each sentence of a paragraph. No claim is a premise for another."""
        return Claims(tuple(answer_claims(self._pipeline, paragraph, premises)))

    async def aclaims(self, paragraph: str, premises: str | Sequence[str] = ()) -> Claims:
        """Like `claims`, without blocking the event loop."""
        return await asyncio.to_thread(self.claims, paragraph, premises)

    def compile(self, policy: AnyPath, out: AnyPath | None = None) -> Path:
        """Do as `hexreason compile` does, with this reasoner's model. Returns the rulebook."""
        target = None if out is None else Path(out)
        compiled = compile_file(Path(policy), target, self._pipeline.config, self._chat)
        compiled.save()
        return compiled.path

    def as_tool(self, name: str = "check_statement") -> "BaseTool":
        """A LangChain tool that takes `statement` and `premises`, and returns JSON."""
        from hexreason.api.tool import langchain_tool

        return langchain_tool(self.ask, name, with_rulebook=self._book is not None)

    def close(self) -> None:
        """Release the connections to the model's server and to the cache."""
        if self._chat is not None:
            self._chat.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def ask(statement: str, premises: str | Sequence[str] = (), **options: Unpack[Options]) -> Answer:
    """Answer one question. For many, make a `Reasoner` once."""
    with Reasoner(**options) as reasoner:
        return reasoner.ask(statement, premises)


async def aask(
    statement: str, premises: str | Sequence[str] = (), **options: Unpack[Options]
) -> Answer:
    """Like `ask`, without blocking the event loop."""
    return await asyncio.to_thread(lambda: ask(statement, premises, **options))


def _own_agents(given: Mapping[str, Any]) -> dict[str, Any]:
    agents = {role: given[role] for role in _ROLES if role in given}
    if isinstance(agents.get("translator"), str):
        del agents["translator"]
    for role, agent in agents.items():
        if missing := [name for name in _ROLES[role] if not callable(getattr(agent, name, None))]:
            raise TypeError(f"a {role} needs the method {missing[0]}()")
    return agents


def _settings(given: dict[str, Any]) -> "tuple[Config, Chat | None, Path | None]":
    """Resolved exactly as the command resolves its flags."""
    for name in given.keys() & {"rulebook", "config", "cache"}:
        given[name] = Path(given[name])
    if isinstance(given.get("without"), str):
        given["without"] = [given["without"]]
    injected = None if isinstance(given.get("model", ""), str) else given["model"]
    if injected is not None:
        if not callable(getattr(injected, "invoke", None)):
            raise InputError("model must be a name or a LangChain chat model")
        names = (getattr(injected, field, None) for field in ("model_name", "model"))
        given["model"] = next(
            (n for n in names if n and isinstance(n, str)), type(injected).__name__
        )
        given["no_cache"] = "cache" not in given
    values = dict.fromkeys(KINDS) | given
    config, model = chosen(values)
    if model is None:
        return config, None, values["rulebook"]
    from hexreason.llm.chat import Chat

    return config, Chat(model, injected), values["rulebook"]
