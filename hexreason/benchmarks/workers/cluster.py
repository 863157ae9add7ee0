"""Workers on a Dask cluster, each of which has this same hexreason installed."""

import json
import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from functools import lru_cache
from typing import Any
from urllib.parse import unquote_plus, urlsplit

from hexreason.agents.methods import load_method
from hexreason.api.reasoner import Reasoner
from hexreason.api.settings import Settings
from hexreason.benchmarks.items import Task
from hexreason.benchmarks.workers.answering import AnsweredRow, answer_some
from hexreason.benchmarks.workers.dispatch import KEYLESS_CHUNK, RowStream, dispatch
from hexreason.errors import HexreasonError, InputError
from hexreason.graph.pipeline import Pipeline
from hexreason.llm.settings import ModelSettings
from hexreason.records.config import Config
from hexreason.version import __version__

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 5
_building = threading.Lock()


def on_cluster(
    address: str,
    settings: Settings,
    tasks: Iterator[Task],
    jobs: int | None,
) -> RowStream:
    """`jobs` bounds the chunks in flight.

    No credential is sent: each worker reads OPENAI_API_KEY from its own environment.
    """
    config, model, source = settings.config, settings.model, settings.method.source
    if source is None:
        raise InputError("--dask needs a method that the workers can load from a file or a module")
    setup = __version__, source, config.model_dump_json(), _portable(model) if model else None
    try:
        import distributed
    except ImportError:
        raise InputError("--dask needs Dask: pip install 'hexreason[dask]'") from None
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None

    @lru_cache(maxsize=1)
    def threads(period: float) -> int:
        """Counted again in each period, since workers come and go."""
        return max(sum(map(int, client.nthreads().values())), 1)

    def room() -> int:
        if client.status != "running":
            raise _gone(address)
        return jobs or 2 * threads(time.monotonic() // _RECOUNT_SECONDS)

    with client:
        executor = client.get_executor(pure=False)
        try:
            yield from dispatch(
                lambda chunk: executor.submit(_Errand(setup, chunk)),
                tasks,
                config,
                room=room,
                size=1 if model else KEYLESS_CHUNK,
                deaths={dask.KilledWorker: "its Dask worker died"},
            )
        except CancelledError:
            raise _gone(address) from None
        except HexreasonError:
            raise
        except Exception as error:
            room()
            cause = f"{type(error).__name__}: {error}"[:300]
            raise InputError(f"is hexreason installed on the Dask cluster? {cause}") from None


def _gone(address: str) -> InputError:
    return InputError(f"lost the Dask scheduler at {address}; the same command resumes the run")


def _portable(model: ModelSettings) -> str:
    """The settings as JSON. A worker has its own cache unless the user named one."""
    query = unquote_plus(urlsplit(model.base_url or "").query)
    in_address = model.basic_credentials or model.hide_secrets(query) != query
    if in_address or model.public_extra_body != model.extra_body:
        raise InputError("--dask sends no credential to workers: set OPENAI_API_KEY on each")
    fields = model.model_dump(mode="json", exclude={"cache"} - model.model_fields_set)
    return json.dumps(fields | {"base_url": model.base_url})  # A dump leaves out the query.


class _Errand:
    """A callable that holds its arguments, which Dask would otherwise search for keys."""

    def __init__(self, setup: tuple[str, str, str, str | None], chunk: list[Task]) -> None:
        self.__name__ = "hexreason"
        self._setup, self._chunk = setup, chunk

    def __call__(self) -> list[AnsweredRow]:
        with _building:
            pipeline = _pipeline(*self._setup)
        return answer_some(pipeline, self._chunk)


@lru_cache(maxsize=4)
def _pipeline(version: str, method: str, config: str, model: str | None) -> Pipeline:
    if version != __version__:
        raise InputError(f"a Dask worker has hexreason {__version__}, and this is {version}")
    served = ModelSettings(**json.loads(model)) if model else None
    return Reasoner(
        Settings(Config.model_validate_json(config), load_method(method), served)
    ).pipeline
