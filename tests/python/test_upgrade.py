"""A warehouse that release 0.1 built, under today's code."""

import shutil
import subprocess

import pytest
from harness import Site

from quad.scaffold import TEMPLATE, write_project

RELEASE = "77a410b"


def test_a_released_warehouse_opens_whole(server, new_database, tmp_path):
    released = tmp_path / "released"
    released.mkdir()
    export = subprocess.run(["git", "archive", RELEASE], cwd=TEMPLATE, capture_output=True)
    if export.returncode:
        pytest.skip("This checkout lacks the release's commit.")
    subprocess.run(["tar", "-x"], cwd=released, input=export.stdout, check=True)

    def take_project_from(folder):
        for name in ("macros", "models", "snapshots"):
            shutil.rmtree(site.folder / name)
            shutil.copytree(folder / name, site.folder / name)

    database = new_database().partition("@/")[2].partition("?")[0]
    site = Site.on_server(tmp_path / "project", server, database, ["banner", "roles"])
    take_project_from(released)
    site.environment = {"PYTHONPATH": str(released)}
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

    write_project(tmp_path / "new", ["banner", "roles"])
    take_project_from(tmp_path / "new")
    site.quad("run")
    assert (first_edition(), site.rows(seen, user="demo_science_dean")) == before
    pay = """select count(*), count(document_number) from financial_detail
        where description = 'Payroll' """
    [(lines, documents)] = site.rows(f"set quad.edition = 1; {pay}", user="demo_science_dean")
    assert lines > documents == 0
