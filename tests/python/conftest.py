"""One real PostgreSQL server for each test process, and empty databases on it."""

import os
from functools import partial
from pathlib import Path

import pytest
from disposable import create_database, disposable_server

from benchmarks.servers import LOGICAL_DECODING

LONG_SEEDS = 8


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
    with disposable_server(LOGICAL_DECODING) as server:
        yield server


@pytest.fixture(scope="session")
def new_database(server):
    return partial(create_database, server)
