"""Archives what builds remember and raw cannot tell again: snapshots, keys and members."""

import tempfile
from pathlib import Path

from psycopg2 import sql

from loaders.archive.entries import HISTORY, next_entry
from loaders.archive.manifest import ArchivedTable, Manifest
from loaders.archive.place import Archive
from loaders.erasure import erased_codes

# Each entry holds all history, so the older is kept only in case the newer is damaged.
ENTRIES_KEPT = 2

_TABLES = """
    select nspname, relname, nspname = 'store'
    from pg_class join pg_namespace on pg_namespace.oid = relnamespace
    where relkind = 'r' and (
        nspname = 'keys'
        or nspname = 'store' and to_regclass(format('keys.%I', relname)) is not null
        or pg_class.oid in (select to_regclass(relation) from control.models where draft is null)
    )
    order by 1, 2
"""


def keep_history(archive: Archive, *, warehouse_url: str, work_folder: Path) -> None:
    """Does nothing if there has been no build or erasure since the last entry."""
    with next_entry(archive, warehouse_url, HISTORY) as entry:
        warehouse = entry.warehouse
        if not warehouse.value("select to_regclass('control.models') is not null"):
            return
        tick = warehouse.value("select coalesce(max(built_at_tick), 0) from control.models")
        editions = entry.json_rows("select * from control.editions order by edition")
        control = {"editions": editions}
        if erased := erased_codes(warehouse):
            control["erased"] = [{"people": len(erased)}]
        if entry.last and (entry.last.tick, entry.last.control) == (tick, control):
            return
        from loaders.archive.parquet import EntryWriter  # pyarrow is slow to import.

        entry.chain.begin(entry.number)
        tables = []
        with tempfile.TemporaryDirectory(dir=work_folder) as folder:
            writer = EntryWriter(entry.chain, entry.number, Path(folder))
            for schema, name, is_versioned in warehouse.rows(_TABLES):
                columns = warehouse.column_types(sql.Identifier(schema, name))
                table = ArchivedTable(schema_name=schema, name=name, columns=columns)
                condition = sql.SQL("_retired is null" if is_versioned else "true")
                table.files = writer.export(warehouse, table, condition)
                tables.append(table)
        manifest = Manifest(
            written_at=entry.now,
            tick=tick,
            checkpoint=entry.number,
            checkpoint_at=entry.now,
            tables=tables,
            control=control,
        )
        entry.chain.finish(entry.number, manifest)
        for number in [*entry.numbers, entry.number][:-ENTRIES_KEPT]:
            entry.chain.drop(number)
