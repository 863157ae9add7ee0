"""Models by methods by seeds by sets. A scripted model tests wiring only."""

import csv
import json
import shutil
import subprocess
from pathlib import Path

import pytest

from hexreason import read_run
from hexreason.ui.main import main
from tests.support.bench import write_questions
from tests.support.runs import answers, write_run
from tests.support.server import Reply, Server, answer_batch

GRID = "study a.jsonl b.jsonl --models big,org/small --methods direct,cot --seeds 1,2,3 --out s"
USAGE = {"prompt_tokens": 1000, "completion_tokens": 100}


def script(request):
    """Only `big` with cot knows the second answer, and only with seed 3."""
    knows = (request.body["model"], request.body.get("seed")) == ("big", 3)
    knows &= "step by step" in request.system and "pet1" in request.user
    return Reply("Answer: False" if knows else "Answer: True", usage=USAGE)


@pytest.fixture(autouse=True)
def sets(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_questions(tmp_path / "a.jsonl", 1)
    write_questions(tmp_path / "b.jsonl", 2)


@pytest.fixture
def server():
    with Server(script) as server:
        yield server


@pytest.fixture
def run(capsys, server):
    def run(command, status=0):
        assert main([*command.split(), "--base-url", server.url]) == status
        return [" ".join(text.split()) for text in capsys.readouterr()]

    return run


def table():
    with open("s/study.csv", encoding="utf-8-sig") as file:
        return {(row["backbone"], row["method"]): row for row in csv.DictReader(file)}


def test_one_command_gives_the_table_by_backbone_and_resumes(run, server, capsys):
    command = f"{GRID} --price big=2,10 --price org/small=1,1"
    printed, remarks = run(command)
    assert "cot 100.00 ± 0.00 66.67 ± 28.87 83.33 ± 14.43 3" in printed
    assert [*table()] == [(m, way) for m in ("big", "org/small") for way in ("direct", "cot")]
    assert [float(row["dollars"]) for row in table().values()] == [0.009, 0.009, 0.0033, 0.0033]
    assert {request.body["temperature"] for request in server.requests} == {0.7}
    # The first question of b is also a's.
    assert "paid calls 24, with 26,400 tokens, $0.049 cached calls 12," in remarks
    assert Path("s/org_small/cot/seed-2/b/run.json").is_file()
    assert run(command)[0] == printed and len(server.requests) == 24

    assert main(["report", "s", "--table", "study", "--format", "markdown"]) == 0
    assert "| **66.67 ± 28.87** |" in capsys.readouterr().out
    assert r"\textbf{83.33 $\pm$ 14.43}" in Path("s/study.tex").read_text()
    if shutil.which("pdflatex"):
        subprocess.run(["pdflatex", "-halt-on-error", "study.tex"], cwd="s", check=True)


def test_seeds_are_no_further_evidence_in_the_test_against_the_first_method(capsys):
    for seed in (1, 2, 3):
        for method, said in (("cot", "FFFFFF"), ("paper", "TTTTTT")):
            rows, model = answers("TTTTTT", said), {"model": "m", "seed": seed}
            folder = Path(write_run(Path(f"s/{method}/{seed}"), rows, method=method))
            info = json.loads((folder / "run.json").read_text()) | {"model": model}
            (folder / "run.json").write_text(json.dumps(info))
    assert main(["report", "s", "--out", "s/study.csv"]) == 0
    assert [row["p"] for row in table().values()] == ["", str(2 / 2**6)]


def test_a_dry_run_ends_in_a_total_and_writes_nothing(run, server):
    printed, _ = run(f"{GRID} --price big=2,10 --price org/small=1,1 --dry-run")
    total = printed.rpartition("total")[2]
    assert total.startswith(" 36 answers to make, in about 36 calls") and ", $0.0" in total
    assert not server.requests and not Path("s").exists()


def test_seeds_at_temperature_0_get_a_warning(run):
    printed, remarks = run(
        "study a.jsonl --model m --method cot --seeds 1,2 --temperature 0 --out s"
    )
    assert "the deviation is understated" in printed and "a seed changes little" in remarks
    assert (
        "a seed changes little" in run("bench a.jsonl --model m --method cot --seed 1 --out r")[0]
    )


def test_a_file_holds_the_design_and_flags_outrank_it(server, capsys):
    Path("paper").mkdir()
    Path("paper/theirs.csv").write_text("given,q,y\nCat(tom),Cat(tom),1\n")
    Path("paper/mine.py").write_text(
        "from hexreason.api.agents import COT\nMINE = COT.variant('mine')"
    )
    Path("paper/study.toml").write_text(
        f"""format = 1
        methods = ["mine.py:MINE", "checked", "checked+no-import"]
        seeds = [1, 2]
        max_tokens = 500
        prices = {{big = [2, 10]}}
        [models.big]
        base_url = "{server.url}"
        [models.absent]
        [[sets]]
        file = "theirs.csv"
        columns = {{statement = "q", label = "y"}}
        labels = {{1 = true}}
        """
    )
    assert main(["study", "paper/study.toml", "--out", "s", "--models", "big", "--seed", "7"]) == 0
    assert [method for _, method in table()] == [
        "mine",
        "checked",
        "checked, no existential import",
    ]
    assert table()["big", "mine"]["dollars"] == "0.003"
    assert [(r.body["seed"], r.body["max_tokens"]) for r in server.requests] == [(7, 500)]


@pytest.mark.parametrize(
    ("design", "cause"),
    [
        ("format = 2", "format 2; upgrade"),
        ("methods = ['cot']", "names no sets"),
        ("sets = ['a.jsonl']\nmetods = []", "did you mean method"),
        ("sets = ['a.jsonl']\nseed = 1", "has seeds"),
        ("sets = ['a.jsonl']\nseeds = 1", "seeds: input should be a valid list"),
        ("sets = ['a.jsonl']\nseeds = [1]", "without a model"),
        ("sets = ['a.jsonl']\nmethods = ['checked', 'paper']", "needs a model"),
        ("sets = ['a.jsonl']\nmethods = ['checked+nope']", "no such cell"),
        ("sets = ['a.jsonl']\nmodels = ['a/b', 'a:b']", "would share"),
        ("sets = ['a.jsonl']\nprices = {m = [1]}", "prices.m"),
    ],
)
def test_a_faulty_design_is_refused_before_anything_is_written(capsys, design, cause):
    Path("study.toml").write_text(design)
    assert main(["study", "study.toml", "--out", "s"]) == 2
    assert cause in capsys.readouterr().err and not Path("s").exists()


@pytest.mark.parametrize(
    ("command", "files", "paid", "cached"),
    [
        ("study a.jsonl b.jsonl --models big,small --methods cot --seeds 1,2", 2, 8, 4),
        ("ablate b.jsonl --model big --method cot --cell direct", 1, 4, 0),
    ],
)
def test_a_grid_goes_through_batches_whose_replies_count_as_paid(
    run, server, command, files, paid, cached
):
    command += " --out s --batch-out calls.jsonl"
    printed, remarks = run(command)
    assert not printed and "wait for the next batch" in remarks
    calls = sorted(Path().glob("calls*"))
    assert len(calls) == files
    for path in calls:
        assert len({json.loads(line)["body"]["model"] for line in path.open()}) == 1
        answer_batch(path, replies := Path(f"replies-{path}"), script)
        command += f" --batch-in {replies}"
    printed, remarks = run(command)
    assert "cot" in printed or "direct" in printed
    assert f"paid calls {paid}," in remarks and f"cached calls {cached}," in remarks
    assert sum(record["paid_calls"] for record in read_run("s")) == paid
    assert not server.requests and not [*Path().glob("calls*")]
