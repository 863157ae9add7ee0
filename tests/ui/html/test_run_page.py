import json

import pytest

from hexreason.benchmarks.datasets import DataFile
from hexreason.benchmarks.runs import SIMULATED, Run
from hexreason.records.config import Config
from hexreason.ui.html import listing
from hexreason.ui.html.page import write_run_page
from hexreason.ui.main import main
from tests.support.bench import question, rows_in, run_bench
from tests.support.pages import MARKUP, SHOWN
from tests.support.runs import answered, write_run
from tests.support.settings import settings_for


def bench(folder, questions):
    data = folder.with_suffix(".jsonl")
    data.write_text("".join(json.dumps(item) + "\n" for item in questions))
    return run_bench(
        DataFile.of(data), folder, settings_for(Config(translator="given")), jobs=1
    ).run


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Questions 1 and 5 are wrong, 6 is unread, and 7 is a row that could not be read."""
    questions = [question(number) for number in range(7)]
    questions[1]["answer"] = questions[5]["answer"] = "True"
    questions[6] |= {"statement": f"Of the {MARKUP}", "id": MARKUP, "answer": "Unknown"}
    return bench(tmp_path_factory.mktemp("runs") / "pets", [*questions, {"premises": []}])


@pytest.fixture(scope="module")
def path(run):
    path = run.folder.with_suffix(".html")
    assert main(["trace", str(run.folder), "--html", str(path)]) == 0
    return path


def listed(page):
    return [int(number) for number in page.locator("#rows .number").all_text_contents()]


def opened(page, number):
    page.locator(".scored:visible", has_text=f"Question {number} of").wait_for()
    return page.locator("#question")


def copied(run, folder, rows, total):
    folder.mkdir()
    (folder / "results.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return Run(folder, run.info.model_copy(update={"questions": total}))


def test_the_list_filters_by_result_status_node_and_words(visit, path):
    page = visit(path)
    assert listed(page) == list(range(8))
    assert "5 of 7 labelled" in page.locator(".totals").inner_text()
    for choices, numbers in [
        ({"result": "wrong"}, [1, 5]),
        ({"result": "wrong", "status": "open"}, [5]),
        ({"result": "right", "status": "proved"}, [0, 3, 4]),
        ({"node": "structure"}, [7]),
        ({"node": "via translate"}, list(range(7))),
        ({"result": "wrong", "status": "error"}, []),
        ({}, list(range(8))),
    ]:
        for name in ("result", "status", "node"):
            page.select_option(f"#{name}", choices.get(name, ""))
        assert listed(page) == numbers, choices
    page.get_by_label("Search").fill("PET4")
    assert listed(page) == [4]


def test_the_keyboard_opens_a_trace_steps_through_the_filtered_ones_and_returns(visit, path):
    page = visit(path)
    page.select_option("#result", "wrong")
    page.locator("#rows a").first.press("Enter")
    assert opened(page, 1).locator(".derivation li").count() == 1
    page.locator("#tab-U").click()
    assert page.locator(".panel:visible").get_attribute("id") == "position-U"
    page.get_by_role("button", name="Next").press("Enter")
    assert opened(page, 5).locator(".world").count() == 2
    page.keyboard.press("Escape")
    page.locator("#rows a:focus", has_text="pet5").wait_for()
    assert listed(page) == [1, 5]
    page.go_back()
    opened(page, 5)


def test_an_address_opens_its_question_and_markup_stays_text_on_a_phone(visit, path):
    page = visit(path, width=320, address="#6")
    shown = SHOWN.replace("\\x1b[31m", "")  # colour codes are dropped as a file is read
    assert shown in opened(page, 6).locator("h1").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    page.get_by_text("All questions").click()
    page.locator("#rows a:visible", has_text=shown).wait_for()
    assert page.locator("#stray").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_a_filter_survives_a_reload_and_has_a_link(visit, path):
    page = visit(path)
    page.select_option("#result", "wrong")
    page.get_by_label("Search").fill("pet")
    link = page.get_by_role("link", name="Link to this list").get_attribute("href")
    page.reload()
    assert listed(page) == [1, 5] and page.input_value("#search") == "pet"
    page.locator("#rows a").first.click()
    page.reload()
    opened(page, 1)
    assert page.locator("#place").inner_text() == "1 of 2"
    page.goto("about:blank")
    assert listed(visit(path, address=link)) == [1, 5]


@pytest.mark.parametrize(
    ("address", "said"),
    [("#99", "no question 99"), ("#3-1", "no question 3-1"), ("#?status=<b>", "status “<b>”")],
)
def test_a_link_to_what_is_not_there_says_so(visit, path, address, said):
    page = visit(path, address=address)
    assert said in page.get_by_role("alert").inner_text() and listed(page) == list(range(8))
    page.select_option("#result", "wrong")
    assert page.get_by_role("alert").count() == 0


def test_guesses_are_told_from_a_models_judgements(visit, tmp_path):
    guess = answered("T", "T", status="judged", assumptions=[{"kind": "k", "text": "it rains"}])
    rows = [guess, answered("T", "F", status="judged"), answered("T", "T"), answered("T", "F")]
    write_run_page([Run.open(write_run(tmp_path / "run", rows))], tmp_path / "run.html")
    page = visit(tmp_path / "run.html")
    assert page.locator(".totals .remark").inner_text().split(" · ") == [
        "Z3 decided 75.0%",
        "50.0% proved (50.0% right)",
        "25.0% on a guess (100.0% right)",
        "25.0% judged by a model (0.0% right)",
    ]
    page.select_option("#by", "Z3, on a guess")
    assert page.locator("#rows .verdict").all_text_contents() == ["True, if …"]


def test_a_simulated_runs_question_says_so_wherever_it_is_opened(visit, tmp_path, capsys):
    rows = [answered("T", "T", status="judged")]
    run = write_run(tmp_path / "run", rows, model=f"{SIMULATED}, 10% errors", method="paper")
    for index, address in (([], "#0"), (["0"], "")):
        assert main(["trace", run, *index, "--html", str(tmp_path / "page.html")]) == 0
        assert "SIMULATION" in capsys.readouterr().out
        page = visit(tmp_path / "page.html", address=address)
        assert "10% errors" in page.locator(".trace .simulation").inner_text()
        assert "model's verdict" not in page.locator(".outcome").inner_text()


def test_two_thousand_questions_load_one_page_of_rows_and_no_trace(visit, run, tmp_path, capsys):
    rows = rows_in(run.folder)
    # Mostly the error row, which is the quickest to render.
    many = [rows[0 if number % 10 == 9 else 7] | {"index": number} for number in range(2000)]
    path = tmp_path / "many.html"
    write_run_page([copied(run, tmp_path / "many", many, 2000)], path, seconds=0)
    assert "200 answers were listed with no explanation" in capsys.readouterr().err
    assert path.stat().st_size < 2_000_000
    page = visit(path)
    assert listed(page) == list(range(100))
    assert page.evaluate("document.querySelectorAll('*').length") < 1500
    page.get_by_role("button", name="Later").click()
    page.reload()
    assert listed(page) == list(range(100, 200))
    page.get_by_label("Search").fill("1999")
    page.locator("#rows tr").click()
    assert opened(page, 1999).locator(".unexplained code").inner_text().endswith("many 1999")


def test_wrong_answers_are_explained_first(run, tmp_path, monkeypatch):
    explained, explain = [], listing.explain

    def watched(trace, seconds):
        explained.append(trace.question.statement)
        return explain(trace, seconds)

    monkeypatch.setattr(listing, "explain", watched)
    write_run_page([run], tmp_path / "run.html")
    assert explained[:3] == ["¬Furry(pet1)", "Black(pet5)", "Furry(pet0)"]


def test_several_runs_share_a_page_even_if_unfinished_or_damaged(visit, run, tmp_path):
    rows = rows_in(run.folder)
    other = copied(run, tmp_path / "other", [rows[0] | {"used_places": [9]}, rows[1]], 5)
    write_run_page([run, other], tmp_path / "both.html")
    page = visit(tmp_path / "both.html")
    assert "10 of 13 questions" in page.locator(".caution:visible").inner_text()
    page.select_option("#set", "1")
    assert listed(page) == [0, 1]
    page.locator("#rows a").first.click()
    assert "damaged" in opened(page, 0).inner_text()


def test_bench_writes_the_page_of_a_file_with_no_labels(visit, tmp_path):
    data, path = tmp_path / "bare.jsonl", tmp_path / "bare.html"
    data.write_text(json.dumps({"premises": ["Cat(tom)"], "statement": "Cat(tom)"}))
    assert main(["bench", str(data), "--out", str(tmp_path / "run"), "--html", str(path)]) == 0
    page = visit(path)
    assert listed(page) == [0] and page.locator("#result, .scoring:visible").count() == 0
