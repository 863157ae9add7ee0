"""Workers on a Dask cluster, each of which has this same hexreason installed."""

import json
import queue
import threading
import time
from collections.abc import Generator, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from hexreason.benchmarks.workers.answering import AnsweredRow, Task, answer, lost
from hexreason.errors import HexreasonError, InputError
from hexreason.graph.pipeline import Pipeline
from hexreason.llm.settings import ModelSettings
from hexreason.records.config import Config
from hexreason.version import __version__

_KEYLESS_CHUNK = 16
_TICK_SECONDS = 0.5
_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 5
_building = threading.Lock()


def on_cluster(
    address: str,
    config: Config,
    model: ModelSettings | None,
    tasks: Iterator[Task],
    jobs: int | None,
) -> Generator[AnsweredRow | None, None, None]:
    """The answers as they come, and None now and then. `jobs` bounds the chunks in flight.

    No credential is sent: each worker reads OPENAI_API_KEY from its own environment.
    """
    try:
        import distributed
    except ImportError:
        raise InputError("--dask needs Dask: pip install 'hexreason[dask]'") from None
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None

    setup = __version__, config.model_dump_json(), _portable(model) if model else None
    size = 1 if model else _KEYLESS_CHUNK
    flying: dict[Any, list[Task]] = {}
    finished: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def submit(chunk: list[Task]) -> None:
        future = client.submit(_Errand(setup, chunk), pure=False)
        flying[future] = chunk
        future.add_done_callback(finished.put)

    with client:
        room, counted = jobs or 1, 0.0
        while True:
            if client.status != "running":
                raise _gone(address)
            if not jobs and time.monotonic() - counted > _RECOUNT_SECONDS:  # workers come and go
                room, counted = 2 * max(sum(client.nthreads().values()), 1), time.monotonic()
            while len(flying) < room and (chunk := list(islice(tasks, size))):
                submit(chunk)
            if not flying:
                return
            try:
                future = finished.get(timeout=_TICK_SECONDS)
            except queue.Empty:
                yield None
                continue
            chunk = flying.pop(future)
            try:
                yield from future.result()
            except dask.CancelledError:
                raise _gone(address) from None
            except dask.KilledWorker:
                if len(chunk) == 1:
                    yield lost(chunk[0], config, "its Dask worker died")
                else:
                    for task in chunk:
                        submit([task])
            except HexreasonError:
                raise
            except Exception as error:
                cause = f"{type(error).__name__}: {error}"[:300]
                raise InputError(f"is hexreason installed on the Dask cluster? {cause}") from None


def _gone(address: str) -> InputError:
    return InputError(f"lost the Dask scheduler at {address}; the same command resumes the run")


def _portable(model: ModelSettings) -> str:
    """The settings as JSON. A worker has its own cache unless the user named one."""
    if model.basic_credentials or model.public_extra_body != model.extra_body:
        raise InputError("--dask sends no credential to workers: set OPENAI_API_KEY on each")
    return model.model_dump_json(exclude={"cache"} - model.model_fields_set)


class _Errand:
    """A callable that holds its arguments, which Dask would otherwise search for keys."""

    def __init__(self, setup: tuple[str, str, str | None], chunk: list[Task]) -> None:
        self.__name__ = "hexreason"
        self._setup, self._chunk = setup, chunk

    def __call__(self) -> list[AnsweredRow]:
        with _building:
            pipeline = _pipeline(*self._setup)
        return [answer(pipeline, task) for task in self._chunk]


@lru_cache(maxsize=4)
def _pipeline(version: str, config: str, model: str | None) -> Pipeline:
    from hexreason.llm.chat import Chat

    if version != __version__:
        raise InputError(f"a Dask worker has hexreason {__version__}, and this is {version}")
    chat = Chat(ModelSettings(**json.loads(model))) if model else None
    return Pipeline(Config.model_validate_json(config), chat)
