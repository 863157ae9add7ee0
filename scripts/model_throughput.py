"""Measure how model calls scale with concurrency, through the real client and the cache.

Run from the checkout as `python -m scripts.model_throughput`. The server is the tests' own, on
loopback and in this process, so its work is counted too.
"""

import tempfile
import time
from functools import partial
from pathlib import Path

from pydantic import BaseModel

from hexreason.llm.chat import Chat
from tests.support.server import Server

LATENCY = 0.2
ROUNDS = 15
SYSTEM = "Decide whether the statement follows from the premises. " * 30


class Solution(BaseModel):
    steps: list[str]
    verdict: str


def measure(server: Server, concurrency: int) -> tuple[float, float]:
    """Calls a second, and milliseconds of CPU a call."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Chat(server.settings(concurrency=concurrency, cache=Path(folder))) as chat,
    ):
        chat.ask("solver", SYSTEM, "Warm up.", Solution)
        questions = [f"Question {number}" for number in range(ROUNDS * concurrency)]
        wall, cpu = time.perf_counter(), time.process_time()
        chat.gather(partial(chat.ask, "solver", SYSTEM, text, Solution) for text in questions)
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    return len(questions) / wall, 1000 * cpu / len(questions)


def main() -> None:
    with Server(lambda request: Solution(steps=["By 1 and 2."], verdict="True"), LATENCY) as server:
        results = {concurrency: measure(server, concurrency) for concurrency in (1, 8, 32)}
    print("at once  calls/s  times one  CPU ms/call")
    for concurrency, (rate, cpu) in results.items():
        print(f"{concurrency:7}  {rate:7.1f}  {rate / results[1][0]:9.1f}  {cpu:11.1f}")


if __name__ == "__main__":
    main()
