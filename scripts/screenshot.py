"""Make the README's picture: the workbench, after one click has added a settling fact.

Run from the checkout as `python -m scripts.screenshot [FILE]`. It needs the dev extra and Chromium,
and looks best with the font Inter.
"""

import io
import sys
from pathlib import Path

from PIL import Image

from tests.support.browser import NoBrowser, chromium
from tests.support.workbench import Tab, serving

QUESTION = ("All birds can fly.", "Pip is a penguin.", "No penguin can fly.", "Some birds can fly.")


def main(target: Path) -> None:
    with chromium() as browser, serving("--model=") as address:
        size = {"width": 1440, "height": 1190}
        page = Tab(browser.new_page(viewport=size, device_scale_factor=1.25))
        page.goto(address)
        page.ask(*QUESTION)
        page.push("Add: Pip is a bird.")
        assert page.answer() == "False proved"
        page.wait_for_selector("#readings :text('Bird(pip)')")
        page.mouse.move(0, 0)
        picture = Image.open(io.BytesIO(page.screenshot()))
    target.parent.mkdir(parents=True, exist_ok=True)
    picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(
        target, optimize=True
    )
    print(f"{target}: {picture.width} x {picture.height}, {target.stat().st_size // 1024} KB")


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1] if sys.argv[1:] else "docs/images/workbench.png"))
    except NoBrowser as reason:
        sys.exit(str(reason))
