"""Where the tables of `report`, `compare`, `ablate` and `study` go: the terminal, or files."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from hexreason.errors import InputError
from hexreason.files.writing import replacing, write_csv, write_text
from hexreason.ui.console import plain
from hexreason.ui.overwriting import check_outputs

if TYPE_CHECKING:
    from hexreason.benchmarks.reports.report import StudyReport
    from hexreason.benchmarks.reports.table import Table

_FORMATS = {".md": "markdown", ".csv": "csv", ".tex": "latex", ".html": "html"}


def add_report_options(parser: argparse.ArgumentParser, tables: Sequence[str]) -> None:
    """`tables` are those that the command shows unless it is told otherwise."""
    add = parser.add_argument
    add(
        "--table",
        action="append",
        default=[],
        metavar="NAME",
        help=f"only this table; may be repeated: {', '.join(tables)}",
    )
    add("--question", type=int, metavar="INDEX", help="only this question's traces, side by side")
    add(
        "--format",
        choices=("terminal", *_FORMATS.values()),
        help="what to print (default: terminal); csv holds only the first table",
    )
    add("--html", type=Path, metavar="FILE", help="write a page with plots")


def named_tables(args: argparse.Namespace) -> list[str]:
    from hexreason.benchmarks.reports.report import TABLES

    keys = [key.strip() for names in args.table for key in names.split(",")]
    for key in keys:
        if key not in TABLES:
            raise InputError(f"there is no table {key!r}; choose from: {', '.join(TABLES)}")
    return keys


def add_price_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--price",
        action="append",
        default=[],
        metavar="MODEL=IN,OUT",
        help="dollars for a million prompt tokens and a million reply tokens; may be repeated",
    )


def add_out_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="write a .md, .csv, .tex or .html file, or a folder with all of them; may be repeated",
    )


def deliver(report: "StudyReport", args: argparse.Namespace, out: Sequence[Path] = ()) -> None:
    """Write the files. Print too, if there are none or a format is named."""
    if args.question is not None:
        report = report.opening(args.question)
    html, printed, tables = args.html, args.format, report.tables
    files = {file: job for path in out for file, job in _files(path, tables).items()}
    if html:
        files[html] = ("html", tables)
    runs = [scores.run for _, _, scores in report.study]
    named = [("--html" if path == html else "--out", path) for path in files]
    check_outputs(named, [run.info.data.path for run in runs], [run.folder for run in runs])
    for path, (kind, held) in files.items():
        _save(path, kind, replace(report, tables=held))
    for path in (*out, html) if html else out:
        print(f"Wrote {plain(str(path))}", file=sys.stderr)
    if printed and printed != "terminal":
        sys.stdout.flush()
        sys.stdout.buffer.write(_render(printed, report).encode(errors="backslashreplace"))
    elif printed or not files:
        from hexreason.ui.terminal.tables import print_tables

        print_tables(tables)


def _files(path: Path, tables: "Sequence[Table]") -> "dict[Path, tuple[str, Sequence[Table]]]":
    """Each file with its format and tables. A name with no ending is a folder, for every format."""
    if path.is_dir() or not (path.suffix or path.exists()):
        files = {path / f"report{e}": (kind, tables) for e, kind in _FORMATS.items() if e != ".csv"}
        for table in tables:
            files[path / f"{table.key}.csv"] = ("csv", [table])
            if table.headline:
                files[path / f"{table.key}.pdf"] = ("pdf", [table])
        return files
    if path.suffix.lower() not in _FORMATS:
        raise InputError(f"cannot write {path}: name a folder, or end in {', '.join(_FORMATS)}")
    return {path: (_FORMATS[path.suffix.lower()], tables)}


def _save(path: Path, kind: str, report: "StudyReport") -> None:
    from hexreason.benchmarks.reports.formats import csv_rows

    if kind == "csv":
        write_csv(path, csv_rows(report.tables[0]))
    elif kind == "pdf":
        from hexreason.benchmarks.reports.plots import plot

        if picture := plot(report.tables[0]):
            with replacing(path) as file:
                file.write(picture)
    else:
        write_text(path, _render(kind, report))


def _render(kind: str, report: "StudyReport") -> str:
    from hexreason.benchmarks.reports.formats import comma_separated, markdown
    from hexreason.benchmarks.reports.latex import latex

    if kind == "html":
        from hexreason.ui.html.report import report_page

        return report_page(report)
    if kind == "csv":
        return comma_separated(report.tables[0])
    return (latex if kind == "latex" else markdown)(report.tables)
