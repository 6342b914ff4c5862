"""Moves rows between PostgreSQL and the archive's Parquet files.

Whole numbers are stored as such, and all else as PostgreSQL's text for it, since Parquet has no
exact form for an unsized numeric, NaN or an infinite date.
"""

import io
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import pyarrow as pa
from psycopg2 import sql
from pyarrow import csv, parquet

from loaders import data_types
from loaders.archive.chain import Chain
from loaders.archive.manifest import ArchivedFile, ArchivedTable
from loaders.database import Database, column_list, compose
from loaders.declarations import WORKERS
from loaders.errors import LoadError
from loaders.postgres_scan import Storage
from loaders.sources import RowFile, new_path
from loaders.sources.row_files import read_batches

QUICKEST_BLOCK_BYTES = 2**20


@dataclass(frozen=True)
class EntryWriter:
    chain: Chain
    number: int
    work_folder: Path

    def export(
        self, warehouse: Database, table: ArchivedTable, condition: sql.Composable
    ) -> list[ArchivedFile]:
        """The condition knows the table as `held`."""
        relation = sql.Identifier(table.schema_name, table.name)
        rows = compose(
            "(select *, ctid as _address from {relation}) as held where ({condition})",
            relation=relation,
            condition=condition,
        )

        def export_slice(part: sql.Composable) -> RowFile:
            path = new_path(self.work_folder, "text")
            names = column_list(table.columns)
            query = compose("select {names} from {part}", names=names, part=part)
            return RowFile(path, warehouse.export_rows(query, table.columns, path))

        slices = Storage.of(warehouse, relation).slices(warehouse, rows)
        with ThreadPoolExecutor(WORKERS) as workers:
            with_rows = (file for file in map(export_slice, slices) if file.rows)
            begun = [workers.submit(as_parquet, file, table.columns) for file in with_rows]
        return self.put(table, [converting.result() for converting in begun])

    def put(self, table: ArchivedTable, files: Iterable[RowFile]) -> list[ArchivedFile]:
        def put_one(place: int, file: RowFile) -> ArchivedFile:
            name = f"{table.schema_name}.{table.name}.{place}.parquet"
            kept = self.chain.put(self.number, file.path, name, file.rows)
            file.path.unlink()
            return kept

        with ThreadPoolExecutor(WORKERS) as workers:
            return list(workers.map(put_one, count(), files))


def as_parquet(file: RowFile, column_types: Mapping[str, str]) -> RowFile:
    """Uses up the file, which must have rows."""
    types = {
        name: pa.int64() if data_type in data_types.INTEGER_BITS else pa.string()
        for name, data_type in column_types.items()
    }
    rows = file.in_memory or _read_whole(file, types)
    if len(rows) != file.rows:
        raise LoadError(f"{file.rows} rows were exported but {len(rows)} read back.")
    path = file.path.with_suffix(".parquet")
    write_parquet(rows, path)
    file.path.unlink()
    return RowFile(path, file.rows)


def _read_whole(file: RowFile, types: Mapping[str, pa.DataType]) -> pa.Table:
    try:
        return pa.Table.from_batches(read_batches(file, types, QUICKEST_BLOCK_BYTES))
    except pa.ArrowInvalid:  # A row is longer than that.
        return pa.Table.from_batches(read_batches(file, types, file.path.stat().st_size + 1))


def restore(
    warehouse: Database, chain: Chain, number: int, table: ArchivedTable, into: sql.Identifier
) -> None:
    for file in table.files:
        rows = parquet.read_table(pa.BufferReader(chain.read(number, file)))
        for name, value in table.constants.items():
            rows = rows.append_column(name, pa.repeat(value, len(rows)))
        text = io.BytesIO()
        csv.write_csv(rows, text, csv.WriteOptions(include_header=False))
        text.seek(0)
        warehouse.import_rows(text, into, rows.column_names)


def write_parquet(rows: pa.Table, path: Path) -> None:
    numbers = [field.name for field in rows.schema if field.type == pa.int64()]
    parquet.write_table(
        rows,
        path,
        compression="zstd",
        write_statistics=False,
        use_dictionary=False,
        column_encoding=dict.fromkeys(numbers, "DELTA_BINARY_PACKED"),
    )
