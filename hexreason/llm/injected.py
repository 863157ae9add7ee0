"""One attempt at a request, through a LangChain chat model that the user built."""

from langchain_core import exceptions
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableConfig
from langgraph.constants import TAG_NOSTREAM

from hexreason.llm.dialect import Dialect
from hexreason.llm.rejection import Rejection, error_text, excerpt, wait_asked
from hexreason.llm.request import Completion, ModelRequest, encodable, split_parts

_REASON_FIELDS = ("finish_reason", "stop_reason", "stopReason", "done_reason")
# OpenAI's client raises these when it is given a response format.
_RAISED_ENDINGS = {
    "LengthFinishReasonError": "length",
    "ContentFilterFinishReasonError": "content_filter",
}
_STATUSES: dict[type[Exception], int] = {
    exceptions.ContextOverflowError: 413,
    exceptions.ModelAuthenticationError: 401,
    exceptions.ModelPermissionDeniedError: 403,
    exceptions.ModelNotFoundError: 404,
    exceptions.ModelInvalidRequestError: 400,
    exceptions.ModelRateLimitError: 429,
    exceptions.ModelAPIError: 500,
}


class InjectedClient:
    """The model keeps its own temperature and limits: only the messages are ours."""

    def __init__(self, model: BaseChatModel) -> None:
        self._model = model

    def complete(self, request: ModelRequest, dialect: Dialect) -> Completion:
        messages = [(message.role, message.content) for message in request.messages]
        config: RunnableConfig = {
            "metadata": {"agent": request.agent, "sample": request.sample},
            "tags": [TAG_NOSTREAM],
        }
        try:
            return _completion(self._model.invoke(messages, config))
        except exceptions.ModelRefusalError as error:
            return Completion(refusal=f"the model refused: {excerpt(str(error))}")
        except Exception as error:
            if reason := _RAISED_ENDINGS.get(type(error).__name__):
                return Completion(finish_reason=reason)
            if rejection := _rejection(error):
                raise rejection from None
            raise

    def close(self) -> None:
        """The model is the user's to close."""


def _completion(reply: AIMessage) -> Completion:
    content, thoughts = split_parts(reply.content)
    metadata, usage = reply.response_metadata, reply.usage_metadata
    incomplete = metadata.get("incomplete_details")
    reasons = [incomplete.get("reason") or "incomplete"] if isinstance(incomplete, dict) else []
    reasons += [reason for reason in map(metadata.get, _REASON_FIELDS) if isinstance(reason, str)]
    if metadata.get("normalized_finish_reason") == "stop":  # whatever the provider calls it
        reasons = ["stop"]
    refusals = [b.get("refusal") or "" for b in reply.content_blocks if b["type"] == "refusal"]
    refusals += filter(None, [reply.additional_kwargs.get("refusal")])
    return Completion(
        content=encodable(content),
        reasoning=encodable(reply.additional_kwargs.get("reasoning_content") or thoughts),
        finish_reason=reasons[0] if reasons else "",
        prompt_tokens=usage["input_tokens"] if usage else 0,
        completion_tokens=usage["output_tokens"] if usage else 0,
        cached_tokens=usage.get("input_token_details", {}).get("cache_read", 0) if usage else 0,
        refusal=f"the model refused: {excerpt(str(refusals[0]))}" if refusals else None,
    )


def _rejection(error: Exception) -> Rejection | None:
    """What an error says about the server. A bug in the model's own code says nothing."""
    if isinstance(error, exceptions.ModelTimeoutError | TimeoutError):
        return Rejection(None, "gave no reply in time", "broken")
    if isinstance(error, exceptions.ModelConnectionError | ConnectionError):
        return Rejection(None, f"cannot be reached: {error}", "absent")
    if isinstance(error, exceptions.IncompleteStreamError):
        return Rejection(None, "interrupted its reply", "broken")
    # ChatOpenAI raises the error that it finds inside a 200 as the argument of a ValueError.
    if type(error) is ValueError and error.args and isinstance(error.args[0], dict):
        return Rejection(None, f"interrupted its reply: {error_text(error.args[0])}", "broken")
    status = getattr(error, "status_code", None)
    if not isinstance(status, int):
        status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), None)
    headers = getattr(getattr(error, "response", None), "headers", {})
    return Rejection(status, str(error), retry_after=wait_asked(headers)) if status else None
