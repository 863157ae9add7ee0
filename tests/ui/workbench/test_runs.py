import json

from hexreason.ui.main import main
from tests.support.oracle import Oracle
from tests.support.server import Server

PREMISES = ["All cats are shy.", "Tom is a cat."]


def bench(folder, rows, *options):
    data = folder.with_suffix(".jsonl")
    data.write_text("".join(json.dumps({"premises": PREMISES} | row) + "\n" for row in rows))
    assert main(["bench", str(data), "--out", str(folder), "--jobs=1", *options]) == 0
    return folder


def test_a_run_that_is_still_going_is_filtered_and_a_wrong_answer_mended(tab, serve, tmp_path):
    labelled = [("Tom is shy.", "True"), ("Rex is shy.", "Unknown"), ("Tom is timid.", "True")]
    with Server(Oracle()) as server:
        rows = [{"statement": statement, "answer": label} for statement, label in labelled]
        run = bench(tmp_path / "cats", rows, "--model=test", f"--base-url={server.url}")
    whole = (run / "results.jsonl").read_bytes()
    (run / "results.jsonl").write_bytes(whole[:-50])
    page = tab(serve(run) + "/runs")
    assert "Only 2 of 3" in page.inner_text("#overview")
    page.select_option("#result", "wrong")
    assert page.texts("#rows a") == []
    (run / "results.jsonl").write_bytes(whole)
    page.click("#rows a:has-text('Tom is timid.')")
    assert "Only 2" not in page.text_content("#overview")
    page.click("text=Open in the workbench")
    assert page.answer() == "Unknown open"
    assert "translator english instead of model" in page.texts(".stage > .notes")[0]
    page.correct("the statement", "Shy(tom)")
    assert page.answer() == "True proved"
    assert "labels this question True" in page.texts(".stage > .notes")[0]
    page.push("Correct the statement")
    page.push("Take my formula back")
    assert page.answer() == "Unknown open"
    page.go_back()
    page.click("#back")
    page.wait_for_selector("#rows a")
    assert page.texts("#rows a") == ["Tom is timid."]


def test_an_option_of_a_multiple_choice_question_can_be_taken(tab, serve, tmp_path):
    options = ["A) Tom is not shy.", "B) Tom is shy."]
    row = {"question": "Which of the following must be true?", "options": options, "answer": "B"}
    address = serve(bench(tmp_path / "choice", [row]))
    page = tab(f"{address}/runs#0")
    page.click("a:text('Option A')")
    assert (page.answer(), page.input_value("#statement")) == ("False proved", "Tom is not shy.")
    page.goto(f"{address}/#run=0&place=7")
    assert "no question 7" in page.inner_text("#fault:not(:empty)")
