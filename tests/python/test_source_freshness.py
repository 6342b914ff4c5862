"""`dbt source freshness` answers from the record of loads."""

import json

import yaml
from harness import Site

from loaders.sources_yaml import read_systems
from quad.release import TEMPLATE

SYSTEMS = sorted(path.name for path in (TEMPLATE / "models/staging").iterdir())
LOAD = """
    insert into control.loads (tick, source_system, software, started_at, finished_at, error)
    select nextval('control.ticks'), %s, 'test', at, at, %s
    from (select now() - %s * interval '1 hour' as at) as load
"""


def statuses(site):
    results = json.loads((site.folder / "target/sources.json").read_bytes())["results"]
    return {tuple(each["unique_id"].split(".")[2:]): each["status"] for each in results}


def test_every_table_is_as_old_as_its_systems_last_whole_load(server, tmp_path):
    site = Site.on_server(tmp_path, server, "freshness", SYSTEMS)
    site.rows("create database freshness", database="quad")
    site.quad("load", "roles")
    site.rows(LOAD, "banner", None, 35)
    site.rows(LOAD, "sap", None, 37)
    site.rows(LOAD, "sap", "It failed.", 0)
    writer = site.value("select token from control.writer")

    site.dbt("source", "freshness", fails=True)
    variables = yaml.safe_load((TEMPLATE / "dbt_project.yml").read_bytes())["vars"]
    assert statuses(site) == {
        (system.name, table.name): "pass" if system.name in ("roles", "banner") else "error"
        for system in read_systems(site.folder / "models/staging", variables).values()
        for table in system.tables
    }
    assert site.value("select token from control.writer") == writer


def test_a_members_sources_have_it_too(tmp_path):
    site = Site(tmp_path)
    site.quad("init", ".", "--member")
    try:
        site.quad("load", "roles")
        site.rows(LOAD, "authority", None, 1)
        site.rows(LOAD, "activity", None, 1)
        site.dbt("source", "freshness")
    finally:
        site.quad("db", "stop")
    assert {system for system, _ in statuses(site)} == {"authority", "activity", "roles"}
