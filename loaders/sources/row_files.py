"""Between Arrow batches and the files that COPY reads and writes."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from loaders.database import DELIMITERS
from loaders.declarations import Column, Table
from loaders.sources import RowFile, new_path
from loaders.sources.values import all_bytes, typed_batch

# A large table is cut into several files, so that they can be worked on at once.
BYTES_PER_FILE = 32 * 2**20
# No row may be longer.
BYTES_PER_BLOCK = 4 * 2**20
# COPY's `text`. It would take a bare quote, but Arrow will not write one.
_ESCAPES = {"\\": r"\\", "\n": r"\n", "\r": r"\r", "\t": r"\t", '"': r"\042"}
# NUL, which no value has, stands in for a backslash meanwhile.
_MEANINGS = {
    **{escape: character for character, escape in _ESCAPES.items()},
    **{r"\\": "\0", r"\b": "\b", r"\f": "\f", r"\v": "\v", "\0": "\\"},
}
_AS_TEXT = csv.WriteOptions(
    delimiter="\t", quoting_style="none", quoting_header="none", null_string=r"\N"
)
Writer = Callable[[Iterable[pa.RecordBatch], Path], Iterator[RowFile]]


def write_row_files(batches: Iterable[pa.RecordBatch], work_folder: Path) -> Iterator[RowFile]:
    remaining = (batch for batch in batches if batch.num_rows)
    for first in remaining:
        path, rows = new_path(work_folder), 0
        with csv.CSVWriter(str(path), first.schema) as writer:
            for batch in chain([first], remaining):
                writer.write(batch)
                rows += batch.num_rows
                if path.stat().st_size > BYTES_PER_FILE:
                    break
        yield RowFile(path, rows)


def write_text_files(batches: Iterable[pa.RecordBatch], work_folder: Path) -> Iterator[RowFile]:
    """Each file has its rows in memory too, so use it up before taking many more."""
    remaining = (_as_texts(batch) for batch in batches if batch.num_rows)
    for first in remaining:
        path, written = new_path(work_folder, "text"), []
        with csv.CSVWriter(str(path), first.schema, write_options=_AS_TEXT) as writer:
            for batch in chain([first], remaining):
                writer.write(pa.record_batch(list(map(_escaped, batch.columns)), batch.schema))
                written.append(batch)
                if path.stat().st_size > BYTES_PER_FILE // 4:
                    break
        rows = pa.Table.from_batches(written)
        yield RowFile(path, len(rows), rows)


def _as_texts(batch: pa.RecordBatch) -> pa.RecordBatch:
    """Whole numbers stay so."""
    types = [
        pa.int64() if pa.types.is_integer(each) else pa.string() for each in batch.schema.types
    ]
    return batch.cast(pa.schema(zip(batch.column_names, types, strict=True)))


def check_values(file: RowFile, table: Table, columns: Sequence[Column]) -> list[RowFile]:
    """Replaces a database's export with files in which `columns` have their declared types."""
    batches = (typed_by_key(batch, table, columns) for batch in read_texts(file, table))
    checked = list(write_row_files(batches, file.path.parent))
    file.path.unlink()
    return checked


def read_texts(file: RowFile, table: Table) -> Iterator[pa.RecordBatch]:
    # A database's row may be of any length, so a file of ordinary size is read as one block.
    block_bytes = min(file.path.stat().st_size + 1, 2 * BYTES_PER_FILE)
    types = dict.fromkeys([*table.column_names, "_hash"], pa.string())
    return read_batches(file, types, block_bytes)


def read_batches(
    file: RowFile, types: Mapping[str, pa.DataType], block_bytes: int
) -> Iterator[pa.RecordBatch]:
    is_csv = file.format == "csv"
    with csv.open_csv(
        file.path,
        csv.ReadOptions(block_size=block_bytes, use_threads=False),
        csv.ParseOptions(
            delimiter=DELIMITERS[file.format],
            quote_char=is_csv and '"',
            newlines_in_values=is_csv,
            # A blank line is a row whose only column is null.
            ignore_empty_lines=False,
        ),
        csv.ConvertOptions(
            column_types=types,
            check_utf8=False,
            null_values=["" if is_csv else r"\N"],
            strings_can_be_null=True,
            quoted_strings_can_be_null=False,
        ),
    ) as reader:
        for batch in reader:
            columns = batch.columns if is_csv else list(map(_unescaped, batch.columns))
            yield pa.record_batch(columns, batch.column_names)


def _escaped(column: pa.Array) -> pa.Array:
    held = all_bytes(column) if column.type == pa.string() else b""
    for character, escape in _ESCAPES.items():
        if character.encode() in held:
            column = pc.replace_substring(column, character, escape)
    return column


def _unescaped(column: pa.Array) -> pa.Array:
    if column.type != pa.string() or b"\\" not in all_bytes(column):
        return column
    for escape, character in _MEANINGS.items():
        column = pc.replace_substring(column, escape, character)
    return column


def typed_by_key(batch: pa.RecordBatch, table: Table, columns: Sequence[Column]) -> pa.RecordBatch:
    """As `typed_batch`, naming a row that does not fit by its key."""
    return typed_batch(batch, columns, name_row=partial(_name_by_key, batch, table.key))


def _name_by_key(batch: pa.RecordBatch, key: Sequence[str], row: int) -> str:
    values = ", ".join(f"{name} = {batch[name][row].as_py()}" for name in key)
    return f"the row with {values}" if key else "a row"
