import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pytest

from hexreason.benchmarks.datasets import DATASETS
from hexreason.ui.main import main
from tests.support.bench import (
    question,
    right_verdicts,
    rows_in,
    verdicts_in,
    write_english,
    write_questions,
)
from tests.support.oracle import Oracle
from tests.support.server import Failure, Server, absent_server, answer_batch

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and process groups")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "run"


@pytest.fixture
def pets(tmp_path):
    return write_questions(tmp_path / "pets.jsonl", 6)


@pytest.fixture
def bench(out, capsys):
    def bench(source, *options):
        status = main(["bench", str(source), "--out", str(out), *map(str, options)])
        return status, *capsys.readouterr()

    return bench


@contextmanager
def command(*arguments):
    """The command in a process group of its own, as a shell would start it."""
    with subprocess.Popen(
        [sys.executable, "-m", "hexreason", "bench", *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def test_rows_hold_the_contract_and_a_pipe_gets_only_the_summary(bench, pets, out):
    status, printed, complaints = bench(pets, "--translator", "given")
    assert (status, complaints) == (0, "")
    contract = {"index", "verdict", "status", "decided_by", "used", "unread", "anchor", "hexagon"}
    assert all(contract <= row.keys() for row in rows_in(out))
    summary = " ".join(printed.split())
    for part in (
        "logic classical",
        "accuracy 100.0% (6 of 6)",
        "statuses proved 4, open 2",
        "proved, right 100.0% (4 of 4)",
        "sentences read 100.0% (18 of 18)",
        "errors none",
    ):
        assert part in summary
    assert "\x1b" not in printed


def test_a_file_with_no_labels_is_answered_and_not_scored(bench, tmp_path, out):
    (tmp_path / "q.csv").write_text("Premises;Claim\nCat(tom);Cat(tom)\n;Cat(rex)\n")
    status, printed, complaints = bench(tmp_path / "q.csv", "--translator", "given")
    assert status == 0 and "no labels" in printed
    assert "line 3: the question has no premises" in complaints
    assert verdicts_in(out) == [(0, "True"), (1, "Unknown")]


def test_a_bad_row_is_reported_and_the_others_run(bench, pets, out):
    lines = pets.read_text().splitlines()
    pets.write_text("\n".join([lines[0], "", '{"\x1b[2J', lines[2]]))
    for _ in range(2):
        status, printed, complaints = bench(pets, "--translator", "given")
        assert status == 0 and "pets, line 3: not valid JSON" in complaints
        assert "100.0% (2 of 2)" in printed and "1 bad row" in printed
        assert verdicts_in(out) == [(0, "True"), (1, None), (2, "Unknown")]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("", [], "holds no questions"),
        ('{"a": 1}', [], "no question in"),
        ("Just some words.", [], "no header row"),
        (json.dumps(question(0)), ["--jobs", "0"], "--jobs"),
        (json.dumps(question(0)), ["--limit", "-1"], "--limit"),
        (json.dumps(question(0)), ["--method", "paper"], "needs a model"),
        (json.dumps(question(0)), ["--batch-out", "calls.jsonl"], "need a model"),
        (json.dumps(question(0)), ["--model", "m", "--dask", "x", "--max-calls", "1"], "budget"),
    ],
)
def test_bad_input_exits_2_in_one_line_and_makes_no_folder(
    bench, pets, out, content, options, cause
):
    pets.write_text(content)
    status, _, complaints = bench(pets, *options)
    assert status == 2 and cause in complaints and complaints.count("\n") == 1
    assert not out.exists()


def test_an_unusable_folder_is_refused_before_any_call(bench, pets, out):
    out.write_text("a file")
    with Server(Oracle()) as server:
        status, _, complaints = bench(pets, "--model", "test", "--base-url", server.url)
    assert (status, server.requests) == (2, []) and "it is a file" in complaints


def test_all_writes_a_folder_for_each_set_in_its_own_logic(bench, tmp_path, out):
    for name in DATASETS:
        write_questions(tmp_path / "data" / f"{name}.json", 2)
    options = ("--data-dir", tmp_path / "data", "--translator", "given", "--jobs", 1)
    status, printed, _ = bench("all", *options)
    assert status == 0 and "another SHA-256" in printed
    logics = {name: rows_in(out / name)[0]["config"]["logic"] for name in DATASETS}
    assert logics == dict.fromkeys(DATASETS, "classical") | {"proofwriter": "forward"}
    assert bench("proofwriter", *options, "--logic", "classical")[0] == 0
    assert rows_in(out)[0]["config"]["logic"] == "classical"


def test_a_server_that_is_down_exits_3_and_scores_nothing(bench, pets, out):
    write_english(pets, 20)
    with absent_server() as url:
        status, printed, complaints = bench(pets, "--model", "test", "--base-url", url)
    assert (status, printed, rows_in(out)) == (3, "", [])
    assert "cannot be reached" in complaints


def test_a_failed_call_is_an_error_that_the_same_command_retries(bench, pets, out, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-not-for-the-folder")
    oracle, failures = Oracle(), [Failure(503)]

    def script(request):
        return failures.pop() if failures and "pet4" in request.user else oracle(request)

    with Server(script) as server:
        options = ("--method", "cot", "--model", "test", "--base-url", server.url, "--retries", 0)
        status, printed, complaints = bench(pets, *options)
        assert status == 3 and "line 5" in complaints
        assert "83.3% (5 of 6); of those answered, 100.0% (5 of 5)" in printed
        assert bench(pets, *options)[0] == 0
    assert verdicts_in(out) == right_verdicts(6) and len(server.requests) == 7
    assert not any(b"sk-not" in path.read_bytes() for path in out.iterdir())


def test_a_run_with_no_usable_reply_is_the_servers_failure(bench, pets, out):
    with Server(lambda request: "}{") as server:
        model = ("--model", "test", "--base-url", server.url)
        status, _, complaints = bench(pets, "--method", "cot", *model)
    assert status == 3 and "no question was answered" in complaints
    assert {(row["verdict"], row["status"]) for row in rows_in(out)} == {(None, "error")}


def test_a_dry_run_sends_and_writes_nothing(bench, pets, out):
    with Server([]) as server:
        model = ("--model", "test", "--base-url", server.url)
        status, printed, _ = bench(pets, "--method", "vote", "--samples", 5, *model, "--dry-run")
    assert status == 0 and "calls about 30" in " ".join(printed.split())
    assert not server.requests and not out.exists()


def test_batches_finish_a_run_round_by_round(bench, pets, out, tmp_path):
    calls, replies = tmp_path / "calls.jsonl", tmp_path / "replies.jsonl"
    with Server([]) as server:
        options = ("--method", "paper", "--model", "test", "--base-url", server.url)
        options += ("--limit", 3, "--batch-out", calls)
        _, printed, _ = bench(pets, *options)
        assert "3 questions to go" in printed and rows_in(out) == []
        for _ in range(6):
            if calls.exists():
                answer_batch(calls, replies, Oracle())
                status, printed, _ = bench(pets, *options, "--batch-in", replies)
    assert status == 0 and not server.requests
    assert verdicts_in(out) == right_verdicts(3)
    assert not calls.exists(), "a stale file of calls would be paid for again"


def test_a_batch_file_does_not_replace_the_questions(bench, pets):
    before = pets.read_text()
    status, _, complaints = bench(pets, "--method", "cot", "--model", "test", "--batch-out", pets)
    assert (status, pets.read_text()) == (2, before) and "would overwrite" in complaints


@posix
@pytest.mark.parametrize("stop", ["ctrl-c", "kill -9"])
def test_a_stopped_run_keeps_its_rows_and_resumes(bench, tmp_path, out, stop):
    pets, results = write_questions(tmp_path / "pets.jsonl", 5000), out / "results.jsonl"
    with command(pets, "--out", out, "--translator", "given", "--jobs", 2) as process:
        while not (results.exists() and results.read_bytes().count(b"\n") >= 3):
            assert process.poll() is None
            time.sleep(0.01)
        status, _, complaints = bench(pets, "--translator", "given", "--limit", 1)
        assert status == 2 and "another run is writing" in complaints
        if stop == "ctrl-c":
            os.killpg(process.pid, signal.SIGINT)
        else:
            process.kill()
        # The pipes close only when the workers have gone too.
        _, complaints = process.communicate(timeout=30)
    assert "Traceback" not in complaints
    assert process.returncode == (130 if stop == "ctrl-c" else -signal.SIGKILL)
    kept = results.read_bytes().rpartition(b"\n")[0]
    count = max(json.loads(line)["index"] for line in kept.splitlines()) + 3
    assert bench(pets, "--translator", "given", "--limit", count)[0] == 0
    assert results.read_bytes().startswith(kept) and verdicts_in(out) == right_verdicts(count)


@posix
def test_a_dask_cluster_gives_the_same_rows_as_processes(tmp_path):
    pytest.importorskip("distributed")
    pets = write_questions(tmp_path / "pets.jsonl", 40)
    script = """if __name__ == "__main__":
        import sys
        from distributed import LocalCluster
        from hexreason.ui.main import main

        pets, folder, url = sys.argv[1:]
        keyless = ["--translator", "given"]
        model = ["--method", "cot", "--model", "test", "--base-url", url, "--limit", "4"]
        main(["bench", pets, "--out", f"{folder}/local", *keyless])
        loopback = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
        quiet = {"scheduler_kwargs": {"dashboard_address": "127.0.0.1:0", "dashboard": False}}
        with LocalCluster(n_workers=2, processes=False, **loopback, **quiet) as cluster:
            dask = ["--dask", cluster.scheduler_address]
            assert main(["bench", pets, "--out", f"{folder}/dask", *keyless, *dask]) == 0
            assert main(["bench", pets, "--out", f"{folder}/model", *model, *dask]) == 0
    """
    with Server(Oracle()) as server:
        arguments = [sys.executable, "-c", script, pets, tmp_path, f"{server.url}?api-version=1"]
        subprocess.run(arguments, check=True, timeout=120)

    def untimed(name):
        return [row | {"steps": len(row["steps"])} for row in rows_in(tmp_path / name)]

    assert untimed("dask") == untimed("local")
    assert verdicts_in(tmp_path / "dask") == right_verdicts(40)
    assert verdicts_in(tmp_path / "model") == right_verdicts(4)
    assert {request.path for request in server.requests} == {"/v1/chat/completions?api-version=1"}
