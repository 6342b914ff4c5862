"""Applies one landed extract to its raw table, inside the load's transaction."""

from psycopg2 import errors, sql

from loaders import before_images, control, raw_table
from loaders.database import Database, column_list
from loaders.declarations import System
from loaders.differences import Applied, write_differences
from loaders.errors import LoadError
from loaders.extract import Extract
from loaders.filling import require_all_landed
from loaders.raw_table import RawTable
from loaders.results import TableChanges

# The share of rows changed at which the planner's statistics are taken again.
ANALYZE_SHARE = 0.05


def apply_extract(
    warehouse: Database, extract: Extract, landed: sql.Identifier, tick: int
) -> Applied:
    """An extract that changes nothing, or has filled a table, needs no landed one."""
    raw = extract.raw
    try:
        applied = Applied(TableChanges(raw.table.name))
        if not extract.changes_nothing:
            applied = _write_rows(warehouse, extract, landed, tick)
        raw_table.align_indexes(warehouse, raw, tick)
    except errors.UniqueViolation as error:
        raise LoadError(f"the source repeats a key. {error.diag.message_detail}") from error
    if applied.changes.total > raw.live_rows * ANALYZE_SHARE or not raw.has_declared_columns:
        warehouse.run("analyze {raw}", raw=raw.relation)
    return applied


def create_missing(warehouse: Database, system: System, tick: int) -> None:
    for table in system.tables:
        raw = RawTable.inspect(warehouse, system, table)
        if not raw.exists:
            raw_table.create_unindexed(warehouse, raw)
            raw_table.align_indexes(warehouse, raw, tick)
            record_write(warehouse, raw, TableChanges(table.name), tick)


def record_write(warehouse: Database, raw: RawTable, changes: TableChanges, tick: int) -> None:
    # Rows that went with a cleared or dropped table left no tombstones.
    may_have_lost_rows = not raw.exists or (raw.has_rows and not raw.is_comparable)
    is_untracked = may_have_lost_rows and control.was_written(warehouse, raw.name)
    if changes.total or is_untracked:
        control.record_write(warehouse, raw.name, tick, changes, is_untracked=is_untracked)


def _write_rows(
    warehouse: Database, extract: Extract, landed: sql.Identifier, tick: int
) -> Applied:
    raw = extract.raw
    if extract.filled or not raw.has_declared_columns:
        before_images.discard(warehouse, raw.schema, raw.table.name)
    if raw.erasure:
        raw.erasure.apply(warehouse, extract.filled or landed)
    if extract.filled is None:
        require_all_landed(extract.rows, warehouse.count(landed))
        raw_table.align_columns(warehouse, raw)
        return write_differences(warehouse, extract, landed, tick)
    if raw.exists:
        _refill(warehouse, raw, extract.filled, tick)
    else:
        raw_table.adopt(warehouse, raw, extract.filled, tick)
    return Applied(TableChanges(raw.table.name, added=extract.rows, deleted=raw.live_rows))


def _refill(warehouse: Database, raw: RawTable, filled: sql.Identifier, tick: int) -> None:
    raw_table.clear(warehouse, raw)
    raw_table.align_columns(warehouse, raw)
    warehouse.run(
        """
        insert into {raw} ({columns}, _tick) select {columns}, {tick} from {filled};
        drop table {filled};
        """,
        raw=raw.relation,
        columns=column_list([*raw.table.column_names, "_hash"]),
        tick=tick,
        filled=filled,
    )
