"""Loads prompts. A file NAME.md in the user's folder takes the place of the built-in one.

A prompt is the fixed part of a request, sent first so that a server can cache it. It is no
template: the question follows in a message of its own.
"""

import hashlib
from pathlib import Path

from hexreason.errors import InputError

BUILT_IN = Path(__file__).parent
MAX_PROMPT_BYTES = 1024 * 1024


def prompt_names() -> list[str]:
    return sorted(path.stem for path in BUILT_IN.glob("*.md"))


def load_prompt(name: str, folder: Path | None = None) -> str:
    """The text of a prompt, from the user's folder if it is there."""
    if name not in prompt_names():
        raise InputError(f"there is no prompt {name!r}; there are {', '.join(prompt_names())}")
    path = BUILT_IN / f"{name}.md"
    if folder is not None and path.name in {own.name for own in _files(folder)}:
        path = folder / path.name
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


def prompt_hashes(folder: Path | None = None) -> dict[str, str]:
    """The SHA-256 of every prompt in effect, by name: what a run must record to be repeated."""
    check_overrides(folder)
    return {
        name: hashlib.sha256(load_prompt(name, folder).encode()).hexdigest()
        for name in prompt_names()
    }


def check_overrides(folder: Path | None) -> None:
    """Refuse a folder in which a misnamed file would silently leave a built-in prompt in use."""
    if folder is None:
        return
    names = prompt_names()
    known = ", ".join(f"{name}.md" for name in names)
    files = [path for path in _files(folder) if path.stem.lower() != "readme"]
    for path in files:
        if path.stem in names and path.suffix == ".md":
            load_prompt(path.stem, folder)
        elif path.suffix == ".md" or (path.suffix == ".txt" and path.stem in names):
            raise InputError(f"{path} overrides no prompt; the prompts are {known}")
    if not any(path.suffix == ".md" for path in files):
        raise InputError(f"the folder {folder} holds none of the prompts {known}")


def _files(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError as error:
        raise InputError(f"cannot read the prompts folder {folder}: {error.strerror}") from None
