import json

from scripts.recordings import main


def test_the_tables_set_checked_beside_the_vote_and_credit_each_part(tmp_path, capsys):
    twin = {"premises": ["Rows(ana)"], "statement": "Row(ana)"}
    row = {"premises": ["Ana rows."], "statement": "Ana rows.", "answer": "True"}
    (tmp_path / "recorded-toy.jsonl").write_text(json.dumps(row | {"translations": [twin]}))
    assert main([str(tmp_path)]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert "| toy | 1 | 0.0 | 0.0 | 100.0 | 1/1 | 0/0 | 1.0 |" in lines
    assert {"| `twin-names` | +1 |", "| `last-resort` | 0 |"} <= set(lines)


def test_a_folder_with_no_recordings_is_refused(tmp_path, capsys):
    assert main([str(tmp_path)]) == 2
    assert "no recorded-*.jsonl" in capsys.readouterr().err
