"""An executor whose threads do not keep the program alive.

Python joins a `ThreadPoolExecutor`'s threads at exit, so Ctrl-C would wait for a slow server.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextvars import copy_context
from typing import Any, TypeVar
from weakref import WeakSet

R = TypeVar("R")


class DaemonExecutor(Executor):
    """Runs each function in the caller's context. `submit` waits while `most` are running."""

    def __init__(self, most: int) -> None:
        self._places = threading.Semaphore(most)
        self._threads: WeakSet[threading.Thread] = WeakSet()

    def submit(self, function: Callable[..., R], /, *args: Any, **kwargs: Any) -> Future[R]:
        future: Future[R] = Future()

        def run() -> None:
            try:
                future.set_result(function(*args, **kwargs))
            except BaseException as error:
                future.set_exception(error)
            self._places.release()

        self._places.acquire()
        future.set_running_or_notify_cancel()
        thread = threading.Thread(target=copy_context().run, args=(run,), daemon=True)
        thread.start()
        self._threads.add(thread)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        for thread in list(self._threads) if wait else ():
            thread.join()
