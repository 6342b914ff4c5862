"""A PostgreSQL database as a source: COPY, on several connections that share one snapshot."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import psycopg2
import sqlalchemy as sa
from psycopg2 import sql

from loaders import data_types
from loaders.conditions import Condition
from loaders.database import EXACT_TEXT_SETTINGS, Database, compose, connect
from loaders.declarations import System, Table
from loaders.errors import Unreachable, explain, failing_as
from loaders.hashes import RowHashes
from loaders.progress import Report
from loaders.sources import RowFile, new_path
from loaders.sources.postgres_log import Log, Slot, end_of_snapshot
from loaders.sources.postgres_table import PostgresTable, describe
from loaders.sources.readers import Readers

_SETTINGS = """
    set local idle_in_transaction_session_timeout = 0;
    -- Compiling the same long expression for every slice costs more than it saves.
    set local jit = off;
    -- Else a worker could wait for ever behind a schema change that waits for the first reader.
    set local lock_timeout = '2min';
"""


@contextmanager
def open_postgres(
    dsn: str, system: System, work_folder: Path, warehouse_id: str
) -> Iterator["PostgresSource"]:
    with ExitStack() as stack:
        try:
            database = stack.enter_context(connect(dsn))
        except psycopg2.Error as error:
            raise Unreachable(f"Cannot read the source database: {explain(error)}") from None
        slot = None
        if any(table.changes.log for table in system.tables):
            # Made before the snapshot, so that no change falls between the two.
            with failing_as("Cannot read the source's log"):
                slot = Slot.ensure(database, system.name, warehouse_id)
        _begin(database)
        snapshot = database.value("select pg_export_snapshot()")
        end = end_of_snapshot(database) if slot else 0
        tables = {}
        for table in system.tables:
            with failing_as(table.name):
                tables[table.name] = describe(database, table)
        logged = [found for found in tables.values() if found and found.declared.changes.log]
        with failing_as("Cannot read the source's log"):
            log = Log.read(database, slot, end, logged) if slot else None

        def connect_again() -> Database:
            return _begin(stack.enter_context(connect(dsn)), snapshot)

        readers = Readers(database, connect_again, system.connections)
        yield PostgresSource(readers, tables, work_folder, log)
        # Reached only once the load is whole.
        if log:
            log.release(database)


def _begin(database: Database, snapshot: str | None = None) -> Database:
    database.run("begin isolation level repeatable read, read only")
    if snapshot:
        database.run("set transaction snapshot {snapshot}", snapshot=snapshot)
    database.run(EXACT_TEXT_SETTINGS + _SETTINGS)
    return database


@dataclass(frozen=True)
class PostgresSource:
    readers: Readers[Database]
    # None for an optional table that is absent.
    tables: dict[str, PostgresTable | None]
    work_folder: Path
    log: Log | None

    def column_kinds(self, table: Table) -> dict[str, str]:
        found = self.tables[table.name]
        return found.kinds if found else {}

    def exact_numbers(self, table: Table) -> list[str]:
        types = self._present(table).source_types
        return [name for name in types if data_types.is_lossless(types[name], "numeric")]

    def select_from(self, table: Table, query: sa.Select[Any]) -> list[tuple[Any, ...]]:
        database = self.readers.first
        return database.rows(
            "with declared as not materialized (select * from {rows}) {query}",
            rows=self._present(table).rows_where(sql.SQL("true")),
            query=database.sql_of(query.select_from(sa.table("declared"))),
        )

    def run_query(self, text: str) -> list[tuple[Any, ...]]:
        return self.readers.first.rows("{query}", query=sql.SQL(text))

    def all_rows(
        self, table: Table, report: Report, where: Condition | None = None
    ) -> Iterator[RowFile]:
        return self._rows(table, report, where, "csv")

    def all_rows_as_text(self, table: Table, report: Report) -> Iterator[RowFile]:
        return self._rows(table, report, None, "text")

    def can_hash(self, table: Table) -> bool:
        return True

    def row_hashes(
        self, table: Table, report: Report, where: Condition | None
    ) -> Iterator[RowHashes]:
        found = self.tables[table.name]
        if not found:
            return
        slices = self._slices(found, where)
        if len(slices) == 1:
            yield from found.storage.hashes(self.readers.first, slices[0])
            return
        for batches in self.readers.map(
            lambda database, rows: list(found.storage.hashes(database, rows)), slices, report
        ):
            yield from batches

    def has_addresses(self, table: Table) -> bool:
        found = self.tables[table.name]
        return found is not None and found.storage.has_addresses

    def some_rows(self, table: Table, wanted: RowHashes, where: Condition | None) -> list[RowFile]:
        found, database = self._present(table), self.readers.first
        rows = found.rows_where(database.sql_of(where))
        only_wanted = compose("{a} and {b}", a=rows, b=found.only(wanted))
        return self._export(found, "csv", database, only_wanted)

    def _rows(
        self, table: Table, report: Report, where: Condition | None, form: str
    ) -> Iterator[RowFile]:
        if found := self.tables[table.name]:
            export, slices = partial(self._export, found, form), self._slices(found, where)
            yield from chain.from_iterable(self.readers.map(export, slices, report))

    def _present(self, table: Table) -> PostgresTable:
        found = self.tables[table.name]
        assert found is not None, "nothing is asked of an absent table"
        return found

    def _slices(self, table: PostgresTable, where: Condition | None) -> list[sql.Composable]:
        database = self.readers.first
        return table.storage.slices(database, table.rows_where(database.sql_of(where)))

    def _export(
        self, table: PostgresTable, form: str, database: Database, rows: sql.Composable
    ) -> list[RowFile]:
        path, names = new_path(self.work_folder, form), [*table.declared.column_names, "_hash"]
        file = RowFile(path, database.export_rows(table.select_rows(rows), names, path))
        if not (table.doubtful_columns and file.rows):
            return [file]
        from loaders.sources.row_files import check_values  # pyarrow is slow to import.

        return check_values(file, table.declared, table.doubtful_columns)
