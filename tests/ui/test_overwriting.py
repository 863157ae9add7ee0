"""No output option replaces an input or a file of a run, however its path is spelled."""

import os
import shlex
from pathlib import Path

import pytest

from hexreason.ui.main import main
from tests.support.bench import write_questions
from tests.support.runs import answers, write_run

ASK = "ask P(a) -f rules.txt --config my.toml"
BATCH = "bench pets.jsonl --out new --model m --cache my.db"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_questions(Path("pets.jsonl"), 1)
    for name in ("run", "other", "deep/er/still/run"):
        write_run(Path(name), answers("TT", "TF"), data="pets.csv", strict=name == "other")
    for name in ("rules.txt", "pets.csv", "calls-2.jsonl"):
        Path(name).write_text("P(a)\n")
    Path("my.db").touch()
    Path("my.toml").write_text("samples = 2\n")
    Path("door").symlink_to("run")
    Path("soft.html").symlink_to("run/run.json")
    Path("out").mkdir()
    Path("out/accuracy.csv").symlink_to("../run/results.jsonl")
    os.link("run/results.jsonl", "hard.md")


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "report run --html run/run.json",
        "report run --html other/../run/./results.jsonl",
        "report run --html door/run.json",
        "report run --html soft.html",
        "report run --out hard.md",
        "report run --out out",
        "report run --out pets.csv",
        "report run --html other/run.json",
        "report run --out fine.md --html run/.lock",
        "compare run other --html other/results.jsonl",
        "trace deep --html deep/er/still/run/run.json",
        "trace run 0 --smtlib door/results.jsonl",
        "trace run 0 --smtlib same --html ./same",
        f"{ASK} --html rules.txt",
        f"{ASK} --smtlib my.toml",
        f"{ASK} --html soft.html",
        f"{ASK} --cache my.db --html my.db",
        "bench pets.jsonl --out new --html pets.jsonl",
        "bench pets.jsonl --out new --html new/results.jsonl",
        "bench pets.jsonl --out new --html new",
        "bench pets.jsonl --out new --html .",
        f"{BATCH} --batch-out run/results.jsonl",
        f"{BATCH} --batch-out my.db",
        f"{BATCH} --batch-out calls.jsonl --batch-in calls-2.jsonl",
        "ablate pets.jsonl --out grid --html pets.jsonl",
        "ablate pets.jsonl --out grid --html grid/full/pets/run.json",
        "generate --count 1 --force --out run/results.jsonl",
        "compile rules.txt --out soft.html",
    ],
)
def test_an_output_that_would_destroy_something_is_refused_and_nothing_changes(command, capsys):
    before = contents()
    assert main(shlex.split(command)) == 2
    assert " cannot write " in capsys.readouterr().err
    assert contents() == before


def test_a_report_may_go_into_a_runs_folder_and_replace_an_earlier_one():
    for _ in range(2):
        assert main(["report", "run", "--table", "confusion", "--out", "run"]) == 0
    assert Path("run/report.html").is_file()
