import csv

import pytest
from pytest import approx

from hexreason.records.question import Question
from hexreason.ui.main import main
from tests.support.runs import answered, answers, write_run


@pytest.fixture
def compare(tmp_path):
    def first_table(*arguments):
        out = tmp_path / "comparison.csv"
        assert main(["compare", *arguments, "--out", str(out)]) == 0
        return list(csv.DictReader(out.read_text(encoding="utf-8").splitlines()))

    return first_table


def figures(row, *names):
    return [float(row[name]) for name in names]


def test_the_change_and_its_p_come_from_the_questions_on_which_runs_differ(tmp_path, compare):
    old = write_run(tmp_path / "old", answers("T" * 40, "F" * 15 + "T" * 25))
    new = write_run(tmp_path / "new", answers("T" * 40, "T" * 35 + "F" * 5), strict=True)
    (row,) = compare(old, new)
    assert figures(row, "baseline %", "run %", "change", "p") == approx([62.5, 87.5, 25, 0.0413895])
    assert float(compare(new, old)[0]["change"]) == -25


def test_a_gain_within_one_story_is_no_evidence(tmp_path, capsys):
    old, new = (
        write_run(tmp_path / name, [answered("T", verdict, story="one")] * 12)
        for name, verdict in (("old", "F"), ("new", "T"))
    )
    assert main(["compare", old, new, "--format", "markdown"]) == 0
    assert "| 12 | 0 | 1.000 | \\<0.001 |" in capsys.readouterr().out


def test_p_is_adjusted_for_the_number_of_comparisons(tmp_path, compare):
    verdicts = {"old": "FFFFFF", "new": "TTTTTT", "same": "FFFFFF"}
    runs = [write_run(tmp_path / name, answers("T" * 6, said)) for name, said in verdicts.items()]
    assert [float(row["p"]) for row in compare(*runs)] == approx([2 / 32, 1])


def test_folders_of_runs_are_paired_set_by_set(tmp_path, compare):
    for side, data, said in (("old", "a", "FF"), ("old", "b", "TF"), ("new", "b", "TT")):
        write_run(tmp_path / side / data, answers("TT", said), data=data)
    write_run(tmp_path / "new" / "z", answers("TT", "TT"), data="a")
    rows = compare(str(tmp_path / "old"), str(tmp_path / "new"))
    assert {row["set"]: float(row["change"]) for row in rows} == {
        "a": 100,
        "b": 50,
        "macro average": 75,
    }


def test_a_shorter_run_is_compared_on_the_questions_in_common(tmp_path, compare, capsys):
    old = write_run(tmp_path / "old", answers("TTTT", "TFFF"))
    new = write_run(tmp_path / "new", answers("TT", "T-"))
    assert figures(compare(old, new)[0], "questions", "baseline %", "run %") == [2, 50, 50]
    main(["compare", old, new])
    assert "2 of 4 questions are paired" in capsys.readouterr().out


def test_other_data_is_refused_unless_aligned_by_text(tmp_path, compare, capsys):
    def asked(*rows):
        return [answered(row[1], row[2], question=Question(statement=row[0])) for row in rows]

    old = write_run(tmp_path / "old", asked("aTF", "bTT", "cTT", "dTT"), data="one")
    new = write_run(tmp_path / "new", asked("dFF", "xTT", "bTT", "aTT"), data="two")
    assert main(["compare", old, new]) == 2
    assert "different data" in capsys.readouterr().err
    (row,) = compare(old, new, "--align")
    assert figures(row, "questions", "baseline %", "run %") == [2, 50, 100]


@pytest.mark.parametrize(
    ("names", "said"), [("a", "nothing to compare"), ("ab", "no labelled question in common")]
)
def test_runs_that_cannot_be_paired_are_refused(tmp_path, capsys, names, said):
    runs = [write_run(tmp_path / name, answers("-", "T")) for name in names]
    assert main(["compare", *runs]) == 2
    assert said in capsys.readouterr().err
