"""How `bench` scales: throughput with calls in flight, and memory with the number of questions.

Run as `python -m scripts.speed.running`, on Linux or macOS.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

_LETTERS = str.maketrans("0123456789", "bdfgklmnpt")


class _SlowServer(ThreadingHTTPServer):
    """Says True to everything, after a wait, and notes when it was busy."""

    request_queue_size = 256

    def __init__(self, latency: float) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.latency = latency
        self.arrivals: list[float] = []


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: _SlowServer

    def do_POST(self) -> None:
        self.server.arrivals.append(time.perf_counter())
        self.rfile.read(int(self.headers["Content-Length"]))
        time.sleep(self.server.latency)
        message = {"role": "assistant", "content": "Answer: True"}
        choice = {"index": 0, "message": message, "finish_reason": "stop"}
        body = json.dumps({"choices": [choice], "model": "slow"}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments: Any) -> None:
        pass


def _questions(folder: Path, count: int) -> Path:
    """A JSON array in which each question has words of its own, so that no cache can rest."""
    path = folder / f"{count}.json"
    with path.open("w") as file:
        for number in range(count):
            stem = "o".join(str(100_000 + number).translate(_LETTERS))
            name, small, large = f"{stem.title()}ia", f"{stem}um", f"{stem}ex"
            question = {
                "premises": [f"{name} is a {small}.", f"Every {small} is a {large}."],
                "statement": f"{name} is a {large}.",
                "answer": "True",
            }
            file.write(f"{',' if number else '['}\n{json.dumps(question)}")
        file.write("\n]\n")
    return path


def _bench(folder: Path, count: int, *options: str) -> float:
    """Run the command, away from the user's settings. Return its largest process's peak in MB."""
    home = tempfile.mkdtemp(dir=folder)
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("OPENAI_", "HEXREASON_"))}
    command = [sys.executable, "-m", "hexreason", "bench", str(_questions(folder, count))]
    process = subprocess.Popen(
        [*command, "--out", f"{home}/run", *options],
        stdout=subprocess.DEVNULL,
        cwd=home,
        env=kept | {"HEXREASON_CACHE_DIR": home, "XDG_CONFIG_HOME": home},
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    with open(f"{home}/run/results.jsonl", "rb") as rows:
        right = sum(json.loads(row)["correct"] is True for row in rows)
    if process.returncode or right != count:
        raise RuntimeError(f"bench got {right} of {count} right, with status {process.returncode}")
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def throughput(folder: Path, latency: float, rounds: int) -> Iterator[str]:
    """One call a question, with the cache on. Start-up ends when the first call arrives."""
    yield f"| `--jobs`, {1000 * latency:.0f} ms a call | questions a second | ratio |"
    yield "|---|---|---|"
    baseline = None
    for jobs in (1, 8, 32):
        with _SlowServer(latency) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            model = ("--model", "slow", "--base-url", f"http://127.0.0.1:{server.server_port}/v1")
            _bench(folder, jobs * rounds, "--method", "cot", *model, "--jobs", str(jobs))
            server.shutdown()
        rate = jobs * rounds / (max(server.arrivals) + latency - min(server.arrivals))
        baseline = baseline or rate
        yield f"| {jobs} | {rate:.1f} | {rate / baseline:.1f} |"


def memory(folder: Path, count: int) -> Iterator[str]:
    yield "| questions | peak of the largest process, MB | ratio |\n|---|---|---|"
    baseline = None
    for size in (count // 10, count):
        peak = _bench(folder, size, "--jobs", "2")
        baseline = baseline or peak
        yield f"| {size:,} | {peak:.0f} | {peak / baseline:.2f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("throughput", "memory"))
    parser.add_argument("--latency", type=float, default=0.2, help="seconds for each call")
    parser.add_argument("--rounds", type=int, default=25, help="questions for each job")
    parser.add_argument("--questions", type=int, default=50_000, help="in the larger memory run")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        tables = {
            "throughput": throughput(Path(name), args.latency, args.rounds),
            "memory": memory(Path(name), args.questions),
        }
        for table in [tables[args.only]] if args.only else tables.values():
            print(*table, sep="\n", end="\n\n", flush=True)


if __name__ == "__main__":
    main()
