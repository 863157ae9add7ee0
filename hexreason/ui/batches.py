"""The options with which a command's model calls go through OpenAI Batch files."""

import argparse
import glob
from pathlib import Path
from typing import TYPE_CHECKING, TextIO, TypeAlias

from hexreason.errors import InputError
from hexreason.ui.console import plain

if TYPE_CHECKING:
    from hexreason.llm.settings import ModelSettings

    _Models: TypeAlias = ModelSettings | list[ModelSettings] | None


def add_batch_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("batches", "Calls go through OpenAI Batch files.").add_argument
    add("--batch-out", type=Path, metavar="FILE", help="write the calls that are needed next")
    add(
        "--batch-in",
        type=Path,
        metavar="FILE",
        action="append",
        help="first take in a batch's output; may be repeated",
    )


def batched(model: "ModelSettings | None", args: argparse.Namespace) -> "ModelSettings | None":
    if not (args.batch_out or args.batch_in):
        return model
    if model is None:
        raise InputError("batches need a model: give --model or set HEXREASON_MODEL")
    if model.cache is None or model.mode == "replay":
        raise InputError("batches go through the cache, so not with --no-cache or --replay")
    if args.batch_out is None:
        raise InputError("--batch-in needs --batch-out, for the calls of the next round")
    return model.model_copy(update={"mode": "batch"})


def batch_outputs(args: argparse.Namespace) -> list[tuple[str, Path]]:
    """The files that may be written. A large batch goes on in NAME-2.jsonl and so on."""
    if (first := args.batch_out) is None:
        return []
    parts = first.parent.glob(f"{glob.escape(first.stem)}-[0-9]*{glob.escape(first.suffix)}")
    later = [part for part in parts if part.stem[len(first.stem) + 1 :].isdigit()]
    return [("--batch-out", path) for path in (first, *later)]


def take_in(models: "_Models", args: argparse.Namespace, remarks: TextIO | None = None) -> None:
    """Each file must answer the calls to one of the models' servers."""
    from hexreason.llm.batch import read_results

    servers = {(model.cache, model.server): model for model in _listed(models)}.values()
    for path in args.batch_in or ():
        refusals = []
        for model in servers:
            try:
                print(plain(f"{path}: {read_results(model, path)}"), file=remarks)
            except InputError as refusal:
                refusals.append(refusal)
        if refusals and len(refusals) == len(servers):
            raise refusals[0]


def send_out(models: "_Models", args: argparse.Namespace, remarks: TextIO | None = None) -> None:
    if not models or args.batch_out is None:
        return
    from hexreason.llm.batch import write_requests

    written: dict[Path, int] = {}
    for model in _listed(models):
        written |= write_requests(model, args.batch_out, before=len(written))
    for path, calls in written.items():
        print(
            plain(f"wrote {calls:,} calls to {path}; give its output to --batch-in"), file=remarks
        )
    if not written:
        print("no call is waiting, so there is no batch file", file=remarks)
    # The last round's calls, left in place, could be sent and paid for again.
    for _, path in batch_outputs(args):
        if path not in written and path.is_file():
            with path.open("rb") as file:
                stale = b'"method": "POST"' in file.read(200)
            if stale:
                path.unlink()


def _listed(models: "_Models") -> "list[ModelSettings]":
    return models if isinstance(models, list) else [models] if models else []
