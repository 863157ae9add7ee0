"""Run hexreason against a real llama.cpp server with a tiny model.

The model is too weak to be right. This checks that each question still ends, in a bounded number
of calls, with a truthful status, and that the run replays once the server has gone.
The first run puts about 1.5 GB in build/real-model.
"""

import argparse
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct"
MODEL = "smollm2-135m"
HOME = Path(__file__).resolve().parents[1] / "build" / "real-model"
HEXREASON = Path(sys.executable).with_name("hexreason")

MAX_TOKENS = 128
# Without a penalty the model repeats itself until the limit, and few replies can be read.
EXTRA_BODY = {"repeat_penalty": 1.3}
MOST_CALLS = 60
METHODS = {
    "paper": ["--method", "paper"],
    "checked": ["--method", "checked", "--translator", "model"],
}
QUESTIONS = [
    ("Pip swims.", ["All otters swim.", "Pip is an otter."], "True"),
    ("Some otters are pets.", ["All otters swim.", "Some pets swim."], "Unknown"),
]
VERDICTS = {
    "proved": {"True", "False"},
    "judged": {"True", "False", "Unknown"},
    "open": {"Unknown"},
    "inconsistent": {"Unknown"},
    "incomplete": {"Unknown"},
    "undecided": {"Unknown"},
    "error": {None},
}


def llama_server() -> Path:
    """llama.cpp's server: the one on the PATH, or else conda-forge's."""
    program = Path(shutil.which("llama-server") or HOME / "llama" / "bin" / "llama-server")
    if not program.exists():
        if not shutil.which("micromamba"):
            sys.exit("real_server: put llama-server or micromamba on the PATH")
        install = ["micromamba", "create", "-y", "-q", "-p", HOME / "llama", "-c", "conda-forge"]
        subprocess.run([*install, "llama.cpp=*=cpu*"], check=True)
    return program


def model_file() -> Path:
    """The model as GGUF, converted in an environment of its own."""
    file = HOME / f"{MODEL}.gguf"
    if not file.exists():
        python = HOME / "tools" / "bin" / "python"
        packages = ["gguf", "safetensors", "ml_dtypes", "huggingface_hub"]
        converter = Path(__file__).with_name("real_server_gguf.py")
        subprocess.run([sys.executable, "-m", "venv", HOME / "tools"], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", *packages], check=True)
        subprocess.run([python, converter, REPOSITORY, HOME / "weights", file], check=True)
    return file


@contextmanager
def serving(threads: int) -> Iterator[str]:
    """Start the server on a free loopback port, yield its address, and stop it."""
    command = [llama_server(), "-m", model_file(), "--alias", MODEL, "--jinja", "-c", "4096"]
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command += ["--host", "127.0.0.1", "--port", str(port), "-t", str(threads), "--parallel", "1"]
    log = HOME / "server.log"
    with log.open("w") as out, subprocess.Popen(command, stdout=out, stderr=out) as server:
        try:
            deadline = time.monotonic() + 120
            while not is_ready(port):
                if server.poll() is not None or time.monotonic() > deadline:
                    sys.exit(f"real_server: the server did not start; see {log}")
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def is_ready(port: int) -> bool:
    with suppress(OSError), closing(HTTPConnection("127.0.0.1", port, timeout=5)) as connection:
        connection.request("GET", "/health")
        return connection.getresponse().status == 200
    return False


def hexreason(*arguments: str) -> subprocess.CompletedProcess[str]:
    """Run the command with none of the developer's keys or settings."""
    ours = ("OPENAI_", "HEXREASON_", "LANGSMITH_", "LANGCHAIN_")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    environment["XDG_CONFIG_HOME"] = str(HOME)
    return subprocess.run([HEXREASON, *arguments], capture_output=True, text=True, env=environment)


def calls_in(value: Any) -> list[dict[str, Any]]:
    """The model calls in an answer."""
    if isinstance(value, dict):
        if {"agent", "from_cache"} <= value.keys():
            return [value]
        value = list(value.values())
    return [call for item in value for call in calls_in(item)] if isinstance(value, list) else []


def faults_of(answer: dict[str, Any], truth: str, exit_status: int) -> Iterator[str]:
    """What is unbounded or untruthful about an answer. Being wrong while unproved is neither."""
    calls, status, verdict = calls_in(answer), answer["status"], answer["verdict"]
    if not 1 <= len(calls) <= MOST_CALLS:
        yield f"{len(calls)} calls"
    if any(call["completion_tokens"] > 2 * MAX_TOKENS for call in calls):
        yield "a reply is past the token limit"
    if not all(call["prompt_tokens"] for call in calls):
        yield "the server did not answer a call"
    if exit_status != (3 if status == "error" else 0):
        yield f"status {status} with exit status {exit_status}"
    if status == "error" and not any(call["error"] for call in calls):
        yield "error, but no call failed"
    if verdict not in VERDICTS[status]:
        yield f"status {status} with verdict {verdict}"
    if status == "proved" and verdict != truth:
        yield "a wrong verdict is called proved"
    if status == "incomplete" and not answer["unread"]:
        yield "incomplete, but no sentence is unread"
    if status == "judged" and all(call["error"] for call in calls):
        yield "judged, but no call succeeded"


def check(threads: int, folder: str) -> Generator[str, None, None]:
    """Print each question's outcome, and yield the faults."""
    finished = []
    with serving(threads) as url:
        options = ["--model", MODEL, "--base-url", url, "--max-tokens", str(MAX_TOKENS)]
        options += ["--cache", folder, "--concurrency", "1", "--extra-body", json.dumps(EXTRA_BODY)]
        doctor = hexreason("doctor", *options)
        print(doctor.stdout + doctor.stderr, flush=True)
        if doctor.returncode:
            yield f"doctor exited with status {doctor.returncode}"
            return
        print(f"{'method':9}{'statement':23}{'truth':9}{'verdict':9}{'status':14}calls  failed")
        for method, flags in METHODS.items():
            for statement, premises, truth in QUESTIONS:
                command = ["ask", statement, "--json", *flags, *options]
                command += [part for premise in premises for part in ("-p", premise)]
                if not (done := hexreason(*command)).stdout:
                    yield f"{method}, {statement} exit {done.returncode}: {done.stderr}"
                    continue
                answer = json.loads(done.stdout)
                calls = calls_in(answer)
                print(
                    f"{method:9}{statement:23}{truth:9}{answer['verdict']!s:9}{answer['status']:14}"
                    f"{len(calls):5}{sum(bool(call['error']) for call in calls):8}",
                    flush=True,
                )
                yield from faults_of(answer, truth, done.returncode)
                finished.append((command, answer))
    for command, answer in finished:
        replayed = json.loads(hexreason(*command, "--replay").stdout or "{}")
        if any(replayed.get(field) != answer[field] for field in ("verdict", "status", "hexagon")):
            yield f"{command[1]} replays differently"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--serve", action="store_true", help="only run the server, until Ctrl-C")
    parser.add_argument("--threads", type=int, default=max(1, (os.cpu_count() or 2) // 2))
    args = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # So that the server is stopped too.
    HOME.mkdir(parents=True, exist_ok=True)
    if args.serve:
        with suppress(KeyboardInterrupt), serving(args.threads) as url:
            print(f"--model {MODEL} --base-url {url}", flush=True)
            while True:
                time.sleep(3600)
        return 0
    faults = 0
    with tempfile.TemporaryDirectory() as folder, closing(check(args.threads, folder)) as found:
        for fault in found:
            faults += 1
            print(f"FAULT: {fault}", flush=True)
    if not faults:
        print("\nEvery question ended in bounded calls with a truthful status, and replayed.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
