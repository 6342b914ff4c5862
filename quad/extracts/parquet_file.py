"""Rows as Parquet. No value is rounded: a column that no type can hold is text."""

from pathlib import Path

import pyarrow as pa
from psycopg2.extensions import cursor as Cursor
from pyarrow import parquet

from quad.extracts.batches import batches
from quad.extracts.survey import DECIMAL_DIGITS, Column, Rows

TYPES = {
    "boolean": pa.bool_(),
    "smallint": pa.int16(),
    "integer": pa.int32(),
    "bigint": pa.int64(),
    "real": pa.float32(),
    "double precision": pa.float64(),
    "date": pa.date32(),
    "timestamp without time zone": pa.timestamp("us"),
    "timestamp with time zone": pa.timestamp("us", "UTC"),
}


def arrow_type(column: Column) -> pa.DataType:
    if not column.fits_parquet:
        return pa.string()
    if column.type == "numeric":
        return pa.decimal128(DECIMAL_DIGITS, column.scale)
    return TYPES.get(column.type, pa.string())


def write_parquet(cursor: Cursor, rows: Rows, path: Path) -> None:
    schema = pa.schema((column.name, arrow_type(column)) for column in rows.columns)
    with parquet.ParquetWriter(path, schema, compression="zstd") as writer:
        for batch in batches(cursor, rows, schema, path.parent):
            writer.write_batch(batch)
