"""Text in the encodings that editors and spreadsheets write."""

import codecs
import io
import json
import os
import re
import stat
import sys
import tempfile
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, TextIO

from hexreason.errors import InputError
from hexreason.limits import MAX_FILE_BYTES, MAX_LINES, MAX_QUESTION_CHARS

MAX_TEXT_BYTES = MAX_FILE_BYTES // 8
"""For a file that is held in memory whole. Files of records are streamed."""

CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""What a terminal would act on, changes of direction, and what cannot be encoded."""

_NOT_TEXT = {
    b"%PDF-": "a PDF file",
    b"PK\x03\x04": "a zip archive or an Office document",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office document",
    b"{\\rtf": "a rich text file",
    b"\x1f\x8b": "a gzip archive",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"PAR1\x15": "a Parquet file",
}
_SPACES = re.compile("[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\0\u00ad\u200b\u200e\u200f\u2060\ufeff]|\x1b\\[[0-9;]{0,20}m")


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252"), error.end


codecs.register_error("hexreason-windows-1252", _as_windows)


def read_text(source: str | Path, *, limit: int = MAX_TEXT_BYTES) -> str:
    """The text of a file, or of standard input for "-", with plain spaces and line ends."""
    name = name_of(source)
    with _opened(source, limit) as file:
        content = file.read(limit + 1)
    if len(content) > limit:
        raise _too_large(name, limit)
    with decoded(io.BytesIO(content), name) as stream:
        text = stream.read()
    if "\0" in text:
        raise InputError(f"{name} is not a text file")
    return tidy(text.rstrip("\x1a"))


def check_length(text: str, what: str) -> None:
    """Refuse more text than a question may hold, before time goes into splitting it."""
    if len(text) > MAX_QUESTION_CHARS:
        raise InputError(f"{what} is over the limit of {MAX_QUESTION_CHARS:,} characters")
    if text.count("\n") > MAX_LINES:
        raise InputError(f"{what} is over the limit of {MAX_LINES:,} lines")


def tidy(text: str) -> str:
    """Text with ordinary spaces, no invisible marks or colour codes, and composed accents."""
    if text.isascii() and "\0" not in text and "\x1b" not in text:
        return text
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", _SPACES.sub(" ", text)))


def name_of(source: str | Path) -> str:
    return "standard input" if str(source) == "-" else str(source)


@contextmanager
def decoded(file: IO[bytes], name: str) -> Iterator[TextIO]:
    """A seekable binary file as text. Bytes that are not UTF-8 are taken for Windows-1252."""
    head = file.read(256)
    for magic, kind in _NOT_TEXT.items():
        if head.startswith(magic):
            raise InputError(f"{name} is {kind}, not a text file")
    file.seek(0)
    # This tells the forms of Unicode apart in any text. Statistical detectors take short formulas,
    # such as "P → Q", for another encoding.
    encoding = json.detect_encoding(head)
    if b"\0" in head and encoding not in ("utf-16", "utf-32", "utf-8-sig"):
        # With no mark it goes by four bytes, which it takes for ASCII, and a text may open with ∀.
        votes = [json.detect_encoding(head[n : n + 4]) for n in range(0, len(head), 4)]
        encoding = max(votes, key=votes.count)
    errors = "hexreason-windows-1252" if encoding.startswith("utf-8") else "strict"
    try:
        with io.TextIOWrapper(file, encoding, errors) as stream:
            yield stream
    except UnicodeDecodeError:
        raise InputError(f"{name} is not a text file, or is damaged: save it as UTF-8") from None


@contextmanager
def on_disk(source: str | Path) -> Iterator[Path]:
    """A file within the size limit that can be read twice. A pipe is copied to a temporary one."""
    with ExitStack() as stack:
        with _opened(source, MAX_FILE_BYTES) as file:
            path = Path(source)
            if str(source) == "-" or not path.is_file():
                path = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "input"
                with path.open("wb") as copy:
                    while block := file.read(1 << 20):
                        copy.write(block)
                        if copy.tell() > MAX_FILE_BYTES:
                            raise _too_large(name_of(source), MAX_FILE_BYTES)
        yield path


@contextmanager
def _opened(source: str | Path, limit: int) -> Iterator[IO[bytes]]:
    if str(source) == "-":
        if sys.stdin is None:
            raise InputError("standard input is closed")
        yield getattr(sys.stdin, "buffer", None) or io.BytesIO(sys.stdin.read(limit + 1).encode())
        return
    try:
        found = os.stat(source)
        if stat.S_ISDIR(found.st_mode):
            raise InputError(f"{source} is a folder, not a file")
        if found.st_size > limit:
            raise _too_large(str(source), limit)
        file = open(source, "rb")  # noqa: SIM115
    except OSError as error:
        raise InputError(f"cannot read {source}: {error.strerror}") from None
    with file:
        yield file


def _too_large(name: str, limit: int) -> InputError:
    size = f"{limit / 2**20:.3g} MB" if limit >= 2**20 else f"{limit:,} bytes"
    return InputError(f"{name} is over the size limit of {size}")
