import json
from pathlib import Path

import pytest

from hexreason.ui.main import main

BOOK = "policy.rules.toml"
CASE = {"premises": ["Tom is a cat."], "statement": "Tom is furry.", "answer": "True"}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    def run(*arguments):
        status = main(arguments)
        out, err = capsys.readouterr()
        return status, out + err

    monkeypatch.chdir(tmp_path)
    Path("policy.txt").write_text("Every cat is furry.\nNo dog is a cat.\n")
    assert run("compile", "policy.txt") == (0, f"Wrote {BOOK}: 2 rules.\n")
    return run


def cases(*rows):
    Path("cases.jsonl").write_text("\n".join(json.dumps(CASE | row) for row in rows))
    return "cases.jsonl"


def test_check_mode_fails_on_a_stale_rulebook_and_writes_nothing(run):
    before = Path(BOOK).read_text()
    assert run("compile", "policy.txt", "--check")[0] == 0
    Path("policy.txt").write_text("Every cat is bald.")
    assert run("compile", "policy.txt", "--check")[0] == 1
    assert Path(BOOK).read_text() == before


def test_compile_shows_what_it_could_not_read_as_plain_text(run):
    Path("policy.txt").write_text("Every cat is furry.\nOf [bold]the\x1b[2J of.")
    status, out = run("compile", "policy.txt")
    assert status == 0 and "1 not read" in out and "[bold]" in out and "\x1b" not in out


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["compile", "absent.txt"], "absent.txt"),
        (["compile", BOOK], "is a rulebook"),
        (["compile", "policy.txt", "-o", "policy.txt"], "policy.txt: it is an input"),
        (["compile", "policy.txt", "--false-unless-stated", "Cats2"], "did you mean Cat"),
        (["lint", "policy.txt"], "is not a rulebook"),
        (["check", BOOK, "policy.txt"], "no header row"),
        (["ask", "P", "--rulebook", "policy.txt"], "is not a rulebook"),
        (["claims", "absent.txt"], "absent.txt"),
        (["claims", "Tom is a cat.", "--expect", "so-so"], "not a verdict"),
    ],
)
def test_bad_input_gets_one_line_and_changes_no_file(run, arguments, complaint):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, out = run(*arguments)
    assert (status, len(out.splitlines())) == (2, 1) and complaint in out
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_lint_exits_with_1_on_a_fault_unless_it_is_ignored(run):
    assert run("lint", BOOK) == (0, "2 rules, no faults.\n")
    Path("policy.txt").write_text("Every cat is furry.\nAll cats are furry.")
    run("compile", "policy.txt")
    status, out = run("lint", BOOK, "--json")
    (fault,) = json.loads(out)["faults"]
    assert (status, fault["kind"], fault["rules"][0]["number"]) == (1, "redundant", 2)
    assert run("lint", BOOK, "--ignore", "redundant")[0] == 0


def test_check_exits_with_1_on_a_miss_and_says_where(run):
    assert run("check", BOOK, cases({})) == (0, "1 of 1 as expected.\n")
    status, out = run("check", BOOK, cases({}, {"answer": "False"}))
    assert status == 1 and "cases.jsonl, line 2" in out and "1 of 2 as expected" in out
    report = json.loads(run("check", BOOK, "cases.jsonl", "--json")[1])
    assert [case["ok"] for case in report["cases"]] == [True, False]


def test_an_unread_sentence_does_not_pass_for_unknown_unless_that_is_expected(run):
    unread = {"statement": "Of the of.", "answer": "Unknown"}
    assert run("check", BOOK, cases(unread))[0] == 1
    assert run("check", BOOK, cases(unread | {"status": "incomplete"}))[0] == 0


def test_a_spreadsheet_needs_no_premises(run):
    Path("cases.csv").write_text("Statement,Expected\nNo cat is a dog.,yes\n")
    assert run("check", BOOK, "cases.csv") == (0, "1 of 1 as expected.\n")


@pytest.mark.parametrize(
    ("statement", "status"),
    [("Tom is a dog.", 0), ("Tom is green.", 0), ("Tom is furry.", 1), ("Of the of.", 1)],
)
def test_does_not_follow_is_met_by_a_refutation_or_an_open_question(run, statement, status):
    row = {"statement": statement, "answer": "does not follow"}
    assert run("check", BOOK, cases(row))[0] == status


def test_the_flag_that_a_message_about_rival_columns_names_settles_it(run):
    Path("cases.csv").write_text(
        "given,claim,question,answer\nTom is a cat.,Tom is a dog.,Tom is furry.,1\n"
    )
    status, out = run("check", BOOK, "cases.csv")
    assert status == 2 and "--column statement=NAME" in out
    flags = ("--column", "statement=question", "--label", "1=True")
    assert run("check", BOOK, "cases.csv", *flags) == (0, "1 of 1 as expected.\n")


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ([], "no questions"),
        ([{}, {"answer": None}], "line 2: there is no expected answer"),
        ([{"statement": ""}], "line 1: the statement is empty"),
        ([{"broken": "a bit"}], "broken must be true or false"),
        ([{"status": "sure"}], "the status must be one of"),
    ],
)
def test_no_case_is_silently_skipped(run, rows, complaint):
    status, out = run("check", BOOK, cases(*rows))
    assert status == 2 and complaint in out


def test_claims_answers_a_paragraph_or_a_file_and_can_expect(run):
    Path("reply.txt").write_text(paragraph := "Tom is furry. Tom is a dog.")
    options = ("--rulebook", BOOK, "-p", "Tom is a cat.")
    status, out = run("claims", paragraph, *options)
    assert status == 0 and out.endswith("2 claims: 1 True, 1 False, 0 Unknown.\n")
    assert run("claims", "reply.txt", *options, "--expect", "True") == (1, out)
    report = json.loads(run("claims", paragraph, *options, "--json")[1])
    assert [claim["verdict"] for claim in report["claims"]] == ["True", "False"]
