"""A report as one HTML file, with its plots inside it and no script."""

import shlex
from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files

from hexreason.benchmarks.reports.formats import one_line
from hexreason.benchmarks.reports.mistakes import Mistake
from hexreason.benchmarks.reports.plots import plot
from hexreason.benchmarks.reports.scores import Example
from hexreason.benchmarks.reports.study import Study
from hexreason.benchmarks.reports.table import Table

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def page(tables: Sequence[Table], study: Study) -> str:
    style = files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    links = "".join(f'<a href="#{table.key}">{table.key}</a>' for table in tables)
    sections = "\n".join(line for table in tables for line in _section(table, study))
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>hexreason report</title>
<style>
{style}</style>
</head>
<body>
<header><h1>hexreason report</h1><nav aria-label="Tables">{links}</nav></header>
<main>
{sections}
</main>
</body>
</html>
"""


def _tag(name: str, text: str, attributes: str = "") -> str:
    return f"<{name}{attributes}>{escape(one_line(text))}</{name}>"


def _section(table: Table, study: Study) -> Iterator[str]:
    shown = table.condensed()
    yield f'<section id="{table.key}">{_tag("h2", shown.title)}'
    if picture := plot(table):
        source = f"data:image/svg+xml;base64,{b64encode(picture).decode()}"
        yield f'<img src="{source}" alt="A plot of the table below">'
    classes = [' class="number"' if shown.numeric(n) else "" for n in range(len(shown.columns))]
    yield '<div class="wide" tabindex="0"><table><thead><tr>'
    yield from (_tag("th", name, kind) for name, kind in zip(shown.columns, classes, strict=True))
    yield "</tr></thead><tbody>"
    for row in shown.texts():
        cells = "".join(_tag("td", cell, kind) for cell, kind in zip(row, classes, strict=True))
        yield f'<tr class="first">{cells}</tr>' if any(row[: shown.groups]) else f"<tr>{cells}</tr>"
    yield "</tbody></table></div>"
    yield from (_tag("p", note, ' class="note"') for note in shown.notes)
    if table.key == "mistakes":
        yield from _mistakes(study)
    yield "</section>"


def _mistakes(study: Study) -> Iterator[str]:
    for system, data, scores in study:
        if scores.examples:
            yield f"<details>{_tag('summary', f'The first of each kind: {system} on {data}')}"
            for kind in Mistake:
                for example in scores.examples.get(kind, ()):
                    yield from _example(kind, example, str(scores.run.folder))
            yield "</details>"


def _example(kind: Mistake, example: Example, folder: str) -> Iterator[str]:
    yield f"<article>{_tag('h3', f'{example.place}: {kind}')}<dl>"
    for name, lines in example.parts.items():
        yield _tag("dt", name) + "".join(_tag("dd", line) for line in lines)
    command = shlex.join(["hexreason", "trace", folder, str(example.place)])
    yield f"<dt>trace</dt><dd>{_tag('code', command)}</dd></dl></article>"
