import json
import multiprocessing
import os
import subprocess
import sys
import threading

import pytest

from hexreason.benchmarks.cell import Cell
from hexreason.benchmarks.datasets import DataFile
from hexreason.benchmarks.forecast import forecast
from hexreason.benchmarks.runs import Run, find_runs
from hexreason.errors import InputError, ServerError
from hexreason.llm.budget import Budget
from hexreason.llm.scripted import scripted_chat
from hexreason.records.config import Config
from tests.support.bench import (
    right_verdicts,
    rows_in,
    run_bench,
    verdicts_in,
    write_english,
    write_questions,
)
from tests.support.oracle import Oracle
from tests.support.server import Failure, Server
from tests.support.settings import settings_for

GIVEN, COT = Config(translator="given"), Config(method="cot")


@pytest.fixture
def data(tmp_path):
    return DataFile.of(write_questions(tmp_path / "pets.jsonl", 30))


@pytest.fixture
def out(tmp_path):
    return tmp_path / "run"


class After:
    """A watcher that does something once so many new rows are written."""

    def __init__(self, rows, action):
        self.rows, self.action = rows, action

    def start(self, name, total, tally):
        pass

    def advance(self, score):
        self.rows -= score is not None
        if score and self.rows == 0:
            self.action()


def test_a_run_can_be_read_back_with_its_traces(data, out):
    summary = run_bench(data, out, settings_for(GIVEN), jobs=2)
    assert verdicts_in(out) == right_verdicts(30)
    assert (summary.tally.accuracy, summary.tally.statuses) == (1, {"proved": 20, "open": 10})
    [run] = find_runs(out.parent)
    assert (run.info.config, run.info.data.sha256) == (GIVEN, data.info.sha256)
    row = next(row for row in run.rows() if row.index == 1)
    assert (row.id, row.line, row.label, row.right) == ("q1", 2, "False", True)
    assert row.trace.used == ("∀x (Cat(x) → Furry(x))", "Cat(pet1)")


def test_changing_the_limit_answers_only_what_is_missing(data, out):
    run_bench(data, out, settings_for(GIVEN), limit=4)
    before = (out / "results.jsonl").read_bytes()
    assert run_bench(data, out, settings_for(GIVEN), limit=9).resumed == 4
    assert run_bench(data, out, settings_for(GIVEN), limit=2).tally.rows == 2
    assert (out / "results.jsonl").read_bytes().startswith(before)
    assert verdicts_in(out) == right_verdicts(9)
    assert Run.open(out).info.questions == 9


@pytest.mark.parametrize(
    "damage",
    [
        lambda lines: [*lines[:3], lines[3][:50]],
        lambda lines: [*lines[:3], lines[3].rstrip()],
        lambda lines: [lines[0], b"\0\0\0\n", lines[2], lines[0], b"{}\n", b"\n"],
    ],
    ids=["torn", "no line end", "garbled and doubled"],
)
def test_damaged_results_end_with_one_row_a_question(data, out, damage):
    run_bench(data, out, settings_for(GIVEN), limit=6)
    results = out / "results.jsonl"
    results.write_bytes(b"".join(damage(results.read_bytes().splitlines(keepends=True))))
    assert run_bench(data, out, settings_for(GIVEN), limit=6).resumed >= 2
    assert verdicts_in(out) == right_verdicts(6)


def test_another_configuration_or_file_is_refused_and_nothing_changes(data, out):
    run_bench(data, out, settings_for(GIVEN), limit=2)
    before = {path.name: path.read_bytes() for path in out.iterdir()}
    with pytest.raises(InputError, match="logic was classical, and is now forward"):
        run_bench(data, out, settings_for(Config(translator="given", logic="forward")))
    with pytest.raises(InputError, match=r"pets\.jsonl has changed"):
        run_bench(DataFile.of(write_questions(data.path, 31)), out, settings_for(GIVEN))
    assert {path.name: path.read_bytes() for path in out.iterdir()} == before


def test_another_model_or_prompt_is_refused_before_any_call(data, out, tmp_path):
    (tmp_path / "cot.md").write_text("Think.")
    with Server(Oracle()) as server:
        run_bench(data, out, settings_for(COT, server.settings()), limit=1)
        for change, cause in [
            ({"model": "other"}, "model was test"),
            ({"temperature": 1}, "temperature was"),
            ({"prompts_dir": tmp_path}, "the prompt cot has changed"),
        ]:
            with pytest.raises(InputError, match=cause):
                run_bench(data, out, settings_for(COT, server.settings(**change)))
    assert len(server.requests) == 1


def test_a_folder_with_no_answers_takes_a_corrected_configuration(data, out):
    with Server(lambda request: Failure(404)) as server, pytest.raises(ServerError):
        run_bench(data, out, settings_for(COT, server.settings(model="mistyped")))
    run_bench(data, out, settings_for(GIVEN), limit=3)
    assert verdicts_in(out) == right_verdicts(3)


def test_results_of_something_else_are_left_alone(data, out):
    out.mkdir()
    (out / "results.jsonl").write_text("mine")
    with pytest.raises(InputError, match=r"has no run\.json"):
        run_bench(data, out, settings_for(GIVEN))
    (out / "run.json").write_text(json.dumps({"version": 99}))
    with pytest.raises(InputError, match="format 99; upgrade"):
        run_bench(data, out, settings_for(GIVEN))
    assert (out / "results.jsonl").read_text() == "mine"


def test_a_second_run_in_the_same_process_is_refused(data, out):
    with pytest.raises(InputError, match="another run is writing"):
        run_bench(
            data,
            out,
            settings_for(GIVEN),
            watch=After(1, lambda: run_bench(data, out, settings_for(GIVEN))),
        )


def test_a_worker_that_is_killed_costs_no_question(data, out):
    def kill():
        [worker] = set(multiprocessing.active_children()) - others
        worker.kill()

    others = set(multiprocessing.active_children())
    run_bench(data, out, settings_for(GIVEN), jobs=1, watch=After(2, kill))
    assert verdicts_in(out) == right_verdicts(30)


@pytest.mark.skipif(sys.platform != "linux", reason="the workers must be forked")
def test_a_question_that_kills_its_worker_costs_only_itself(data, out):
    program = """if True:
        import os, sys
        from hexreason.benchmarks.workers import answering
        from hexreason.ui.main import main
        line = answering.row_line
        def deadly(item, trace):
            return os._exit(9) if item.index == 7 and trace.verdict else line(item, trace)
        answering.row_line = deadly
        main(["bench", sys.argv[1], "--out", sys.argv[2], "--translator", "given", "--jobs", "2"])
    """
    subprocess.run([sys.executable, "-c", program, data.path, out], check=True, timeout=120)
    [lost] = [row for row in rows_in(out) if row["status"] == "error"]
    assert lost["index"] == 7 and "worker process died" in lost["notes"][0]
    assert run_bench(data, out, settings_for(GIVEN)).resumed == 29
    assert verdicts_in(out) == right_verdicts(30)


def test_slow_questions_are_handed_back_and_all_answered(data, out, monkeypatch):
    monkeypatch.setattr("hexreason.benchmarks.workers.answering._CHUNK_SECONDS", 0)
    run_bench(data, out, settings_for(GIVEN), jobs=1)
    assert verdicts_in(out) == right_verdicts(30)


def test_a_record_too_deep_to_send_is_one_bad_row(tmp_path, out):
    path = write_questions(tmp_path / "deep.jsonl", 2)
    deep = '{"premises": "P", "statement": "P", "x": ' + "[" * 700 + "]" * 700 + "}"
    path.write_text(path.read_text() + deep)
    run_bench(DataFile.of(path), out, settings_for(GIVEN), jobs=1)
    assert verdicts_in(out)[:2] == right_verdicts(2) and len(rows_in(out)) == 3


def test_a_key_in_the_address_is_not_sent_to_a_cluster(data, out):
    with Server([]) as server, pytest.raises(InputError, match="sends no credential"):
        settings = server.settings(base_url=f"{server.url}?api-key=made-up-1234")
        run_bench(data, out, settings_for(COT, settings), dask=server.url.replace("http", "tcp"))


def test_workers_are_spawned_when_a_fork_would_be_unsafe(data, out):
    with Server([]):
        assert threading.active_count() > 1
        run_bench(data, out, settings_for(GIVEN), jobs=1, limit=3)
    assert verdicts_in(out) == right_verdicts(3)


def test_a_fault_in_one_question_is_its_error_and_is_retried(data, out):
    oracle = Oracle()

    def script(request):
        return RuntimeError("boom") if "pet1)" in request.user else oracle(request)

    assert (
        run_bench(data, out, settings_for(COT, scripted_chat(script)), limit=3).tally.accuracy
        == 2 / 3
    )
    assert verdicts_in(out) == [(0, "True"), (1, None), (2, "Unknown")]
    assert run_bench(data, out, settings_for(COT, scripted_chat(oracle)), limit=3).resumed == 2
    assert verdicts_in(out) == right_verdicts(3)


def test_a_stand_in_is_recorded_as_the_model(data, out):
    summary = run_bench(
        data, out, settings_for(COT, scripted_chat(Oracle())), limit=3, stand_in="oracle"
    )
    assert summary.run.info.model == {"model": "oracle"} and verdicts_in(out) == right_verdicts(3)


def test_jobs_alone_sets_the_calls_in_flight(tmp_path, out):
    together = threading.Barrier(70, timeout=30)

    def script(request):
        together.wait()
        return "Answer: True"

    with Server(script) as server:
        data = DataFile.of(write_questions(tmp_path / "many.jsonl", 70))
        run_bench(data, out, settings_for(COT, server.settings()), jobs=70)
    assert server.most_at_once == 70


def test_a_server_that_keeps_failing_stops_the_run(data, out):
    with Server(lambda request: Failure(500)) as server:
        with pytest.raises(ServerError, match="8 failures in a row"):
            run_bench(data, out, settings_for(COT, server.settings(retries=0)), jobs=1)
        assert verdicts_in(out) == [(index, None) for index in range(8)]
        with pytest.raises(ServerError):
            run_bench(data, out, settings_for(COT, server.settings(retries=0)), jobs=1)
    assert len(rows_in(out)) == 16, "old failures must not keep a run from new questions"


def test_a_budget_stops_a_run_and_nothing_is_paid_for_twice(data, out, tmp_path):
    config = Config(method="paper", translator="model")
    with Server(Oracle()) as server:
        settings = server.settings(cache=tmp_path / "cache.sqlite")
        first = run_bench(
            data, out, settings_for(config, settings), limit=6, jobs=2, budget=Budget(max_calls=13)
        )
        assert len(server.requests) == 13 and "13 model calls" in first.stopped
        assert 0 < first.tally.rows < 6 and not first.tally.errors
        assert run_bench(data, out, settings_for(config, settings), limit=6).stopped is None
    assert verdicts_in(out) == right_verdicts(6)
    assert len({request.messages for request in server.requests}) == len(server.requests)


@pytest.mark.parametrize("method", ["direct", "cot", "vote", "prove", "square", "paper"])
def test_a_forecast_is_near_what_the_run_then_takes(tmp_path, out, method):
    data = DataFile.of(write_english(tmp_path / "english.json", 5))
    config = Config.of(method=method, translator="model")
    with Server(Oracle()) as server:
        guess = forecast(Cell(data, out, settings_for(config, server.settings())), limit=2)
        assert not server.requests and not out.exists()
        tally = run_bench(data, out, settings_for(config, server.settings()), limit=2).tally
    assert guess.calls == tally.amounts["calls"]
    assert guess.bill["test", 0, True] == pytest.approx(tally.amounts["prompt_tokens"], rel=0.35)


def test_a_forecast_learns_from_the_rows_so_far(data, out):
    chat = scripted_chat(lambda request: "Answer: True" if request.messages[2:] else "Hmm.")
    run_bench(data, out, settings_for(COT, chat), limit=10)
    guess = forecast(Cell(data, out, settings_for(COT, chat.settings)))
    assert (guess.done, guess.to_do, guess.calls) == (10, 20, 40)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_full_disk_leaves_whole_rows_and_resumes(data, out):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)

    def fill():
        room = os.path.getsize(out / "results.jsonl") + 100
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))

    try:
        with pytest.raises(InputError, match="the same command resumes"):
            run_bench(data, out, settings_for(GIVEN), jobs=1, limit=6, watch=After(3, fill))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert verdicts_in(out) == right_verdicts(3)
    run_bench(data, out, settings_for(GIVEN), limit=6)
    assert verdicts_in(out) == right_verdicts(6)
