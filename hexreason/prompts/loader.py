"""Loads prompts. A file NAME.md in the user's folder takes the place of the built-in one.

A prompt is the fixed part of a request, sent first so that a server can cache it. It is no
template: the question follows in a message of its own.
"""

import hashlib
from collections.abc import Mapping
from pathlib import Path

from hexreason.errors import InputError

BUILT_IN = Path(__file__).parent
MAX_PROMPT_BYTES = 1024 * 1024


def prompt_files(folder: Path | None = None, own: Mapping[str, Path] = {}) -> dict[str, Path]:
    """Each prompt's file: in the user's folder, or else a method's `own`, or else built in.

    A folder in which a misnamed file would silently leave a built-in prompt in use is refused.
    """
    files = {path.stem: path for path in sorted(BUILT_IN.glob("*.md"))} | dict(own)
    if folder is None:
        return files
    known = ", ".join(f"{name}.md" for name in files)
    found = [path for path in _files(folder) if path.stem.lower() != "readme"]
    for path in found:
        if path.stem in files and path.suffix == ".md":
            files[path.stem] = path
        elif path.suffix == ".md" or (path.suffix == ".txt" and path.stem in files):
            raise InputError(f"{path} overrides no prompt; the prompts are {known}")
    if not any(path.suffix == ".md" for path in found):
        raise InputError(f"the folder {folder} holds none of the prompts {known}")
    return files


def load_prompts(folder: Path | None = None, own: Mapping[str, Path] = {}) -> dict[str, str]:
    return {name: _text(path) for name, path in prompt_files(folder, own).items()}


def prompt_hashes(folder: Path | None = None, own: Mapping[str, Path] = {}) -> dict[str, str]:
    """The SHA-256 of every prompt in effect, by name: what a run must record to be repeated."""
    texts = load_prompts(folder, own)
    return {name: hashlib.sha256(text.encode()).hexdigest() for name, text in texts.items()}


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_PROMPT_BYTES + 1)
        if len(content) > MAX_PROMPT_BYTES:
            raise InputError(f"the prompt {path} is over {MAX_PROMPT_BYTES:,} bytes long")
        text = content.decode("utf-8-sig").replace("\r\n", "\n").strip()
    except OSError as error:
        raise InputError(f"cannot read the prompt {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise InputError(f"the prompt {path} is not UTF-8 text") from None
    if not text:
        raise InputError(f"the prompt {path} is empty")
    return text


def _files(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise InputError(f"cannot read the prompts folder {folder}: {error.strerror}") from None
