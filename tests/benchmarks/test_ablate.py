"""The grid of ablations. A scripted model tests wiring only."""

import csv
import io
import json

import pytest

from hexreason.agents.methods import built_in
from hexreason.benchmarks.datasets import DATASETS
from hexreason.benchmarks.generator import generate
from hexreason.benchmarks.runs import Run
from hexreason.ui.main import main
from tests.support.oracle import Oracle
from tests.support.runs import answers, write_run
from tests.support.server import Server

QUESTIONS = list(generate(42, seed=1, depth=2, distractors=1))


def saved(path, questions):
    path.write_bytes(b"".join(question.line() for question in questions))
    return str(path)


@pytest.fixture
def recordings(tmp_path):
    """The first translation breaks the chain, and the first judgement is wrong."""
    broken, sound = ({"premises": ["P(a)", f"{p}(a) → Q(a)"], "statement": "Q(a)"} for p in "RP")
    row = {
        "premises": ["Al is proud.", "If Al is proud, then Al is quiet."],
        "statement": "Al is quiet.",
        "answer": "True",
        "translations": [broken, sound, sound],
        "judgements": ["Unknown", "True", "True"],
    }
    path = tmp_path / "recorded.jsonl"
    path.write_text(json.dumps(row) + "\n")
    return str(path)


@pytest.fixture
def server():
    with Server(Oracle(question.question for question in QUESTIONS)) as server:
        yield server


def served(server):
    return ["--method", "paper", "--model", "oracle", "--base-url", server.url]


@pytest.fixture
def ablate(tmp_path, capsys):
    """Each row of the ablation table, by set and cell."""

    def table(*arguments):
        options = ["--out", str(tmp_path / "grid"), "--jobs", "1", "--format", "csv"]
        assert main(["ablate", *arguments, *options]) == 0
        rows = csv.DictReader(io.StringIO(capsys.readouterr().out))
        return {(row["set"], row["cell"]): row for row in rows}

    return table


def test_one_keyless_command_covers_recordings_and_generated_questions(
    tmp_path, recordings, ablate
):
    few = [question for question in QUESTIONS if question.needs_import][:1] + QUESTIONS[:1]
    table = ablate(recordings, saved(tmp_path / "made.jsonl", few), "--translator", "given")
    accuracy = {key: float(row["accuracy %"]) for key, row in table.items()}
    expected = {"full": 100, "prove": 0, "prove-vote": 100, "cot": 0, "vote": 100}
    assert {cell: accuracy["recorded", cell] for cell in expected} == expected
    assert (accuracy["made", "full"], accuracy["made", "no-import"]) == (100, 50)
    assert {
        ("made", f"without-{part}") for part in built_in("checked").parts("given")
    } <= table.keys()
    assert not {("made", "cot"), ("made", "samples-1"), ("recorded", "paper")} & table.keys()
    assert not Run.open(tmp_path / "grid" / "no-import" / "made").info.config.existential_import


def test_a_grid_lists_what_each_cell_lost_and_names_the_cells_that_change_nothing(
    tmp_path, recordings, capsys
):
    command = ["ablate", recordings, "--translator", "given", "--cell", "prove,no-import"]
    command += ["--out", str(tmp_path / "grid"), "--jobs", "1"]
    assert main(command) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "Against “full”, worse but not significantly on recorded: “prove”." in lines
    assert [line for line in lines if "no-import" in line] == [
        "No figure changes on recorded: “no-import”."
    ]
    assert any(line.startswith("lost 0") and line.endswith("Al is quiet.") for line in lines)
    assert main([*command, "--question", "0"]) == 0
    printed = capsys.readouterr().out
    assert "They part at" in printed and "no-import" not in printed


def test_the_grid_runs_with_method_paper_shares_its_cache_and_resumes(
    tmp_path, recordings, server, ablate
):
    made = saved(tmp_path / "made.jsonl", QUESTIONS[:1])
    command = [recordings, made, *served(server)]
    table = ablate(*command)
    cells = {f"without-{part}" for part in built_in("paper").parts("model")}
    cells |= {"full", "direct", "cot", "vote", "prove", "square", "checked", "all-positions"}
    assert {(data, cell) for data in ("recorded", "made") for cell in cells} <= table.keys()
    assert {row["errors"] for row in table.values()} == {"0"}
    assert table["made", "full"]["accuracy %"] == "100.0"
    sent = [json.dumps(request.body, sort_keys=True) for request in server.requests]
    assert len(sent) < sum(float(row["mean calls"]) for row in table.values()) / 2
    assert ablate(*command) == table
    assert len(server.requests) == len(sent)


@pytest.mark.parametrize("keyless", [True, False])
def test_one_command_makes_the_five_set_table(tmp_path, request, capsys, keyless):
    server = None if keyless else request.getfixturevalue("server")
    (tmp_path / "data").mkdir()
    for name, question in zip(DATASETS, QUESTIONS, strict=False):
        saved(tmp_path / "data" / f"{name}.jsonl", [question])
    options = ["--translator", "given", "--jobs", "1"] if keyless else served(server)
    command = ["bench", "all", "--data-dir", str(tmp_path / "data"), "--logic", "classical"]
    options.append("--existential-import")
    assert main([*command, "--out", str(tmp_path / "five"), *options]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert any(line.split()[-6:] == ["100.00"] * 6 for line in lines)
    assert any(line.startswith("HexLogicAgent") and "89.43" in line for line in lines)
    assert keyless or server.requests


def test_a_budget_stops_the_grid_and_the_same_command_goes_on(tmp_path, server, capsys):
    made = saved(tmp_path / "made.jsonl", QUESTIONS[:1])
    command = ["ablate", made, "--cell", "cot", "--out", str(tmp_path / "grid"), *served(server)]
    assert main([*command, "--max-calls", "2"]) == 0
    assert "Stopped in run 1 of 2" in capsys.readouterr().out
    assert len(server.requests) == 2
    assert main(command) == 0
    assert "Stopped" not in capsys.readouterr().out


def test_a_clash_in_the_last_folder_is_refused_before_any_call(
    tmp_path, recordings, server, capsys
):
    out = tmp_path / "grid"
    write_run(out / "cot" / "recorded", answers("T", "T"))
    assert main(["ablate", recordings, "--cell", "cot", "--out", str(out), *served(server)]) == 2
    assert "different configuration" in capsys.readouterr().err
    assert not server.requests


def test_a_dry_run_lists_cells_and_sends_nothing(tmp_path, recordings, server, capsys):
    command = ["ablate", recordings, "--cell", "cot", "--dry-run", "--out", str(tmp_path / "grid")]
    assert main([*command, *served(server)]) == 0
    assert "cot on recorded" in capsys.readouterr().out
    assert not server.requests and not (tmp_path / "grid").exists()


def test_a_simulation_is_marked_as_one_and_shows_what_the_hexagon_mends(tmp_path, ablate, capsys):
    cell = "without-hexagon+without-tiebreak"
    command = [saved(tmp_path / "made.jsonl", QUESTIONS), "--simulate", "0.15", "--cell", cell]
    assert float(ablate(*command)["made", cell]["change"]) < 0
    info = Run.open(tmp_path / "grid" / cell / "made").info
    assert info.config.without == ("hexagon", "tiebreak")
    assert info.model == {"model": "simulated Solver, 15% errors"}
    assert main(["ablate", *command, "--out", str(tmp_path / "grid")]) == 0
    assert "SIMULATION" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--cell", "nope"], "there is no such cell"),
        (["--cell", "without-u-and-y"], "there is no such cell"),
        (["--cell", "paper"], "a model is needed"),
        (["--method", "paper"], "a model is needed"),
        (["--simulate", "2"], "from 0 to 1"),
        (["--simulate", "0.1", "--cell", "without-english"], "blind"),
        (["--simulate", "0.1", "--model", "m"], "no model"),
    ],
)
def test_a_grid_that_cannot_run_is_refused_before_anything_is_written(
    tmp_path, recordings, capsys, options, said
):
    assert main(["ablate", recordings, "--out", str(tmp_path / "grid"), *options]) == 2
    assert said in capsys.readouterr().err
    assert not (tmp_path / "grid").exists()
