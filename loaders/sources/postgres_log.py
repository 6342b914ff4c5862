"""Learns from a PostgreSQL source's log which keys changed.

The rows themselves are then read from the load's snapshot, like any others. So a large value that
the log leaves out still arrives, and a logged table agrees with the system's other tables.
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

import psycopg2

from loaders import conditions
from loaders.database import Database, compose
from loaders.errors import LoadError
from loaders.sources import pgoutput
from loaders.sources.postgres_table import PostgresTable

# With more changed rows than this in one table, comparing it whole is quicker.
MOST_CHANGES = 200_000
# PostgreSQL flushes an asynchronous commit within three times its wal_writer_delay.
FLUSH_WAIT_SECONDS = 0.7

_PUBLISHED = """
    select
        count(*) > 0 and bool_and(
            pubinsert and pubupdate and pubdelete and to_jsonb(listed) ->> 'rowfilter' is null
        ),
        -- Changes with whatever alters rows unlogged: TRUNCATE, a rewrite, a swap, a partition
        -- attached or detached, or a time out of the publication.
        md5(concat(
            min(publication.xmin::text),
            array(select pg_relation_filenode(oid::oid) from unnest({oids}) as oid),
            array(select oid from pg_publication_rel where prrelid = any({oids}) order by 1)
        ))
    from pg_publication as publication
    join pg_publication_tables as listed using (pubname)
    where pubname = {name} and (schemaname, tablename) in (
        select nspname, relname from pg_class join pg_namespace on pg_namespace.oid = relnamespace
        where pg_class.oid = any({oids})
    )
"""


@dataclass(frozen=True)
class Slot:
    name: str
    publication: str
    # The log is whole from here on.
    start: int

    @classmethod
    def ensure(cls, database: Database, system: str, warehouse_id: str) -> Self:
        """Makes the slot, or makes it again if the source has given it up."""
        name, publication = f"quad_{system[:40]}_{warehouse_id}", f"quad_{system}"
        _check_settings(database, publication)
        slot = compose("from pg_replication_slots where slot_name = {name}", name=name)
        database.run(
            "select pg_drop_replication_slot(slot_name) {slot} and wal_status = 'lost'", slot=slot
        )
        if not database.rows("select {slot}", slot=slot):
            database.run("select pg_create_logical_replication_slot({name}, 'pgoutput')", name=name)
        start = database.value("select confirmed_flush_lsn - '0/0' {slot}", slot=slot)
        # Only a commit has a quiet server flush its last record, and decoding would wait for that.
        database.run("select pg_current_xact_id()")
        return cls(name, publication, int(start))


@dataclass
class TableLog:
    table: PostgresTable
    storage_version: str
    # The values that changed rows had, before or after, in each column that identifies a row.
    values: dict[str, set[str | None]] = field(default_factory=dict)
    changes: int = 0
    # Whether `values` lead to every changed row.
    is_whole: bool = True

    def add(self, message: bytes, identity: dict[str, int]) -> None:
        if not self.changes:
            self.values = {name: set() for name in identity}
        self.changes += 1
        is_same_identity = bool(identity) and identity.keys() == self.values.keys()
        self.is_whole &= is_same_identity and self.changes <= MOST_CHANGES
        if not self.is_whole:
            return
        rows = list(pgoutput.rows(message))
        for name, place in identity.items():
            logged = [row[place] for row in rows if row[place] is not pgoutput.UNCHANGED]
            self.is_whole &= bool(logged)
            self.values[name].update(v.decode() if isinstance(v, bytes) else None for v in logged)


@dataclass
class Log:
    slot: Slot
    # The snapshot holds every transaction that committed before here.
    end: int
    tables: dict[str, TableLog]

    @classmethod
    def read(
        cls, database: Database, slot: Slot, end: int, tables: Sequence[PostgresTable]
    ) -> Self:
        logs = {table.declared.name: _table_log(database, slot, table) for table in tables}
        log = cls(slot, end, logs)
        log._decode(database)
        return log

    def release(self, database: Database) -> None:
        """Lets the source recycle what is now in raw. If that fails, the next load rereads it."""
        with suppress(psycopg2.Error):
            database.run("commit")
            database.run(
                "select pg_replication_slot_advance({name}, '0/0'::pg_lsn + {end})",
                name=self.slot.name,
                end=self.end,
            )

    def _decode(self, database: Database) -> None:
        by_oid = {oid: log for log in self.tables.values() for oid in log.table.storage.oids}
        identities: dict[int, dict[str, int]] = {}
        snapshot = _Snapshot.of(database)
        query = compose(
            """
            select data from pg_logical_slot_peek_binary_changes(
                {slot}, '0/0'::pg_lsn + {end}, null,
                'proto_version', '1', 'publication_names', quote_ident({publication})
            )
            """,
            slot=self.slot.name,
            end=self.end,
            publication=self.slot.publication,
        )
        for (data,) in database.stream(query, rows_at_once=5000):
            message = bytes(data)
            kind = message[:1]
            if kind == b"B":
                position, transaction = pgoutput.begin(message)
                if not snapshot.holds(transaction):
                    self.end = min(self.end, position)
            elif kind in b"RIUD" and (log := by_oid.get(oid := pgoutput.relation_of(message))):
                if kind == b"R":
                    identities[oid] = _lookup_places(log, pgoutput.identity_columns(message))
                else:
                    log.add(message, identities[oid])


@dataclass(frozen=True)
class _Snapshot:
    """Transaction ids are cut to the 32 bits that the log gives."""

    first_unseen: int
    in_progress: frozenset[int]

    @classmethod
    def of(cls, database: Database) -> Self:
        _, first_unseen, running = database.value("select pg_current_snapshot()::text").split(":")
        in_progress = (int(id_) % 2**32 for id_ in running.split(",") if id_)
        return cls(int(first_unseen) % 2**32, frozenset(in_progress))

    def holds(self, transaction: int) -> bool:
        is_earlier = (transaction - self.first_unseen) % 2**32 >= 2**31
        return is_earlier and transaction not in self.in_progress


def _check_settings(database: Database, publication: str) -> None:
    if database.value("show wal_level") != "logical":
        raise LoadError("set wal_level = logical on the source, and restart it.")
    if database.value("show max_slot_wal_keep_size") == "-1":
        raise LoadError(
            "set max_slot_wal_keep_size on the source. With no limit, its disk would fill "
            "if loads stopped."
        )
    if not database.rows("select from pg_publication where pubname = {name}", name=publication):
        raise LoadError(f"have its owner run `create publication {publication} for table ...`.")


def _table_log(database: Database, slot: Slot, table: PostgresTable) -> TableLog:
    [(is_published, storage_version)] = database.rows(
        _PUBLISHED, name=slot.publication, oids=table.storage.oids
    )
    if not is_published:
        raise LoadError(
            f"the publication {slot.publication} must have every insert, update and delete "
            f"of {table.declared.name}, with no row filter."
        )
    return TableLog(table, storage_version)


def _lookup_places(log: TableLog, identity: dict[str, int]) -> dict[str, int]:
    names = log.table.source_names
    usable = conditions.lookup_columns(log.table.declared)
    return {name: identity[names[name]] for name in usable if names[name] in identity}


def end_of_snapshot(database: Database) -> int:
    """Only flushed log can be decoded, and the snapshot may hold a commit that is not yet.

    Call it before any other read: reads write records too, which nothing may come to flush.
    """
    query = "select pg_current_wal_flush_lsn() - '0/0'"
    written = database.value("select pg_current_wal_insert_lsn() - '0/0'")
    deadline = time.monotonic() + FLUSH_WAIT_SECONDS
    while (flushed := database.value(query)) < written and time.monotonic() < deadline:
        time.sleep(0.02)
    return int(min(flushed, written))
