"""The commands, on a rulebook that a model compiles from Markdown."""

import io
import json
from pathlib import Path

import pytest

from hexreason.ui.main import main
from tests.support.bikes import DAMAGE, DUE, POLICY, PRICE, REFUND, compiled, script
from tests.support.browser import LOWEST_CONTRAST, OVERFLOW
from tests.support.server import Server, answer_batch

BOOK = "bikes.rules.toml"
HIRE = {"bike": "cargo", "days": 3, "out_on": "2024-02-25", "back_on": "2024-03-09"}
FACTS = json.dumps({"h1": HIRE})


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    def run(*arguments):
        status = main(arguments)
        out, err = capsys.readouterr()
        return status, out + err

    monkeypatch.chdir(tmp_path)
    Path("bikes.md").write_text(POLICY, encoding="utf-8")
    write_book()
    return run


def write_book(**changes):
    Path(BOOK).write_text(compiled(**changes)[0], encoding="utf-8")


def edit(name, old, new):
    text = Path(name).read_text(encoding="utf-8")
    assert old in text
    Path(name).write_text(text.replace(old, new), encoding="utf-8")


def test_a_model_compiles_once_and_the_check_needs_none(run):
    edit(BOOK, "* days(x)", "* days(x) + 2")
    assert run("compile", "bikes.md", "--check")[0] == 0
    edit("bikes.md", "€25", "€30")
    assert run("compile", "bikes.md", "--check")[0] == 1
    status, out = run("compile", "bikes.md")
    assert status == 2 and "give --model" in out
    with Server(script()) as server:
        status, out = run("compile", "bikes.md", "--model", "test", "--base-url", server.url)
    assert status == 0 and "1 corrected by you" in out and PRICE in out.partition("Check again")[2]
    assert run("compile", "bikes.md", "--check")[0] == 0


def test_a_policy_compiles_through_batch_files(run):
    Path(BOOK).unlink()
    calls, results, parts = Path("calls.jsonl"), Path("results.jsonl"), script()
    command = ("compile", "bikes.md", "--model", "test", "--batch-out", str(calls))
    assert run(*command)[0] == 0
    for reply in (parts["translator.vocabulary"], parts["translator"]):
        assert not Path(BOOK).exists()
        answer_batch(calls, results, [reply] * 2)
        assert run(*command, "--batch-in", str(results))[0] == 0
    assert Path(BOOK).read_text(encoding="utf-8") == compiled()[0] and not calls.exists()


@pytest.mark.parametrize("source", [FACTS, "facts.json", "-"])
def test_ask_takes_facts_inline_from_a_file_or_from_a_pipe(run, source, monkeypatch):
    Path("facts.json").write_text(FACTS, encoding="utf-8-sig")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(FACTS.encode())))
    status, out = run("ask", "price(h1)", "--rulebook", BOOK, "--facts", source, "--json")
    trace = json.loads(out)
    assert (status, trace["value"], trace["broken"]) == (0, 75, [DUE])


@pytest.mark.parametrize(
    ("facts", "complaint"),
    [
        ("{'h1': 1}", "--facts is not valid JSON"),
        ('{"h1": {"days": 1, "days": 2}}', "'days' stands twice"),
        ('{"h1": {"days": "three"}}', "facts.h1.days: expected a whole number"),
        ('{"h1": {"price": 1e999999}}', "facts.h1.price: expected a number"),
        ("[" * 5000, "not valid JSON"),
        ("[]", "must be an object"),
        ("absent.json", "absent.json"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_facts_get_one_line(run, facts, complaint):
    status, out = run("ask", "price(h1)", "--rulebook", BOOK, "--facts", facts)
    assert (status, len(out.splitlines())) == (2, 1) and complaint in out


@pytest.mark.parametrize(
    ("expected", "status"),
    [
        ({"value": 75}, 0),
        ({"value": "75.00", "broken": True}, 0),
        ({"value": 74}, 1),
        ({"value": 0}, 1),
        ({"value": 74, "answer": "True"}, 1),
        ({"value": 75, "broken": False}, 1),
        ({"value": "2024-03-03", "statement": "due_on(h1)"}, 0),
        ({"value": 75, "statement": "days(h1) = 3"}, 1),
        ({"value": 75, "facts": {"h1": {"days": 3}}}, 1),
        ({"answer": "Unknown", "facts": {"h1": {"days": 3}}}, 0),
        ({"value": 30, "facts": {"h1": {"days": 3}}, "premises": ["rate(h1) = 10"]}, 0),
        ({"value": 75, "facts": {"h1": {"days": True}}}, 2),
    ],
)
def test_check_holds_json_facts_to_a_value_and_to_the_duties(run, expected, status):
    case = {"facts": {"h1": HIRE}, "statement": "price(h1)"} | expected
    Path("cases.jsonl").write_text(json.dumps(case))
    assert run("check", BOOK, "cases.jsonl")[0] == status


def test_check_takes_facts_from_a_spreadsheets_cell(run):
    cell = FACTS.replace('"', '""')
    Path("cases.csv").write_text(f'Facts,Statement,Value\n"{cell}",price(h1),75\n')
    assert run("check", BOOK, "cases.csv") == (0, "1 of 1 as expected.\n")


def test_claims_can_fail_on_false_alone_and_names_an_unread_rule_once(run):
    faulty = {DAMAGE: {"formula": "("}}
    write_book(first=faulty, repair=faulty)
    options = ("--rulebook", BOOK, "--facts", FACTS, "--fail-on", "False")
    status, out = run("claims", "Hello! H1 is refunded. H1 is damaged.", *options)
    assert (status, out.count(DAMAGE)) == (0, 1) and "2 claims" in out
    assert run("claims", "Hello! The price of H1 is 80.", *options)[0] == 1


def test_a_review_shows_source_paraphrase_gaps_and_disagreements(run):
    write_book(second={REFUND: {"formula": "∀x (¬Damaged(x) → Refunded(x))"}})
    edit("bikes.md", "damaged bike.", "damaged bike. Locks are free.")
    status, out = run("review", BOOK)
    rules, _, rest = " ".join(out.split()).partition("Not covered")
    gaps, _, disputed = rest.partition("Disagreements")
    assert status == 0 and "line 10 | cargo | €25 |" in rules
    assert "Nothing that is damaged is refunded." in rules
    assert "a greeting" in gaps and "Locks are free. (line 20) not compiled" in gaps
    assert "is it so? A is refunded. rulebook Unknown second True" in disputed


def test_translations_that_differ_only_in_form_do_not_disagree(run):
    write_book(second={DAMAGE: {"formula": "∀y (Refunded(y) → ¬Damaged(y))"}})
    assert run("review", BOOK)[1].endswith("0 disagreements.\n")


def test_a_review_needs_no_policy_and_overwrites_no_input(run):
    assert run("review", BOOK, "--html", "bikes.md")[0] == 2
    assert run("review", BOOK, "--html", BOOK)[0] == 2
    Path("bikes.md").unlink()
    status, out = run("review", BOOK)
    assert status == 0 and "--policy FILE" in out and PRICE in out


def test_the_review_page_keeps_text_as_text_and_fits_a_phone(run, browser):
    write_book(second={REFUND: {"formula": "∀x (¬Damaged(x) → Refunded(x))"}})
    edit(BOOK, "a greeting", markup := "<img src=x onerror=document.title=1>")
    assert run("review", BOOK, "--html", "review.html")[0] == 0
    page = browser.new_page(viewport={"width": 380, "height": 800})
    page.goto(Path("review.html").resolve().as_uri())
    assert markup in page.inner_text("#uncovered") and "Review of bikes" in page.title()
    assert page.evaluate(OVERFLOW) <= 0 and page.evaluate(LOWEST_CONTRAST) >= 4.5
    page.click("#disagreements a")
    assert REFUND in page.inner_text(".pair:target")
