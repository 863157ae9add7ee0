"""Writing a report: to a file whose ending names the format, or to a folder in every format."""

from collections.abc import Sequence
from pathlib import Path

from hexreason.benchmarks.reports.formats import comma_separated, csv_rows, latex, markdown
from hexreason.benchmarks.reports.study import Study
from hexreason.benchmarks.reports.table import Table
from hexreason.errors import InputError
from hexreason.files.writing import replacing, write_csv, write_text

FORMATS = {".md": "markdown", ".csv": "csv", ".tex": "latex", ".html": "html"}


def render(kind: str, tables: Sequence[Table], study: Study) -> str:
    """CSV holds one table: the first."""
    if kind == "html":
        from hexreason.benchmarks.reports.page import page

        return page(tables, study)
    if kind == "csv":
        return comma_separated(tables[0])
    return latex(tables) if kind == "latex" else markdown(tables)


def format_of(path: Path) -> str | None:
    """None for a folder: one that exists, or a name with no ending."""
    if path.is_dir() or not (path.suffix or path.exists()):
        return None
    if path.suffix.lower() not in FORMATS:
        raise InputError(f"cannot write {path}: name a folder, or end in {', '.join(FORMATS)}")
    return FORMATS[path.suffix.lower()]


def save(path: Path, kind: str | None, tables: Sequence[Table], study: Study) -> None:
    if kind == "csv":
        write_csv(path, csv_rows(tables[0]))
    elif kind:
        write_text(path, render(kind, tables, study))
    else:
        _save_all(path, tables, study)


def _save_all(folder: Path, tables: Sequence[Table], study: Study) -> None:
    from hexreason.benchmarks.reports.plots import plot

    for ending, kind in FORMATS.items():
        if kind != "csv":
            save(folder / f"report{ending}", kind, tables, study)
    for table in tables:
        save(folder / f"{table.key}.csv", "csv", [table], study)
        if picture := plot(table, "pdf"):
            with replacing(folder / f"{table.key}.pdf") as file:
                file.write(picture)
