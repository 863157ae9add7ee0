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
OVERFLOW = "document.documentElement.scrollWidth - innerWidth"
LOWEST_CONTRAST = """() => {
  const luminance = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).map((v) => v / 255)
    .map((v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4))
    .reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0.05);
  const ground = (e) => getComputedStyle(e).backgroundColor.startsWith("rgba")
    ? ground(e.parentElement) : getComputedStyle(e).backgroundColor;
  return Math.min(...[...document.querySelectorAll("body *:not(svg *)")].map((e) => {
    const ratio = luminance(getComputedStyle(e).color) / luminance(ground(e));
    return Math.max(ratio, 1 / ratio);
  }));
}"""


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
