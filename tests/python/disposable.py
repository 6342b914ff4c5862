"""PostgreSQL servers and databases that last no longer than the tests."""

import itertools
import os
import shutil
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

import psycopg2
import pytest

from quad import postgres_programs
from quad.server import PrivateServer

# Its data is small and is thrown away.
DISPOSABLE = {"fsync": "off", "full_page_writes": "off", "shared_buffers": "256MB"}
DATABASE_NUMBERS = itertools.count(1)


def programs_of_18():
    folder = os.environ.get("QUAD_TEST_POSTGRES_18") or postgres_programs.installed().get(18)
    if not folder:
        refuse = pytest.fail if os.environ.get("CI") else pytest.skip
        refuse("QUAD_TEST_POSTGRES_18 does not name the folder of PostgreSQL 18's programs")
    return Path(folder)


def roomy_memory():
    """Making and dropping tables and databases is quicker there than on a disk."""
    folder = Path("/dev/shm")
    return folder if folder.is_dir() and shutil.disk_usage(folder).free > 12 * 2**30 else None


@contextmanager
def disposable_server(settings=None, programs=None):
    # Not under pytest's own folder, whose paths can outgrow a socket's.
    folder = Path(tempfile.mkdtemp(prefix="quad-", dir=roomy_memory()))
    server = PrivateServer(folder, DISPOSABLE | (settings or {}), programs)
    server.start()
    try:
        yield server
    finally:
        server.stop()
        shutil.rmtree(folder)


def create_database(server, template="template1"):
    """Makes an empty database, owned by a role that is no superuser, and returns its URL."""

    def url(name):
        return f"postgresql://quad@/{name}?host={quote(str(server.data), safe='')}"

    name = f"test_{next(DATABASE_NUMBERS)}"
    with closing(psycopg2.connect(url("quad"))) as connection:
        connection.autocommit = True
        connection.cursor().execute(f"create database {name} template {template}")
    return url(name)
