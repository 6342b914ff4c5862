"""Fills an empty warehouse from the archive: raw load by load, then what builds remembered."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from psycopg2 import sql

from loaders import control, progress, raw_table
from loaders.apply import create_missing
from loaders.archive import forebears, parquet
from loaders.archive.chain import Chain
from loaders.archive.entries import HISTORY, RAW
from loaders.archive.manifest import ArchivedTable, Manifest
from loaders.archive.place import Archive
from loaders.database import Database, compose, connect, listed
from loaders.declarations import System, Table
from loaders.differences import nullable_columns, same_values
from loaders.errors import LoadError
from loaders.raw_table import OWN_COLUMNS, RawTable

_LOADED = sql.Identifier("pg_temp", "loaded")


@dataclass(frozen=True)
class Replayed:
    loads: int
    # When the last entry was written.
    as_of: datetime
    last_edition: int


def replay(
    archive: Archive,
    warehouse_url: str,
    warehouse_id: str | None = None,
    declared: Iterable[System] = (),
) -> Replayed:
    """Whole or not at all. The warehouse has an id of its own, so the archive is only read.

    A `declared` table that the archive lacks is made empty, so that the rest can be built.
    """
    with archive.opened() as top, connect(warehouse_url) as warehouse:
        lost_id = _chosen(top, warehouse_id)
        lost = top / lost_id
        _refuse_used(warehouse)
        token = control.take_writer_token(warehouse_url)
        with warehouse.transaction():
            control.begin_write(warehouse, token)
            systems = [name for name in (lost / RAW).children() if (lost / RAW / name).numbers()]
            loads = [m for name in systems for m in _replay_raw(warehouse, lost / RAW / name, name)]
            history = _restore_history(warehouse, lost / HISTORY)
            as_of = max(manifest.written_at for manifest in [*loads, *history])
            forebears.remember(warehouse, lost_id, as_of)
            warehouse.run(
                """
                select setval('control.ticks', greatest(
                    {tick}, (select max(tick) from control.loads),
                    (select max(tick) from control.writes)
                ))
                """,
                tick=max((manifest.tick for manifest in history), default=1),
            )
            for system in declared:
                create_missing(warehouse, system, control.take_tick(warehouse))
    editions = [row["edition"] for manifest in history for row in manifest.control["editions"]]
    return Replayed(len(loads), as_of, max(editions, default=0))


def _chosen(top: Chain, warehouse_id: str | None) -> str:
    held = [name for name in top.children() if (top / name / RAW).numbers()]
    if not held:
        raise LoadError(f"There is no archive in {top.folder}.")
    if warehouse_id in held or (warehouse_id is None and len(held) == 1):
        return warehouse_id or held[0]
    choices = "".join(f"\n  {name}: {_span(top / name / RAW)}" for name in held)
    raise LoadError(f"Name one of the archive's warehouses:{choices}")


def _span(raw: Chain) -> str:
    chains = [raw / system for system in raw.children()]
    times = [c.manifest(n).written_at for c in chains for n in c.numbers()[:1] + c.numbers()[-1:]]
    return f"loads from {min(times):%Y-%m-%d %H:%M} to {max(times):%Y-%m-%d %H:%M} UTC"


def _refuse_used(warehouse: Database) -> None:
    has_control = warehouse.value("select to_regclass('control.loads') is not null")
    if has_control and warehouse.rows("select from control.loads limit 1"):
        raise LoadError("This warehouse has had loads of its own. Replay into an empty database.")


def _replay_raw(warehouse: Database, chain: Chain, system: str) -> list[Manifest]:
    last = chain.numbers()[-1]
    numbers = range(chain.manifest(last).checkpoint, last + 1)
    manifests = {number: chain.manifest(number) for number in numbers}
    for table in manifests[last].tables:
        versions = [
            (number, each)
            for number, manifest in manifests.items()
            for each in manifest.tables
            if each.name == table.name
        ]
        start = max(place for place, (_, each) in enumerate(versions) if each.is_whole)
        with progress.step(f"{system}: replaying {table.name}") as report:
            raw = _restore_whole(warehouse, chain, *versions[start], system, table)
            for done, (number, each) in enumerate(versions[start + 1 :], start=1):
                _apply(warehouse, chain, number, each, raw)
                report(done, len(versions) - start - 1)
            warehouse.run("analyze {raw}", raw=raw.relation)
    for manifest in manifests.values():
        for name in ("loads", "writes"):
            _insert_json(warehouse, sql.Identifier("control", name), manifest.control[name])
    return list(manifests.values())


def _restore_whole(
    warehouse: Database,
    chain: Chain,
    number: int,
    whole: ArchivedTable,
    system: str,
    latest: ArchivedTable,
) -> RawTable:
    columns = [
        {"name": name, "data_type": data_type}
        for name, data_type in latest.columns.items()
        if name not in OWN_COLUMNS
    ]
    table = Table.model_validate(
        {"name": latest.name, "columns": columns, "key": latest.key, "indexes": latest.indexes}
    )
    raw = RawTable.inspect(warehouse, System(name=system, raw_schema=latest.schema_name), table)
    raw_table.create_unindexed(warehouse, raw)
    parquet.restore(warehouse, chain, number, whole, raw.relation)
    first_tick = warehouse.value("select coalesce(min(_tick), 0) from {raw}", raw=raw.relation)
    raw_table.align_indexes(warehouse, raw, first_tick)
    return raw


def _apply(
    warehouse: Database, chain: Chain, number: int, written: ArchivedTable, raw: RawTable
) -> None:
    if not written.files:
        return
    warehouse.run("create temp table loaded (like {raw})", raw=raw.relation)
    parquet.restore(warehouse, chain, number, written, _LOADED)
    identity = nullable_columns(warehouse, _LOADED, raw.table.key or raw.table.column_names)
    warehouse.run(
        """
        analyze {loaded};
        delete from {raw} as held where exists (select from {loaded} where {same});
        insert into {raw} table {loaded};
        drop table {loaded};
        """,
        raw=raw.relation,
        loaded=_LOADED,
        same=same_values("loaded", identity),
    )


def _restore_history(warehouse: Database, chain: Chain) -> list[Manifest]:
    """The tables are bare. The next build gives them their indexes and policies."""
    manifests = {number: chain.manifest(number) for number in chain.numbers()[-1:]}
    for number, manifest in manifests.items():
        for table in manifest.tables:
            relation = sql.Identifier(table.schema_name, table.name)
            warehouse.run(
                "create schema if not exists {schema}; create table {relation} ({columns})",
                schema=sql.Identifier(table.schema_name),
                relation=relation,
                columns=listed(
                    compose("{name} {type}", name=sql.Identifier(name), type=sql.SQL(data_type))
                    for name, data_type in table.columns.items()
                ),
            )
            parquet.restore(warehouse, chain, number, table, relation)
            warehouse.run("analyze {relation}", relation=relation)
    return list(manifests.values())


def _insert_json(warehouse: Database, relation: sql.Identifier, rows: list[dict[str, Any]]) -> None:
    warehouse.run(
        """
        insert into {relation} select * from json_populate_recordset(null::{relation}, {rows})
        on conflict do nothing
        """,
        relation=relation,
        rows=json.dumps(rows),
    )
