import json

from hexreason.ui.main import main
from tests.support.bench import rows_in, write_questions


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
