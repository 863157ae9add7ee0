"""A reusable reasoner, and the functions that make one for a single question."""

import asyncio
import os
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias, TypedDict, Unpack

from hexreason.agents.method import Maker, Method
from hexreason.agents.roles import Planner, Reflector, Solver, Structurer, Translator
from hexreason.api.answer import Answer
from hexreason.api.claims import Claims, answer_claims, claims_of
from hexreason.api.exchange import Exchange
from hexreason.api.questions import premises_with_facts, question_of
from hexreason.api.settings import Settings
from hexreason.errors import InputError
from hexreason.graph.machine import Graph
from hexreason.graph.pipeline import Pipeline
from hexreason.graph.state import Asked
from hexreason.graph.trace import Step
from hexreason.logic.verdict import Logic
from hexreason.options import Planning, TranslatorName

if TYPE_CHECKING:
    from langchain_core.language_models import BaseChatModel
    from langchain_core.tools import BaseTool


AnyPath: TypeAlias = str | os.PathLike[str]
Texts: TypeAlias = str | Sequence[str]
AnyFacts: TypeAlias = Mapping[str, Any] | None
_ROLES = {
    "structurer": ("structure",),
    "translator": ("translate",),
    "planner": ("worthwhile", "plan"),
    "solver": ("solve",),
    "reflector": ("resolve",),
}


class Options(TypedDict, total=False):
    """Keyword arguments of `Reasoner`, `ask` and `aask`.

    A setting that is left out, or None, comes from the environment and then the config file.
    This is the type checker's view of `hexreason.options`, and a test keeps the two in step.
    """

    model: "str | BaseChatModel | None"
    """A name on an OpenAI-compatible server, any LangChain chat model, or "" for none."""
    method: str | Method | None
    rulebook: AnyPath | None
    config: AnyPath | None
    logic: Logic | None
    samples: int | None
    strict: bool | None
    assume: Sequence[str] | None
    existential_import: bool | None
    timeout: float | None
    confirm: bool | None
    reader_first: bool | None
    planning: Planning | None
    all_positions: bool | None
    without: Sequence[str] | None
    base_url: str | None
    agent_model: Sequence[str] | Mapping[str, str] | None
    temperature: float | None
    seed: int | None
    max_tokens: int | None
    extra_body: dict[str, Any] | None
    request_timeout: float | None
    retries: int | None
    concurrency: int | None
    cache: AnyPath | None
    no_cache: bool | None
    replay: bool | None
    prompts: AnyPath | None
    translator: TranslatorName | Translator | None
    structurer: Structurer | None
    planner: Planner | None
    solver: Solver | None
    reflector: Reflector | None


class Reasoner:
    """Answers questions under fixed settings. Threads and tasks may share one."""

    def __init__(self, settings: Settings | None = None, /, **options: Unpack[Options]) -> None:
        """`settings` is for hexreason's own commands, which have resolved theirs."""
        self.settings = (settings or settings_of(options)).connected()
        method, rulebook = self.settings.method, self.settings.rulebook
        self.rulebook = None
        if rulebook is not None:
            from hexreason.rulebooks.method import with_rulebook
            from hexreason.rulebooks.storage import load

            self.rulebook = load(rulebook)
            method = with_rulebook(method, self.rulebook)
        self.pipeline = Pipeline(self.settings.config, self.settings.chat, method)

    @property
    def graph(self) -> Graph:
        """The compiled LangGraph graph: `{"question": Question}` in, `{"trace": Trace}` out."""
        return self.pipeline.graph

    def ask(
        self, statement: str, premises: Texts = (), *, accept: Texts = (), facts: AnyFacts = None
    ) -> Answer:
        """Whether the statement follows from the premises and the rulebook, if there is one.

        `accept` holds guesses of an earlier answer, which then count as the caller's premises.
        `facts` are further premises, as a dict in the rulebook's vocabulary.
        """
        question = question_of(statement, premises, accept, facts, self.rulebook)
        return Answer(self.pipeline.run(question))

    async def aask(
        self, statement: str, premises: Texts = (), *, accept: Texts = (), facts: AnyFacts = None
    ) -> Answer:
        """Like `ask`, without blocking the event loop."""
        asked = Asked(question=question_of(statement, premises, accept, facts, self.rulebook))
        return Answer((await self.graph.ainvoke(asked))["trace"])

    def stream(
        self, statement: str, premises: Texts = (), *, facts: AnyFacts = None
    ) -> Iterator[Step | Answer]:
        """Each step as its node finishes, and last the answer."""
        events = self.pipeline.stream(question_of(statement, premises, (), facts, self.rulebook))
        return (event if isinstance(event, Step) else Answer(event) for event in events)

    async def astream(
        self, statement: str, premises: Texts = (), *, facts: AnyFacts = None
    ) -> AsyncIterator[Step | Answer]:
        """Like `stream`, without blocking the event loop."""
        question = question_of(statement, premises, (), facts, self.rulebook)
        async for event in self.pipeline.astream(question):
            yield event if isinstance(event, Step) else Answer(event)

    def claims(
        self, paragraph: str, premises: Texts = (), *, question: str = "", facts: AnyFacts = None
    ) -> Claims:
        """Answer each sentence of a paragraph. No claim is a premise for another.

        `question` is the customer's message that the paragraph replies to.
        """
        exchange = Exchange.of(paragraph, question)
        given = premises_with_facts(premises, facts, self.rulebook)
        return claims_of(answer_claims(self.pipeline, exchange, given), exchange, self.rulebook)

    async def aclaims(
        self, paragraph: str, premises: Texts = (), *, question: str = "", facts: AnyFacts = None
    ) -> Claims:
        """Like `claims`, without blocking the event loop."""
        return await asyncio.to_thread(
            self.claims, paragraph, premises, question=question, facts=facts
        )

    def compile(self, policy: AnyPath, out: AnyPath | None = None) -> Path:
        """Do as `hexreason compile` does, with this reasoner's model. Returns the rulebook."""
        from hexreason.rulebooks.compiler import compile_file

        target = None if out is None else Path(out)
        compiled = compile_file(Path(policy), target, self.pipeline.config, self.settings.chat)
        compiled.save()
        return compiled.path

    def as_tool(self, name: str = "check_statement") -> "BaseTool":
        """A LangChain tool that takes `statement` and `premises`, and returns JSON."""
        from hexreason.api.tool import langchain_tool

        return langchain_tool(self.ask, name, with_rulebook=self.rulebook is not None)

    def close(self) -> None:
        """Release the connections to the model's server and to the cache."""
        if self.settings.chat is not None:
            self.settings.chat.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def ask(
    statement: str,
    premises: Texts = (),
    *,
    accept: Texts = (),
    facts: AnyFacts = None,
    **options: Unpack[Options],
) -> Answer:
    """Answer one question. For many, make a `Reasoner` once."""
    with Reasoner(**options) as reasoner:
        return reasoner.ask(statement, premises, accept=accept, facts=facts)


async def aask(
    statement: str,
    premises: Texts = (),
    *,
    accept: Texts = (),
    facts: AnyFacts = None,
    **options: Unpack[Options],
) -> Answer:
    """Like `ask`, without blocking the event loop."""
    return await asyncio.to_thread(
        lambda: ask(statement, premises, accept=accept, facts=facts, **options)
    )


def settings_of(options: Options, defaults: Mapping[str, Any] = {}) -> Settings:
    """Keyword arguments, resolved exactly as the command resolves its flags."""
    if unknown := sorted(options.keys() - Options.__optional_keys__):
        raise TypeError(f"there is no option {unknown[0]!r}")
    given: dict[str, Any] = {key: value for key, value in options.items() if value is not None}
    agents = {
        role: given.pop(role)
        for role in _ROLES
        if role in given and not (role == "translator" and isinstance(given[role], str))
    }
    injected = None if isinstance(given.get("model", ""), str) else given["model"]
    if injected is not None:
        given |= {
            "model": _name_of(injected),
            "no_cache": given.get("no_cache", "cache" not in given),
        }
    settings = Settings.of(given, defaults, makers=_makers(agents))
    if injected is None or settings.model is None:
        return settings
    from hexreason.llm.chat import Chat

    return replace(settings, chat=Chat(settings.model, injected))


def _makers(agents: Mapping[str, Any]) -> dict[str, Maker[Any]]:
    for role, agent in agents.items():
        if missing := [name for name in _ROLES[role] if not callable(getattr(agent, name, None))]:
            raise TypeError(f"a {role} needs the method {missing[0]}()")
    return {role: partial(lambda agent, setup: agent, agent) for role, agent in agents.items()}


def _name_of(model: object) -> str:
    if not callable(getattr(model, "invoke", None)):
        raise InputError("model must be a name or a LangChain chat model")
    names = (getattr(model, field, None) for field in ("model_name", "model"))
    return next((name for name in names if name and isinstance(name, str)), type(model).__name__)
