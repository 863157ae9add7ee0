"""One attempt at a request, through a LangChain chat model that the user built."""

from langchain_core import exceptions
from langchain_core.language_models import BaseChatModel
from langchain_core.runnables import RunnableConfig

from hexreason.llm.dialect import Dialect
from hexreason.llm.request import (
    Completion,
    ModelRequest,
    Rejection,
    encodable,
    excerpt,
    split_parts,
)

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
        config: RunnableConfig = {"metadata": {"agent": request.agent, "sample": request.sample}}
        try:
            reply = self._model.invoke(messages, config)
        except exceptions.ModelRefusalError as error:
            return Completion(refusal=f"the model refused: {excerpt(str(error))}")
        except Exception as error:
            if type(error).__name__ == "LengthFinishReasonError":
                return Completion(finish_reason="length")
            if rejection := _rejection(error):
                raise rejection from None
            raise
        content, thoughts = split_parts(reply.content)
        metadata, usage = reply.response_metadata, reply.usage_metadata
        reasons = {metadata.get(name) for name in ("finish_reason", "stop_reason", "done_reason")}
        return Completion(
            content=encodable(content),
            reasoning=encodable(reply.additional_kwargs.get("reasoning_content") or thoughts),
            finish_reason="length" if reasons & {"length", "max_tokens", "MAX_TOKENS"} else "stop",
            prompt_tokens=usage["input_tokens"] if usage else 0,
            completion_tokens=usage["output_tokens"] if usage else 0,
            cached_tokens=usage.get("input_token_details", {}).get("cache_read", 0) if usage else 0,
        )

    def close(self) -> None:
        """The model is the user's to close."""


def _rejection(error: Exception) -> Rejection | None:
    """What an error says about the server. A bug in the model's own code says nothing."""
    if isinstance(error, exceptions.ModelTimeoutError | TimeoutError):
        return Rejection(None, "gave no reply in time", "broken")
    if isinstance(error, exceptions.ModelConnectionError | ConnectionError):
        return Rejection(None, f"cannot be reached: {error}", "absent")
    status = getattr(error, "status_code", None)
    if not isinstance(status, int):
        status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), None)
    return Rejection(status, str(error)) if status else None
