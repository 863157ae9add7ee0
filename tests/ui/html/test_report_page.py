import pytest

from hexreason.records.question import Question
from hexreason.ui.main import main
from tests.support.browser import LOWEST_CONTRAST, OVERFLOW
from tests.support.pages import MARKUP, SHOWN
from tests.support.runs import answered, answers, write_run


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    step = {"node": "solve", "verdicts": {"A": "True"}}
    asked = {"question": Question(statement=MARKUP)}
    for data in ("folio", "proofwriter"):
        for name, said in (("old", "True"), ("new", "False")):
            first = answered("T", said[0], steps=[step | {"verdicts": {"A": said}}], **asked)
            model = f"a-model-with-a-very-long-name-and-a-date-2026-01-01-{name}"
            rows = [first, *answers("TF?", "TFT")]
            write_run(folder / name / data, rows, data=data, dataset=data, model=model)
    page = folder / "report.html"
    assert main(["report", str(folder / "old"), str(folder / "new"), "--html", str(page)]) == 0
    return page


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_phone_shows_every_figure_and_plot_at_a_legible_size(visit, path, scheme):
    page = visit(path, width=320, scheme=scheme)
    page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
    assert page.evaluate(OVERFLOW) <= 0 and page.evaluate(LOWEST_CONTRAST) >= 4.5
    cells = page.locator("td:visible, .track").evaluate_all(
        "(all) => all.map((e) => [e.getBoundingClientRect().right, getComputedStyle(e).fontSize])"
    )
    assert max(right for right, _ in cells) <= 320
    assert min(float(size.removesuffix("px")) for _, size in cells) >= 12
    assert page.locator("#accuracy .headline:visible").first.inner_text().startswith("75.0 (")


def test_a_plot_puts_each_figure_where_its_value_is(visit, path):
    page = visit(path)
    dots = page.locator("#accuracy circle, #comparison circle")
    places = dots.evaluate_all("(all) => all.map((dot) => parseFloat(dot.getAttribute('cx')))")
    assert places[:6] == [75] * 3 + [50] * 3
    assert len(places) == 9 and all(place < 50 for place in places[6:])


def test_a_lost_question_opens_side_by_side_with_the_parting_marked(visit, path):
    page = visit(path)
    flip = page.locator(".flip").first
    assert SHOWN in flip.locator("summary").inner_text() and page.locator("#stray").count() == 0
    flip.locator("summary").click()
    answers = flip.locator("tr.unlike td").all_inner_texts()
    assert answers[:2] == ["True (proved)", "False (proved)"]
    assert "solve" in flip.locator(".parting").inner_text()
