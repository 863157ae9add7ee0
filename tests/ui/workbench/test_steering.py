"""With no model."""

import json
import threading
import time

import pytest

from hexreason.ui.main import main
from tests.support.browser import LOWEST_CONTRAST, OVERFLOW
from tests.support.pages import MARKUP
from tests.support.workbench import ENDLESS

CATS = ("Tom is shy.", "All cats are shy.", "Tom is a cat.")


def test_sentences_are_read_as_they_are_typed_and_the_keyboard_asks(tab):
    page = tab()
    page.fill("#premises", "All cats are shy. Tom is a cat.\nOf the which so the.")
    page.wait_for_selector("#readings .problem")
    assert page.texts("#readings .formula") == ["∀x (Cat(x) → Shy(x))", "Cat(tom)"]
    page.press("#premises", "Control+Enter")
    assert page.inner_text("#fault:not(:empty)") == "the statement is empty"
    page.keyboard.press("Tab")
    page.keyboard.type("Tom is shy.\n")
    assert (page.answer(), page.inner_text("#news")) == ("True proved", "True (proved)")
    assert page.texts(".derivation .claim") == ["Tom is shy."] and not page.inner_text("#fault")


def test_stepping_by_keyboard_fills_the_hexagon_and_an_override_meets_reflection(tab):
    page = tab()
    page.write(*CATS)
    page.push("Step through")
    page.until("paused")
    assert set(page.texts(".progress .value")) == {"…"}
    page.focus("#hold")
    for node in ("Solve", "Direct resolution"):
        page.keyboard.press("Enter")
        page.wait_for_selector(f".upcoming.paused:has-text('{node}')")
    assert page.texts(".progress .value")[0] == "True"
    page.push("Make A False")
    assert page.evaluate("document.activeElement.id") == "set-A-False"
    page.push("Run on")
    assert page.answer() == "True proved"
    assert page.texts(".nodes li")[3:] == [
        "User override",
        "Direct resolution",
        "Deep reflection",
        "Z3 tiebreak",
    ]
    assert page.texts(".side .first-line")[0] == "Paused before direct resolution"
    page.push("Run this one too")
    assert "They part at user override" in page.inner_text("#differences summary")


def test_going_back_to_correct_a_formula_sets_two_branches_side_by_side(tab):
    page = tab()
    page.ask(*CATS)
    page.answer()
    page.push("Go back to Translate")
    page.correct("premise 1", "∀x (Cat(x)")
    assert "column" in page.inner_text("#correction .problem")
    page.fill("#formula", "all x. (Cat(x) -> -Shy(x))")
    page.push("Correct it")
    page.until("paused")
    page.push("Run on")
    assert page.answer() == "False proved"
    assert page.texts(".side .first-line") == ["True proved", "False proved"]
    assert "They part at translate" in page.inner_text("#differences summary")
    assert "your formula" in page.texts(".panel.chosen .given li")[0]
    page.locator(".branches button").first.click()
    page.wait_for_selector(".outcome.true")
    assert page.locator(".branches button").count() == 2


def test_a_guess_is_accepted_undone_refused_and_not_made_with_its_agent_off(tab, tmp_path):
    page = tab()
    page.example("guess")
    guessed = page.answer()
    assert guessed.startswith("False, if")
    page.push("Accept")
    assert page.answer() == "False proved"
    case = page.save("Expect False", tmp_path / "case.jsonl")
    main(["bench", case, "--out", str(tmp_path / "run"), "--jobs=1"])
    row = json.loads((tmp_path / "run/results.jsonl").read_text())
    assert (row["correct"], row["status"]) == (True, "proved")
    page.click("[data-undo]")
    page.wait_for_selector(".outcome.judged")
    page.push("Refuse")
    assert page.answer() == "Unknown open"
    page.example("guess")
    page.click("#settings summary")
    page.get_by_role("checkbox", name="Quick reflection").uncheck()
    page.push("Ask")
    page.answer()
    assert page.texts(".side .first-line") == [guessed, "Unknown open"]


@pytest.mark.parametrize("name", ["amount", "unknown"])
def test_one_click_adds_a_fact_that_settles_the_question(tab, name):
    page = tab()
    page.example(name)
    assert page.answer() == "Unknown open"
    before, promised = page.input_value("#premises"), page.texts(".settlers .verdict")[0]
    page.locator("[data-do=settle]").first.click()
    page.wait_for_selector(".comparison")
    assert page.answer() == f"{promised} proved"
    assert page.input_value("#premises").startswith(f"{before}\n")
    page.push("Ask")
    assert page.answer() == f"{promised} proved"


def test_a_recording_is_marked_as_one_and_never_answers_another_question(tab, tmp_path):
    page = tab()
    page.example("deep")
    assert page.answer() == "False judged, after an override"
    assert "not a live run" in page.inner_text(".recording")
    assert page.locator("[data-correct]").count() == 0
    page.save("As a trace", tmp_path / "a.json")
    assert "not a live run" in json.loads((tmp_path / "a.json").read_text())["notes"][0]
    page.fill("#statement", "Some manuscripts are lent out.")
    page.push("Ask")
    assert page.answer() == "True proved" and page.locator(".recording").count() == 0


def test_a_reload_keeps_the_text_the_settings_the_pause_and_the_theme(tab):
    page = tab()
    page.ask(*CATS)
    page.push("Go back to Solve")
    page.write("Rex is shy.", "Not yet asked.")
    page.select_option("#method", "prove")
    page.push("Light or dark")
    page.reload()
    page.push("Run on")
    assert page.answer() == "True proved"
    assert (page.input_value("#premises"), page.input_value("#method")) == (
        "Not yet asked.",
        "prove",
    )
    assert page.get_attribute("html", "data-theme") == "dark"
    page.example("proof")
    page.push("Restore it")
    assert page.input_value("#statement") == "Rex is shy."


def test_a_saved_page_and_trace_open_again_and_their_text_stays_text(tab, tmp_path, window):
    page = tab()
    page.ask(f"Tom. {MARKUP}", MARKUP, 'Cat("<b id=stray>tom</b>")')
    assert page.answer() == "Unknown incomplete"
    page.correct("the statement", 'Cat("<b id=stray>tom</b>")')
    assert page.answer() == "True proved"
    page.wait_for_selector("[data-undo]")
    page.save("As a page", tmp_path / "a.html")
    saved = window.new_page()
    saved.goto((tmp_path / "a.html").as_uri())
    assert "<b id=stray>" in saved.inner_text("h1") and saved.locator("[data-do]").count() == 0
    other = tab(page.url)
    other.set_input_files("#file", page.save("As a trace", tmp_path / "a.json"))
    assert other.answer() == "True proved"
    other.push("Step through it again")
    other.until("paused")
    assert [each.locator("#stray").count() for each in (page, saved, other)] == [0, 0, 0]
    other.set_input_files("#file", tmp_path / "a.html")
    assert "not one saved answer" in other.inner_text("#fault:not(:empty)")


def test_a_slow_proof_blocks_no_other_tab_outlasts_a_reload_and_can_be_cancelled(tab, serve):
    address = serve(timeout=3600)
    slow, quick = tab(address), tab(address)
    slow.ask("Red(a)", *ENDLESS)
    slow.wait_for_selector(".running:has-text('Solve')")
    quick.ask(*CATS)
    assert quick.answer() == "True proved"
    slow.reload()
    slow.until("running")
    while not any(thread.name == "z3" for thread in threading.enumerate()):
        time.sleep(0.05)
    slow.push("Cancel")
    slow.until("cancelled")
    for thread in threading.enumerate():
        if thread.name == "z3":
            thread.join(20)
            assert not thread.is_alive()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_state_fits_a_phone_and_is_legible(tab, scheme):
    page = tab(width=320, scheme=scheme)
    for name in ("", "Go back to Solve", "Make O False", "Run on", "Save…"):
        assert page.evaluate(OVERFLOW) <= 0 and page.evaluate(LOWEST_CONTRAST) >= 4.5, name
        page.push(name) if name else page.example("hexagon")
        page.until("paused" if name.startswith(("Go", "Make")) else "answered")
    assert 0 <= page.locator(".bar").bounding_box()["y"] < 400
