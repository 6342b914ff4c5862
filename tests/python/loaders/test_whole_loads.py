"""A load is whole or absent, whatever happens to it."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from loading_site import counts, holding, system, table

from loaders.control import take_writer_token

OTHER = table("u", id="integer")
LOAD_SCRIPT = """
import pathlib, sys
from loaders import control, declarations, load
system, warehouse, source, work = sys.argv[1:]
result = load.load_system(
    declarations.System.model_validate_json(system), warehouse_url=warehouse, source_url=source,
    token=control.take_writer_token(warehouse), work_folder=pathlib.Path(work),
)
print(result.error)
"""


@pytest.fixture
def tables(site):
    """Two tables, loaded once and then changed."""
    site.source("create table u as select 1 as id")
    tables = (site.fill_source(2), OTHER)
    site.load(*tables)
    site.source("update t set v = 'new'; insert into u values (2)")
    return tables


def assert_at_first_load(site):
    assert (site.live("v"), site.live("id", "u")) == ([("v",), ("v",)], [(1,)])


def start_load(site, tables, prelude=""):
    declared = system(*tables).model_dump_json()
    arguments = [declared, site.warehouse_url, site.source_url, site.work_folder]
    command = [sys.executable, "-c", prelude + LOAD_SCRIPT, *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE)


def test_a_failure_in_one_table_leaves_all_at_the_last_whole_load(site, tables):
    site.source("insert into u values (2)")
    error = site.load(*tables).error
    assert_at_first_load(site)
    loads = site.warehouse("select error, software from control.loads order by tick")
    assert [recorded for recorded, _ in loads] == [None, error]
    assert re.fullmatch(r"quad-loaders \S+ on dlt \S+", loads[0][1])
    assert site.leftovers() == []


def test_a_killed_load_changes_nothing_and_the_next_reads_afresh(site, tables):
    with holding(site.warehouse_url, "lock raw.u in share mode") as wait_for_waiter:
        with start_load(site, tables) as load:
            wait_for_waiter()
            load.kill()
        assert_at_first_load(site)
    schema, folder = site.leftovers()
    assert folder.name in schema
    assert folder.stat().st_mode & 0o077 == 0

    site.source("insert into u values (3)")
    # Returns when the server has noticed the death.
    site.warehouse("select pg_advisory_lock(hashtextextended(%s, 0))", folder.name)
    assert counts(site.load(*tables)) == (2, 2, 0)
    assert site.leftovers() == []


def test_of_two_loads_at_once_the_later_wins(site, tables):
    with holding(site.source_url, "lock u") as wait_for_waiter:
        earlier = start_load(site, tables)
        wait_for_waiter()
        (site.folder / "u.csv").write_text("id\n5\n")
        assert counts(site.load(OTHER, source_url=str(site.folder))) == (1, 0, 1)
        assert len(site.leftovers()) == 2
    assert b"superseded" in earlier.communicate()[0]
    assert (site.live("v"), site.live("id", "u")) == ([("v",), ("v",)], [(5,)])
    assert site.warehouse("select count(*) from control.loads where error ~ 'superseded'") == [(1,)]


def test_tables_are_read_at_one_moment_and_a_late_commit_arrives_next(site, tables):
    late = "lock u; insert into u values (3); insert into t values (3, 'late')"
    with holding(site.source_url, late) as wait_for_waiter:
        load = start_load(site, tables)
        wait_for_waiter()
    assert load.communicate()[0].strip() == b"None"
    assert site.live("id") == site.live("id", "u") == [(1,), (2,)]
    assert counts(site.load(*tables)) == (2, 0, 0)


def test_a_load_writes_no_file_outside_its_work_folder(site, tables):
    print_files_written = """
import os, sys
sys.dont_write_bytecode = True
sys.addaudithook(lambda event, at: event == "open" and at[2] & os.O_CREAT and print(at[0]))
"""
    output, _ = start_load(site, tables, prelude=print_files_written).communicate()
    *paths, error = output.decode().splitlines()
    assert error == "None"
    outside = [path for path in paths if not path.startswith(str(site.work_folder))]
    assert [path for path in outside if Path(path).is_file()] == []


def test_a_failed_first_load_leaves_empty_tables_that_a_later_load_fills(site):
    declared = site.fill_source(3)
    assert site.load(declared, OTHER).error == "u: the source has no table u."
    site.warehouse("create view staged as select * from raw.t")
    assert site.warehouse("table staged") == site.warehouse("table control.writes") == []

    site.source("create table u (id integer)")
    assert counts(site.load(declared, OTHER)) == (3, 0, 0)
    assert len(site.warehouse("table staged")) == 3


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("postgresql://me:s3cret@/erp?host={folder}", "Cannot read the source database"),
        ("postgresql://me:s3cret%zz@/erp?host={folder}", "malformed"),
        ("postgresql://me:s3cret/x@/erp?host={folder}", "malformed"),
        ("nosuch://me:s3cret@/erp", "no dialect for nosuch://"),
        ("dbname=erp password=s3cret", "neither"),
        ("{folder}/absent", "There is no folder"),
        (None, "SOURCES__ERP__URL"),
    ],
)
def test_a_source_out_of_reach_is_explained_without_its_password(
    site, url, message, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    error = site.load(OTHER, source_url=url and url.format(folder=tmp_path)).error
    assert message in error
    assert "s3cret" not in error


def test_the_source_is_found_in_dlts_configuration(site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (site.folder / "u.csv").write_text("id\n1\n")
    (tmp_path / ".dlt").mkdir()
    (tmp_path / ".dlt/config.toml").write_text(f"[sources.erp]\nurl = '{site.folder.name}'")
    assert counts(site.load(OTHER, source_url=None)) == (1, 0, 0)
    (tmp_path / ".dlt/secrets.toml").write_text("[sources.erp]\nurl = 'absent'")
    assert "absent" in site.load(OTHER, source_url=None).error
    monkeypatch.setenv("SOURCES__ERP__URL", site.folder.as_uri())
    assert counts(site.load(OTHER, source_url=None)) == (0, 0, 0)


def test_the_warehouse_url_may_carry_any_libpq_setting(site):
    url = site.warehouse_url + "&sslmode=disable&options=-cdatestyle%3DGerman%20-cwork_mem%3D8MB"
    assert counts(site.load(site.fill_source(2), warehouse_url=url)) == (2, 0, 0)


def test_several_runs_may_start_on_a_new_warehouse_at_once(site):
    with ThreadPoolExecutor(4) as runs:
        tokens = set(runs.map(take_writer_token, [site.warehouse_url] * 4))
    [(writer,)] = site.warehouse("table control.writer")
    assert len(tokens) == 4
    assert writer in tokens
