"""A warehouse, a source database and a source folder, for the loaders' tests."""

import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psycopg2

from loaders.control import take_writer_token
from loaders.declarations import System
from loaders.load import load_system
from loaders.table_load import FEWEST_ROWS_FOR_A_CHEAP_WAY

LARGE = 6 * FEWEST_ROWS_FOR_A_CHEAP_WAY


def table(name="t", /, *, key=("id",), settings=None, **columns):
    declared = [{"name": column, "data_type": kind} for column, kind in columns.items()]
    return {"name": name, "key": key, "columns": declared, **(settings or {})}


def system(*tables, **settings):
    return System.model_validate({"name": "erp", "raw_schema": "raw", "tables": tables} | settings)


def query(url, statement, *values):
    with closing(psycopg2.connect(url)) as connection, connection, connection.cursor() as cursor:
        cursor.execute(statement, values or None)
        return cursor.fetchall() if cursor.description is not None else None


@contextmanager
def holding(url, lock):
    """Takes a lock, and gives a function that waits for a waiter and returns its pid."""

    def wait_for_waiter():
        deadline = time.monotonic() + 60
        blocked = "select pid from pg_stat_activity where %s = any(pg_blocking_pids(pid))"
        while not (waiters := query(url, blocked, connection.get_backend_pid())):
            assert time.monotonic() < deadline
            time.sleep(0.05)
        return waiters[0][0]

    with closing(psycopg2.connect(url)) as connection:
        connection.cursor().execute(lock)
        yield wait_for_waiter
        connection.commit()


def counts(result):
    """Added, changed and deleted, over all the tables of a load that must be whole."""
    assert result.error is None, result.error
    kinds = ("added", "changed", "deleted")
    return tuple(sum(getattr(changes, kind) for changes in result.tables) for kind in kinds)


@dataclass
class Site:
    warehouse_url: str
    source_url: str
    folder: Path
    work_folder: Path
    # The role that loads read the source as.
    reader: str = "quad"

    def warehouse(self, statement, *values):
        return query(self.warehouse_url, statement, *values)

    def source(self, statement, *values):
        return query(self.source_url, statement, *values)

    def fill_source(self, rows):
        """Makes the source's table `t` and returns its declaration."""
        self.source("create table t as select id, 'v' as v from generate_series(1, %s) id", rows)
        return table(id="integer", v="text")

    def load(self, *tables, connections=2, **options):
        source_url = self.source_url.replace("quad@", f"{self.reader}@")
        options = {"source_url": source_url, "warehouse_url": self.warehouse_url} | options
        token = options.pop("token", None) or take_writer_token(options["warehouse_url"])
        declared = system(*tables, connections=connections)
        return load_system(declared, token=token, work_folder=self.work_folder, **options)

    def wait_until_source_is_idle(self):
        """A connection hands in its statistics, and gives up its place, as it ends."""
        others = """select from pg_stat_activity
                    where datname = current_database() and pid <> pg_backend_pid()"""
        while self.source(others):
            time.sleep(0.02)

    @contextmanager
    def server_setting(self, name, value):
        def alter(statement):
            with closing(psycopg2.connect(self.source_url, user="postgres")) as connection:
                connection.autocommit = True
                connection.cursor().execute(statement)
                connection.cursor().execute("select pg_reload_conf(), pg_sleep(0.3)")

        alter(f"alter system set {name} = '{value}'")
        try:
            yield
        finally:
            alter(f"alter system reset {name}")

    def load_file(self, content, declared):
        (self.folder / "t.csv").write_bytes(content)
        return self.load(declared, source_url=str(self.folder))

    def live(self, columns, name="t"):
        return self.warehouse(
            f"select {columns} from raw.{name} where not _deleted order by {columns}"
        )

    def row_versions(self):
        """Differs if any row of `t` is written, even with the values that it had."""
        return self.warehouse("select ctid, xmin from raw.t order by ctid")

    def leftovers(self):
        schemas = self.warehouse("select nspname from pg_namespace where nspname ~ 'landing'")
        return [*schemas, *self.work_folder.iterdir()]
