"""Measure a run's page: making it beside answering the run, and using it beside a short run's.

Run from the checkout as `python -m scripts.page_cost FILE [COUNT]`. Times are CPU times.
"""

import os
import sys
import tempfile
from pathlib import Path
from statistics import median

from hexreason import evaluate
from hexreason.benchmarks.runs import RESULTS_FILE, Run
from hexreason.ui.html.page import write_run_page
from tests.support.browser import chromium

SHORT, REPEATS = 100, 7


def cpu_seconds() -> float:
    """Of this process and the workers that it has ended."""
    return sum(os.times()[:4])


def browsing(browser, path: Path) -> dict[str, float]:
    """Milliseconds of CPU time that the browser's renderers spend on each action."""
    page = browser.new_page(offline=True)
    session = browser.new_browser_cdp_session()
    page.goto(path.as_uri())
    used: dict[int, float] = {}

    def spent() -> float:
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
        used.update({p["id"]: p["cpuTime"] for p in processes if p["type"] == "renderer"})
        return 1000 * sum(used.values())

    actions = {
        "load": page.reload,
        "filter": lambda: page.select_option("#status", "proved"),
        "open": lambda: (page.locator("#rows a").first.click(), page.wait_for_selector(".trace")),
    }
    times: dict[str, list[float]] = {name: [] for name in actions}
    for _ in range(REPEATS):
        for name, action in actions.items():
            before = spent()
            action()
            times[name].append(spent() - before)
        page.go_back()
    page.close()
    return {name: median(values) for name, values in times.items()}


def main(source: Path, count: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, started = Path(name), cpu_seconds()
        run = Run.open(evaluate(source, folder / "run", limit=count))
        answered = cpu_seconds()
        write_run_page([run], folder / "long.html", seconds=1e9)
        making, answering = cpu_seconds() - answered, answered - started
        size, results = (
            p.stat().st_size for p in (folder / "long.html", run.folder / RESULTS_FILE)
        )
        print(f"{run.info.questions:,} questions, all explained")
        print(f"making  {making:.1f} s, {making / answering:.1f} times the run's {answering:.1f} s")
        print(f"size    {size / 1e6:.1f} MB, {size / results:.2f} times {RESULTS_FILE}")
        short = Run(run.folder, run.info.model_copy(update={"questions": SHORT}))
        write_run_page([short], folder / "short.html")
        with chromium() as browser:
            long, base = (browsing(browser, folder / f"{n}.html") for n in ("long", "short"))
        for action, spent in long.items():
            print(f"{action:<8}{spent:.0f} ms, {spent / base[action]:.1f} times that with {SHORT}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 2000)
