"""One attempt at a request, through langchain-openai. Importing this takes about a second."""

import json
import threading
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from urllib.parse import parse_qsl, quote, urlsplit

import httpx2
import openai
from langchain_openai import ChatOpenAI
from langgraph.constants import TAG_NOSTREAM
from pydantic import SecretStr

from hexreason.llm.dialect import Dialect
from hexreason.llm.rejection import Rejection, error_text, wait_asked
from hexreason.llm.request import Completion, ModelRequest
from hexreason.llm.settings import ModelSettings

CONNECT_SECONDS = 4.0
LOOPBACK = ("localhost", "127.0.0.1", "::1")


class _TimedBody(httpx2.SyncByteStream):
    """A response body with a deadline. A read timeout never fires on a server that trickles."""

    def __init__(self, body: httpx2.SyncByteStream, deadline: float) -> None:
        self._body = body
        self._deadline = deadline

    def __iter__(self) -> Iterator[bytes]:
        for chunk in self._body:
            if time.monotonic() > self._deadline:
                raise httpx2.ReadTimeout("the reply did not end")
            yield chunk

    def close(self) -> None:
        self._body.close()


class OpenAIClient:
    """Sends requests to an OpenAI-compatible server. Every failure is raised as a `Rejection`."""

    def __init__(self, settings: ModelSettings) -> None:
        # The client's advice on a rejected format would only mislead: a plainer one is tried next.
        warnings.filterwarnings(
            "ignore", ".*OpenAI's structured output feature", module="langchain_openai"
        )
        self._settings = settings
        self._latest = threading.local()
        address = urlsplit(settings.base_url or settings.server)
        timeout = httpx2.Timeout(settings.request_timeout, connect=CONNECT_SECONDS)
        basic = settings.basic_credentials
        self._http = openai.DefaultHttpxClient(
            event_hooks={"response": [self._on_response]},
            trust_env=address.hostname not in LOOPBACK,
            follow_redirects=False,
        )
        self._chat = ChatOpenAI(
            model=settings.model,
            base_url=settings.server,
            api_key=settings.api_key or SecretStr("none"),
            default_headers={"Authorization": f"Basic {basic}"} if basic else None,
            default_query=dict(parse_qsl(address.query)),
            timeout=timeout,
            http_client=self._http,
            http_socket_options=(),
            openai_proxy=None,
            max_retries=0,
            use_responses_api=False,
            disable_streaming=True,
            cache=False,
            tags=[TAG_NOSTREAM],
        )

    def complete(self, request: ModelRequest, dialect: Dialect) -> Completion:
        body = dialect.body(request, self._settings.extra_body)
        messages, model = body.pop("messages"), body.pop("model")
        headers = {
            "X-Hexreason-Agent": quote(request.agent),
            "X-Hexreason-Sample": str(request.sample),
        }
        self._latest.response = None
        try:
            # As `extra_body` the fields go out as they are. Otherwise the client renames
            # `max_tokens`, and with a response format it raises at the token limit.
            with self._as_rejections():
                self._chat.invoke(messages, model=model, extra_body=body, extra_headers=headers)
        except (AttributeError, LookupError, TypeError, ValueError):
            if self._latest.response is None:
                raise
        # The body is read here, since ChatOpenAI drops `reasoning_content` and other servers'
        # token counts, and raises any of the errors above on a body of another shape.
        return _completion(self._latest.response.text)

    def models(self) -> list[str]:
        """The names of the models that the server lists."""
        listing = None
        with suppress(ValueError), self._as_rejections():
            listing = self._chat.root_client.get("/models", cast_to=object)
        entries = listing.get("data") if isinstance(listing, dict) else None
        if not isinstance(entries, list):
            raise Rejection(None, "sent something that is not a list of models", "alien")
        return [str(entry["id"]) for entry in entries if isinstance(entry, dict) and "id" in entry]

    def close(self) -> None:
        self._http.close()

    def _on_response(self, response: httpx2.Response) -> None:
        self._latest.response = response
        if isinstance(response.stream, httpx2.SyncByteStream):
            deadline = time.monotonic() + self._settings.request_timeout
            response.stream = _TimedBody(response.stream, deadline)

    @contextmanager
    def _as_rejections(self) -> Iterator[None]:
        """Translate the client's errors, and drop their context, which may hold credentials."""
        try:
            yield
        except openai.APIStatusError as error:
            headers = error.response.headers
            text = error_text(error.body) or error.response.reason_phrase
            if error.response.is_redirect:
                text = f"moved to {headers.get('location', '').partition('?')[0]}"
            raise Rejection(error.status_code, text, retry_after=wait_asked(headers)) from None
        except openai.APIConnectionError as error:
            raise self._lost_connection(error) from None

    def _lost_connection(self, error: BaseException) -> Rejection:
        while not isinstance(error, httpx2.HTTPError) and error.__cause__:
            error = error.__cause__
        if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
            return Rejection(None, f"cannot be reached: {error}", "absent")
        if isinstance(error, httpx2.TimeoutException):
            return Rejection(
                None, f"gave no reply in {self._settings.request_timeout:g} s", "broken"
            )
        return Rejection(None, f"dropped the connection: {error}", "broken")


def _completion(text: str) -> Completion:
    try:
        return Completion.from_body(json.loads(text))
    except (ValueError, RecursionError):
        # A busy DeepSeek keeps a connection alive with blank lines, and may then close it.
        if text.lstrip()[:1] in ("", "{"):
            raise Rejection(None, "closed the connection before its reply", "broken") from None
        raise Rejection(None, "sent something that is not JSON", "alien") from None
