import os
from contextlib import ExitStack

import pytest

from tests.support.browser import NoBrowser, chromium


# Playwright keeps an event loop running, which must end before other tests start theirs.
@pytest.fixture(scope="module")
def browser():
    with ExitStack() as stack:
        try:
            yield stack.enter_context(chromium())
        except NoBrowser as reason:
            (pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip)(str(reason))
