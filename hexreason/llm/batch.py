"""Batch mode: pending calls go out as OpenAI Batch input files, and results come in to the cache.

A round is: run in batch mode, `write_requests`, have the file answered, `read_results`.
"""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any, Literal

from hexreason.errors import InputError, ServerError
from hexreason.files.writing import write_text
from hexreason.llm.cache import Cache, Waiting
from hexreason.llm.dialect import Dialect
from hexreason.llm.quirks import Blame
from hexreason.llm.rejection import Rejection, error_text
from hexreason.llm.request import Completion
from hexreason.llm.sender import without_secrets
from hexreason.llm.settings import ModelSettings

# What OpenAI takes in one input file, which must also be for a single model.
MAX_REQUESTS = 50_000
MAX_BYTES = 200_000_000

_Outcome = Literal["stored", "failed", "known", "foreign", "unreadable"]


@dataclass(frozen=True)
class Intake:
    """What became of the lines of an output file."""

    stored: int = 0
    failed: int = 0
    """Errors. The next round asks again, up to `retries` times."""
    known: int = 0
    """Replies that the cache had already."""
    foreign: int = 0
    """Results of calls that this cache never asked this server for."""
    unreadable: int = 0
    first_error: str | None = None

    def __str__(self) -> str:
        counts = {
            "failed": self.failed,
            "already known": self.known,
            "from another run": self.foreign,
            "unreadable": self.unreadable,
        }
        line = f"took in {self.stored:,} {'reply' if self.stored == 1 else 'replies'}"
        line += "".join(f", {count:,} {what}" for what, count in counts.items() if count)
        return f"{line}; {self.first_error}" if self.first_error else line


def write_requests(settings: ModelSettings, path: Path, before: int = 0) -> dict[Path, int]:
    """Write the calls that were noted since the last time. Return each file's number of calls.

    There is no file if nothing waits. A second model, or more calls than a file may hold, go to
    NAME-2.jsonl and so on. `before` counts the files that this round has already.
    """
    models = {settings.model, *settings.agent_models.values()}
    written: dict[Path, int] = {}
    with closing(_open(settings)) as cache, cache.transaction():
        wanted = [
            request
            for request in cache.wanted()
            if request.model in models and request.extra_body == settings.public_extra_body
        ]
        wanted.sort(key=lambda request: (request.model, request.agent))
        for model, requests in groupby(wanted, key=lambda request: request.model):
            dialect = cache.dialect(model) or Dialect.first_guess(settings)
            lines = []
            for request in requests:
                key = request.key
                body = dialect.body(request, settings.extra_body)
                line = {"custom_id": key, "method": "POST", "url": "/v1/chat/completions"}
                lines.append(json.dumps(line | {"body": body}) + "\n")
                cache.mark_sent(key, dialect)
            for chunk in _chunks(lines):
                number = before + len(written) + 1
                target = path.with_stem(f"{path.stem}-{number}") if number > 1 else path
                write_text(target, "".join(chunk))
                written[target] = len(chunk)
    return written


def read_results(settings: ModelSettings, path: Path) -> Intake:
    """Take an output or error file into the cache. It may be partial, shuffled or read twice.

    Raises `ServerError`, after keeping the good lines, if one shows a wrong key or model.
    """
    outcomes: Counter[_Outcome] = Counter()
    rejections: list[Rejection] = []
    with closing(_open(settings)) as cache, cache.transaction():
        for line in _lines(path):
            outcomes[_take(cache, settings, line, rejections)] += 1
    if outcomes.total() == outcomes["unreadable"] > 0:
        raise InputError(f"{path} is not a batch output file: no line has a custom_id and a result")
    if outcomes["foreign"] and not (outcomes["stored"] or outcomes["failed"] or outcomes["known"]):
        raise InputError(
            f"no line of {path} answers a call in {cache.path}: give the cache and the server's"
            " address with which the batch was written"
        )
    for rejection in rejections:
        if rejection.blame is Blame.SETUP:
            raise ServerError(rejection.describe(settings, f"the batch in {path}"))
    first_error = rejections[0].describe(settings, "the batch") if rejections else None
    counts = {str(outcome): count for outcome, count in outcomes.items()}
    return Intake(**counts, first_error=first_error)


def _take(
    cache: Cache, settings: ModelSettings, line: Any, rejections: list[Rejection]
) -> _Outcome:
    if not isinstance(line, dict) or not (line.get("response") or line.get("error")):
        return "unreadable"
    if not isinstance(key := line.get("custom_id"), str) or not key.isprintable():
        return "unreadable"
    if (known := cache.get(key)) and not known.provisional:
        return "known"
    if (waiting := cache.waiting(key)) is None:
        return "known" if known else "foreign"
    try:
        completion = _completion(line)
        completion.require_whole()
    except Rejection as rejection:
        rejections.append(rejection)
        _take_rejection(cache, settings, waiting, rejection)
        return "failed"
    cache.put(key, without_secrets(completion, settings))
    return "stored"


def _completion(line: dict[str, Any]) -> Completion:
    """Read OpenAI's or vLLM's line. An expired request has an error and no response."""
    response = line["response"] if isinstance(line.get("response"), dict) else {}
    status, body = response.get("status_code", 200), response.get("body")
    if status == 200 and not line.get("error"):
        return Completion.from_body(body)
    text = error_text(line.get("error") or body)
    if isinstance(status, int) and status != 200:
        raise Rejection(status, text)
    raise Rejection(None, f"failed: {text}")


def _take_rejection(
    cache: Cache, settings: ModelSettings, waiting: Waiting, rejection: Rejection
) -> None:
    """Do between rounds what a live run does between attempts.

    vLLM's batches answer 400 to any fault of the engine, so only a part that the message names is
    given up.
    """
    request, failures = waiting.request, waiting.failures
    if waiting.sent_as is None or rejection.blame is Blame.SETUP:
        return
    cause = rejection.describe(settings, "the batch")
    if plainer := waiting.sent_as.plainer(request, rejection):
        cache.remember(request.model, (cache.dialect(request.model) or plainer).meet(plainer))
    elif rejection.blame is Blame.LIMIT_TOO_HIGH and (halved := request.halved()):
        request = halved
    elif final := Completion.from_rejection(rejection, cause):
        cache.put(request.key, final)
    elif (failures := failures + 1) > settings.retries:
        cache.put(request.key, Completion(refusal=cause, finish_reason="unavailable"))
    cache.mark_returned(request, failures)


def _open(settings: ModelSettings) -> Cache:
    if settings.cache is None:
        raise InputError("batch mode needs the cache")
    return Cache(settings.cache, settings.server)


def _chunks(lines: list[str]) -> Iterator[list[str]]:
    chunk: list[str] = []
    size = 0
    for line in lines:
        if chunk and (len(chunk) == MAX_REQUESTS or size + len(line) > MAX_BYTES):
            yield chunk
            chunk, size = [], 0
        chunk.append(line)
        size += len(line)
    yield chunk


def _lines(path: Path) -> Iterator[Any]:
    """The JSON value of each line that is not blank, or None for one that has none."""
    try:
        with path.open("rb") as file:
            for line in filter(bytes.strip, file):
                try:
                    yield json.loads(line)
                except (ValueError, RecursionError):
                    yield None
    except OSError as error:
        raise InputError(f"cannot read the batch file {path}: {error.strerror}") from None
