"""Finds out what a server supports, with a few small requests that bypass the cache."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from hexreason.errors import InputError, ServerError
from hexreason.llm.budget import Budget
from hexreason.llm.cache import Cache
from hexreason.llm.dialect import Dialect
from hexreason.llm.failures import Unavailable
from hexreason.llm.lengths import was_cut
from hexreason.llm.rejection import Rejection, excerpt
from hexreason.llm.replies import UnreadableReply, read_object, split_reasoning
from hexreason.llm.request import Completion, ModelRequest
from hexreason.llm.sender import Sender, require_a_server
from hexreason.llm.settings import ModelSettings
from hexreason.llm.usage import Message

SHORT_LIMIT = 16
# Past 4,096 tokens, the context to which several local servers cut a prompt by default.
LONG_PROMPT_WORDS = 4400

_FORMATS = {
    "json_schema": "accepts a JSON schema",
    "json_object": "rejects a JSON schema, so JSON mode is used",
    "text": "rejects a JSON schema and JSON mode, so JSON is read from plain text",
}


class CheckResult(BaseModel):
    """The result of one check. Only a failure keeps hexreason from working."""

    model_config = ConfigDict(frozen=True)

    check: str
    result: Literal["ok", "note", "warning", "failed"]
    detail: str
    model: str | None = None


class Sum(BaseModel):
    total: int


def list_models(settings: ModelSettings) -> CheckResult:
    """Ask for the server's list of models. Many servers work without one."""
    require_a_server(settings)
    from hexreason.llm.client import OpenAIClient

    with closing(OpenAIClient(settings)) as client:
        try:
            names = client.models()
        except Rejection as rejection:
            if rejection.trouble == "absent":
                raise ServerError(rejection.describe(settings)) from None
            return CheckResult(
                check="server", result="note", detail=f"{settings.server} lists no models"
            )
    if settings.model in names:
        return CheckResult(
            check="server", result="ok", detail=f"{settings.server} has {settings.model}"
        )
    listed = excerpt(settings.hide_secrets(", ".join(names))) or "no models"
    return CheckResult(check="server", result="note", detail=f"{settings.server} lists {listed}")


def check_cache(settings: ModelSettings) -> CheckResult:
    if settings.cache is None:
        return CheckResult(check="cache", result="note", detail="off")
    try:
        with closing(Cache(settings.cache, settings.server)) as cache:
            detail = f"{cache.path}; replies from this server: {cache.count():,}"
    except InputError as error:
        return CheckResult(check="cache", result="failed", detail=str(error))
    return CheckResult(check="cache", result="ok", detail=detail)


class Checkup:
    """The checks of one model. If the first gets no reply, it raises `ServerError`."""

    def __init__(self, settings: ModelSettings, model: str) -> None:
        self._settings = settings
        self._model = model
        self._sender = Sender(settings, None, Budget())

    def findings(self) -> Iterator[CheckResult]:
        checks = {
            "JSON": self._json,
            "token limit": self._token_limit,
            "long prompt": self._long_prompt,
        }
        with closing(self._sender):
            yield from self._first_reply()
            for name, check in checks.items():
                try:
                    passed, detail = check()
                except Unavailable as error:
                    passed, detail = False, f"not checked: {error}"
                yield self._finding(name, "ok" if passed else "warning", detail)
            yield from self._quirks(self._sender.dialect(self._model))

    def _first_reply(self) -> Iterator[CheckResult]:
        try:
            completion = self._ask("What is 2 + 3?")
        except Unavailable as error:
            raise ServerError(str(error)) from None
        if completion.ending is None:
            raise ServerError(completion.refusal)
        answer, thoughts = split_reasoning(completion.content)
        if answer:
            yield self._finding("reply", "ok", f"answered in {completion.seconds:.1f} s")
        else:
            advice = "raise --max-tokens, or turn thinking off with --extra-body"
            yield self._finding("reply", "warning", f"the answer was empty: {advice}")
        if completion.reasoning or thoughts:
            where = "in a field of its own" if completion.reasoning else "in <think> tags"
            yield self._finding("reasoning", "note", f"comes {where}, and is kept in the trace")
        if completion.prompt_tokens:
            yield self._finding("usage", "ok", "tokens are counted")
        else:
            yield self._finding("usage", "warning", "no tokens are counted, so a budget estimates")

    def _json(self) -> tuple[bool, str]:
        completion = self._ask(
            'What is 2 + 3? Reply in JSON: {"total": N}', Sum.model_json_schema()
        )
        support = _FORMATS[self._sender.dialect(self._model).response_format]
        try:
            read_object(split_reasoning(completion.content)[0], Sum)
        except UnreadableReply as complaint:
            return False, f"{support}, but {completion.refusal or complaint}"
        return True, support

    def _token_limit(self) -> tuple[bool, str]:
        completion = self._ask("Count from 1 to 60, in words.", max_tokens=SHORT_LIMIT)
        written = completion.completion_tokens or len(completion.content.split())
        if completion.refusal:
            return False, f"not checked: {completion.refusal}"
        if written > SHORT_LIMIT + 1:
            return False, f"ignored: it wrote {written} tokens with a limit of {SHORT_LIMIT}"
        if completion.ending != "length":
            return False, "not checked: the reply ended before the limit"
        return True, "holds"

    def _long_prompt(self) -> tuple[bool, str]:
        filler = " ".join(["one two three four"] * (LONG_PROMPT_WORDS // 4))
        prompt = f"{filler}\nSay OK."
        completion = self._ask(prompt, max_tokens=SHORT_LIMIT)
        if completion.refusal:
            return False, f"refused, so long questions will fail: {completion.refusal}"
        if not (counted := completion.prompt_tokens):
            return False, "not checked: the server does not count tokens"
        if was_cut(prompt, counted):
            return False, f"silently cut to {counted:,} tokens: raise the server's context size"
        return True, f"read all {counted:,} tokens"

    def _quirks(self, dialect: Dialect) -> Iterator[CheckResult]:
        if not dialect.takes_temperature:
            yield self._finding("temperature", "note", "rejected, so the server's own is used")
        if not dialect.takes_seed:
            yield self._finding("seed", "note", "rejected, so it only keeps cache entries apart")
        if not dialect.takes_system_role:
            yield self._finding("system role", "note", "rejected, so it joins the user's message")

    def _ask(
        self, question: str, schema: dict[str, Any] | None = None, max_tokens: int | None = None
    ) -> Completion:
        request = ModelRequest(
            agent="doctor",
            model=self._model,
            messages=(
                Message(role="system", content="Be brief."),
                Message(role="user", content=question),
            ),
            reply_schema=schema,
            temperature=self._settings.temperature or 0.0,
            max_tokens=max_tokens or self._settings.max_tokens,
            extra_body=self._settings.public_extra_body,
            sample=0,
            seed=self._settings.seed,
        )
        return self._sender.send(request)

    def _finding(
        self, check: str, result: Literal["ok", "note", "warning"], detail: str
    ) -> CheckResult:
        return CheckResult(check=check, result=result, detail=detail, model=self._model)
