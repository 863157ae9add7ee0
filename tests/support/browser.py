"""Headless Chromium, for the tests of pages and the scripts that look at them."""

import shutil
from contextlib import contextmanager
from pathlib import Path

_OFF_THE_NETWORK = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


class NoBrowser(Exception):
    pass


@contextmanager
def chromium():
    """The one on PATH, or else Playwright's own."""
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        raise NoBrowser("needs Playwright: pip install -e '.[dev]'") from None
    with sync_playwright() as playwright:
        on_path = filter(None, map(shutil.which, ("chromium", "chromium-browser")))
        program = next(on_path, playwright.chromium.executable_path)
        if not Path(program).exists():
            raise NoBrowser("needs Chromium: put it on PATH, or run 'playwright install chromium'")
        browser = playwright.chromium.launch(executable_path=program, args=list(_OFF_THE_NETWORK))
        try:
            yield browser
        finally:
            browser.close()
