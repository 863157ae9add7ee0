import json

from hexreason.benchmarks.runner import Summary
from hexreason.benchmarks.runs import Run
from hexreason.benchmarks.tally import RowCounts, Tally
from hexreason.ui.main import main
from hexreason.ui.run_summary import print_run
from tests.support.bench import rows_in, write_questions
from tests.support.runs import answered, answers, write_run


def test_a_run_from_before_its_set_declared_conventions_is_told_how_to_resume(tmp_path, capsys):
    write_questions(tmp_path / "data" / "folio.jsonl", 2)
    out, literal = tmp_path / "run", ["--assume", "none", "--existential-import"]
    bench = ["bench", "folio", "--data-dir", str(tmp_path / "data"), "--out", str(out)]
    assert main([*bench, *literal, "--limit", "1", "--jobs", "1"]) == 0
    stored = json.loads((out / "run.json").read_text())
    del stored["config"]["assume"]
    (out / "run.json").write_text(json.dumps(stored))

    assert main(bench) == 2
    assert f"resume it with {' '.join(literal)}," in capsys.readouterr().err
    assert main([*bench, *literal, "--jobs", "1"]) == 0
    assert "1 resumed" in capsys.readouterr().out and len(rows_in(out)) == 2


def test_another_versions_run_is_accepted_only_if_it_needs_no_new_answer(tmp_path, capsys):
    data, out = write_questions(tmp_path / "pets.jsonl", 2), tmp_path / "run"
    bench = ["bench", str(data), "--out", str(out), "--jobs", "1"]
    assert main([*bench, "--limit", "1"]) == 0
    stored = json.loads((out / "run.json").read_text())
    (out / "run.json").write_text(json.dumps(stored | {"versions": {"hexreason": "0.0.1"}}))
    assert main([*bench, "--limit", "1"]) == 0
    assert main(bench) == 2
    assert "version was 0.0.1" in capsys.readouterr().err and len(rows_in(out)) == 1


def test_every_reading_command_takes_a_folder_of_runs_at_any_depth(tmp_path, capsys):
    for cell, said in (("full", "TT"), ("strict", "TF")):
        write_run(tmp_path / "a/b/c" / cell / "set", answers("TT", said), strict=cell == "strict")
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    for command, said in [
        (["report"], "It won 0 and lost 1"),
        (["compare"], "It won 0 and lost 1"),
        (["trace"], "strict/set"),
        (["trace", "--html", str(tmp_path / "page.html")], "full/set"),
    ]:
        assert main([command[0], str(tmp_path), *command[1:]]) == 0
        assert said in "".join(capsys.readouterr().out.split("\n"))
    assert '"names": ["full/set", "strict/set"]' in (tmp_path / "page.html").read_text("utf-8")
    assert main(["trace", str(tmp_path), "1", "--json"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [json.loads(line)["verdict"] for line in lines] == ["True", "False"]
    assert main(["trace", str(tmp_path), "1", "--html", str(tmp_path / "one.html")]) == 2
    assert "name one run" in capsys.readouterr().err


def test_a_summary_tells_paid_calls_from_cached_ones_and_guesses_from_judgements(tmp_path, capsys):
    call = {"agent": "solver", "model": "m", "prompt_tokens": 100, "completion_tokens": 10}
    failed = {"agent": "solver", "model": "m", "error": "no reply"}
    steps = [{"node": "solve", "calls": [call, call, call | {"from_cache": True}, failed]}]
    guess = answered("T", "F", status="judged", assumptions=[{"kind": "k", "text": "t"}])
    rows = [answered("T", "T", status="judged", steps=steps), guess, *answers("TT", "TF")]
    run, tally = Run.open(write_run(tmp_path / "run", rows, model="m")), Tally()
    for row in run.rows():
        tally.add(RowCounts.of(row))
    print_run(Summary(run, 4, tally, 0, 1.0), {"m": (1000, 5000)})
    lines = {" ".join(line.split()) for line in capsys.readouterr().out.splitlines()}
    assert lines >= {
        "paid calls 2, with 220 tokens, $0.30",
        "cached calls 1, with 110 tokens, $0.15",
        "decided by Z3 75.0% (3 of 4)",
        "proved 50.0% (2 of 4)",
        "proved, right 50.0% (1 of 2)",
        "on a guess, right 0.0% (0 of 1)",
        "by a model, right 100.0% (1 of 1)",
    }
