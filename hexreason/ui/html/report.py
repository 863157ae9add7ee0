"""A report as one page. Plots are drawn inside the tables, so their labels are the page's text."""

import shlex
from collections.abc import Iterator, Sequence

from hexreason.benchmarks.reports.account import side_by_side
from hexreason.benchmarks.reports.mistakes import Mistake
from hexreason.benchmarks.reports.scores import RunScores
from hexreason.benchmarks.reports.study import Study
from hexreason.benchmarks.reports.table import Table
from hexreason.ui.html.rendering import document

_EXAMPLES = 3


def report_page(tables: Sequence[Table], study: Study) -> str:
    shown = [table.condensed() for table in tables]
    styles = ("theme.css", "page.css", "report.css")
    return document("report_page.html", styles, (), tables=shown, study=study, examples=_examples)


def _examples(scores: RunScores) -> Iterator[tuple[Table, str]]:
    """The first few wrong answers of each kind, each with the command that opens it."""
    for kind in Mistake:
        for index in scores.indices(scores.having("mistake", kind))[:_EXAMPLES]:
            row = scores.row(index)
            title = f"{index}: {kind}; labelled {row.label or 'nothing'}"
            command = shlex.join(["hexreason", "trace", str(scores.run.folder), str(index)])
            yield side_by_side(title, {"": row.trace}), command
