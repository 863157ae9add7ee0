"""Writing an answer, or a run, as one file that needs no network."""

from pathlib import Path
from typing import TYPE_CHECKING

from hexreason.explain.explain import explain
from hexreason.explain.explanation import Explanation
from hexreason.explain.problem import Deadline
from hexreason.files.writing import write_text
from hexreason.graph.trace import Trace
from hexreason.ui.html.rendering import document
from hexreason.ui.html.view import view_of

if TYPE_CHECKING:
    from collections.abc import Sequence

    from hexreason.benchmarks.runs import Run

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


def write_run_page(
    runs: "Run | Sequence[Run]", path: str | Path, seconds: float = EXPLAINING_SECONDS
) -> int:
    """Returns how many questions were left without an explanation after `seconds` of them."""
    from hexreason.benchmarks.runs import Run
    from hexreason.ui.html.listing import listing_of

    listing = listing_of([runs] if isinstance(runs, Run) else runs, seconds)
    styles, scripts = (*STYLES, "run.css"), ("trace.js", "run.js")
    write_text(path, document("run_page.html", styles, scripts, listing=listing))
    return listing.unexplained
