"""What the forks of dbt share, so that hundreds of small builds do not each pay for it."""

import functools
import hashlib
import importlib
import marshal
import os
import queue
import threading
from contextlib import suppress

import jinja2
import psycopg2
from dbt_common.clients.jinja import MacroFuzzEnvironment
from dbt_common.dataclass_schema import dbtClassMixin, dbtMashConfig


def prepare(folder):
    # dbt would otherwise generate each class's code in every fork.
    dbtMashConfig.lazy_compilation = False
    for name in ("dbt.cli.main", "dbt.task.build", "dbt.task.docs.generate"):
        importlib.import_module(name)
    keep_schemas(folder)
    keep_compiled_templates(folder)
    keep_connections()


def kept(folder, key, make):
    file = folder / hashlib.sha256(key.encode(errors="surrogatepass")).hexdigest()
    with suppress(FileNotFoundError):
        return marshal.loads(file.read_bytes())
    made = make()
    unfinished = file.with_suffix(f".{os.getpid()}.{threading.get_ident()}")
    # What marshal cannot write is made again.
    with suppress(ValueError):
        unfinished.write_bytes(marshal.dumps(made))
        unfinished.rename(file)
    return made


def keep_schemas(folder):
    build = dbtClassMixin.json_schema.__func__

    @functools.cache
    def build_once(cls):
        return kept(folder, repr(cls), lambda: build(cls))

    dbtClassMixin.json_schema = classmethod(build_once)


def keep_compiled_templates(folder):
    compile_template = MacroFuzzEnvironment.compile

    def compile_once(self, source, *more, **options):
        if more or options or not isinstance(source, str):
            return compile_template(self, source, *more, **options)
        key = f"{type(self).__name__} {self.undefined is jinja2.Undefined} {source}"
        return kept(folder, key, lambda: compile_template(self, source))

    MacroFuzzEnvironment.compile = compile_once


def keep_connections():
    """As a pooler would. dbt connects for each node, and a new backend's caches are cold."""
    from dbt.adapters.postgres.connections import PostgresConnectionManager

    idle, connect = queue.SimpleQueue(), PostgresConnectionManager.open.__func__

    def open_connection(cls, connection):
        if connection.state != "open":
            with suppress(queue.Empty):
                connection.handle, connection.state = idle.get_nowait(), "open"
        return connect(cls, connection)

    def put_back(cls, connection):
        handle = connection.handle
        if handle is None:
            return
        try:
            was_autocommit = handle.autocommit
            handle.rollback()
            handle.autocommit = True
            # dbt sends its own `begin`, which psycopg2 may not know of.
            handle.cursor().execute("rollback")
            handle.cursor().execute("discard all")
            handle.autocommit = was_autocommit
        except psycopg2.Error:
            handle.close()
        else:
            del handle.notices[:]
            idle.put(handle)

    PostgresConnectionManager.open = classmethod(open_connection)
    PostgresConnectionManager._close_handle = classmethod(put_back)
