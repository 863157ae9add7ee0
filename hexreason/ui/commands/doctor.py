"""Check a model server and say what it supports."""

import argparse
import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

from hexreason.errors import InputError, ServerError
from hexreason.ui.console import make_console, plain
from hexreason.ui.options import add_config_option, add_model_options, settings_from

if TYPE_CHECKING:
    from hexreason.llm.checkup import CheckResult
    from hexreason.llm.settings import ModelSettings

REPORT_VERSION = 1

# Someone is waiting at the terminal, so a sick server gets less patience than in a run.
_PATIENCE = {"retries": 1, "request_timeout": 90.0}
_UNNAMED = "?"
_STYLES = {"ok": "green", "note": "cyan", "warning": "yellow", "failed": "bold red"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the findings as one object")
    add_config_option(parser)
    add_model_options(parser)


def run(args: argparse.Namespace) -> int:
    """Print the findings as they come. A server that cannot be used raises `ServerError`."""
    from hexreason.llm.checkup import CheckResult

    if args.replay:
        raise InputError("doctor asks the server itself, so it cannot be used with --replay")
    findings: list[CheckResult] = []
    failure = None
    try:
        for finding in _findings(args):
            if not args.json:
                _show(finding, findings[-1].model if findings else None)
            findings.append(finding)
    except ServerError as error:
        failure = error
        findings.append(CheckResult(check="server", result="failed", detail=str(error)))
    usable = all(finding.result != "failed" for finding in findings)
    if args.json:
        rows = [finding.model_dump() for finding in findings]
        print(json.dumps({"version": REPORT_VERSION, "ok": usable, "findings": rows}, indent=2))
    if failure:
        raise failure
    return 0 if usable else 2


def _findings(args: argparse.Namespace) -> Iterator["CheckResult"]:
    from hexreason.llm.checkup import CheckResult, Checkup, check_cache, list_models
    from hexreason.prompts.loader import prompt_hashes

    if (settings := _settings(args)) is None:
        detail = "none is named, so the embedded reader is used; to check one, give --model"
        yield CheckResult(check="model", result="note", detail=detail)
        return
    if settings.model == _UNNAMED:
        yield list_models(settings)
        yield CheckResult(check="model", result="note", detail="name one with --model to check it")
        return
    built_in, effective = prompt_hashes(), prompt_hashes(settings.prompts_dir)
    own = ", ".join(name for name in effective if effective[name] != built_in[name])
    yield CheckResult(
        check="prompts", result="ok", detail=f"your own: {own}" if own else "built in"
    )
    yield check_cache(settings)
    yield list_models(settings)
    for model in dict.fromkeys([settings.model, *settings.agent_models.values()]):
        yield from Checkup(settings, model).findings()


def _settings(args: argparse.Namespace) -> "ModelSettings | None":
    """The user's settings. With an address and no model, enough to ask the server for its list."""
    if args.base_url and not settings_from(_changed(args, base_url=None)).model:
        args = _changed(args, model=_UNNAMED)
    if (settings := settings_from(args).model) is None:
        return None
    unset = _PATIENCE.keys() - settings.model_fields_set
    return settings.model_copy(update={name: _PATIENCE[name] for name in unset})


def _changed(args: argparse.Namespace, **changes: object) -> argparse.Namespace:
    return argparse.Namespace(**vars(args) | changes)


def _show(finding: "CheckResult", last_model: str | None) -> None:
    from rich.table import Column, Table
    from rich.text import Text

    console = make_console()
    if finding.model and finding.model != last_model:
        console.print(Text(f"\n{plain(finding.model)}", style="bold"))
    result = Text(f"{finding.result:9}", style=_STYLES[finding.result])
    check, detail = Text(f"{finding.check:13}"), Text(plain(finding.detail))
    if console.is_terminal:
        row = Table.grid(Column(width=9), Column(width=13), Column(overflow="fold"))
        row.add_row(result, check, detail)
        console.print(row)
    else:
        console.print(result + check + detail, soft_wrap=True)
