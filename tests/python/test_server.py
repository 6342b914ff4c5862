"""The private server, and the commands that set a project up."""

import os
import pwd
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from harness import PROGRAMS, Site

from quad import postgres_programs


@pytest.fixture
def new_site(tmp_path):
    sites = []

    def create(name, *systems):
        options = [word for system in systems for word in ("--system", system)]
        Site(tmp_path).quad("init", name, "--subject=finance", *options)
        sites.append(Site(tmp_path / name))
        return sites[-1]

    yield create
    for site in sites:
        site.quad("db", "stop")


def test_the_demo_ends_with_a_statement_two_readers_and_next_steps(new_site):
    # Too long for a socket's path, and awkward for a shell.
    site = new_site("a folder with spaces, an ' and a name " + "x" * 80, "banner", "roles")
    output = site.quad("demo", "--lines", 5000)
    for text in (
        "Physics: statement",
        "Total",
        "demo_physics_admin",
        "demo_history_admin",
        "Try next",
    ):
        assert text in output
    site.quad("demo", "advance")
    site.quad("load")
    assert "edition 2" in site.run("dbt", "build", "--profiles-dir", ".")
    assert "already" in site.quad("demo", "--lines", 9000, fails=True)


def test_projects_run_side_by_side_closed_to_the_network_and_to_other_accounts(new_site):
    first, second = new_site("first", "roles"), new_site("second", "roles")
    first.quad("sql", "create table mine ()")
    assert second.quad("sql", "select to_regclass('mine') is null as absent") == "absent\nt\n"

    settings = """
        select current_setting('listen_addresses') = ''
            and current_setting('is_superuser') = 'off' as ok
    """
    assert first.quad("sql", settings) == "ok\nt\n"
    for private in (".quad", ".dlt/secrets.toml", "profiles.yml"):
        assert (first.folder / private).stat().st_mode & 0o077 == 0

    url = first.quad("db", "url").strip()
    psql = [postgres_programs.find() / "psql", url, "-Atc", "select 42"]
    assert subprocess.check_output(psql, cwd=first.folder, text=True) == "42\n"
    first.quad("db", "stop")
    assert subprocess.run(psql, cwd=first.folder, capture_output=True).returncode != 0
    assert first.quad("sql", "select count(*) from mine") == "count\n0\n"

    first.quad("db", "stop")
    first.quad("db", "start")
    subprocess.run([*psql[:-1], "create role visitor login"], cwd=first.folder, check=True)
    psql = [psql[0], first.quad("db", "url", "--as", "visitor").strip(), "-Atc", "select user"]
    assert subprocess.check_output(psql, cwd=first.folder, text=True) == "visitor\n"


def test_an_account_that_is_not_root_runs_its_own_server():
    folder = Path(tempfile.mkdtemp())
    # Everything is imported first, as the account may be unable to read this Python.
    script = """if True:
        import encodings.ascii, os, pathlib, sys, psycopg2
        from quad.server import PrivateServer
        if os.geteuid() == 0:
            os.setgid(int(sys.argv[3])), os.setuid(int(sys.argv[2]))
        server = PrivateServer(pathlib.Path(sys.argv[1]))
        server.start()
        try:
            print(psycopg2.connect(host=str(server.data), user="quad").server_version >= 150000)
        finally:
            server.stop()
    """
    account = pwd.getpwnam("nobody")
    if os.geteuid() == 0:
        os.chown(folder, account.pw_uid, account.pw_gid)
    command = [PROGRAMS / "python", "-c", script, folder, str(account.pw_uid), str(account.pw_gid)]
    assert subprocess.check_output(command, text=True) == "True\n"
    assert (folder / ".quad/postgres").stat().st_uid != 0
    shutil.rmtree(folder)


def test_mistakes_get_one_clear_message(tmp_path, new_site):
    outside = Site(tmp_path)
    assert "no dbt_project.yml" in outside.quad("run", fails=True)
    assert "Choose from banner, " in outside.quad("init", "x", "--system", "baner", fails=True)

    site = new_site("site", "banner", "roles")
    assert "already has" in outside.quad("init", "site", "--system", "roles", fails=True)
    assert "quad run" in site.quad("edition", "list", fails=True)
    assert "quad load" in site.dbt("build", fails=True)
    assert "not among the systems" in site.quad("load", "kuali", fails=True)

    site.environment = {"SOURCES__BANNER__URL": "postgresql:///real"}
    assert "a source of its own" in site.quad("demo", fails=True)

    site.environment = {"DBT_TARGET": "server"}
    assert "DBT_ENV_SECRET_PASSWORD" in site.quad("status", fails=True)


def test_a_first_run_with_a_source_missing_builds_the_rest(new_site):
    site = new_site("site", "banner", "kuali", "roles")
    output = site.quad("run", fails=True)
    assert "SOURCES__BANNER__URL" in output
    assert "Published" in output
    assert site.quad("sql", "select count(*) from financial_detail") == "count\n0\n"
