import pytest

from hexreason.explain.explain import explain_position
from hexreason.hexagon.positions import Position
from hexreason.logic.verdict import Verdict
from hexreason.ui.html.page import notebook_html, trace_page
from hexreason.ui.main import main
from tests.support.browser import LOWEST_CONTRAST, OVERFLOW
from tests.support.pages import KINDS, SHOWN, answer, ask, chain

PANEL = ".panel:visible"


def texts(page, selector):
    return page.locator(selector).all_text_contents()


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_answer_shows_its_verdict_and_fits_a_phone(show, kind):
    trace, page = answer(kind), show(kind, width=320)
    assert texts(page, ".outcome .verdict") == [trace.verdict or "No answer"]
    assert texts(page, ".outcome .status") == [trace.status]
    page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
    assert page.evaluate(OVERFLOW) <= 0
    without = ("conflict", "unread statement", "direct", "cot", "vote", "error")
    assert page.locator(".hexagon").count() == (kind not in without)


def test_ask_writes_a_page_that_forbids_every_other_source(visit, tmp_path):
    path = tmp_path / "new" / "page.html"
    assert main(["ask", "Furry(tom)", "-p", "Furry(tom) ∧ Cat(tom)", "--html", str(path)]) == 0
    page = visit(path)
    assert texts(page, "h1") == ["Tom is furry."]
    policy = page.locator("meta[http-equiv=Content-Security-Policy]").get_attribute("content")
    assert policy.startswith("default-src 'none';") and "unsafe" not in policy


def test_a_proof_is_numbered_and_drawn_and_its_premises_are_marked(show):
    page = show("proof")
    assert texts(page, ".sentences tr:has(.tag:text-is('used')) > th") == ["1", "2", "4"]
    assert texts(page, ".sentences .formula")[1] == "∀x (Pilot(x) → Licensed(x))"
    steps = texts(page, ".derivation .claim")
    assert steps[-1] == "Either way, Ada is licensed."
    assert texts(page, ".box:not(.premise) > title") == steps
    assert texts(page, ".box.premise .title") == ["Premise 1", "Premise 2", "Premise 4"]
    page.locator(".derivation li", has_text="premise 2").hover()
    assert texts(page, ".given .lit .mark") == ["P2"]
    assert texts(page, ".box.premise.lit .title") == ["Premise 2"]


def test_an_unknown_shows_a_world_each_way_and_what_would_settle_it(show):
    page = show("unknown")
    assert "Mina is escorted." in texts(page, ".world.true li")
    assert "Mina is not escorted." in texts(page, ".world.false li")
    assert "True if Mina is a visitor." in texts(page, ".settlers li > span")


def test_a_conflict_shows_only_the_premises_in_it(show):
    page = show("conflict")
    assert texts(page, ".given .mark") == ["P1", "P3", "P4"]
    assert texts(page, ".sentences .tag.strong") == ["in conflict"] * 3


@pytest.mark.parametrize(
    ("kind", "caution", "text"),
    [
        ("assumed", ".assumptions", "There is a unicorn."),
        ("unread", ".unread", "Premise 2: Of the which so the."),
        ("error", ".notes", "the server gave no reply"),
    ],
)
def test_what_qualifies_a_verdict_stands_under_it(show, kind, caution, text):
    assert text in show(kind).locator(f".answer ~ .caution{caution}").inner_text()


def test_the_four_relations_differ_in_more_than_colour(show):
    looks = """(edges) => edges.map((edge) => {
      const { strokeDasharray, strokeWidth } = getComputedStyle(edge.querySelector("path"));
      return [edge.classList[1], [strokeDasharray, strokeWidth, edge.childElementCount].join()];
    })"""
    page = show("quantified")
    drawn = page.locator(".edge[data-ends]").evaluate_all(looks)
    assert len(drawn) == 15 and len({look for _, look in drawn}) == 4
    assert {name for name, _ in page.locator(".legend .edge").evaluate_all(looks)} == set(
        dict(drawn)
    )
    assert show("empty class").locator(".edge[data-ends]").count() == 11


def test_choosing_a_corner_shows_that_positions_own_proof(show):
    page = show("quantified")
    assert texts(page, f"{PANEL} .given .mark") == ["P1", "P2"]
    page.locator(".corner[data-choose=I]").click()
    assert page.locator(PANEL).get_attribute("id") == "position-I"
    assert texts(page, f"{PANEL} .given .mark") == ["P3"]
    assert texts(page, "[role=tab][aria-selected=true] b") == ["I"]


def test_a_position_that_needs_import_says_so_though_the_answer_does_not(show):
    page = show(ask("All unicorns are white.", "All unicorns are white."))
    assert page.locator(".assumptions").count() == 0
    page.locator("#tab-I").click()
    assert texts(page, f"{PANEL} .mark.assumed") == ["A1"]


def test_the_keyboard_reaches_and_chooses_every_position(show):
    page, seen = show("quantified"), []
    for _ in range(3):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.locator(PANEL).get_attribute("id") == "position-E"
    for _ in range(5):
        page.keyboard.press("Tab")
    for key in ["ArrowDown"] * 5 + ["ArrowUp", "Home"]:
        page.keyboard.press(key)
        seen.append(page.locator(PANEL).get_attribute("id")[-1])
    assert "".join(seen) == "IOUYAYA"


def test_a_choice_on_a_phone_brings_its_reasoning_into_view(show):
    page = show("quantified", width=375)
    page.locator(".corner[data-choose=U]").click()
    assert 0 <= page.locator(PANEL).bounding_box()["y"] < 700


def test_a_deep_reflection_shows_the_broken_relation_the_arguments_and_the_route(show):
    page = show("deep")
    assert texts(page, ".edge.broken title") == ["A–O: contradictory, broken"]
    assert page.locator(".hexagon > svg .cross").count() == 1
    assert "A was True and O was True" in texts(page, ".breaches")[0]
    page.locator("#tab-O").click()
    assert texts(page, f"{PANEL} .goal") == ["Settle O."]
    assert texts(page, f"{PANEL} .opinion h4") == ["Solver True", "Deep reflection False"]
    assert page.locator("#position-A .derivation").count() == 0
    nodes = [step.node.replace("_", " ").capitalize() for step in answer("deep").steps]
    assert texts(page, ".route div > b") == nodes
    assert texts(page, ".stop.visited") == [*nodes, "Answer"]


def test_a_tied_verdict_on_the_statement_is_not_passed_off_as_the_answer(show):
    page = show("tie")
    assert "not the answer, which is Unknown (undecided)" in texts(page, ".overruled")[0]
    assert texts(page, ".breaches .reason") == ["still broken"]


def test_calls_are_folded_and_their_warnings_are_not(show):
    trace = answer("cot")
    warned = [
        step.model_copy(
            update={"calls": [c.model_copy(update={"warnings": ("Cut.",)}) for c in step.calls]}
        )
        for step in trace.steps
    ]
    page = show(trace.model_copy(update={"steps": warned}))
    assert texts(page, ".notes li") == ["Cut."] and texts(page, ".call .tag") == ["warning"]
    assert texts(page, "pre:visible") == []
    page.locator(".call summary").press("Enter")
    (call,) = trace.calls
    assert texts(page, "pre:visible") == [*(m.content for m in call.messages), call.reply]


def test_another_translation_shows_where_it_differs(show):
    page = show("second translation")
    assert texts(page, ".other .formula") == ["∃x (Cat(x) ∧ Furry(x))"]
    assert texts(page, ".stop.visited")[1].startswith("Translate ×")


def test_markup_and_escapes_stay_text(show):
    page = show("markup")
    assert page.locator("#stray").count() == 0 and page.locator("script").count() == 1
    for place in ("h1", ".given", ".unread", ".opinion", ".sentences", ".call pre"):
        assert any(SHOWN in text for text in texts(page, place)), place
    assert page.title().startswith("True: Tom. </script>")


def test_markup_in_a_name_stays_text_in_the_drawn_derivation(show):
    page = show(ask('Red("<b id=stray>")', 'Cat("<b id=stray>")', "∀x (Cat(x) → Red(x))"))
    assert page.locator("#stray").count() == 0
    assert "<b id=stray>" in texts(page, ".box.end")[0].lower()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_both_themes_are_legible_and_the_button_swaps_them(show, scheme):
    def dark():
        colour = page.evaluate("getComputedStyle(document.documentElement).backgroundColor")
        return int(colour[4:].split(",")[0]) < 128

    for kind in ("deep", "unread"):
        page = show(kind, scheme=scheme)
        assert page.evaluate(LOWEST_CONTRAST) >= 4.5
    assert dark() == (scheme == "dark")
    page.get_by_role("button", name="Light or dark").click()
    assert dark() == (scheme == "light")


def test_without_script_every_position_is_shown(browser):
    page = browser.new_page(java_script_enabled=False, offline=True)
    page.set_content(trace_page(answer("quantified")))
    assert page.locator(PANEL).count() == 6
    page.close()


def test_a_long_chain_is_listed_but_not_drawn(show):
    page = show(chain(101))
    assert page.locator(".derivation li").count() == 101 and page.locator(".graph").count() == 0
    assert page.locator(".sentences tr:visible", has_text="Idle").count() == 0
    page.get_by_text("All 103 premises").click()
    assert page.locator(".sentences tr:visible", has_text="Idle").count() == 1


@pytest.mark.parametrize("rule", [False, True], ids=["a rule for each step", "one rule"])
def test_a_phone_shows_a_box_in_every_row_of_a_sixty_step_graph(show, rule):
    links = [f"Next(n{n}, n{n + 1})" for n in range(60)]
    onward = "∀x ∀y (Lit(x) ∧ Next(x, y) → Lit(y))"
    page = show(ask("Lit(n60)", "Lit(n0)", onward, *links) if rule else chain(60), width=375)
    frame = page.locator(f"{PANEL} .drawing").bounding_box()
    boxes = page.locator(f"{PANEL} .box").evaluate_all(
        "(boxes) => boxes.map((box) => box.getBoundingClientRect())"
    )
    whole = [
        b for b in boxes if frame["x"] <= b["left"] and b["right"] <= frame["x"] + frame["width"]
    ]
    assert {b["top"] for b in whole} == {b["top"] for b in boxes} and len(boxes) > 120


def test_a_phone_shows_a_long_statement_once_above_the_reasoning(show):
    page = show("long", width=375)
    above = page.locator("main").inner_text().partition("Derivation")[0]
    assert above.count("Every pilot") == 1


@pytest.mark.parametrize(("width", "height"), [(375, 667), (1200, 450)])
def test_an_arrow_key_changes_a_panel_that_is_on_the_screen(show, width, height):
    page = show("long")
    page.set_viewport_size({"width": width, "height": height})
    page.locator("#tab-Y").evaluate("(tab) => { tab.focus(); tab.scrollIntoView(false); }")
    for _ in range(3):
        page.keyboard.press("ArrowUp")
        assert 0 <= page.locator(f"{PANEL} h2").bounding_box()["y"] < height - 30


def test_a_reload_keeps_the_theme_and_the_position(show):
    page = show("quantified")
    page.get_by_role("button", name="Light or dark").click()
    page.locator("#tab-O").click()
    page.reload()
    assert page.locator("html").get_attribute("data-theme") == "dark"
    assert page.locator(PANEL).get_attribute("id") == "position-O"


def test_a_guess_is_in_the_first_line_and_is_never_put_down_to_a_model(show, visit, tmp_path):
    cell = tmp_path / "cell.html"
    cell.write_text(f"<meta charset=utf-8>{notebook_html(answer('guess'))}", encoding="utf-8")
    for opening in (lambda: visit(cell), lambda: show("guess")):
        page = opening()
        assert texts(page, ".first-line") == ["True, if every smoker smokes judged"]
        assert texts(page, ".assumptions .grade") == ["guess"]
        assert "model" not in page.locator("body").inner_text()
    assert page.title().startswith("True, if")
    assert texts(show("assumed"), ".assumptions .grade") == ["declared"]


def test_recorded_judgements_are_a_row_of_verdicts_and_no_empty_boxes(show):
    page = show("recorded")
    assert texts(page, f"{PANEL} .unargued .verdict") == ["True"] * 3
    assert page.locator(".opinion").count() == 0


@pytest.mark.parametrize("kind", ["recorded", "deep", "tie"])
def test_under_an_unproved_answer_a_position_has_the_finding_that_the_terminal_shows(show, kind):
    trace, page = answer(kind), show(kind)
    for position in (Position.E, Position.I, Position.O):
        summary = page.locator(f"#position-{position} .summary").first.text_content()
        assert "unproved" in summary and explain_position(trace, position).summary in summary


def test_the_count_of_agreeing_translations_is_that_of_the_ones_shown(show):
    trace = answer("second translation")
    unknown = trace.other_findings[0]

    def finding(sample, verdict):
        translation = unknown.translation.model_copy(update={"sample": sample})
        return unknown.model_copy(update={"translation": translation, "verdict": verdict})

    own = trace.translation.sample
    others = [finding(5, Verdict.TRUE), finding(5, Verdict.UNKNOWN), finding(6, Verdict.UNKNOWN)]
    others += [finding(own, Verdict.UNKNOWN), finding(7, Verdict.TRUE)]
    page = show(trace.model_copy(update={"other_findings": others, "drawn": 4, "agreeing": 3}))
    assert texts(page, ".facts div:has-text('agree') dd") == ["2 of 4"]
    counted = ".other:not(:has-text('not counted')) > summary .verdict"
    assert texts(page, counted) == ["Unknown", "Unknown", "True"]


def test_a_node_of_the_users_own_is_drawn_in_its_place_on_the_route(show):
    trace = answer("proof")
    steps = list(trace.steps)
    after = [step.node for step in steps].index("solve") + 1
    steps.insert(after, steps[0].model_copy(update={"node": "my_critic"}))
    config = trace.config.model_copy(update={"method": "mine"})
    page = show(trace.model_copy(update={"steps": steps, "config": config}))
    assert texts(page, ".stop")[3:6] == ["Solve", "My critic", "Direct resolution"]
    assert "My critic" in texts(page, ".stop.visited")


def test_a_notebook_fragment_has_no_script_and_styles_nothing_outside_itself(visit, tmp_path):
    cells = "".join(notebook_html(answer(kind)) for kind in KINDS)
    (tmp_path / "cells.html").write_text(f"<meta charset=utf-8>{cells}", encoding="utf-8")
    page = visit(tmp_path / "cells.html")
    assert page.locator("script, [id]").count() == 0
    assert texts(page, ".first-line .status") == [answer(kind).status for kind in KINDS]
    assert page.locator(".hexreason").first.locator(".corner").count() == 6
    selectors = page.evaluate("[...document.styleSheets[0].cssRules].map((r) => r.selectorText)")
    assert all(".hexreason" in selector for selector in selectors)
