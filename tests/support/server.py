"""An OpenAI-compatible chat server on loopback that follows a script.

    with Server({"solver": lambda request: {"verdict": "True"}}) as server:
        chat = Chat(server.settings())        # or: --model test --base-url server.url
    assert server.requests[0].agent == "solver"

Scripts are those of `ScriptedModel`. A reply may also be a `Reply`, a `Failure`, `HANG`, `DROP`,
`TRICKLE` or `BLANK_LINES`. An exception in the script is raised again when the block ends.
"""

import json
import socket
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

from hexreason.llm.scripted import Prompter, ScriptedRequest, reply_text
from hexreason.llm.settings import ModelSettings
from hexreason.llm.usage import Message

HANG, DROP, TRICKLE, BLANK_LINES = MISBEHAVIOURS = [object() for _ in range(4)]


@dataclass(frozen=True)
class Received(ScriptedRequest):
    """A request with its JSON body, its headers (in lower case) and its path."""

    body: dict
    headers: dict
    path: str

    @property
    def format(self):
        return self.body.get("response_format", {}).get("type", "text")


@dataclass
class Reply:
    """A completion with more to it than its text. `message` adds fields to the message.

    With `usage=None` the server reports none.
    """

    content: object = ""
    finish_reason: str = "stop"
    usage: dict | None = field(default_factory=dict)
    message: dict = field(default_factory=dict)


@dataclass
class Failure:
    """An error status. With `raw`, any status with exactly that body."""

    status: int
    message: str = "scripted failure"
    headers: dict = field(default_factory=dict)
    raw: str | None = None


def received(body, headers=None, path=""):
    headers = headers or {}
    return Received(
        agent=unquote(headers.get("x-hexreason-agent", "")),
        sample=int(headers.get("x-hexreason-sample", 0)),
        messages=tuple(Message(**message) for message in body.get("messages", ())),
        body=body,
        headers=headers,
        path=path,
    )


def respond(request, reply):
    """The status and the JSON body of a scripted reply."""
    if isinstance(reply, Failure):
        return reply.status, {"error": {"message": reply.message, "type": "error"}}
    if not isinstance(reply, Reply):
        reply = Reply(reply)
    text = None if reply.content is None else reply_text(reply.content)
    usage = {
        "prompt_tokens": sum(len(turn.content) for turn in request.messages) // 4 + 1,
        "completion_tokens": len(text or "") // 4 + 1,
    } | (reply.usage or {})
    usage["total_tokens"] = usage["prompt_tokens"] + usage["completion_tokens"]
    message = {"role": "assistant", "content": text} | reply.message
    return 200, {
        "id": "chatcmpl-test",
        "object": "chat.completion",
        "created": 0,
        "model": request.body["model"],
        "choices": [{"index": 0, "message": message, "finish_reason": reply.finish_reason}],
        "usage": None if reply.usage is None else usage,
    }


def answer_batch(requests_file, results_file, script, vllm=False):
    """Play a batch service. A batch line names no agent, so tell them apart by `request.system`.

    vLLM gives every failure the status 400, and puts the error beside the response.
    """
    prompter, results = Prompter(script), []
    for text in requests_file.read_text().splitlines():
        line = json.loads(text)
        request = received(line["body"], path=line["url"])
        status, body = respond(request, prompter.next_reply(request))
        response = {"status_code": status, "request_id": "req", "body": body}
        result = {"custom_id": line["custom_id"], "response": response, "error": None}
        if vllm and status != 200:
            result |= {"response": {"status_code": 400, "request_id": "req"}, "error": body}
        results.append(result)
    results_file.write_text("".join(json.dumps(line) + "\n" for line in reversed(results)))
    return prompter.requests


@contextmanager
def absent_server():
    """The address of a loopback port that is held, so that nobody listens on it."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}/v1"


class Server(ThreadingHTTPServer):
    """`requests` holds all that was asked, and `most_at_once` the highest concurrency seen."""

    request_queue_size = 256

    def __init__(self, script, latency=0.0, models=("test",)):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.prompter = Prompter(script)
        self.requests = self.prompter.requests
        self.latency = latency
        self.models = models
        self.at_once = self.most_at_once = 0
        self.errors = []
        self.connections = []
        self.lock = threading.Lock()
        self.stopping = threading.Event()

    def settings(self, **changes):
        """Settings for this server, with no cache and no waits between retries."""
        defaults = {"model": "test", "base_url": self.url, "cache": None, "backoff": 0}
        return ModelSettings(**defaults | changes)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.stopping.set()
        self.shutdown()
        self.server_close()
        for connection in self.connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        if self.errors:
            raise self.errors[0]

    def handle_error(self, request, client_address):
        """A client that hangs up is no news."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def setup(self):
        super().setup()
        self.server.connections.append(self.connection)

    def do_GET(self):
        if self.path.startswith("/v1/models") and self.server.models is not None:
            self._send(200, json.dumps({"data": [{"id": name} for name in self.server.models]}))
        else:
            self._send(404, '{"error": "no such page"}')

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not self.path.startswith(("/v1/chat/completions", "/v1/responses")):
            return self._send(404, '{"error": "no such page"}')
        request = received(body, {k.lower(): v for k, v in self.headers.items()}, self.path)
        reply = self._think(request)
        if reply in MISBEHAVIOURS:
            return self._misbehave(reply)
        status, answer = respond(request, reply)
        if isinstance(reply, Failure):
            text = json.dumps(answer) if reply.raw is None else reply.raw
            return self._send(status, text, reply.headers)
        return self._send(status, json.dumps(answer))

    def _think(self, request):
        server = self.server
        with server.lock:
            server.at_once += 1
            server.most_at_once = max(server.most_at_once, server.at_once)
        try:
            server.stopping.wait(server.latency)
            reply = server.prompter.next_reply(request)
            if isinstance(reply, Exception):
                raise reply
            return reply
        except Exception as error:
            server.errors.append(error)
            return Failure(418, f"the script raised {error!r}")
        finally:
            with server.lock:
                server.at_once -= 1

    def _misbehave(self, manner):
        self.close_connection = True
        if manner is HANG:
            self.server.stopping.wait()
        elif manner is not DROP:
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(b"\n\n")
            while manner is TRICKLE and not self.server.stopping.wait(0.02):
                self.wfile.write(b"\n")

    def _send(self, status, text, headers=None):
        content = text.encode()
        self.send_response(status)
        usual = {"Content-Type": "application/json", "Content-Length": len(content)}
        for name, value in (usual | (headers or {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass
