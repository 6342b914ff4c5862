"""A project and a warehouse that release 0.1 made, under today's code."""

import shutil
import subprocess

import pytest
from harness import Site

from quad import release, upgrade
from quad.scaffold import TEMPLATE, for_site

RELEASE = "77a410b"
MODEL = "models/warehouse/gl_account.sql"
OWN_MODEL = "select count(*) as accounts from {{ ref('dim_gl_account') }}"


@pytest.fixture
def released(tmp_path):
    folder = tmp_path / "released"
    folder.mkdir()
    export = subprocess.run(["git", "archive", RELEASE], cwd=TEMPLATE, capture_output=True)
    if export.returncode:
        pytest.skip("This checkout lacks the release's commit.")
    subprocess.run(["tar", "-x"], cwd=folder, input=export.stdout, check=True)
    return folder


def init_with(released, site):
    site.folder.mkdir()
    site.environment = {"PYTHONPATH": str(released)}
    site.quad("init", ".", "--system", "banner", "--system", "roles")


def test_a_project_with_no_record_loses_no_edit(released, tmp_path):
    site, both_changed = Site(tmp_path / "project"), "macros/run/publish_if_complete.sql"
    init_with(released, site)
    site.write(both_changed, (site.folder / both_changed).read_text() + "\n{# Mine. #}\n")
    before = release.read_files(site.folder)
    assert not upgrade.run(site.folder)
    assert release.read_files(site.folder) == before

    assert upgrade.run(site.folder, released)
    expected = for_site(release.read_files(), [], [])
    expected[both_changed] += b"\n{# Mine. #}\n"
    after = release.read_files(site.folder)
    assert {name for name, _ in after.items() ^ expected.items()} == {"dbt_project.yml"}


def test_a_released_warehouse_opens_whole(released, server, new_database, tmp_path):
    database = new_database().partition("@/")[2].partition("?")[0]
    site = Site(tmp_path / "project", server.data, database)
    init_with(released, site)
    today = Site.on_server(tmp_path / "today", server, database, ["banner", "roles"])
    shutil.copy(today.folder / "profiles.yml", site.folder)
    site.edit(MODEL, "    gl_account_name,", "    'ours' as gl_account_name,")
    site.write("models/stars/own.sql", "{{ config(materialized='table') }} " + OWN_MODEL)
    site.quad("demo", "--lines", 5000)
    columns = site.rows("""
        select table_name, string_agg(column_name, ', ') from information_schema.columns
        where table_schema = 'warehouse' and table_name not in ('edition', 'integrity_check')
        group by 1""")

    def first_edition():
        digest = "select count(*), sum(hashtextextended(row({1})::text, 0)) from warehouse.{0}"
        return [site.rows("set quad.edition = 1;" + digest.format(*view)) for view in columns]

    seen = "select count(*), sum(actual_amount) from warehouse.financial_detail"
    before = first_edition(), site.rows(seen, user="demo_science_dean")

    site.environment = {}
    site.edit(".quad/demo_roles/authorizations.csv", "demo_physics_admin", "successor")
    site.quad("load")
    assert site.rows(seen, user="demo_physics_admin") == [(0, None)]

    assert "Run `quad upgrade`" in site.quad("status", fails=True)
    site.quad("upgrade")
    # Edition 0 was replaced long ago. Edition 1 is as old, but is replaced only now.
    site.edit("dbt_project.yml", "keep_edition_days: forever", "keep_edition_days: 90")
    site.edit("dbt_project.yml", "keep_editions: 30", "keep_editions: 1")
    site.rows("""
        insert into control.editions (edition, tick) values (0, 0);
        update control.editions set published_at = now() - interval '91 days'""")
    output = site.quad("run")
    assert "Pruned 1 editions" in output and "quad upgrade" not in output
    assert site.rows("select distinct gl_account_name from warehouse.gl_account") == [("ours",)]
    assert site.value("table stars.own") > 0
    assert (first_edition(), site.rows(seen, user="demo_science_dean")) == before
    pay = """select count(*), count(document_number) from financial_detail
        where description = 'Payroll' """
    [(lines, documents)] = site.rows(f"set quad.edition = 1; {pay}", user="demo_science_dean")
    assert lines > documents == 0
