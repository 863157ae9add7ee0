import json
import re

import pytest

from hexreason.benchmarks.instructions import instruction_in
from hexreason.benchmarks.items import item_of
from hexreason.files.raw_record import RawRecord
from hexreason.ui.main import main
from tests.support.bench import rows_in
from tests.support.server import Failure, Server, answer_batch

FORMULAS = {
    "This is a puzzle.": "⊤",
    "Ann, Bo and Cy stand in a row.": "place(ann) ∈ {1, 2, 3} ∧ place(bo) ∈ {1, 2, 3} ∧ "
    "place(cy) ∈ {1, 2, 3} ∧ place(ann) ≠ place(bo) ∧ place(ann) ≠ place(cy) ∧ "
    "place(bo) ≠ place(cy)",
    "Bo is ahead of Ann.": "place(bo) < place(ann)",
    "Cy is behind Ann.": "place(cy) > place(ann)",
    "Ann is first.": "place(ann) = 1",
    "Bo is first.": "place(bo) = 1",
    "Cy is first.": "place(cy) = 1",
}
SENTENCES = list(FORMULAS)
PUZZLE = {
    "context": " ".join(SENTENCES[:4]),
    "question": "Which of the following is true?",
    "options": ["A) Ann is first.", "B) Bo is first.", "C) Cy is first."],
    "answer": "B",
}
PETS = ["∀x (Cat(x) → Furry(x))", "Cat(tom)"]
PROVED, REFUTED, OPEN, UNREAD = "Furry(tom)", "¬Furry(tom)", "Black(tom)", "Furry(tom ∧"


def translated(request, expected="False, True, False", **beside):
    lines = re.findall(r"^(\d+)\. (?:\(statement\) )?(.*)", request.user, re.M)
    formulas = [{"sentence": n, "formula": FORMULAS[t]} | beside.get(t, {}) for n, t in lines]
    return {"formulas": formulas, "expected": expected}


@pytest.fixture
def bench(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def bench(record, *options, script=None, out="run"):
        (tmp_path / "q.json").write_text(json.dumps([record]))
        with Server(script or {}) as server:
            model = ("--model", "test", "--base-url", server.url, "--retries", "0")
            main(["bench", "q.json", "--out", out, *options, *(model if script else ())])
        return *rows_in(tmp_path / out), server.requests

    return bench


@pytest.mark.parametrize(
    ("question", "wanted"),
    [
        ("Which of the following is true?", "T"),
        ("Based on the passage, which one of these statements must be true?", "T"),
        ("If the statements above are true, which of the following must also be true?", "T"),
        ("Which conclusion can be properly inferred from the information above?", "T"),
        ("Which one of the following could be true?", "TU"),
        ("Which of the following CANNOT be true?", "F"),
        ("Which of the following must be false?", "F"),
        ("Which could be false?", "FU"),
        ("Each of the following could be true EXCEPT:", "F"),
        ("All of the following must be true, except", "FU"),
        ("Which of the following, if true, most weakens the argument?", ""),
        ("Which of the following is most likely to be true?", ""),
        ("Which of the following must be true if Bo is last?", ""),
        ("Which book is the leftmost?", ""),
    ],
)
def test_an_instruction_says_which_verdicts_make_the_answer(question, wanted):
    found = instruction_in(question)
    assert "".join(sorted(v[0] for v in found.wanted) if found else "") == "".join(sorted(wanted))
    assert not (found and found.condition)


@pytest.mark.parametrize(
    "changes",
    [
        {"options": SENTENCES[4:], "answer": "Bo is first."},
        {"options": dict(zip("ABC", SENTENCES[4:], strict=True)), "answer": "(b)"},
        {"options": " ".join(PUZZLE["options"]), "answer": "B) Bo is first."},
        {"options": "; ".join(PUZZLE["options"])},
        {"options": "\n".join(SENTENCES[4:])},
        {"options": " | ".join(SENTENCES[4:])},
        {"context": SENTENCES[:3], "question": "If Cy is behind Ann, which must be true?"},
    ],
)
def test_every_shape_gives_the_same_options_and_label(changes):
    found = item_of(0, RawRecord(1, PUZZLE | changes))
    assert found.question.premises == tuple(SENTENCES[:4])
    assert (found.choices.options, found.label) == (
        {"A": "Ann is first.", "B": "Bo is first.", "C": "Cy is first."},
        "B",
    )


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"question": "Who is first?"}, "does not ask which option must"),
        ({"options": ["Bo is first.", "None of the above."]}, "is not a statement"),
        ({"options": ["Bo is first."], "answer": "A"}, "two options or more"),
        ({"answer": "D"}, "not one of the options A, B, C"),
        ({"answer": "B) Cy is first."}, "not one of the options"),
        ({"answer": 1}, "not one of the options"),
    ],
)
def test_what_cannot_be_asked_or_scored_is_a_bad_row(changes, cause):
    assert cause in item_of(0, RawRecord(1, PUZZLE | changes)).error


@pytest.mark.parametrize(
    ("asks", "options", "choice", "status"),
    [
        ("must be true", [OPEN, PROVED, REFUTED], "B", "proved"),
        ("cannot be true", [OPEN, PROVED, REFUTED], "C", "proved"),
        ("could be true", [REFUTED, OPEN], "B", "open"),
        ("could be true", [OPEN, PROVED, REFUTED], None, "undecided"),
        ("could be true", [REFUTED, UNREAD], None, "incomplete"),
        ("must be true", [REFUTED, OPEN], None, "open"),
        ("must be true", [PROVED, "Cat(tom)"], None, "undecided"),
    ],
)
def test_only_a_single_established_option_is_chosen(bench, asks, options, choice, status):
    record = {"premises": PETS, "question": f"Which {asks}?", "options": options, "answer": "B"}
    row, _ = bench(record, "--jobs", "1")
    assert (row["choice"], row["status"], row["correct"]) == (choice, status, choice == "B")


def test_a_formula_recorded_for_the_statement_is_none_for_an_option(bench):
    record = {"premises": PETS, "question": "Which is true?", "options": [OPEN, PROVED]}
    row, _ = bench(
        record | {"premises-FOL": PETS, "conclusion-FOL": PROVED}, "--translator", "given"
    )
    assert row["choice"] == "B"


def test_one_call_translates_the_premises_and_every_option(bench):
    row, requests = bench(PUZZLE, "--no-cache", script=translated)
    assert (row["choice"], row["status"], row["label"], row["correct"]) == (
        "B",
        "proved",
        "B",
        True,
    )
    assert [trace["verdict"] for trace in row["options"].values()] == ["False", "True", "False"]
    assert len(requests) == sum(len(step["calls"]) for step in row["steps"]) == 1
    assert requests[0].user.count("(statement)") == 3 and "Which" not in requests[0].user


def test_a_choice_that_rests_on_a_guess_is_judged(bench):
    hedged = {"Bo is ahead of Ann.": {"assumes": "ahead means nearer the front"}}
    row, _ = bench(PUZZLE, script=lambda request: translated(request, **hedged))
    assert (row["choice"], row["status"]) == ("B", "judged")
    assert [a["text"] for a in row["assumptions"]] == ["ahead means nearer the front"]


def test_what_could_be_true_is_judged_if_only_a_guess_rules_out_the_rest(bench):
    hedged = {"Bo is ahead of Ann.": {"assumes": "ahead means nearer the front"}}
    record = {"premises": SENTENCES[1:3], "question": "Which could be true?"}
    row, _ = bench(
        record | {"options": SENTENCES[4:6]},
        script=lambda request: translated(request, ["False", "Unknown"], **hedged),
    )
    assert (row["choice"], row["status"]) == ("B", "judged")
    assert main(["trace", "run", "0", "--html", "page.html"]) == 0


@pytest.mark.parametrize("method", ["direct", "cot", "vote"])
def test_a_baseline_judges_each_option(bench, method):
    row, _ = bench(
        PUZZLE,
        *("--method", method),
        script=lambda request: f"Answer: {request.user.endswith('Bo is first.')}",
    )
    assert (row["choice"], row["status"]) == ("B", "judged")


@pytest.mark.parametrize("method", ["prove", "paper", "square"])
def test_every_method_with_formulas_translates_once(bench, method):
    script = dict.fromkeys(("structurer", "planner", "solver", "reflector"), "no idea")
    row, requests = bench(PUZZLE, "--method", method, script=script | {"translator": translated})
    assert [request.agent for request in requests].count("translator") == 1
    assert row["choice"] == (None if method == "square" else "B")  # which has no tiebreak


def test_a_translation_that_fails_is_asked_for_once_and_is_an_error(bench):
    row, requests = bench(PUZZLE, script=lambda request: Failure(500))
    assert (row["choice"], row["status"], row["correct"], len(requests)) == (None, "error", None, 1)


@pytest.mark.parametrize(("method", "calls"), [("checked", 1), ("cot", 3)])
def test_one_batch_holds_the_calls_of_every_option(tmp_path, monkeypatch, method, calls):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "q.json").write_text(json.dumps([PUZZLE]))
    command = f"bench q.json --out run --model test --method {method} --batch-out calls".split()
    assert main(command) == 0

    def script(request):
        judged = f"Answer: {request.user.endswith('Bo is first.')}"
        return judged if method == "cot" else translated(request)

    assert len(answer_batch(tmp_path / "calls", tmp_path / "replies", script)) == calls
    assert main([*command, "--batch-in", "replies"]) == 0
    assert rows_in(tmp_path / "run")[0]["choice"] == "B"


def test_reports_traces_and_pages_show_the_choice(bench, capsys, tmp_path):
    bench(PUZZLE, script=translated, out="runs/a")
    bench(PUZZLE, "--method", "direct", script="Answer: True", out="runs/b")

    def printed(command):
        capsys.readouterr()
        assert main(command.split()) == 0
        return " ".join(capsys.readouterr().out.split())

    opened = printed("trace runs/a 0 --html one.html")
    assert "labelled B: right" in opened and "C) Cy is first. False (proved)" in opened
    assert "Cy is first." in (tmp_path / "one.html").read_text()
    assert "Ann is first." in printed("trace runs/a 0 --option a").partition("> structure")[2]
    assert "No choice: A and B and C each fit" in printed("trace runs/b 0")
    assert json.loads(printed("trace runs/b 0 --json"))["verdict"] == "Unknown"
    assert "0 no choice undecided B x Which" in printed("trace runs/b --html run.html")
    report = printed("report runs --format markdown --html report.html")
    assert "| label | said B | no choice |" in report and "| lost | 0 | translate |" in report
