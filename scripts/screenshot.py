"""Make the README's picture: the top of the page for a question that the embedded reader proves.

Run as `python scripts/screenshot.py [FILE]`. It needs the dev extra, and Chromium.
"""

import io
import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

import hexreason  # noqa: E402
from hexreason.ui.html.page import write_trace_page  # noqa: E402
from tests.support.browser import NoBrowser, chromium  # noqa: E402

STATEMENT = "All birds can fly."
PREMISES = [
    "Pip is a penguin.",
    "Every penguin is a bird.",
    "No penguin can fly.",
    "Some birds can fly.",
]
WIDTH, SCALE = 1160, 1.5


def main(target: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        path = Path(folder, "answer.html")
        write_trace_page(hexreason.ask(STATEMENT, PREMISES, translator="english").trace, path)
        page = browser.new_page(
            viewport={"width": WIDTH, "height": 800}, device_scale_factor=SCALE, offline=True
        )
        page.goto(path.as_uri())
        card = page.locator(".reasoning").bounding_box()
        top = {"x": 0, "y": 0, "width": WIDTH, "height": card["y"] + card["height"] + 14}
        picture = Image.open(io.BytesIO(page.screenshot(clip=top, full_page=True)))
    target.parent.mkdir(parents=True, exist_ok=True)
    picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(
        target, optimize=True
    )
    print(f"{target}: {picture.width} x {picture.height}, {target.stat().st_size // 1024} KB")


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "docs" / "images" / "page.png")
    except NoBrowser as reason:
        sys.exit(str(reason))
