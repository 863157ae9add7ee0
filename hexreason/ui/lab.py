"""Runs from Python: making one, reading it as records, and comparing two."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from hexreason.api.reasoner import AnyPath, Options, settings_of
from hexreason.benchmarks.cell import Cell, Means
from hexreason.benchmarks.datasets import open_data, open_lines
from hexreason.benchmarks.legend import Legend
from hexreason.benchmarks.runs import Row, Run, find_runs
from hexreason.benchmarks.spending import USAGE, Prices, bill_of, dollars, prices_of, usage_of
from hexreason.errors import InputError
from hexreason.llm.budget import Budget
from hexreason.ui.run_summary import print_run
from hexreason.ui.running import raise_failures, watched

if TYPE_CHECKING:
    from hexreason.benchmarks.reports.comparison import Comparison


def evaluate(
    data: AnyPath | Iterable[Any],
    out: AnyPath,
    *,
    columns: Mapping[str, str | Sequence[str]] = {},
    labels: Mapping[Any, Any] = {},
    data_dir: AnyPath | None = None,
    limit: int | None = None,
    jobs: int | None = None,
    max_calls: int | None = None,
    token_budget: int | None = None,
    **options: Unpack[Options],
) -> Path:
    """Do as `hexreason bench` does, and return the folder. The summary goes to standard error.

    `data` is a file, a data set's name, a DataFrame, or any iterable of mappings.
    """
    if options.get("rulebook"):
        raise InputError("a run takes no rulebook: use `hexreason check`")
    means, summaries = Means(limit, jobs, Budget(max_calls, token_budget)), []
    legend = Legend.of(columns, labels)
    with ExitStack() as stack:
        if isinstance(data, str | os.PathLike):
            folder = Path(data_dir) if data_dir else None
            files = stack.enter_context(open_data([(os.fspath(data), legend)], folder))
        else:
            files = [stack.enter_context(open_lines(_lines(data), "data", legend))]
        for file in files:
            settings = replace(settings_of(options, file.declares), rulebook=None)
            if settings.chat:
                stack.callback(settings.chat.close)
            if jobs is None and not settings.model:
                # A worker process may import the caller's script again, and so run it.
                settings = replace(settings, method=replace(settings.method, source=None))
            cell = Cell(file, Path(out, file.info.name) if files[1:] else Path(out), settings)
            summaries.append(watched(cell, means))
            print_run(summaries[-1], {}, stderr=True)
    raise_failures(summaries)
    return Path(out)


def read_run(folder: AnyPath, prices: Mapping[str, Sequence[float]] = {}) -> list[dict[str, Any]]:
    """A flat record for each answer of a run, or of all the runs in a folder.

    `prices` are each model's dollars for a million prompt tokens and a million reply tokens.
    """
    checked, records = prices_of(prices), list[dict[str, Any]]()
    for run in find_runs(Path(folder)):
        flat = (_record(run, row, checked) for row in run.rows())
        records += sorted(flat, key=lambda record: record["index"])
    return records


def compare(baseline: AnyPath, run: AnyPath, *, align: bool = False) -> "Comparison":
    """Test a run against a baseline, as `hexreason compare` does."""
    from hexreason.benchmarks.reports.comparison import compare_runs

    return compare_runs(Run.open(Path(baseline)), Run.open(Path(run)), align=align)


def _lines(data: Any) -> Iterator[bytes]:
    if hasattr(data, "itertuples"):  # pandas, which knows its own kinds of missing value
        if not data.columns.is_unique:
            raise InputError("the DataFrame has two columns with the same name: keep one")
        yield data.to_json(orient="records", lines=True, date_format="iso").encode()
        return
    for number, record in enumerate(data.to_dicts() if hasattr(data, "to_dicts") else data, 1):
        if not isinstance(record, Mapping):
            raise InputError(f"record {number} must be a mapping, not {type(record).__name__}")
        known = {
            str(k): None if isinstance(v, float) and isnan(v) else v for k, v in record.items()
        }
        yield json.dumps(known, default=_plain).encode() + b"\n"


def _plain(value: Any) -> Any:
    """NumPy's arrays and numbers as Python's, and anything else, such as a date, as text."""
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _record(run: Run, row: Row, prices: Prices) -> dict[str, Any]:
    info, model, stored, used = run.info, run.info.model or {}, row.stored, usage_of(row.calls)
    return {
        "run": str(run.folder),
        "set": info.data.name,
        "method": info.config.method,
        "without": "+".join(info.config.without),
        "model": model.get("model"),
        "seed": model.get("seed"),
        "index": row.index,
        "id": row.id,
        "story": row.story,
        "hops": row.hops,
        "statement": row.asked,
        **{name: stored.get(name) for name in ("label", "verdict", "choice", "status")},
        "correct": row.right,
        "decider": row.decider.value,
        "decided_by": stored.get("decided_by"),
        **{name: used[name] for name in USAGE},
        "cost": dollars(bill_of(row.calls), prices),
        "seconds": sum(step["seconds"] for step in stored.get("steps", ())),
        **{f"tag_{name}": value for name, value in row.tags.items()},
    }
