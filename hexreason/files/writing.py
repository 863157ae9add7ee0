"""Files that appear whole or not at all, and CSV whose cells stay text."""

import csv
import io
import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from hexreason.errors import InputError

_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")


@contextmanager
def replacing(path: str | Path) -> Iterator[IO[bytes]]:
    """A binary file that takes the place of `path` once the block ends well. Folders are made."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # such as /dev/stdout
            with open(path, "wb") as device:
                yield device
            return
        target = Path(path).resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.part")
        try:
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from None


def write_text(path: str | Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode("utf-8", "backslashreplace"))


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Rows as CSV. Text that a spreadsheet would run gets an apostrophe; numbers stay numbers."""
    text = io.StringIO(newline="")
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue()


def write_csv(path: str | Path, rows: Iterable[Iterable[object]]) -> None:
    """Excel needs a byte-order mark to show anything but ASCII, so such a file has one."""
    text = csv_text(rows)
    write_text(path, text if text.isascii() else f"\ufeff{text}")


def without_guard(cell: str) -> str:
    """A cell without the apostrophe that kept it text."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def _as_text(cell: object) -> object:
    if cell is None or isinstance(cell, int | float):
        return cell
    text = str(cell)
    return f"'{text}" if _FORMULA.match(text) else text
