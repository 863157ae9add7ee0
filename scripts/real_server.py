"""Ask a dozen short questions of a small real model, served by llama.cpp on loopback.

Each must end in a bounded number of calls with a truthful status, and replay once the server has
gone. This needs `llama-server` on the PATH, or `micromamba` to install it from conda-forge, and
memory for a 1.8 GB model. The first run also needs PyPI, huggingface.co and 7 GB of disk, to
download the model and convert it; about 3 GB stay in the folder of --home.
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

REPOSITORY = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
MODEL = "smollm2-1.7b"
HOME = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "hexreason" / "real-model"

CONTEXT = 8192
MAX_TOKENS = 512
MOST_CALLS = 60
QUESTIONS = [
    ("Pip swims.", "All otters swim. Pip is an otter.", "True"),
    ("Moss can fly.", "No penguin can fly. Moss is a penguin.", "False"),
    ("Some otters are pets.", "All otters swim. Some pets swim.", "Unknown"),
    ("Every violin needs tuning.", "Violins have strings. What has strings needs tuning.", "True"),
    ("The oven is on.", "If the oven is on, the lamp glows. The lamp does not glow.", "False"),
    ("Ines is a pilot.", "Every pilot has a licence. Ines has a licence.", "Unknown"),
    ("Omar took the tram.", "Omar took the tram or the ferry. He did not take the ferry.", "True"),
    ("All the keys are brass.", "Some of the keys are not brass.", "False"),
    ("The pond is frozen.", "If it snows, the pond is frozen. It does not snow.", "Unknown"),
    (
        "Some bakers are awake.",
        "Some bakers are singing. Everyone who is singing is awake.",
        "True",
    ),
    ("Kai is a member.", "Only adults are members. Kai is not an adult.", "False"),
    ("Tove admires Rui.", "Rui admires Tove. Tove is a painter.", "Unknown"),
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


def llama_server(home: Path) -> Path:
    """llama.cpp's server: the one on the PATH, or else conda-forge's."""
    program = Path(shutil.which("llama-server") or home / "llama" / "bin" / "llama-server")
    if not program.exists():
        if not shutil.which("micromamba"):
            sys.exit(
                "real_server: this needs llama.cpp's llama-server on the PATH, or micromamba to"
                " install it from conda-forge"
            )
        install = ["micromamba", "create", "-y", "-q", "-p", home / "llama", "-c", "conda-forge"]
        subprocess.run([*install, "llama.cpp=*=cpu*"], check=True)
    return program


def model_file(home: Path) -> Path:
    """The model as GGUF, converted in an environment of its own."""
    file = home / f"{MODEL}.gguf"
    if not file.exists():
        print(f"Downloading {REPOSITORY} (3.4 GB) into {home}, and converting it", flush=True)
        python = home / "tools" / "bin" / "python"
        packages = ["gguf", "safetensors", "ml_dtypes", "huggingface_hub"]
        converter = Path(__file__).with_name("real_server_gguf.py")
        subprocess.run([sys.executable, "-m", "venv", home / "tools"], check=True)
        subprocess.run([python, "-m", "pip", "install", "-q", *packages], check=True)
        subprocess.run([python, converter, REPOSITORY, home / "weights", file], check=True)
        shutil.rmtree(home / "weights")
    return file


@contextmanager
def serving(home: Path, threads: int) -> Iterator[str]:
    """Start the server on a free loopback port, yield its address, and stop it."""
    command = [llama_server(home), "-m", model_file(home), "--alias", MODEL, "--jinja"]
    command += ["-c", str(CONTEXT)]
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command += ["--host", "127.0.0.1", "--port", str(port), "-t", str(threads), "--parallel", "1"]
    log = home / "server.log"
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


def hexreason(folder: str, *arguments: str) -> subprocess.CompletedProcess[str]:
    """Run the command with none of the developer's keys or settings."""
    ours = ("OPENAI_", "HEXREASON_", "LANGSMITH_", "LANGCHAIN_")
    environment = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    environment["XDG_CONFIG_HOME"] = folder
    command = [sys.executable, "-m", "hexreason", *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=environment, cwd=folder)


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


def check(args: argparse.Namespace, folder: str) -> Generator[str, None, None]:
    """Print each question's outcome, and yield the faults."""
    finished = []
    with serving(args.home, args.threads) as url:
        options = ["--model", MODEL, "--base-url", url, "--max-tokens", str(MAX_TOKENS)]
        options += ["--cache", folder, "--concurrency", "1", "--request-timeout", "3600"]
        if args.doctor:
            doctor = hexreason(folder, "doctor", *options)
            print(doctor.stdout + doctor.stderr, flush=True)
            if doctor.returncode:
                yield f"doctor exited with status {doctor.returncode}"
                return
        print(f"{'method':9}{'statement':28}{'truth':9}{'verdict':9}{'status':14}calls  failed")
        for method in args.method or ["checked"]:
            right = 0
            for statement, premises, truth in (questions := QUESTIONS[: args.questions]):
                command = ["ask", statement, "-p", premises, "--json", *options]
                command += ["--method", method, "--translator", "model"]
                if not (done := hexreason(folder, *command)).stdout:
                    yield f"{method}, {statement} exit {done.returncode}: {done.stderr}"
                    continue
                answer = json.loads(done.stdout)
                calls = calls_in(answer)
                print(
                    f"{method:9}{statement:28}{truth:9}{answer['verdict']!s:9}{answer['status']:14}"
                    f"{len(calls):5}{sum(bool(call['error']) for call in calls):8}",
                    flush=True,
                )
                right += answer["verdict"] == truth
                yield from faults_of(answer, truth, done.returncode)
                finished.append((command, answer))
                name = f"{method}-{len(finished)}.json"
                (args.home / "answers" / name).write_text(done.stdout, encoding="utf-8")
            print(f"{method}: {right} of {len(questions)} right", flush=True)
    for command, answer in finished:
        replayed = json.loads(hexreason(folder, *command, "--replay").stdout or "{}")
        if any(replayed.get(field) != answer[field] for field in ("verdict", "status", "hexagon")):
            yield f"{command[1]} replays differently"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--serve", action="store_true", help="only run the server, until Ctrl-C")
    parser.add_argument("--doctor", action="store_true", help="check the server first")
    parser.add_argument("--method", action="append", help="checked by default; may be repeated")
    parser.add_argument("--questions", type=int, metavar="N", help="only the first N")
    parser.add_argument("--threads", type=int, default=max(2, (os.cpu_count() or 2) // 2))
    parser.add_argument("--home", type=Path, default=HOME, help="default: %(default)s")
    args = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # So that the server is stopped too.
    (args.home / "answers").mkdir(parents=True, exist_ok=True)
    if args.serve:
        with suppress(KeyboardInterrupt), serving(args.home, args.threads) as url:
            print(f"--model {MODEL} --base-url {url}", flush=True)
            while True:
                time.sleep(3600)
        return 0
    faults = 0
    with tempfile.TemporaryDirectory() as folder, closing(check(args, folder)) as found:
        for fault in found:
            faults += 1
            print(f"FAULT: {fault}", flush=True)
    if not faults:
        print("\nEvery question ended in bounded calls with a truthful status, and replayed.")
    print(f"Each answer, with its calls, is in {args.home / 'answers'}.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
