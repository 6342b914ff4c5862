"""A load's own landing schema and work folder.

Each is locked for as long as its load lives, so one that is not locked was left by a killed load.
"""

import fcntl
import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psycopg2
from psycopg2 import sql

from loaders.database import Database, connect

PREFIX = "quad_landing_"


@dataclass(frozen=True)
class Workspace:
    url: str
    # A connection apart from the load's transaction, so that dlt sees the tables that it makes.
    database: Database
    schema: str
    folder: Path

    def relation(self, name: str) -> sql.Identifier:
        return sql.Identifier(self.schema, name)


@contextmanager
def open_workspace(
    warehouse_url: str, work_folder: Path, *, token: str, system: str
) -> Iterator[Workspace]:
    name = PREFIX + hashlib.sha256(f"{token} {system}".encode()).hexdigest()[:16]
    folder = work_folder.absolute() / name
    with connect(warehouse_url) as database, _own_schema(database, name), _own_folder(folder):
        yield Workspace(warehouse_url, database, name, folder)


def clear_leftovers(warehouse: Database, work_folder: Path) -> None:
    """Removes what killed loads left behind, as the next load would."""
    _drop_unlocked_schemas(warehouse)
    with suppress(FileNotFoundError), _locked(work_folder, fcntl.LOCK_EX):
        _remove_unlocked_folders(work_folder)


@contextmanager
def _own_schema(warehouse: Database, name: str) -> Iterator[None]:
    # Held until the connection closes.
    warehouse.run("select pg_advisory_lock(hashtextextended({name}, 0))", name=name)
    _drop_unlocked_schemas(warehouse)
    warehouse.run("create schema {schema}", schema=sql.Identifier(name))
    try:
        yield
    finally:
        # The load's outcome stands, and the next load tries again.
        with suppress(psycopg2.Error):
            _drop_unlocked_schemas(warehouse)


def _drop_unlocked_schemas(warehouse: Database) -> None:
    """A connection's own lock does not stand in its way, so its own schema goes too."""
    query = """
        select nspname from pg_namespace
        where starts_with(nspname, {prefix}) and pg_has_role(nspowner, 'usage')
    """
    for (name,) in warehouse.rows(query, prefix=PREFIX):
        with warehouse.transaction():
            lock = "select pg_try_advisory_xact_lock(hashtextextended({name}, 0))"
            if warehouse.value(lock, name=name):
                warehouse.run("drop schema if exists {name} cascade", name=sql.Identifier(name))


@contextmanager
def _own_folder(folder: Path) -> Iterator[None]:
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with ExitStack() as stack:
        # No other load may see the new folder before it is locked.
        with _locked(folder.parent, fcntl.LOCK_EX):
            _remove_unlocked_folders(folder.parent)
            folder.mkdir(mode=0o700)
            stack.enter_context(_locked(folder, fcntl.LOCK_EX))
        stack.callback(shutil.rmtree, folder, ignore_errors=True)
        yield


def _remove_unlocked_folders(work_folder: Path) -> None:
    for other in work_folder.glob(f"{PREFIX}*"):
        with suppress(OSError), _locked(other, fcntl.LOCK_EX | fcntl.LOCK_NB):
            shutil.rmtree(other)


@contextmanager
def _locked(folder: Path, mode: int) -> Iterator[None]:
    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, mode)
        yield
    finally:
        os.close(handle)
