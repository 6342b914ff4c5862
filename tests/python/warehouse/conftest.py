"""Each test gets its own copy of a small demo university, already run once."""

import shutil

import pytest
from harness import Site

DATABASES = ("campus", "campus_demo_banner")
SEARCH_PATH = 'set search_path = "$user", warehouse, public'


@pytest.fixture(scope="session")
def first_night(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("campus") / "project"
    site = Site.on_server(folder, server, "campus", ["banner", "roles"])
    site.rows("create database campus", database="quad")
    site.quad("demo", "--lines", 12_000)
    for name in DATABASES:
        site.rows(f"create database {name}_saved template {name}", database="quad")
    shutil.copytree(folder, folder.with_name("saved"))
    return site


@pytest.fixture
def site(first_night):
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
