"""How soon the workbench shows an answer, against the same question through the Python API.

Run from the checkout as `python -m scripts.speed.workbench [FILE]`. It needs the dev extra and
Chromium. The questions are the built-in examples, and the first 20 of FILE. A time in the browser
is from the click to the frame that shows the verdict. The bound is twice the API's time and 100 ms.
"""

import sys
import time
from itertools import islice
from statistics import median

from hexreason import Reasoner
from hexreason.benchmarks.items import read_items
from hexreason.ui.workbench.examples import offered
from tests.support.browser import chromium
from tests.support.workbench import ENDLESS, Tab, serving

REPEATS, TABS = 5, 20
ASK = """async () => {
  const until = (selector) => new Promise(function look(found) {
    if (document.querySelector(selector)) requestAnimationFrame(() => setTimeout(() => found(performance.now() - started)));
    else new MutationObserver((_, self) => (self.disconnect(), look(found))).observe(stage, { childList: true });
  });
  const stage = document.getElementById("stage");
  stage.replaceChildren();
  const started = performance.now();
  document.getElementById("ask").click();
  return [await until(".outcome"), await until(".bar[data-state=answered]:not(:has(.late))")];
}"""  # noqa: E501


def measure(name, page, reasoner, questions):
    rows = []
    page.bring_to_front()
    for question in questions:
        page.write(question.statement, *question.premises)
        page.wait_for_timeout(400)
        times = []
        for _ in range(REPEATS + 1):
            page.wait_for_timeout(100)
            started = time.perf_counter()
            answer = reasoner.ask(question.statement, question.premises)
            times.append((1000 * (time.perf_counter() - started), *page.evaluate(ASK)))
            assert page.inner_text(".outcome .verdict") == answer.verdict
        rows.append([*map(median, zip(*times[1:], strict=True))])
    api, shown, explained = map(median, zip(*rows, strict=True))
    worst = max(row[1] / (2 * row[0] + 100) for row in rows)
    print(f"{name:<36}{api:>6.0f}{shown:>9.0f}{explained:>11.0f}{worst:>16.2f}")


def main(source=None):
    examples = [example.question for example in offered().values() if not example.recorded]
    with serving("--timeout=600") as address, chromium() as browser, Reasoner(model="") as reasoner:
        # With no screen, Chromium would go on drawing the spinner of a tab that is behind.
        window = browser.new_context(
            viewport={"width": 1440, "height": 900}, reduced_motion="reduce"
        )

        def tab():
            page = window.new_page()
            page.goto(address)
            return Tab(page)

        page = tab()
        print(
            f"{'medians, in ms':<36}{'API':>6}{'verdict':>9}{'explained':>11}{'worst / bound':>16}"
        )
        measure("the examples", page, reasoner, examples)
        if source:
            questions = [item.question for item in islice(read_items(source), 20)]
            measure("the file's questions", page, reasoner, questions)
        others = [tab() for _ in range(TABS - 1)]
        for number, other in enumerate(others):
            other.write(f"P{number}(a)", f"{'¬' * (number % 2)}P{number}(a)")
        together = 1000 * time.time() + 3000
        for other in others:
            other.evaluate("at => { setTimeout(act, at - Date.now(), 'ask') }", together)
        for number, other in enumerate(others):
            assert other.inner_text(".outcome .verdict") == ("True", "False")[number % 2]
            assert other.inner_text(".answer .formula") == f"P{number}(a)"
        measure(f"the examples, among {TABS} tabs", page, reasoner, examples)
        others[0].ask("Red(a)", *ENDLESS)
        others[0].wait_for_selector(".running:has-text('Solve')")
        measure("the same, with an endless proof in one", page, reasoner, examples)
        assert others[0].locator(".running").count() == 1


if __name__ == "__main__":
    main(*sys.argv[1:])
