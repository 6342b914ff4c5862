"""The whole demo university, two nights old. Every test here shares it, and must only read."""

import os

import pytest
import yaml
from harness import Site

from quad.scaffold import TEMPLATE


def pytest_collection_modifyitems(items):
    for item in items:
        if "university" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("university"))


@pytest.fixture(scope="session")
def university(server, tmp_path_factory):
    """QUAD_TEST_SUBJECTS, such as `payroll,personnel`, builds just those and finance."""
    systems = yaml.safe_load((TEMPLATE / "dbt_project.yml").read_text())["vars"]["systems"]
    subjects = list(filter(None, os.environ.get("QUAD_TEST_SUBJECTS", "").split(",")))
    if subjects and "telephone" not in subjects:
        systems.remove("telephone")
    folder = tmp_path_factory.mktemp("university") / "project"
    site = Site.on_server(folder, server, "university", systems, subjects)
    site.rows("create database university", database="quad")
    site.quad("demo", "--lines", 12_000)
    site.quad("demo", "advance", "--days", 20)
    site.second_night = site.quad("run")
    return site
