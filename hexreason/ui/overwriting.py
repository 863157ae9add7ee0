"""The one check on the files that a command is told to write, made before any work is done."""

import argparse
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from hexreason.errors import InputError

if TYPE_CHECKING:
    from hexreason.api.settings import Settings

RUN_FILES = ("run.json", "results.jsonl", ".lock")


def check_outputs(
    outputs: Iterable[tuple[str, Path | None]],
    inputs: Iterable[str | Path | None] = (),
    runs: Iterable[Path] = (),
) -> None:
    """Refuse an option's file if it is an input, a file of any run, or could not be written.

    `runs` are the folders that the command reads or is about to make.
    """
    taken = {
        _identity(
            "/dev/stdin" if str(source) == "-" else source
        ): "is an input, and this would overwrite it"
        for source in inputs
        if source
    }
    for folder in runs:
        taken |= {_identity(folder / name): "belongs to a run" for name in RUN_FILES}
        taken |= {_identity(up): "is a folder" for up in (folder, *folder.absolute().parents)}
    for option, path in outputs:
        # A device or a pipe, such as /dev/stdout, holds nothing that could be lost.
        if path is None or (path.exists() and not (path.is_file() or path.is_dir())):
            continue
        if fault := taken.get(_identity(path)) or _in_a_run(path) or _unwritable(path):
            raise InputError(f"{option} cannot write {path}: it {fault}")
        taken[_identity(path)] = f"is also the file of {option}"


def settings_files(args: argparse.Namespace, settings: "Settings") -> Iterator[Path]:
    """The inputs that come with a command's settings."""
    from hexreason.api.layers import LOCAL_FILE, user_file

    named = [args.config, os.environ.get("HEXREASON_CONFIG"), LOCAL_FILE, user_file()]
    model = settings.model
    named += [settings.rulebook, model.cache if model else getattr(args, "cache", None)]
    named += [*settings.method.prompts.values(), (settings.method.source or "").rpartition(":")[0]]
    yield from (Path(os.path.expanduser(name)) for name in named if name)
    if model and model.prompts_dir:
        yield from model.prompts_dir.glob("*.md")


def _identity(path: str | Path) -> object:
    """Equal for every spelling of one file, and for links to it, whether or not it exists yet."""
    real = os.path.realpath(path)
    if os.path.exists(real):
        found = os.stat(real)
        return found.st_dev, found.st_ino
    return os.path.normcase(real)


def _in_a_run(path: Path) -> str | None:
    for spelling in (path, Path(os.path.realpath(path))):
        if spelling.name.lower() in RUN_FILES and spelling.with_name(RUN_FILES[0]).is_file():
            return "belongs to a run"
    return None


def _unwritable(path: Path) -> str | None:
    if str(path) == "-":
        return "must be a file's name"
    path = Path(os.path.realpath(path))
    if path.is_dir():
        return "is a folder"
    if path.is_symlink():
        return "is a link to itself"
    folder = next(parent for parent in path.parents if parent.exists())
    if not folder.is_dir():
        return f"is inside {folder}, which is not a folder"
    return None if os.access(path if path.exists() else folder, os.W_OK) else "is not writable"
