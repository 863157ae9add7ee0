import pytest

from hexreason.ui.html.page import write_trace_page
from tests.support.pages import answer


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page(offline=True, reduced_motion="reduce")


@pytest.fixture
def visit(tab):
    """Opens a file. The test fails if it loads anything else, or if the console complains."""
    complaints = []
    listeners = {
        "console": lambda message: complaints.append(message.text),
        "pageerror": lambda error: complaints.append(str(error)),
        "request": lambda sent: sent.is_navigation_request() or complaints.append(sent.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def open_file(path, width=1200, scheme="light", address=""):
        tab.set_viewport_size({"width": width, "height": 800})
        tab.emulate_media(color_scheme=scheme)
        tab.goto(path.as_uri() + address)
        return tab

    yield open_file
    if tab.url.startswith("file:"):
        tab.evaluate("localStorage.clear()")
    tab.goto("about:blank")
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert complaints == []


@pytest.fixture
def show(visit, tmp_path):
    """Opens the page of a trace, or of one of the kinds in `tests.support.pages`."""

    def open_trace(trace, **options):
        write_trace_page(answer(trace) if isinstance(trace, str) else trace, tmp_path / "a.html")
        return visit(tmp_path / "a.html", **options)

    return open_trace
