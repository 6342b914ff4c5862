"""Each test gets its own copy of a small demo university, already run once.

A test or a file marked `also_on_18` runs twice. The second time, `site`, `server` and
`new_database` are on PostgreSQL 18.
"""

import shutil
from functools import partial

import pytest
from disposable import create_database, disposable_server, programs_of_18
from harness import Site

DATABASES = ("campus", "campus_demo_banner")
SEARCH_PATH = 'set search_path = "$user", warehouse, public'
# In one process, so that the first night is built only once more.
ON_18 = pytest.param(True, id="on_18", marks=pytest.mark.xdist_group("on_18"))


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("also_on_18"):
        metafunc.parametrize("is_on_18", [pytest.param(False, id="installed"), ON_18])


@pytest.fixture
def is_on_18():
    return False


@pytest.fixture(scope="session")
def server_18():
    with disposable_server(programs=programs_of_18()) as server:
        assert server.version == 18
        yield server


@pytest.fixture
def server(server, is_on_18, request):
    return request.getfixturevalue("server_18") if is_on_18 else server


@pytest.fixture
def new_database(server):
    return partial(create_database, server)


@pytest.fixture(scope="session")
def first_night_on(tmp_path_factory):
    sites = {}

    def build(server):
        folder = tmp_path_factory.mktemp("campus") / "project"
        site = Site.on_server(folder, server, "campus", ["banner", "roles"])
        site.rows("create database campus", database="quad")
        site.quad("demo", "--lines", 12_000)
        # Derives the plans, which each test's first load would otherwise do.
        site.quad("explain", "fct_financial_detail")
        for name in DATABASES:
            site.rows(f"create database {name}_saved template {name}", database="quad")
        shutil.copytree(folder, folder.with_name("saved"))
        return site

    def built(server):
        if server.data not in sites:
            sites[server.data] = build(server)
        return sites[server.data]

    return built


@pytest.fixture
def site(first_night_on, server):
    first_night = first_night_on(server)
    # The same names every time, so that dbt can reuse what it has parsed.
    for name in DATABASES:
        first_night.rows(f"drop database {name} with (force)", user="postgres", database="quad")
        first_night.rows(f"create database {name} template {name}_saved", database="quad")
    # Logins belong to the server, so an earlier test may have disabled them.
    for (name,) in first_night.rows("select username from control.readers"):
        first_night.rows(f"alter role {name} login; grant campus_reader to {name}")
        first_night.rows(f"alter role {name} in database campus {SEARCH_PATH}")
    shutil.rmtree(first_night.folder)
    shutil.copytree(first_night.folder.with_name("saved"), first_night.folder)
    first_night.environment = {}
    return first_night
