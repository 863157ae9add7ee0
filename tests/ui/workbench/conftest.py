import threading
from contextlib import ExitStack

import pytest

from hexreason import Reasoner
from hexreason.ui.commands.serve import _listening
from hexreason.ui.workbench import jobs
from hexreason.ui.workbench.server import Server
from tests.support.workbench import Tab


@pytest.fixture
def serve(monkeypatch):
    """Starts a workbench in this process, with `Reasoner`'s options, and gives its address."""
    monkeypatch.setattr(jobs, "RECORDED_SECONDS", 0.01)
    monkeypatch.setattr(Server, "_warm_up", lambda self: None)
    with ExitStack() as stack:

        def start(*runs, **options):
            listener = stack.enter_context(_listening(0))
            server = Server(stack.enter_context(Reasoner(**options)), runs)
            thread = threading.Thread(target=server.run, args=([listener],))
            thread.start()
            stack.callback(thread.join)
            stack.callback(vars(server).update, should_exit=True, force_exit=True)
            return f"http://127.0.0.1:{listener.getsockname()[1]}"

        yield start


@pytest.fixture(scope="module")
def window(browser):
    window = browser.new_context(reduced_motion="reduce")
    window.set_default_timeout(20_000)
    return window


@pytest.fixture
def tab(window, serve):
    """Opens a tab. The test fails on a script's error, a breach of policy or an outside request."""
    complaints = []

    def open_tab(address=None, width=1300, scheme="light"):
        address, page = address or serve(), window.new_page()
        origin = "/".join(address.split("/")[:3])
        page.on("pageerror", lambda error: complaints.append(str(error)))
        page.on(
            "console", lambda said: "Failed to load" in said.text or complaints.append(said.text)
        )
        page.on("request", lambda sent: origin in sent.url or complaints.append(sent.url))
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        page.goto(address)
        return Tab(page)

    yield open_tab
    for page in window.pages:
        page.close()
    assert complaints == []
