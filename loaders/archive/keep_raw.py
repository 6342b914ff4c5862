"""Archives what a system's loads have written to raw since its last entry."""

from datetime import datetime, timedelta
from pathlib import Path

from psycopg2 import sql

from loaders.archive.drafts import Drafts
from loaders.archive.entries import RAW, NextEntry, next_entry
from loaders.archive.manifest import ArchivedTable, Manifest
from loaders.archive.parquet import EntryWriter
from loaders.archive.place import Archive
from loaders.database import compose
from loaders.declarations import System, Table
from loaders.differences import same_values
from loaders.raw_table import OWN_COLUMNS


def keep_raw(
    archive: Archive,
    system: System,
    *,
    warehouse_url: str,
    work_folder: Path,
    tick: int,
    drafts: Drafts,
) -> None:
    """Goes by raw's ticks, so it also makes up for an entry that failed.

    `drafts` are those of load `tick`.
    """
    with next_entry(archive, warehouse_url, f"{RAW}/{system.name}") as entry:
        base = entry.last if _can_follow(entry, system, archive.keep_days) else None
        since = base.tick if base else 0
        loads = entry.json_rows(
            """
            select * from control.loads where source_system = {system} and tick >= {since}
            order by tick
            """,
            system=system.name,
            since=since,
        )
        writes = entry.json_rows(
            "select * from control.writes where relation = any({names}) and tick > {since}",
            names=[f"{system.raw_schema}.{table.name}" for table in system.tables],
            since=since,
        )
        entry.chain.begin(entry.number)
        writer = EntryWriter(entry.chain, entry.number, work_folder)
        tables = []
        for table in system.tables:
            own = [w for w in writes if w["relation"] == f"{system.raw_schema}.{table.name}"]
            kept = _described(system, table, base, any(write["is_untracked"] for write in own))
            files = drafts.of(table)
            if kept.is_whole and files and all(write["tick"] <= tick for write in own):
                kept.constants = {"_tick": tick, "_deleted": "f"}
                kept.files = writer.put(kept, files)
            elif kept.is_whole:
                kept.files = writer.export(entry.warehouse, kept, sql.SQL("true"))
            elif own:
                kept.files = writer.export(
                    entry.warehouse, kept, _written_since(kept, table, since)
                )
            tables.append(kept)

        manifest = Manifest(
            written_at=entry.now,
            tick=max(load["tick"] for load in loads if load["error"] is None),
            checkpoint=base.checkpoint if base else entry.number,
            checkpoint_at=base.checkpoint_at if base else entry.now,
            tables=tables,
            control={"loads": loads, "writes": writes},
        )
        entry.chain.finish(entry.number, manifest)
        _drop_expired(entry, manifest.checkpoint, archive.keep_days)


def _can_follow(entry: NextEntry, system: System, keep_days: float) -> bool:
    """If not, the entry is a checkpoint."""
    last = entry.last
    if last is None or _has_expired(last.checkpoint_at, entry.now, keep_days):
        return False
    is_unbroken = set(range(last.checkpoint, entry.number)) <= set(entry.numbers)
    # A warehouse restored from a backup has not had the archive's last load.
    [load] = [load for load in last.control["loads"] if load["tick"] == last.tick]
    query = "select from control.loads where (tick, source_system, finished_at) = {load}"
    was_here = entry.warehouse.rows(query, load=(last.tick, system.name, load["finished_at"]))
    return is_unbroken and bool(was_here)


def _described(
    system: System, table: Table, base: Manifest | None, was_rewritten: bool
) -> ArchivedTable:
    kept = ArchivedTable(
        schema_name=system.raw_schema,
        name=table.name,
        columns=table.column_types | OWN_COLUMNS,
        key=table.key,
        indexes=table.indexes,
    )
    shape = {"schema_name", "name", "columns", "key"}
    earlier = [each.model_dump(include=shape) for each in base.tables] if base else []
    kept.is_whole = was_rewritten or kept.model_dump(include=shape) not in earlier
    return kept


def _written_since(kept: ArchivedTable, table: Table, since: int) -> sql.Composed:
    if table.key:
        return compose("_tick > {since}", since=since)
    # Copies of a row cannot be told apart, so they are archived and replaced together.
    return compose(
        "exists (select from {raw} as written where written._tick > {since} and {same})",
        raw=sql.Identifier(kept.schema_name, kept.name),
        since=since,
        same=same_values("written", dict.fromkeys(table.column_names, True)),
    )


def _drop_expired(entry: NextEntry, checkpoint: int, keep_days: float) -> None:
    for number in (number for number in entry.numbers if number < checkpoint):
        if not _has_expired(entry.chain.manifest(number).written_at, entry.now, keep_days):
            break
        entry.chain.drop(number)


def _has_expired(written_at: datetime, now: datetime, keep_days: float) -> bool:
    return (now - written_at) / timedelta(days=1) >= keep_days
