"""What `bench` prints when a run ends, and what it forecasts before one."""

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
    if tally.sentences:
        read = _share(tally.sentences - tally.unread, tally.sentences)
        lines.append(("sentences read", read))
    lines.append(("errors", _errors(tally)))
    if info.model:
        tokens = tally.prompt_tokens + tally.completion_tokens
        cost = f"{tally.calls:,} calls and {tokens:,} tokens, cached ones included"
        lines.append(("model use", cost))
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
    parts += [f"without {' '.join(config.without)}"] if config.without else []
    lines = [("set-up", ", ".join(parts))]
    if info.data.original is False:
        note = f"{info.data.path} has another SHA-256 than the published file"
        lines.append(("data", f"{note} ({info.data.sha256[:12]}…)"))
    return lines


def _scores(tally: "Tally") -> Lines:
    if tally.rows == tally.errors:
        return []
    if labelled := tally.labelled.total():
        right, answered = tally.correct.total(), labelled - tally.labelled[Status.ERROR]
        accuracy = _share(right, labelled)
        if 0 < answered < labelled:
            accuracy += f"; of those answered, {_share(right, answered)}"
        if unlabelled := tally.rows - tally.bad_rows - labelled:
            accuracy += f"; {unlabelled:,} with no label"
    else:
        accuracy = "not scored: the questions have no labels"
    counts = ((status, tally.statuses[status]) for status in Status if status is not Status.ERROR)
    lines = [
        ("accuracy", accuracy),
        ("statuses", ", ".join(f"{status} {count:,}" for status, count in counts if count)),
    ]
    if proved := tally.labelled[Status.PROVED]:
        lines.append(("proved, right", _share(tally.correct[Status.PROVED], proved)))
    return lines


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
            Text.assemble((f"  {name:<16}", "dim"), (plain(value), style)), soft_wrap=True
        )
