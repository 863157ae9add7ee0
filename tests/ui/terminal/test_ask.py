import io
import json
import os
import subprocess
import sys

import pytest

from tests.support.oracle import Oracle
from tests.support.server import Failure, Server

MINA = ["Mina is escorted.", "-p", "Every visitor is escorted. Mina is a visitor."]
HOSTILE = "[bold red]x[/] <b>&amp;</b> \x1b]0;title\x07\x1b[2J\x9b31m"


def child(*words, code=None, **environment):
    command = [sys.executable, *(["-c", code] if code else ["-m", "hexreason"]), *words]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=False)


def model(server):
    return ["--model", "scripted", "--base-url", server.url, "--no-cache", "--retries", "0"]


def test_an_answer_shows_route_verdict_premises_derivation_and_hexagon(run):
    status, out, err = run("ask", *MINA)
    assert (status, err) == (0, "")
    parts = ["> translate", "> solve", "True (proved)", "Premises used", "modus ponens", "[A:T]"]
    assert [out.index(part) for part in parts] == sorted(out.index(part) for part in parts)
    assert "\x1b" not in out
    assert all(len(line) <= 80 and line == line.rstrip() for line in out.splitlines())


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        (["Some elves are shy.", "-p", "All elves are shy."], "Existential import"),
        (["Mina is escorted.", "-p", "Visitors are escorted."], "True if Mina is a visitor."),
        (["Q(a)", "-p", "P(a)", "-p", "¬P(a)"], "Premises in conflict"),
        (["Q(a)", "-p", "P(a) → → Q(a)"], "  1  P(a) → → Q(a)\n            ^\n"),
        (["P(a)", "-p", "P(a)", "--logic", "forward"], "Forward logic"),
    ],
)
def test_what_qualifies_an_answer_is_shown(run, words, shown):
    assert shown in run("ask", *words)[1]


def test_json_is_one_object_with_the_fields_of_the_contract(run):
    status, out, _ = run("ask", *MINA, "--json")
    answer = json.loads(out)
    assert (status, answer["verdict"], answer["status"]) == (0, "True", "proved")
    assert answer["used"] == ["Every visitor is escorted.", "Mina is a visitor."]
    assert (answer["unread"], answer["anchor"], answer["hexagon"]["E"]) == ([], "A", "False")
    assert answer["decided_by"] == "direct_resolution"
    assert "explanation" not in answer
    explained = json.loads(run("ask", *MINA, "--json", "--explain")[1])
    assert explained["explanation"]["derivation"][0]["text"] == "Mina is escorted."


@pytest.mark.parametrize(("verdict", "status"), [("true", 0), ("Yes", 0), ("Unknown", 1)])
def test_an_expectation_sets_the_exit_status(run, verdict, status):
    found, out, err = run("ask", *MINA, "--json", "--expect", verdict)
    assert (found, bool(err), json.loads(out)["verdict"]) == (status, bool(status), "True")


@pytest.mark.parametrize(
    "words",
    [
        ["-Cat(tom)", "-p", "-Cat(tom)"],
        ["-furry(tom)", "--premise", "-furry(tom) & -happy(tom)"],
        ["-p", "-pet(tom) & -cat(tom)", "-pet(tom)"],
        ["-(P(a) & Q(a))", "--premise=-P(a)"],
        ["--Cat(tom)", "-p", "Cat(tom)"],
        ["-p", "-exists x. Cat(x)", "--", "-Cat(tom)"],
    ],
)
def test_a_formula_may_begin_with_a_minus(run, words):
    assert json.loads(run("ask", "--json", *words)[1])["verdict"] == "True"


def test_premises_come_from_files_standard_input_and_options(run, tmp_path, monkeypatch):
    (tmp_path / "rules.txt").write_text("- Every visitor is escorted.\r\n", encoding="utf-16")
    monkeypatch.setattr(sys, "stdin", io.StringIO("Every guest is a visitor.\n"))
    files = ["-f", tmp_path / "rules.txt", "-f", "-"]
    out = run("ask", "Mina is escorted.", *files, "-p", "Mina is a guest.", "--json")[1]
    assert len(json.loads(out)["used"]) == 3


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ([], "STATEMENT"),
        (["  "], "the statement is empty"),
        (["P(a)", "-p", " "], "-p number 1 is empty"),
        (["P(a)", "-f", "missing.txt"], "cannot read missing.txt"),
        (["P(a)", "-f", "."], "is a folder"),
        (["P(a)", "-f", "empty.txt"], "has no sentences"),
        (["P(a)", "-f", "data.json"], "hexreason bench"),
        (["P(a)", "-f", "-", "-f", "-"], "only once"),
        (["P(a)", "--expect", "perhaps so"], "--expect takes"),
        (["P(a)", "--html", "."], "is a folder"),
        (["P(a)", "--html", "empty.txt/page.html"], "not a folder"),
        (["P(a)", "-f", "data.json", "--html", "data.json"], "is an input"),
        (["P(a)", "--timeout", "-1"], "timeout"),
        (["P(a)", "--jsno"], "unrecognized"),
        (["x" * 6000], "over the limit"),
        (["caf\udce9"], "not UTF-8"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(run, tmp_path, monkeypatch, words, complaint):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty.txt").write_text("\n")
    (tmp_path / "data.json").write_text('[{"premises": []}]')
    status, out, err = run("ask", *words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert complaint in err


LOADED = "import sys; from hexreason.ui.main import main; main(); print(*sys.modules)"


def test_bad_input_is_refused_before_anything_heavy_is_imported():
    loaded = child("ask", "P(a)", "-f", "missing.txt", code=LOADED).stdout.decode().split()
    assert "hexreason.ui.commands.ask" in loaded
    assert not {"pydantic", "langgraph", "z3", "rich"} & set(loaded)


def test_a_keyless_answer_is_plain_ascii_in_an_ascii_locale_and_imports_little():
    words = ["Zoë is licensed.", "-p", "Zoë is a pilot or a vet. Pilots are licensed."]
    done = child("ask", *words, "-p", "Vets are licensed.", code=LOADED, PYTHONIOENCODING="ascii")
    out = done.stdout.decode("ascii")
    assert "all x. (Pilot(x) -> Licensed(x))" in out
    assert "| Case: Zo\\xeb is a pilot." in out
    assert not {"langchain_openai", "numpy", "networkx", "prompt_toolkit"} & set(out.split())


def test_json_is_valid_in_an_ascii_locale(run, monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    monkeypatch.setattr(sys, "stdout", stream)
    run("ask", "Zoë 🙂", "--json")
    assert json.loads(stream.buffer.getvalue())["unread"] == ["Zoë 🙂"]


@pytest.mark.parametrize("command", [["ask", "P(a)", "-p"], ["translate"], ["ask", "--json"]])
def test_markup_and_escapes_in_a_sentence_stay_text(run, command):
    out = run(*command, HOSTILE)[1]
    assert "[bold red]x[/] <b>&amp;</b>" in out
    assert not {"\x1b", "\x07", "\x9b"} & set(out)


def test_markup_and_escapes_in_a_reply_stay_text(run, tmp_path):
    with Server(lambda _: f"{HOSTILE}\nAnswer: True") as server:
        out = run("ask", *MINA, "--method", "cot", *model(server))[1]
        saved = run("ask", *MINA, "--method", "cot", "--json", *model(server))[1]
    (tmp_path / "a.json").write_text(saved)
    calls = run("trace", tmp_path / "a.json", "--calls")[1].partition("Call 1")[2]
    assert "True (judged)" in out
    assert "Hexagon" not in out
    for text in (out, calls):
        assert "[bold red]x[/]" in text
        assert not {"\x1b", "\x07", "\x9b"} & set(text)


def test_a_relation_that_the_model_broke_is_shown(run):
    oracle = Oracle()

    def agreeable(request):
        return {"steps": [], "verdict": "True"} if request.agent == "solver" else oracle(request)

    with Server(agreeable) as server:
        words = ["All cats are shy.", "-p", "All cats are shy.", "--method", "paper"]
        out = run("ask", *words, *model(server))[1]
    assert "> deep reflection" in out
    assert "A and O are contradictories" in out


@pytest.mark.parametrize("code", [503, 401])
def test_a_failed_server_gives_status_3_and_no_verdict(run, code):
    with Server(lambda _: Failure(code)) as server:
        status, out, err = run("ask", *MINA, "--json", "--expect", "True", *model(server))
    assert (status, err.count("\n")) == (3, 1)
    assert (json.loads(out)["verdict"], json.loads(out)["status"]) == (None, "error")


def test_a_page_and_a_script_are_written_beside_the_json(run, tmp_path):
    page, script = tmp_path / "new" / "a.html", tmp_path / "a.smt2"
    out = run("ask", *MINA, "--json", "--html", page, "--smtlib", script)[1]
    assert json.loads(out)["verdict"] == "True"
    assert "Mina is escorted." in page.read_text()
    assert "(check-sat" in script.read_text()
