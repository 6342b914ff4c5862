"""`quad source check`, against real servers."""

import pytest
import yaml
from databases import on
from loading_site import system, table
from typer.testing import CliRunner

from loaders.self_test import check_source
from loaders.sources.dialects import mariadb as mariadb_dialect
from quad.cli import app

SETUP = [
    "create table t (id integer not null, code varchar(9), amount decimal(9,3))",
    "insert into t values (1, 'a', 1.5), (2, null, -1.5), (3, '', 0.125)",
    "create table twins (code varchar(9))",
    "insert into twins values ('a'), ('a'), (null)",
]
GOOD = table(id="integer", code="text", amount="numeric")
TWINS = table("twins", key=(), code="text")


def failures(url, folder, *tables):
    outcomes = list(check_source(system(*tables), folder, url))
    assert len(outcomes) == 5 + len(tables)
    return {outcome.name: outcome.detail for outcome in outcomes if not outcome.passed}


def assert_only_faults_fail(url, folder):
    assert failures(url, folder, GOOD, TWINS) == {}
    rounded = table(id="integer", amount="numeric(9,2)")
    found = failures(url, folder, table("absent", id="text"), rounded, TWINS)
    assert list(found) == ["absent", "t"]
    assert "has no table absent" in found["absent"]
    assert "id = 3, column amount" in found["t"]


@on("mariadb", "sqlite", "generic")
def test_only_faults_fail(erp, tmp_path):
    erp.run(*SETUP)
    assert_only_faults_fail(erp.url, tmp_path)


def test_only_faults_fail_on_postgresql_and_no_slot_is_made(site, tmp_path):
    site.source(";".join(SETUP))
    assert_only_faults_fail(site.source_url, tmp_path)
    assert failures(site.source_url, tmp_path, GOOD | {"changes": {"log": True}}) == {}
    assert site.source("select from pg_replication_slots where database = current_database()") == []


def test_a_dialect_that_loses_a_difference_is_caught(mariadb, tmp_path, monkeypatch):
    monkeypatch.setattr(mariadb_dialect, "_field", lambda column: f"ifnull({column.name} = 0, '')")
    assert {"values", "hashes"} <= failures(mariadb.url, tmp_path).keys()


@pytest.mark.parametrize(
    ("column", "status", "line"), [("code", 0, "ok     t: "), ("x", 1, "FAILED t: ")]
)
def test_the_command_needs_no_warehouse(sqlite, tmp_path, monkeypatch, column, status, line):
    sqlite.run(*SETUP)
    tables = [{"name": "t", "columns": [{"name": column, "data_type": "text"}]}]
    sources = {"sources": [{"name": "erp", "schema": "raw_erp", "tables": tables}]}
    (tmp_path / "models/staging/erp").mkdir(parents=True)
    (tmp_path / "models/staging/erp/_sources.yml").write_text(yaml.dump(sources))
    (tmp_path / "dbt_project.yml").write_text(
        "{profile: quad, vars: {systems: [erp], subjects: {access: []}}}"
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SOURCES__ERP__URL", sqlite.url)
    result = CliRunner().invoke(app, ["source", "check", "erp"])
    assert (result.exit_code, line in result.output) == (status, True), result.output
