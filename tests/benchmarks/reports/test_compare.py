import csv

import pytest
from pytest import approx

from hexreason.benchmarks.reports.comparison import compare_runs
from hexreason.benchmarks.runs import Run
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


def test_a_grid_of_two_cells_has_the_full_one_as_its_baseline(tmp_path, compare):
    write_run(tmp_path / "grid" / "cot" / "set", answers("T", "F"), method="cot")
    write_run(tmp_path / "grid" / "full" / "set", answers("T", "T"), method="paper")
    assert [row["run"] for row in compare(str(tmp_path / "grid"))] == ["cot"]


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


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("FFFFFFFT", "TTTTTTTT", "better than “checked” by 87.5 points, which is significant"),
        ("TTTTTTTT", "FFFFFFFT", "worse than “checked” by 87.5 points, which is significant"),
        (
            "FFTTTTTT",
            "TTTTTTTF",
            "better than “checked” by 12.5 points, but that is not significant",
        ),
        ("FTTTTTTT", "TFTTTTTT", "no better or worse than “checked”. It won 1 and lost 1"),
        ("TTTTTTTT", "TTTTTTTT", "no better or worse than “checked”. It won 0 and lost 0"),
    ],
)
@pytest.mark.parametrize("command", ["compare", "report"])
def test_words_say_which_run_is_better(tmp_path, capsys, command, old, new, said):
    first = write_run(tmp_path / "a", answers("T" * 8, old))
    second = write_run(tmp_path / "b", answers("T" * 8, new), strict=True)
    assert main([command, first, second]) == 0
    assert f"“checked, strict” is {said}" in capsys.readouterr().out


def test_an_interval_widens_with_the_adjustment_of_its_p(tmp_path, compare):
    verdicts = {"old": "FFFFFF", "new": "TTTTTT", "same": "FFFFFF"}
    runs = [write_run(tmp_path / name, answers("T" * 6, said)) for name, said in verdicts.items()]
    (p, low), (adjusted, wider) = (
        figures(compare(*r)[0], "p", "change low") for r in (runs[:2], runs)
    )
    assert p < 0.05 < adjusted and wider < 0 < low


def routed(label, verdict, *nodes):
    return answered(label, verdict, steps=[{"node": node, "note": f"At {node}."} for node in nodes])


@pytest.fixture
def runs(tmp_path):
    old = [routed("T", said, "solve", "quick_reflection") for said in "TFT"]
    new = [routed("T", "F", "solve"), routed("T", "T", "solve", "deep_reflection"), old[2]]
    return write_run(tmp_path / "old", old), write_run(tmp_path / "new", new, strict=True)


def test_the_questions_won_and_lost_are_listed_with_where_their_traces_part(runs, compare):
    rows = compare(*runs, "--table", "flips")
    assert [(row["result"], row["index"], row["parts at"], row["answer"]) for row in rows] == [
        ("lost", "0", "quick_reflection", "False (proved)"),
        ("won", "1", "deep_reflection", "True (proved)"),
    ]


def test_a_question_opens_side_by_side(runs, capsys):
    assert main(["compare", *runs, "--question", "1"]) == 0
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "answer False (proved) True (proved)" in lines
    parted = "quick_reflection: At quick_reflection. deep_reflection: At deep_reflection."
    assert f"step 2: they part {parted}" in lines
    assert main(["compare", *runs, "--question", "9"]) == 2
    assert "question 9" in capsys.readouterr().err


def test_a_long_list_is_cut_for_people_with_both_kinds_kept(tmp_path, capsys, compare):
    old = write_run(tmp_path / "old", answers("T" * 130, "T" * 125 + "F" * 5))
    new = write_run(tmp_path / "new", answers("T" * 130, "F" * 125 + "T" * 5))
    assert len(compare(old, new, "--table", "flips")) == 130
    main(["compare", old, new, "--table", "flips"])
    printed = capsys.readouterr().out
    assert (printed.count("\nlost"), printed.count("\nwon")) == (95, 5) and "30 more" in printed


def test_the_comparison_is_a_plain_function_of_two_runs(runs):
    found = compare_runs(*map(Run.open, runs))
    assert (found.questions, found.won, found.lost, found.p) == (3, (1,), (0,), 1)
    assert [flip.parting.node for flip in found.flips] == ["quick_reflection", "deep_reflection"]
    assert not found.significant and "no better or worse" in str(found)
