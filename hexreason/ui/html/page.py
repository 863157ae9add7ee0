"""An answer, or a run, as one file that needs no network; and an answer for a notebook."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from hexreason.explain.explain import explain
from hexreason.explain.explanation import Explanation
from hexreason.explain.problem import Deadline
from hexreason.files.writing import write_text
from hexreason.graph.trace import Trace
from hexreason.ui.console import plain
from hexreason.ui.html.rendering import document, fragment, static
from hexreason.ui.html.view import view_of

if TYPE_CHECKING:
    from collections.abc import Sequence

    from hexreason.benchmarks.runs import Run
    from hexreason.ui.html.listing import Listing

STYLES = ("theme.css", "page.css", "figures.css")
EXPLAINING_SECONDS = 60.0
"""How long a run's page may spend on explanations."""


def trace_page(trace: Trace, explanation: Explanation | None = None) -> str:
    view = view_of(trace, explanation or explain(trace), Deadline(trace.config.timeout))
    return document("trace_page.html", STYLES, ("trace.js",), view=view)


def write_trace_page(
    trace: Trace, path: str | Path, explanation: Explanation | None = None
) -> None:
    write_text(path, trace_page(trace, explanation))


def notebook_html(trace: Trace) -> str:
    """The verdict and the hexagon, with no script and with styles that stay inside the fragment."""
    style = static("theme.css", "notebook.css")
    return str(fragment("notebook.html", style=style, view=view_of(trace)))


def run_page(listing: "Listing") -> str:
    styles, scripts = (*STYLES, "run.css"), ("trace.js", "run.js")
    return document("run_page.html", styles, scripts, served=listing.served, listing=listing)


def write_run_page(runs: "Sequence[Run]", path: Path, seconds: float = EXPLAINING_SECONDS) -> None:
    """Answers that are not reached in `seconds` are listed with no explanation."""
    from hexreason.ui.html.listing import listing_of

    print(plain(f"Explaining the answers for {path} ..."), file=sys.stderr)
    listing = listing_of(runs, seconds)
    write_text(path, run_page(listing))
    if listing.unexplained:
        print(
            f"After {seconds:g} s, {listing.unexplained:,} answers were listed with no "
            "explanation; 'hexreason trace RUN --html FILE --explain' explains them all.",
            file=sys.stderr,
        )
