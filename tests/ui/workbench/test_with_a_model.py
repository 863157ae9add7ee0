"""Against the scripted server on loopback."""

import json
import threading
from contextlib import ExitStack

import pytest

from tests.support import paper
from tests.support.server import Failure, Server

QUESTION = paper.INDIVIDUAL


@pytest.fixture
def modelled(tab, serve):
    """A tab with the question typed, and the server that plays the script."""
    with ExitStack() as stack:

        def start(script):
            server = stack.enter_context(Server(script))
            options = {"base_url": server.url, "no_cache": True, "retries": 0, "planning": "always"}
            page = tab(serve(model="test", **options))
            page.write(QUESTION.statement, *QUESTION.premises)
            page.select_option("#method", "paper")
            return page, server

        yield start


def holding(script, gate):
    """The Solver's reply on the negation waits for the gate."""

    def held(request):
        if request.agent == "solver" and "Claim: It is not" in request.user:
            gate.wait(30)
        return script(request)

    return held


def test_each_argument_shows_as_it_arrives_and_an_override_is_the_users(modelled, tmp_path):
    gate = threading.Event()
    page, server = modelled(holding(paper.model(QUESTION), gate))
    page.wait_for_selector("#readings .formula")
    assert server.requests == []
    page.click("#settings summary")
    page.select_option("[name=planning]", "auto")
    page.get_by_role("checkbox", name="Planner planning each").uncheck()
    page.push("Ask")
    assert "Z3 says so." in page.inner_text(".working .opinion")
    assert page.texts(".progress .value") == ["True", *"…" * 5]
    page.push("Pause")
    gate.set()
    page.until("paused")
    assert page.texts(".nodes li") == ["Structure", "Translate", "Solve", "Direct resolution"]
    assert page.texts(".said .opinion .verdict") == ["True", "False"]
    page.push("Make A False")
    page.push("Make O True")
    page.push("Run on")
    assert page.answer() == "False judged, after an override"
    assert "set by hand" in page.inner_text(".outcome") and "model" not in page.inner_text(
        ".outcome"
    )
    assert page.texts("#position-A .opinion h4") == ["Solver True"]
    page.save("As a trace", tmp_path / "a.json")
    stored = json.loads((tmp_path / "a.json").read_text())
    assert stored["notes"] == ["The user changed A from True to False, and O from False to True."]


def test_a_failed_call_is_shown_and_its_node_can_be_run_again(modelled):
    script = paper.model(QUESTION, solver="O=-")
    failures = {"translator": Failure(401, "<b id=stray>no</b>"), "planner": Failure(503)}
    page, _ = modelled(lambda request: failures.pop(request.agent, None) or script(request))
    page.push("Ask")
    page.until("failed")
    assert "Translate failed" in page.inner_text(".failure") and "401" in page.inner_text(
        ".failure"
    )
    assert page.locator("#stray").count() == 0
    page.push("Run on")
    assert page.answer() == "No answer error"
    page.push("Go back to Translate")
    for _ in range(2):
        page.push("Next node")
        page.until("paused")
    assert "The solver's call failed" in page.texts(".said .problem")[0]
    page.push("Run on")
    assert page.answer() == "True judged"
    assert page.texts(".side .first-line") == ["No answer error", "True judged"]


def test_cancelling_does_not_wait_for_the_server_and_a_correction_translates_nothing(modelled):
    gate = threading.Event()
    page, server = modelled(holding(paper.model(QUESTION), gate))
    page.push("Ask")
    page.wait_for_selector(".working .opinion")
    page.push("Cancel")
    page.until("cancelled")
    gate.set()
    page.correct("premise 3", "Crow(pip)")
    page.until("paused")
    page.push("Run on")
    assert page.answer() == "Unknown judged"
    assert [request.agent for request in server.requests].count("translator") == 1
