"""A report as one page. Plots are drawn inside the tables, so their labels are the page's text."""

import shlex
from collections.abc import Iterator

from hexreason.benchmarks.reports.account import side_by_side
from hexreason.benchmarks.reports.changes import first_flips
from hexreason.benchmarks.reports.mistakes import Mistake
from hexreason.benchmarks.reports.report import StudyReport
from hexreason.benchmarks.reports.scores import RunScores
from hexreason.benchmarks.reports.table import Table
from hexreason.ui.html.rendering import document

_EXAMPLES, _FLIPS = 3, 400


def report_page(report: StudyReport) -> str:
    return document(
        "report_page.html",
        ("theme.css", "page.css", "report.css"),
        (),
        report=report,
        tables=[table.condensed() for table in report.tables],
        first_flips=lambda comparison: first_flips(comparison, report.comparisons, _FLIPS),
        examples=_examples,
    )


def _examples(scores: RunScores) -> Iterator[tuple[Table, str]]:
    """The first few wrong answers of each kind, each with the command that opens it."""
    for kind in Mistake:
        for index in scores.indices(scores.having("mistake", kind))[:_EXAMPLES]:
            row = scores.row(index)
            title = f"{index}: {kind}; labelled {row.label or 'nothing'}"
            command = shlex.join(["hexreason", "trace", str(scores.run.folder), str(index)])
            yield side_by_side(title, {"": row.trace}), command
