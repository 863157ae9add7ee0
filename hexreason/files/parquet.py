"""Records from a Parquet file."""

from collections.abc import Iterator
from typing import IO, Any

from hexreason.errors import InputError
from hexreason.files.raw_record import HeaderTest, RawRecord
from hexreason.files.tables import NoHeader
from hexreason.limits import MAX_FILE_BYTES

_ROWS_AT_ONCE = 64


def parquet_records(file: IO[bytes], is_header: HeaderTest, name: str) -> Iterator[RawRecord]:
    try:
        import pyarrow.parquet
    except ImportError:
        raise InputError(
            f"{name} is a Parquet file, which needs PyArrow: pip install 'hexreason[parquet]'"
        ) from None
    try:
        table = pyarrow.parquet.ParquetFile(file)
        groups = map(table.metadata.row_group, range(table.num_row_groups))
        if sum(group.total_byte_size for group in groups) > MAX_FILE_BYTES:
            raise InputError(f"{name} unpacks to over the size limit of {MAX_FILE_BYTES >> 20} MB")
        if not is_header(headings := table.schema_arrow.names):
            raise NoHeader(headings)
        if len(set(headings)) < len(headings):
            raise InputError(f"{name} has two columns with the same name: keep one")
        number = 0
        for batch in table.iter_batches(_ROWS_AT_ONCE, use_threads=False):
            # Python has no type for a time in nanoseconds, which is what pandas writes.
            columns = [
                column.cast("string") if pyarrow.types.is_temporal(column.type) else column
                for column in batch.columns
            ]
            for row in zip(*(c.to_pylist(maps_as_pydicts="strict") for c in columns), strict=True):
                number += 1
                yield RawRecord(number, dict(zip(headings, map(_value, row), strict=True)))
    except InputError:
        raise
    except (pyarrow.ArrowException, OSError, KeyError, ValueError) as error:
        raise InputError(f"{name} cannot be read as Parquet: {str(error)[:200]}") from None


def _value(cell: Any) -> Any:
    """An object without the keys that only other rows have, which Parquet fills with nulls."""
    if isinstance(cell, dict):
        return {key: value for key, value in cell.items() if value is not None}
    return cell
