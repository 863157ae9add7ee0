"""An answer as a notebook shows it."""

from hexreason.graph.trace import Trace
from hexreason.ui.html.rendering import fragment, static
from hexreason.ui.html.view import view_of


def notebook_html(trace: Trace) -> str:
    """The verdict and the hexagon, with no script and with styles that stay inside the fragment."""
    style = static("theme.css", "notebook.css")
    return str(fragment("notebook.html", style=style, view=view_of(trace)))
