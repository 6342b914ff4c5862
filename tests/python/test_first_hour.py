"""`quad doctor`, and what an operator is told after the usual mistakes."""

import os
import shutil
import signal
import subprocess
import sys
import time
from importlib import metadata

import pytest
import yaml
from harness import PROGRAMS, Site

from quad import doctor, findings
from quad.errors import QuadError
from quad.project import Project
from quad.scaffold import write_project

HEAVY = {"agate", "dbt", "dlt", "numpy", "pandas", "pyarrow", "pydantic", "sqlalchemy", "sqlglot"}


@pytest.fixture
def site(server, new_database, tmp_path, monkeypatch):
    """With one system's YAML, since all of them take long to read."""
    database = new_database().partition("@/")[2].partition("?")[0]
    site = Site.on_server(tmp_path / "project", server, database, ["roles"])
    for folder in (site.folder / "models/staging").iterdir():
        if folder.name != "roles":
            shutil.rmtree(folder)
    monkeypatch.chdir(site.folder)
    return site


def faults(site):
    found = doctor.examine(Project(site.folder))
    return {each.name: each.detail for each in found if each.verdict != "ok"}


def set_target(site, **settings):
    profile = yaml.safe_load((site.folder / "profiles.yml").read_text())
    profile["quad"]["outputs"]["test"] |= settings
    site.write("profiles.yml", yaml.safe_dump(profile))


def test_help_imports_nothing_heavy(tmp_path):
    command = [sys.executable, "-X", "importtime", PROGRAMS / "quad", "--help"]
    finished = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip().split(".")[0] for line in finished.stderr.splitlines()}
    assert "typer" in imported and not imported & HEAVY
    assert metadata.version("quad-warehouse") in Site(tmp_path).quad("--version")


def test_the_doctor_makes_no_server_and_no_file(tmp_path, monkeypatch):
    write_project(tmp_path, ["roles", "kuali_security"])
    (tmp_path / "profiles.yml").unlink()
    monkeypatch.chdir(tmp_path)
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    assert list(faults(Site(tmp_path))) == ["kuali_security connection"]
    assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")} == before
    assert "[sources.kuali_security]" in (tmp_path / ".dlt/secrets.toml").read_text()


def test_the_doctor_finds_every_fault_at_once_with_its_remedy(site):
    assert faults(site) == {}
    assert site.rows("select from pg_namespace where nspname = 'control'") == []

    site.edit("dbt_project.yml", "time_zone: UTC", "time_zone: Paris")
    site.edit("dbt_project.yml", "  school_level: 2\n", "")
    site.edit("dbt_project.yml", "systems: [roles]", "systems: [roles, baner]")
    site.edit("feeds/roles/authorizations.csv", "username", "who")
    site.write("archive", "")
    site.rows("grant create on schema public to public")
    remedies = {
        "variables": "no school_level",
        "time zone": "Set time_zone",
        "warehouse rights": "revoke create on schema public from public",
        "archive": "is not a folder. Move it",
        "roles authorizations": "no column username",
        "baner": "Correct `systems`",
    }
    found = faults(site)
    assert found.keys() == remedies.keys()
    assert all(remedy in found[name] for name, remedy in remedies.items()), found


def test_the_doctor_says_why_it_cannot_get_in(site, tmp_path):
    site.rows("create role unprivileged login")
    sound = (site.folder / "profiles.yml").read_text()
    for settings, remedy in [
        ({"host": str(tmp_path)}, "Start the server"),
        ({"user": "nobody_at_all"}, "Correct the user and password in profiles.yml"),
        ({"dbname": "absent"}, "Correct the database's name"),
        ({"type": "duckdb"}, "type: postgres"),
        ({"user": "unprivileged"}, "alter role unprivileged createrole"),
    ]:
        site.write("profiles.yml", sound)
        set_target(site, **settings)
        found = [each.detail for each in doctor.examine(Project(site.folder))]
        assert remedy in " ".join(found)


@pytest.mark.parametrize(
    ("host", "sslmode", "verdict"),
    [
        ("db.example", "require", "note"),
        ("db.example", "verify-full", "ok"),
        ("/s", "prefer", "ok"),
    ],
)
def test_unverified_tls_to_another_machine_is_noted(host, sslmode, verdict):
    assert findings.of_tls("TLS", host, sslmode, "profiles.yml").verdict == verdict


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "needs profile"),
        ("a: [", "line 1"),
        ("profile: quad\nvars:", "needs vars.systems"),
        ("{profile: quad, vars: {systems: roles}}", "needs vars.systems"),
        ("{profile: quad, vars: {systems: [], subjects: {access: [], pay: }}}", "subjects.pay"),
    ],
)
def test_bad_settings_are_named(tmp_path, text, said):
    (tmp_path / "dbt_project.yml").write_text(text)
    with pytest.raises(QuadError, match=said):
        Project(tmp_path)


def test_a_closed_pipe_is_silent_and_ctrl_c_ends_a_query(site):
    reader, writer = os.pipe()
    os.close(reader)
    closed = subprocess.run([PROGRAMS / "quad", "db", "url"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (closed.returncode, closed.stderr) == (1, b"")

    # Started in the background, pytest ignores Ctrl-C, and its children would too.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = site.start("quad", "sql", "select pg_sleep(100)")
    signal.signal(signal.SIGINT, before)
    sleeping = "select from pg_stat_activity where wait_event = 'PgSleep' and datname = %s"
    while not site.rows(sleeping, site.database):
        assert process.poll() is None
        time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=60)[0] == "\nInterrupted. Run it again to finish.\n"
    assert process.returncode == 130
