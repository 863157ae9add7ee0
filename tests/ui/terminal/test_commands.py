"""`demo`, `translate` and `trace`."""

import json
import re
import shlex
from importlib.resources import files

import pytest
from rich.cells import cell_len

from hexreason.ui.commands.demo import examples
from hexreason.ui.terminal.sheet import Sheet


def test_the_demo_shows_a_proof_a_hexagon_an_unknown_and_a_conflict(run):
    status, out, _ = run("demo")
    verdicts = re.findall(r"Verdict +(\w+) \((\w+)\)", out)
    assert [verdict for verdict, _ in verdicts] == [e["answer"] for e in examples().values()]
    assert [how for _, how in verdicts] == ["proved", "proved", "open", "inconsistent"]
    assert (status, out.count("Hexagon")) == (0, 1)
    assert "Not read" not in out
    assert max(map(len, out.splitlines())) <= 80


def test_the_command_that_the_demo_suggests_gives_a_proof(run):
    line = next(line for line in run("demo", "proof")[1].splitlines() if "hexreason ask" in line)
    assert "True (proved)" in run(*shlex.split(line)[1:])[1]


def test_translate_shows_sentence_formula_and_paraphrase(run):
    out = run("translate", "Only members can vote.", "-Cat(tom)")[1]
    assert "  1  Only members can vote.\n     ∀x (" in out
    assert "reads as: Everything that can vote is a member." in out
    assert "¬Cat(tom)\n     reads as: Tom is not a cat." in out
    assert out.endswith("2 of 2 sentences read (english).\n")


def test_translate_points_at_where_reading_stopped(run):
    text = "Every guest who who arrives late waits."
    (sentence,) = json.loads(run("translate", text, "--json")[1])["sentences"]
    assert (sentence["formula"], sentence["paraphrase"]) == (None, None)
    out = run("translate", text)[1]
    assert f"  1  {text}\n{' ' * (5 + sentence['at'])}^\n" in out
    assert "hint: " in out


def test_translate_needs_a_sentence(run):
    assert run("translate")[0] == 2


@pytest.mark.parametrize("before", ["", "ab ", "界" * 70, "a" * 200, "\x1b" * 30])
@pytest.mark.parametrize("after", ["", " z" * 100])
def test_a_caret_stays_under_its_place_in_any_text(before, after):
    sheet = Sheet.in_memory(60)
    sheet.pointer(f"{before}#{after}", len(before), 4)
    line, caret = sheet.written().splitlines()
    assert cell_len(line[: line.index("#")]) == caret.index("^")
    assert cell_len(line) <= 60


def test_trace_shows_a_saved_answer_as_ask_did(run, tmp_path):
    question = ["Some cats are shy.", "-p", "All cats are shy."]
    (tmp_path / "a.json").write_text(run("ask", *question, "--json")[1])
    assert run("trace", tmp_path / "a.json") == run("ask", *question)
    assert "Position E No cat is shy." in run("trace", tmp_path / "a.json", "--position", "e")[1]
    assert "reads as: Every cat is shy." in run("trace", tmp_path / "a.json", "--sentences")[1]


def test_trace_lists_a_run_and_opens_any_question(run, tmp_path):
    rows = (files("hexreason.examples") / "questions.jsonl").read_text()
    (tmp_path / "q.jsonl").write_text(rows.replace('"False"', '"True"'))
    run("bench", tmp_path / "q.jsonl", "--out", tmp_path / "run", "--jobs", "1")
    assert len(run("trace", tmp_path / "run")[1].splitlines()) == 5
    (_, wrong) = run("trace", tmp_path / "run", "--wrong")[1].splitlines()
    assert wrong.split()[:5] == ["1", "False", "proved", "True", "x"]
    assert "labelled True: wrong" in run("trace", tmp_path / "run", 1)[1]
    assert "Premises in conflict" in run("trace", tmp_path / "run" / "results.jsonl", 3)[1]
    assert "has no question 4" in run("trace", tmp_path / "run", 4)[2]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("", "is empty"),
        ("All cats are shy.", "not a saved answer"),
        ("[1]", "no JSON object"),
        ("{}", "has no version"),
        ('{"version": 99}', "upgrade hexreason"),
        ('{"version": 1}', "damaged"),
        ("{}\n{}", "several answers"),
    ],
)
def test_trace_refuses_what_is_not_a_saved_answer(run, tmp_path, content, complaint):
    (tmp_path / "a.json").write_text(content)
    status, out, err = run("trace", tmp_path / "a.json")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert complaint in err


@pytest.mark.parametrize("command", [["ask", "Tom is shy.", "-f"], ["compile"]])
@pytest.mark.parametrize(
    ("line", "times", "limit"),
    [
        ("Tom is a cat.\n", 400_000, "5,000,000 characters"),
        ("No.\n", 200_001, "200,000 lines"),
        ("No.\n", 50_001, "50,000"),
        ("very ", 1_001, "5,000"),
    ],
)
def test_text_past_a_limit_is_refused_in_one_line(run, tmp_path, command, line, times, limit):
    (path := tmp_path / "big.txt").write_text(line * times)
    status, out, err = run(*command, path)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert f"over the limit of {limit}" in err
