"""The Python side of control.sql: who may write, and the record of what was written."""

import json
import secrets
from dataclasses import dataclass, field
from datetime import datetime
from importlib import metadata, resources
from typing import Any

from psycopg2 import sql

from loaders.database import Database, connect
from loaders.results import TableChanges


@dataclass(frozen=True)
class TableState:
    """A row of `control.raw_tables`."""

    live_rows: int = 0
    source_kinds: dict[str, str] = field(default_factory=dict)
    cursors: dict[str, Any] = field(default_factory=dict)


def install(warehouse: Database) -> None:
    """Makes the `control` schema, if the database has none."""
    is_new = "select not exists (select from pg_namespace where nspname = 'control')"
    with warehouse.transaction():
        if warehouse.value(is_new):
            # Only then, since a reader could hold this lock too.
            warehouse.run("select pg_advisory_xact_lock(hashtext('quad control'))")
        if warehouse.value(is_new):
            for name in ("control.sql", "error_events.sql"):
                script = resources.files("loaders").joinpath(name).read_text("utf-8")
                warehouse.run("{script}", script=sql.SQL(script))


def take_writer_token(warehouse_url: str) -> str:
    """Becomes the warehouse's one writer, superseding any other run."""
    token = secrets.token_hex(16)
    with connect(warehouse_url) as warehouse:
        install(warehouse)
        warehouse.run("select control.become_writer({token})", token=token)
    return token


def begin_write(warehouse: Database, token: str) -> int:
    """Returns a new tick, or fails if this run was superseded."""
    return int(warehouse.value("select control.begin_write({token})", token=token))


def take_tick(warehouse: Database) -> int:
    return int(warehouse.value("select nextval('control.ticks')"))


def warehouse_id(warehouse: Database) -> str:
    return str(warehouse.value("select id from control.identity"))


def was_written(warehouse: Database, relation: str) -> bool:
    query = "select exists (select from control.writes where relation = {relation})"
    return bool(warehouse.value(query, relation=relation))


def was_edited_by_hand(warehouse: Database, relation: str, system: str) -> bool:
    """Whether that happened since the system's last whole load."""
    query = """
        select exists (
            select from control.writes
            where relation = {relation} and is_untracked and tick > (
                select coalesce(max(tick), 0) from control.loads
                where source_system = {system} and error is null
            )
        )
    """
    return bool(warehouse.value(query, relation=relation, system=system))


def read_state(warehouse: Database, relation: str) -> TableState | None:
    query = (
        "select live_rows, source_kinds, cursors from control.raw_tables where relation = {name}"
    )
    rows = warehouse.rows(query, name=relation)
    return TableState(*rows[0]) if rows else None


def record_state(warehouse: Database, relation: str, state: TableState) -> None:
    warehouse.run(
        """
        delete from control.raw_tables where relation = {relation};
        insert into control.raw_tables values {row}
        """,
        relation=relation,
        row=(relation, state.live_rows, json.dumps(state.source_kinds), json.dumps(state.cursors)),
    )


def record_check(
    warehouse: Database, relation: str, system: str, rows: int, is_whole: bool
) -> None:
    warehouse.run(
        """
        delete from control.load_checks where relation = {relation};
        insert into control.load_checks values {row}
        """,
        relation=relation,
        row=(relation, system, rows, is_whole),
    )


def record_write(
    warehouse: Database, relation: str, tick: int, changes: TableChanges, *, is_untracked: bool
) -> None:
    warehouse.run(
        """
        insert into control.writes
            (relation, tick, rows_added, rows_changed, rows_removed, rows_missed, is_untracked)
        values {row}
        """,
        row=(
            relation,
            tick,
            changes.added,
            changes.changed,
            changes.deleted,
            changes.missed,
            is_untracked,
        ),
    )


def record_load(
    warehouse: Database, system: str, tick: int, started_at: datetime, error: str | None = None
) -> None:
    software = f"quad-loaders {metadata.version('quad-warehouse')} on dlt {metadata.version('dlt')}"
    warehouse.run(
        "insert into control.loads (tick, source_system, software, started_at, error) values {row}",
        row=(tick, system, software, started_at, error),
    )
