import csv
import io
import json
import re
import tracemalloc
from html.parser import HTMLParser
from itertools import product

import pytest
from pytest import approx

from hexreason.benchmarks.datasets import DATASETS
from hexreason.benchmarks.reports.published import SETS
from hexreason.benchmarks.reports.scores import RunScores
from hexreason.benchmarks.reports.sections import SECTIONS
from hexreason.benchmarks.runs import Run
from hexreason.records.question import Given, Question
from hexreason.ui.main import main
from tests.support.runs import answered, answers, write_run

HOSTILE = "=1+1 <script>x</script> $\\bad$ \x1b[31m [bold]"
GUESSED = {"status": "judged", "assumptions": [{"kind": "k", "text": "t", "grade": "guess"}]}


@pytest.fixture
def report(capsys):
    """One table of a report, as the rows of its CSV."""

    def table(name, *folders):
        assert main(["report", *map(str, folders), "--table", name, "--format", "csv"]) == 0
        return list(csv.DictReader(io.StringIO(capsys.readouterr().out)))

    return table


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


def test_an_error_is_wrong_even_where_the_label_is_unknown(tmp_path, report, capsys):
    run = write_run(tmp_path / "run", answers("TF???", "T??--"))
    (row,) = report("accuracy", run)
    assert (row["right"], row["errors"], row["accuracy %"]) == ("2", "2", "40.0")
    assert columns(report("confusion", run), "label", "said True", "said Unknown", "error") == [
        ("True", "1", "0", "0"),
        ("False", "0", "1", "0"),
        ("Unknown", "0", "1", "2"),
    ]
    main(["report", run])
    assert "66.7% with the errors left out" in capsys.readouterr().out


def test_shared_stories_widen_the_interval(tmp_path, report):
    verdicts = "T" * 30 + "F" * 10
    apart = write_run(tmp_path / "apart", answers("T" * 40, verdicts))
    grouped = [answered("T", verdict, story=n // 5) for n, verdict in enumerate(verdicts)]
    (wide,) = report("accuracy", write_run(tmp_path / "together", grouped))
    (narrow,) = report("accuracy", apart)
    assert (narrow["stories"], wide["stories"]) == ("40", "8")
    assert float(narrow["accuracy % low"]) == approx(58.80, abs=0.01)  # Clopper and Pearson's
    assert float(wide["accuracy % low"]) < 40


def test_the_macro_average_ignores_the_sizes_of_sets_and_their_own_logics(tmp_path, report):
    write_run(tmp_path / "a", answers("T" * 8, "T" * 8), data="a", logic="forward")
    write_run(tmp_path / "b", answers("TT", "TF"), data="b")
    assert columns(report("accuracy", tmp_path), "run", "set", "logic", "accuracy %") == [
        ("checked", "a", "forward", "100.0"),
        ("checked", "b", "classical", "50.0"),
        ("checked", "macro average", "", "75.0"),
    ]


def test_coverage_and_precision_are_split_by_status_and_by_node(tmp_path, report):
    judged = {"status": "judged", "decided_by": "deep_reflection"}
    rows = [*answers("TT", "TF"), answered("T", "T", **judged), answered("T", "-")]
    run = write_run(tmp_path / "run", rows)
    figures = [("50.0", "50.0"), ("25.0", "100.0"), ("25.0", "0.0")]
    for table, column, names in (
        ("status", "status", ["proved", "judged", "error"]),
        ("node", "decided by", ["direct_resolution", "deep_reflection", "none (error)"]),
    ):
        found = report(table, run)
        assert [row[column] for row in found] == names
        assert columns(found, "coverage %", "precision %") == figures


def test_guesses_are_told_from_judgements_and_every_accuracy_has_z3s_share(tmp_path, report):
    declared = {"assumptions": [{"kind": "k", "text": "t", "grade": "declared"}]}
    rows = [*answers("TTT?", "TTF?"), answered("T", "T", **GUESSED), answered("T", "-")]
    rows += [answered("T", "F", status="judged", collapsed=False, **declared)] * 2
    for system, data in product(("cot", "paper"), SETS[:2]):
        write_run(tmp_path / system / data, rows, data=data, dataset=data, method=system)
    run = tmp_path / "cot" / "prontoqa"
    (row,) = report("accuracy", run)
    assert columns([row], "Z3 %", "proved %", "proofs right %") == [("62.5", "37.5", "66.666667")]
    assert columns(report("status", run), "status", "by", "questions")[2:4] == [
        ("judged", "Z3, on a guess", "1"),
        ("judged", "a model", "2"),
    ]
    assert columns(report("anchor", run), "anchor", "Z3 %")[0] == ("A", "0.0")
    for table, column in [
        *((name, "Z3 %") for name in ("complexity", "ablation")),
        *((name, "prontoqa Z3 %") for name in ("overview", "paper")),
        ("comparison", "run Z3 %"),
    ]:
        assert report(table, tmp_path)[0][column] == "62.5", table


def test_each_wrong_answer_has_a_kind_and_is_listed_by_index(tmp_path, report):
    solved = {
        "opinions": [{"position": "A", "verdict": "True"}],
        "steps": [{"node": "solve", "verdicts": {"A": "True"}}],
    }
    kinds = {
        "wrong proof": answered("?", "T"),
        "wrong proof, assumed": answered("F", "T", assumptions=[{"kind": "k", "text": "t"}]),
        "wrong guess": answered("F", "T", **GUESSED),
        "missed proof": answered("T", "?"),
        "unread sentence": answered("T", "?", status="incomplete"),
        "inconsistent": answered("T", "?", status="inconsistent"),
        "undecided": answered("F", "?", status="undecided"),
        "overturned": answered("T", "F", status="judged", **solved),
        "judged the opposite": answered("T", "F", status="judged"),
        "judged too boldly": answered("?", "F", status="judged"),
        "judged too cautiously": answered("F", "?", status="judged"),
        "failed to run": answered("?", "-"),
    }
    run = write_run(tmp_path / "run", [*kinds.values(), *answers("T-", "TF"), *kinds.values()])
    expected = [(kind, f"{n} {n + len(kinds) + 2}") for n, kind in enumerate(kinds)]
    assert columns(report("mistakes", run), "kind", "indices") == expected


def test_questions_fall_into_bands_of_locm_and_a_run_with_no_formulas_borrows_them(
    tmp_path, report
):
    rule = "∀x (P(x) → Q(x))"

    def read(rules):
        premises = [{"text": "Rule.", "formula": rule}] * rules
        statement = {"text": "Claim.", "formula": "Q(a)"}
        return {"premises": premises, "statement": statement, "source": "english"}

    gold = Question(statement="Claim.", translations=[Given(premises=[rule], statement="Q(a)")])
    rows = [
        answered("T", "T", translation=read(1)),  # √(5 + 2)
        answered("T", "F", translation=read(10)),  # √(50 + 2)
        answered("T", "T", hops=40, question=gold, translation=read(99)),  # √(5 + 80)
        answered("T", "?"),
    ]
    bare = write_run(tmp_path / "bare", answers("TTTT", "FTTT"), method="cot")
    found = report("complexity", bare, write_run(tmp_path / "read", rows))
    assert [row["LoCM"] for row in found] == ["under 4", "6 to 8", "8 to 10", "unmeasured"] * 2
    assert [float(row["accuracy %"]) for row in found] == [0, 100, 100, 100, 100, 0, 100, 0]


def test_cost_is_averaged_over_questions_and_totalled_by_agent(tmp_path, report):
    call = {"agent": "solver", "model": "m", "prompt_tokens": 100, "completion_tokens": 10}
    calls = [call, call, call | {"agent": "planner", "from_cache": True}, call]
    steps = [{"node": "solve", "calls": calls, "seconds": 3}]
    run = write_run(tmp_path / "run", [answered("T", "T", steps=steps), answered("T", "T")])
    assert columns(report("cost", run), "calls", "cached %", "tokens in", "median s") == [
        ("2.0", "25.0", "200.0", "1.5")
    ]
    assert columns(report("agents", run), "agent", "calls", "tokens out", "paid calls") == [
        ("planner", "1", "10", "0"),
        ("solver", "3", "30", "3"),
    ]


def test_the_papers_figures_stand_beside_named_sets_only(tmp_path, report):
    for name in SETS:
        write_run(tmp_path / "five" / name, answers("TT", "TF"), data=name, dataset=name)
    ours, theirs, *_ = report("paper", tmp_path / "five")
    assert (ours["folio"], ours["macro"], theirs["macro"]) == ("50.0", "50.0", "89.43")
    assert report("paper", tmp_path / "five" / "folio")[0]["macro"] == ""
    assert report("paper", write_run(tmp_path / "own", answers("T", "T"), data="folio")) == []


def test_runs_are_named_by_how_they_differ_and_the_usual_one_is_first(tmp_path, report):
    rows = answers("T", "T")
    write_run(tmp_path / "a", rows, strict=True)
    write_run(tmp_path / "b", rows, logic="forward")
    write_run(tmp_path / "c", rows, method="cot", model="m")
    write_run(tmp_path / "d", rows)
    assert [row["run"] for row in report("accuracy", tmp_path)] == [
        "checked",
        "checked, strict",
        "checked, logic forward",
        "cot, m",
    ]


def five_sets(folder, **chosen):
    for name, dataset in DATASETS.items():
        settings = {**dataset.declares, **chosen}
        write_run(folder / name, answers("T", "T"), data=name, dataset=name, **settings)


def test_what_a_data_set_declares_splits_no_system_and_what_the_user_chose_does(tmp_path, report):
    five_sets(tmp_path / "a", assume=())
    five_sets(tmp_path / "b")
    five_sets(tmp_path / "c", logic="classical", existential_import=True)
    assert columns(report("overview", tmp_path), "run", "macro") == [
        ("checked", "100.0"),
        ("checked, assume none", "100.0"),
        ("checked, logic classical, existential import", "100.0"),
    ]


def test_a_literal_run_of_one_set_does_not_join_a_run_of_another_with_conventions(tmp_path, report):
    five_sets(tmp_path / "a", assume=())
    five_sets(tmp_path / "b")
    rows = report("accuracy", tmp_path / "a" / "proverqa", tmp_path / "b" / "folio")
    assert [row["run"] for row in rows] == ["checked, assume none", "checked"]


def test_a_repeat_of_a_run_is_told_apart_by_its_folder(tmp_path, report):
    runs = [write_run(tmp_path / name, answers("T", "T")) for name in "ab"]
    assert [row["run"] for row in report("accuracy", *runs)] == [f"checked ({r})" for r in runs]


@pytest.mark.parametrize(
    ("rows", "said"),
    [([], "has 0 of its 9 questions"), (answers("--", "T?"), "no label, so no score, for 2 of 2")],
)
def test_a_run_with_nothing_to_score_is_still_reported(tmp_path, capsys, rows, said):
    run = write_run(tmp_path / "run", rows, questions=9)
    assert main(["report", run, "--html", str(tmp_path / "p.html"), "--format", "terminal"]) == 0
    assert said in capsys.readouterr().out


def test_a_folder_gets_every_format_and_outside_text_stays_text(tmp_path, capsys):
    wrong = answered("T", "F", question=Question(statement=HOSTILE), used=[HOSTILE])
    write_run(tmp_path / "runs" / "a", [wrong], data=HOSTILE, model=HOSTILE)
    write_run(tmp_path / "runs" / "b", [wrong], data="日本", model=HOSTILE)
    out = tmp_path / "out"
    assert main(["report", str(tmp_path / "runs"), "--out", str(out), "--format", "terminal"]) == 0
    printed = capsys.readouterr().out
    assert "\x1b" not in printed and "[bold]" in printed
    names = {"report.md", "report.tex", "report.html", "accuracy.csv", "cost.csv", "accuracy.pdf"}
    assert names <= {path.name for path in out.iterdir()}
    assert ",'=1+1" in (out / "accuracy.csv").read_text(encoding="utf-8")
    assert "\\bad" not in (out / "report.tex").read_text(encoding="utf-8")

    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = texts.append
    parser.feed((out / "report.html").read_text(encoding="utf-8"))
    assert "script" not in dict(tags)
    assert texts.count(HOSTILE.replace("\x1b", "\\x1b")) >= 4
    links = [value for _, held in tags for key, value in held.items() if key in ("src", "href")]
    assert all(link.startswith(("#", "data:image/svg+xml")) for link in links)


def test_a_narrow_terminal_cuts_no_figure(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("COLUMNS", "30")
    main(["report", write_run(tmp_path / "run", answers("TT", "TF")), "--table", "accuracy"])
    lines = re.sub("\x1b.*?m", "", capsys.readouterr().out).splitlines()
    assert any("50.0 (1.3, 98.7)" in line for line in lines)
    assert max(map(len, lines)) <= 30


def test_the_help_names_every_table(capsys):
    with pytest.raises(SystemExit):
        main(["report", "--help"])
    assert set(SECTIONS) <= set(re.findall(r"\w+", capsys.readouterr().out))


@pytest.mark.parametrize(
    ("options", "change", "said"),
    [
        (["--table", "nope"], {}, "there is no table 'nope'"),
        (["--out", "report.docx"], {}, "end in .md"),
        ([], {"version": 99}, "question 0 has format 99"),
        ([], {"steps": 3}, "question 0 is damaged"),
        (["--format", "html"], {"used": [1]}, "is damaged"),
    ],
)
def test_bad_input_is_refused_in_one_line(tmp_path, capsys, options, change, said):
    run = write_run(tmp_path / "run", answers("T", "F"))
    results = tmp_path / "run" / "results.jsonl"
    results.write_text(json.dumps(json.loads(results.read_text()) | change) + "\n")
    assert main(["report", run, *options]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert said in line


def test_rows_are_streamed_and_not_kept(tmp_path):
    long = answered("T", "F", question=Question(premises=["word " * 900] * 4, statement="Claim."))
    run = Run.open(write_run(tmp_path / "run", [long] * 300))
    tracemalloc.start()
    try:
        assert len(RunScores.read(run).records) == 300
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < (run.folder / "results.jsonl").stat().st_size / 10
