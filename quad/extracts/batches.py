"""Rows as a stream of Arrow batches."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
from psycopg2 import sql
from psycopg2.extensions import cursor as Cursor

from loaders.sources import RowFile
from loaders.sources.row_files import BYTES_PER_BLOCK, read_batches
from quad.extracts.csv_file import copy_values
from quad.extracts.survey import Rows


def batches(
    cursor: Cursor, rows: Rows, schema: pa.Schema, work_folder: Path
) -> Iterator[pa.RecordBatch]:
    path = work_folder / "copied.csv"
    texts = [column.identifier + sql.SQL("::text") for column in rows.columns]
    copy_values(cursor, rows, texts, path)
    # A block must hold the longest row, even if it is all quotes, which CSV doubles.
    block_bytes = BYTES_PER_BLOCK + 2 * rows.text_bytes
    types = dict(zip(schema.names, schema.types, strict=True))
    yield from read_batches(RowFile(path, rows.count), types, block_bytes)
    path.unlink()
