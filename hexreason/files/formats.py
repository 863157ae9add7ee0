"""The records of a JSON, JSON Lines, CSV, TSV, xlsx or Parquet file, one at a time."""

import re
import reprlib
from collections.abc import Iterator
from pathlib import Path

from hexreason.errors import InputError
from hexreason.files.json_records import json_records
from hexreason.files.parquet import parquet_records
from hexreason.files.raw_record import HeaderTest, RawRecord
from hexreason.files.tables import NoHeader, delimited_records
from hexreason.files.text import decoded, name_of, on_disk

_JSON_START = re.compile(r'(?:\s|(?:#|//|```).*\n)*+(?:\{|\[\s*(?:[{\]]|$))|(?:.*\n){1,3}\{"')


def read_records(
    source: str | Path, is_header: HeaderTest, columns: str, name: str | None = None
) -> Iterator[RawRecord]:
    """Each record of a file, whose content decides its format. A bad one carries its `error`.

    `columns` says in words what `is_header` looks for, and `name` is the file's in messages.
    """
    name = name or name_of(source)
    with on_disk(source) as path, path.open("rb") as file:
        magic = file.read(5)
        file.seek(0)
        try:
            if magic == b"PAR1\x15":
                yield from parquet_records(file, is_header, name)
                return
            if magic.startswith(b"PK\x03\x04"):
                from hexreason.files.workbooks import workbook_records

                yield from workbook_records(file, is_header, name)
                return
            with decoded(file, name) as text:
                head = text.read(65536)
                text.seek(0)
                if not head.strip() and len(head) < 65536:
                    return
                if _is_json(head, path.suffix.lower()):
                    yield from json_records(text)
                else:
                    yield from delimited_records(text, is_header)
        except NoHeader as missing:
            others = ", ".join(map(reprlib.repr, missing.headings[:8]))
            fault = f"{name} has no header row that names {columns}"
            raise InputError(f"{fault}; it has {others}" if others else fault) from None


def _is_json(head: str, suffix: str) -> bool:
    if _JSON_START.match(head):
        return True
    return suffix in (".json", ".jsonl", ".ndjson") and bool(re.search(r"^[ \t]*[{\[]", head, re.M))
