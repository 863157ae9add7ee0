"""What is printed when runs end, and what is forecast before them."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rich.text import Text

from hexreason.benchmarks.cell import Cell
from hexreason.benchmarks.forecast import Forecast
from hexreason.benchmarks.reports.table import Figure, text
from hexreason.benchmarks.runner import Summary
from hexreason.benchmarks.runs import RESULTS_FILE, Decider, RunInfo
from hexreason.benchmarks.spending import Bill, Charge, Prices, dollars
from hexreason.benchmarks.tally import Tally
from hexreason.logic.verdict import Status
from hexreason.ui.console import make_console, plain
from hexreason.ui.plurals import counted

Lines = list[tuple[str, str]]


def print_run(summary: Summary, prices: Prices, *, stderr: bool = False) -> None:
    tally, info = summary.tally, summary.run.info
    lines = [*_setup(info), *_scores(tally)]
    if sentences := tally.amounts["sentences"]:
        lines.append(("sentences read", _share(sentences - tally.amounts["unread"], sentences)))
    if unchosen := tally.amounts["unchosen"]:
        lines.append(("no choice", _share(unchosen, tally.rows)))
    lines += _outlay([summary], prices)
    work = f"{tally.rows - summary.resumed:,} new in {summary.seconds:.1f} s"
    work += f", {summary.resumed:,} resumed" if summary.resumed else ""
    lines.append(("results", f"{summary.run.folder / RESULTS_FILE} ({work})"))
    _print(f"{info.data.name}: {counted(summary.questions, 'question')}", lines, stderr)


def print_totals(summaries: Sequence[Summary], planned: int, prices: Prices) -> None:
    finished = sum(not summary.stopped for summary in summaries)
    lines = _columns(summary.run.info for summary in summaries) + _outlay(summaries, prices)
    _print(f"{finished:,} of {counted(planned, 'run')} finished", lines, stderr=True)


def print_forecasts(forecasts: Sequence[tuple[Cell, Forecast]], prices: Prices) -> None:
    """Each run in full, or in a grid each configuration on one line. The total comes last."""
    grid: dict[str, list[Forecast]] = {}
    for cell, one in forecasts:
        if cell.name:
            grid.setdefault(cell.name, []).append(one)
        else:
            title = f"{one.info.data.name}: dry run of {counted(one.info.questions, 'question')}"
            _print(title, _setup(one.info) + _expected(one))
    for name, runs in grid.items():
        sets = f"{len(runs)} sets" if runs[1:] else runs[0].info.data.name
        print(plain(f"{name} on {sets}: {_outlook(runs, prices)}"))
    every = [one for _, one in forecasts]
    lines = _columns(one.info for one in every) if grid else []
    if grid and (errors := [error for one in every for error in one.errors]):
        lines.append(("bad rows", f"{len(errors):,} in all runs; the first is {errors[0]}"))
    lines += [("basis", basis) for basis in dict.fromkeys(one.basis for one in every) if basis]
    if grid and any(one.calls for one in every):
        lines.append(("cache", "runs share the calls that are alike, which then cost nothing"))
    lines.append(("total", _outlook(every, prices)))
    _print(counted(len(every), "run") if every[1:] else "", lines)


def _expected(forecast: Forecast) -> Lines:
    to_do = f"{forecast.to_do:,}"
    to_do += f"; {forecast.done:,} are answered already" if forecast.done else ""
    lines = [("to answer", to_do)]
    if forecast.errors:
        lines.append(("bad rows", f"{len(forecast.errors):,}; the first is {forecast.errors[0]}"))
    if not forecast.info.model:
        return [*lines, ("calls", "0, and 0 tokens: no model is used")]
    lines.append(("calls", f"about {forecast.calls:,}"))
    for side, name in enumerate(("prompt tokens", "reply tokens")):
        tokens = sum(count for charge, count in forecast.bill.items() if charge.side == side)
        lines.append((name, f"about {_rounded(tokens):,}"))
    return lines


def _outlook(forecasts: Sequence[Forecast], prices: Prices) -> str:
    bill = sum((one.bill for one in forecasts), Counter[Charge]())
    calls, tokens = sum(one.calls for one in forecasts), _rounded(bill.total())
    spending = f"about {counted(calls, 'call')}, with {counted(tokens, 'token')}"
    spending += _priced(bill, prices)
    answers = counted(sum(one.to_do for one in forecasts), "answer")
    return f"{answers} to make, in {spending if calls else 'no call'}"


def _columns(infos: Iterable[RunInfo]) -> Lines:
    taken = dict.fromkeys(f"{info.data.name}: {info.data.columns_taken}" for info in infos)
    return [("columns", line) for line in taken]


def _setup(info: RunInfo) -> Lines:
    config, model = info.config, info.model or {}
    parts = [f"method {config.method}", f"translator {config.translator}", f"logic {config.logic}"]
    parts += [f"{name} {model[name]}" for name in ("model", "seed") if model.get(name) is not None]
    parts += ["strict"] if config.strict else []
    parts += [] if config.existential_import else ["no existential import"]
    parts += [f"assume {' '.join(config.assume)}"] if config.assume else []
    parts += [f"without {' '.join(config.without)}"] if config.without else []
    lines = [("set-up", ", ".join(parts)), ("columns", info.data.columns_taken)]
    if info.data.original is False:
        note = f"{info.data.path} has another SHA-256 than the published file"
        lines.append(("data", f"{note} ({info.data.sha256[:12]}…)"))
    return lines


def _scores(tally: Tally) -> Lines:
    if tally.rows == tally.errors:
        return []
    results = tally.results()
    if labelled := results[True] + results[False]:
        accuracy = _share(results[True], labelled)
        if 0 < (answered := labelled - tally.results(Status.ERROR)[False]) < labelled:
            accuracy += f"; of those answered, {_share(results[True], answered)}"
        if unlabelled := results[None] - tally.bad_rows:
            accuracy += f"; {unlabelled:,} with no label"
    else:
        accuracy = "not scored: the questions have no labels"
    counts = (f"{s} {count:,}" for s, count in tally.statuses.items() if s is not Status.ERROR)
    lines = [
        ("accuracy", accuracy),
        ("statuses", ", ".join(counts)),
        ("decided by Z3", _share(tally.results(Decider.Z3, Decider.GUESS).total(), tally.rows)),
    ]
    for name, found in (
        ("proved", tally.results(Status.PROVED)),
        ("on a guess", tally.results(Decider.GUESS)),
        ("by a model", tally.results(Decider.MODEL)),
    ):
        if found or name == "proved":
            lines.append((name, _share(found.total(), tally.rows)))
        if scored := found[True] + found[False]:
            lines.append((f"{name}, right", _share(found[True], scored)))
    return lines


def _outlay(summaries: Sequence[Summary], prices: Prices) -> Lines:
    """Errors, calls, warnings, and what is left to do."""
    tallies = [summary.tally for summary in summaries]
    used, bill = Counter[str](), Counter[Charge]()
    for tally in tallies:
        used.update(tally.amounts)
        bill.update(tally.bill)
    lines = [("errors", _errors(sum(t.errors for t in tallies), sum(t.bad_rows for t in tallies)))]
    if used["calls"]:
        saved = used["prompt_tokens"] + used["completion_tokens"] - used["paid_tokens"]
        paid = f"{used['paid_calls']:,}, with {counted(used['paid_tokens'], 'token')}"
        paid += _priced(bill, prices, paid=True)
        if any(summary.resumed for summary in summaries):
            paid += ", those of the resumed answers included"
        cached = f"{used['cached_calls']:,}, with {counted(saved, 'token')}"
        lines += [
            ("paid calls", paid),
            ("cached calls", cached + _priced(bill, prices, paid=False)),
        ]
    if warned := [tally for tally in tallies if tally.warned]:
        count = sum(tally.warned for tally in warned)
        lines.append(("warnings", f"{count:,}, such as at {warned[0].first_warning}"))
    models = [summary.run.info.model or {} for summary in summaries]
    if any(model.get("seed") is not None and not model.get("temperature") for model in models):
        advice = "for real variance, give --temperature 0.7"
        lines.append(("warnings", f"at temperature 0 a seed changes little: {advice}"))
    if stopped := [summary for summary in summaries if summary.stopped]:
        left = counted(sum(one.questions - one.tally.rows for one in stopped), "question")
        lines.append(("unfinished", f"{left} to go: {stopped[-1].stopped}"))
    return lines


def _priced(bill: Bill, prices: Prices, paid: bool | None = None) -> str:
    if (cost := dollars(bill, prices, paid=paid)) is not None:
        return f", ${text(Figure.money(cost))}"
    unpriced = sorted({charge.model for charge in bill} - prices.keys())
    return f" (no --price for {', '.join(unpriced)})" if prices and unpriced else ""


def _errors(errors: int, bad_rows: int) -> str:
    if not errors:
        return "none"
    kinds = [counted(bad_rows, "bad row")] if bad_rows else []
    if failed := errors - bad_rows:
        kinds.append(f"{counted(failed, 'failure')}, which the same command retries")
    return f"{errors:,}, with no verdict: {' and '.join(kinds)}"


def _share(part: int, whole: int) -> str:
    # Rounding must not turn "nearly all" into all.
    percent = min(100 * part / whole, 99.9) if part < whole else 100
    return f"{percent:.1f}% ({part:,} of {whole:,})"


def _rounded(number: int) -> int:
    return round(number, 2 - len(str(number)))


def _print(title: str, lines: Lines, stderr: bool = False) -> None:
    console = make_console(stderr=stderr)
    if title:
        console.print(plain(title), style="bold", soft_wrap=True)
    for name, value in lines:
        alarming = name in ("errors", "unfinished", "warnings", "bad rows") and value != "none"
        style = "yellow" if alarming else "bold" if name == "accuracy" else ""
        console.print(
            Text.assemble((f"  {name:<19}", "dim"), (plain(value), style)), soft_wrap=True
        )
