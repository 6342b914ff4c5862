"""One real PostgreSQL server for each test process, and empty databases on it."""

import itertools
import os
import shutil
import tempfile
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

import psycopg2
import pytest

from benchmarks.servers import LOGICAL_DECODING
from quad.server import PrivateServer

LONG_SEEDS = 8
# Its data is small and is thrown away.
DISPOSABLE = {"fsync": "off", "full_page_writes": "off", "shared_buffers": "256MB"}


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="Repeat with more seeds or data.")


def pytest_collection_modifyitems(config, items):
    if config.getoption("long"):
        items[:] = [item for item in items if {"seed", "is_long"} & set(item.fixturenames)]


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        marker = metafunc.definition.get_closest_marker("long_seeds")
        count = marker.args[0] if marker else LONG_SEEDS
        metafunc.parametrize("seed", range(1, 1 + count) if metafunc.config.option.long else [1])


@pytest.fixture(scope="session", autouse=True)
def no_settings_of_the_developers(tmp_path_factory):
    """A home with all that the developer's has, but for what could name a real warehouse."""
    home = tmp_path_factory.mktemp("home")
    for entry in Path.home().glob("*"):
        if entry.name not in (".dbt", ".dlt"):
            (home / entry.name).symlink_to(entry)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(home))
        for name in list(os.environ):
            if name.startswith(("DBT_", "SOURCES__", "DESTINATION__")):
                patch.delenv(name)
        yield


@pytest.fixture
def is_long(request):
    return request.config.getoption("long")


@pytest.fixture(scope="session")
def server():
    # Not under pytest's own folder, whose paths can outgrow a socket's.
    folder = Path(tempfile.mkdtemp(prefix="quad-"))
    server = PrivateServer(folder, LOGICAL_DECODING | DISPOSABLE)
    server.start()
    yield server
    server.stop()
    shutil.rmtree(folder)


@pytest.fixture(scope="session")
def new_database(server):
    """Makes an empty database, owned by a role that is no superuser, and returns its URL."""
    numbers = itertools.count(1)

    def url(name):
        return f"postgresql://quad@/{name}?host={quote(str(server.data), safe='')}"

    def create(template="template1"):
        name = f"test_{next(numbers)}"
        with closing(psycopg2.connect(url("quad"))) as connection:
            connection.autocommit = True
            connection.cursor().execute(f"create database {name} template {template}")
        return url(name)

    return create
