"""What `bench` prints when a run ends, and what it forecasts before one."""

from collections import Counter
from typing import TYPE_CHECKING

from hexreason.logic.verdict import Status
from hexreason.ui.console import make_console, plain
from hexreason.ui.plurals import counted

if TYPE_CHECKING:
    from hexreason.benchmarks.forecast import Forecast
    from hexreason.benchmarks.runner import Summary
    from hexreason.benchmarks.runs import RunInfo
    from hexreason.benchmarks.tally import Tally

Lines = list[tuple[str, str]]


def print_run(summary: "Summary") -> None:
    tally, info = summary.tally, summary.run.info
    lines = [*_setup(info), *_scores(tally)]
    if sentences := tally.amounts["sentences"]:
        lines.append(("sentences read", _share(sentences - tally.amounts["unread"], sentences)))
    if unchosen := tally.amounts["unchosen"]:
        lines.append(("no choice", _share(unchosen, tally.rows)))
    lines.append(("errors", _errors(tally)))
    if tally.amounts["calls"]:
        lines += _spending(tally.amounts, summary.resumed)
    if tally.warned:
        lines.append(("warnings", f"{tally.warned:,}, such as at {tally.first_warning}"))
    if summary.stopped:
        left = counted(summary.questions - tally.rows, "question")
        lines.append(("unfinished", f"{left} to go: {summary.stopped}"))
    work = f"{tally.rows - summary.resumed:,} new in {summary.seconds:.1f} s"
    work += f", {summary.resumed:,} resumed" if summary.resumed else ""
    lines.append(("results", f"{summary.run.folder / 'results.jsonl'} ({work})"))
    _print(f"{info.data.name}: {counted(summary.questions, 'question')}", lines)


def print_forecast(forecast: "Forecast") -> None:
    info, lines = forecast.info, _setup(forecast.info)
    to_do = f"{forecast.to_do:,}"
    to_do += f"; {forecast.done:,} are answered already" if forecast.done else ""
    lines.append(("to answer", to_do))
    if forecast.bad_rows:
        lines.append(("bad rows", f"{forecast.bad_rows:,}; the first is {forecast.first_error}"))
    if info.model:
        lines.append(("calls", f"about {forecast.calls:,}"))
        lines.append(("prompt tokens", f"about {_rounded(forecast.prompt_tokens):,}"))
        lines.append(("reply tokens", f"about {_rounded(forecast.completion_tokens):,}"))
        lines.append(("basis", forecast.basis))
    else:
        lines.append(("calls", "0, and 0 tokens: no model is used"))
    _print(f"{info.data.name}: dry run of {counted(info.questions, 'question')}", lines)


def _setup(info: "RunInfo") -> Lines:
    config = info.config
    parts = [f"method {config.method}", f"translator {config.translator}", f"logic {config.logic}"]
    parts += [f"model {info.model['model']}"] if info.model else []
    parts += ["strict"] if config.strict else []
    parts += [] if config.existential_import else ["no existential import"]
    parts += [f"assume {' '.join(config.assume)}"] if config.assume else []
    parts += [f"without {' '.join(config.without)}"] if config.without else []
    lines = [("set-up", ", ".join(parts))]
    if info.data.original is False:
        note = f"{info.data.path} has another SHA-256 than the published file"
        lines.append(("data", f"{note} ({info.data.sha256[:12]}…)"))
    return lines


def _scores(tally: "Tally") -> Lines:
    from hexreason.benchmarks.runs import Decider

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


def _spending(used: Counter[str], resumed: int) -> Lines:
    saved = used["prompt_tokens"] + used["completion_tokens"] - used["paid_tokens"]
    paid = f"{used['paid_calls']:,}, with {counted(used['paid_tokens'], 'token')}"
    return [
        ("paid calls", paid + (", those of the resumed answers included" if resumed else "")),
        ("cached calls", f"{used['cached_calls']:,}, with {counted(saved, 'token')}"),
    ]


def _errors(tally: "Tally") -> str:
    if not tally.errors:
        return "none"
    failed = tally.errors - tally.bad_rows
    kinds = [counted(tally.bad_rows, "bad row")] if tally.bad_rows else []
    kinds += [f"{counted(failed, 'failure')}, which the same command retries"] if failed else []
    return f"{tally.errors:,}, with no verdict: {' and '.join(kinds)}"


def _share(part: int, whole: int) -> str:
    # Rounding must not turn "nearly all" into all.
    percent = min(100 * part / whole, 99.9) if part < whole else 100
    return f"{percent:.1f}% ({part:,} of {whole:,})"


def _rounded(number: int) -> int:
    return round(number, 2 - len(str(number)))


def _print(title: str, lines: Lines) -> None:
    from rich.text import Text

    console = make_console()
    console.print(plain(title), style="bold", soft_wrap=True)
    for name, value in lines:
        alarming = name in ("errors", "unfinished", "warnings", "bad rows") and value != "none"
        style = "yellow" if alarming else "bold" if name == "accuracy" else ""
        console.print(
            Text.assemble((f"  {name:<19}", "dim"), (plain(value), style)), soft_wrap=True
        )
