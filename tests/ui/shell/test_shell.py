import io
import json
import os
import sys

import pexpect
import pytest

from hexreason.ui.main import main
from tests.support.oracle import Oracle
from tests.support.server import Server

CATS = ["All cats are shy.", "Tom is a cat."]


@pytest.fixture
def shell(capsys, monkeypatch, tmp_path):
    """Runs lines through a pipe, and gives the status, each command's output, and the errors."""
    monkeypatch.chdir(tmp_path)

    def run(*lines, options=()):
        monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(lines) + "\n"))
        status = main(["shell", *options])
        out, err = capsys.readouterr()
        return status, out.split("hexreason> ")[1:], err

    return run


def test_premises_are_added_listed_and_dropped(shell):
    status, out, _ = shell(*CATS, "add Rex is a dog. Bo is shy.", "drop 1 3-4", "list")
    assert status == 0
    assert out[-1] == "list\n  1  Tom is a cat.\n     Cat(tom)\n     reads as: Tom is a cat.\n\n"


def test_an_answer_and_each_position_can_be_questioned(shell):
    _, out, _ = shell(*CATS, "Is Tom shy?", "why", "ask Some cats are shy.", "why o")
    assert "True (proved)" in out[2]
    assert "Tom is shy.  premises 1 and 2, modus ponens" in out[3]
    assert "Position O Some cat is not shy." in out[5]


def test_a_corrected_formula_changes_the_answer_until_it_is_taken_back(shell):
    _, out, _ = shell(*CATS, "ask Tom is shy.", "correct 1 ∀x (Cat(x) → ¬Shy(x))", "correct 1")
    assert "before  True (proved)" in out[3]
    assert "after   False (proved)" in out[3]
    assert "after   True (proved)" in out[4]


def test_switching_an_agent_off_compares_the_answers(shell):
    with Server(Oracle()) as server:
        options = ["--method=paper", "--model=m", f"--base-url={server.url}"]
        _, out, _ = shell(*CATS, "ask Tom is shy.", "off planner", "on planner", options=options)
    assert ["> plan " in text for text in out[2:]] == [True, False, True]
    assert "switching planner off leaves the answer as it was" in out[3]


def test_a_setting_can_be_changed_and_compared(shell):
    _, out, _ = shell(CATS[0], "Rex is not shy.", "ask Rex is a cat.", "set logic forward")
    assert "before  False (proved)" in out[3]
    assert "after   Unknown (open)" in out[3]


@pytest.mark.parametrize(
    ("override", "node"), [("O true", "> deep reflection"), ("O unknown", "> quick reflection")]
)
def test_an_overridden_verdict_is_answered_by_reflection(shell, override, node):
    lines = [*CATS, "step All cats are shy.", "", "next", f"override {override}", "continue"]
    status, out, _ = shell(*lines)
    before, after = out[2].split(f"before direct_resolution> override {override}")
    assert status == 0
    assert "before translate>" in before
    assert node in after
    assert "True (proved)" in after


@pytest.fixture
def paper(shell):
    with Server(Oracle()) as server:
        options = ["--method=paper", "--model=m", f"--base-url={server.url}", "--planning=never"]
        yield lambda *lines: shell(*CATS, *lines, options=options)


def test_while_stepping_the_arguments_why_and_calls_are_this_questions(paper):
    lines = ["ask Rex is shy.", "step Tom is shy.", "", "", "why", "why o", "calls", "save a.json"]
    _, out, err = paper(*lines)
    *_, solved, why, why_o, calls, _ = out[3].split("before ")
    assert all("Z3 says so. (premises 1 and 2)" in text for text in (solved, why, why_o))
    assert (why.count("Z3 says so"), why_o.count("Z3 says so")) == (2, 1)
    assert "Claim: Tom is shy." in calls and "Rex" not in why + calls
    assert "no answer yet" in err


def test_back_from_an_answer_to_an_override_compares_the_two_and_names_its_author(paper):
    lines = ["ask Tom is shy.", "back", "override A false", "override O true", "continue", "why"]
    status, out, _ = paper(*lines)
    assert status == 0 and "[A] False (yours)" in out[3]
    assert "before  True (judged) by" in out[3]
    assert "after   False (judged, after an override)" in out[3]
    assert "overridden by hand" in out[4] and "model's" not in out[3] + out[4]


def test_a_correction_while_stepping_goes_back_to_translate(shell):
    _, out, _ = shell(*CATS, "step Tom is shy.", "", "", "back", "correct 2 Dog(tom)", "continue")
    assert "before solve> correct" in out[2] and "before translate> continue" in out[2]
    assert "Unknown (open)" in out[2]


def test_a_runs_question_is_loaded_with_its_formulas_and_settings(shell, tmp_path):
    row = {"premises": CATS, "premises-FOL": ["∀x (F(x) → G(x))", "H(tom)"]}
    row |= {"conclusion": "Tom is shy.", "conclusion-FOL": "G(tom)"}
    (tmp_path / "set.jsonl").write_text(json.dumps(row))
    main(["bench", "set.jsonl", "--translator=given", "--out=my run", "--jobs=1"])
    lines = ["load my run 0", "back", "correct 2 F(tom)", "drop 2", "Tom is a big cat.", "list"]
    _, out, err = shell(*lines, "load my run", "load my run 7")
    assert "Loaded 2 premises." in out[0] and "Unknown (open)" in out[0]
    assert "after   True (proved)" in out[2]
    assert "Cat(x)" in out[5]
    assert all(words in err for words in ("no checkpoints", "give the INDEX", "no question 7"))


def test_a_loaded_trace_cannot_name_code_to_run(shell, tmp_path):
    shell(*CATS, "ask Tom is shy.", "save a.json")
    (tmp_path / "mine.py").write_text("open('ran', 'w')")
    stored = json.loads((tmp_path / "a.json").read_text())
    stored["config"]["method"] = "mine.py:METHOD"
    (tmp_path / "a.json").write_text(json.dumps(stored))
    status, out, _ = shell("load a.json", "ask")
    assert (status, (tmp_path / "ran").exists()) == (0, False)
    assert "uses method checked instead of" in out[0] and "True (proved)" in out[1]


def test_what_is_saved_can_be_loaded(shell, capsys):
    shell(*CATS, "-Dog(tom)", "ask Tom is shy.", "save cats.txt", "save a.json", "save a.html")
    assert "  3  -Dog(tom)" in shell("load cats.txt")[1][0]
    assert main(["trace", "a.json"]) == 0
    assert "already there" in shell("save cats.txt")[2]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("lst", "no command 'lst'"),
        ("ask", "nothing has been asked"),
        ("why", "nothing has been answered"),
        ("drop 3", "no premise 3"),
        ("drop 1 3", "no premise 3"),
        ("drop one", "drop takes numbers"),
        ("correct 1 Cat(", "at column"),
        ("load missing.txt", "cannot read missing.txt"),
        ("off nonsense", "not a part"),
        ("set logic fuzzy", "logic"),
        ("set translator model", "needs a model"),
        ("override A true", "no question is being stepped"),
        ("step Tom is shy.\noverride A true", "no verdicts yet"),
        ("back", "nothing has been answered"),
        ("step Tom is shy.\nback 5", "only 1 step"),
        ("ask Tom is shy.\nRex is a dog.\nback", "has changed since"),
        ("add " + "x" * 6000, "over the limit"),
    ],
)
def test_a_bad_command_loses_nothing(shell, line, complaint):
    status, out, err = shell(*CATS, line, "ask Tom is shy.")
    assert (status, err.count("\n")) == (2, 1)
    assert complaint in err
    assert "True (proved)" in out[-1]


def test_a_person_has_completion_history_and_ctrl_c(tmp_path):
    environment = os.environ | {"XDG_STATE_HOME": str(tmp_path), "TERM": "xterm", "NO_COLOR": "1"}
    environment["PROMPT_TOOLKIT_NO_CPR"] = "1"
    command = [sys.executable, ["-m", "hexreason", "shell"]]
    child = pexpect.spawn(*command, env=environment, encoding="utf-8", timeout=120)

    def enter(keys, expected):
        child.expect_exact("\x1b[?2004h")  # sent once the prompt is taking keys
        child.send(keys)
        child.expect_exact(expected)

    try:
        enter("All cats are shy. Tom is a cat.\r", "2  ")
        enter("half a line\x03", "\x1b[?2004l")
        enter("ask Tom is shy.\r", "(proved)")
        enter("wh\t\r", "modus ponens")
        enter("\x1b[A\r", "modus ponens")
        enter("step\r", "> structure")
        enter("\r", "> translate")
        enter("\x04", "\x1b[?2004l")
        child.expect(pexpect.EOF)
    finally:
        child.close()
    history = tmp_path / "hexreason" / "history"
    assert child.exitstatus == 0
    assert "+ask Tom is shy." in history.read_text()
    assert history.stat().st_mode & 0o077 == 0
