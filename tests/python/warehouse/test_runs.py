"""One run writes at a time, and `quad status` knows how the last one ended."""

import json
import re
import signal
import socket
import time
from contextlib import contextmanager

import psycopg2
import pytest
from recipes import cron_command, follow, recipe

from quad.errors import QuadError
from quad.notifications.notice import notice_of_run
from quad.upgrade.journal import alone_in

READER = "demo_physics_admin"


def status(site, *, ok):
    said = site.quad("status", "--json", fails=not ok)
    state, _ = json.JSONDecoder().raw_decode(said, said.index("{"))
    assert state["ok"] == ok
    return state


@contextmanager
def paused(site, *arguments):
    """A command that has taken its turn, and waits for SIGCONT."""
    writer = site.rows("table control.writer")
    with site.start("quad", *arguments) as process:
        try:
            while site.rows("table control.writer") == writer:
                assert process.poll() is None, process.communicate()[0]
                time.sleep(0.02)
            process.send_signal(signal.SIGSTOP)
            yield process
        finally:
            process.kill()


def test_every_writing_command_is_refused_while_a_run_is_alive(site):
    site.write("history.csv", "")
    [service] = re.findall("ExecStart=(.*)", recipe("# /etc/systemd/system/quad-run.service", site))
    site.rows("alter database campus set idle_session_timeout = '3s'")
    with paused(site, "run") as first:
        # The run's other sessions are not meant to idle.
        site.rows("alter database campus reset idle_session_timeout")
        writer = site.rows("table control.writer")
        named = rf"`quad run`, process {first.pid} on {socket.gethostname()}, since \d{{4}}-"
        for scheduled in (cron_command(site), service):
            assert "flock" not in scheduled
            assert re.search(named, follow(scheduled, site, shell="sh", fails=True))
        for command in (
            "verify",
            "load",
            "users sync",
            "replay",
            "erase banner 1 --yes",
            "history import department_history history.csv",
            "edition prune",
            "demo",
        ):
            assert re.search(named, site.quad(*command.split(), fails=True)), command
        assert re.search(named, site.build(fails=True))
        with pytest.raises(QuadError, match="going on"), alone_in(site.folder):
            pass
        assert site.rows("table control.writer") == writer
        assert status(site, ok=True)["live_run"]["pid"] == first.pid

        site.quad("users", "disable", READER)
        with pytest.raises(psycopg2.Error, match=r"not permitted|permission denied"):
            site.rows("select from warehouse.financial_detail", user=READER)

        first.send_signal(signal.SIGCONT)
        said = first.communicate()[0]
        assert first.returncode == 0, said
    assert status(site, ok=True)["live_run"] is None


def test_a_killed_run_blocks_nothing_even_if_a_reader_takes_its_lock(site):
    with site.connect(READER) as reader:
        with paused(site, "run") as killed:
            key = site.value("select lock_key from control.live_runs")
        reader.execute("select pg_advisory_lock(%s)", [key])
        failed = status(site, ok=False)["failed_run"]
        assert (failed["command"], failed["pid"]) == ("quad run", killed.pid)
        assert "killed" in failed["error"]
        # As under a scheduler that locks the folder itself.
        with alone_in(site.folder):
            site.quad("load", "roles")
    assert status(site, ok=False)["failed_run"] == failed


def test_of_loads_that_start_together_in_an_older_warehouse_none_is_superseded(site):
    site.rows("drop function control.refuse_second_run; drop table control.runs cascade")
    status(site, ok=True)
    loads = [site.start("quad", "load", "roles") for _ in range(3)]
    said = [load.communicate()[0] for load in loads]
    assert all("roles loaded" in each or "Another run" in each for each in said), said
    assert site.value("select count(*) from control.runs where error is null") == sum(
        load.returncode == 0 for load in loads
    )
    assert any(load.returncode == 0 for load in loads)
    assert site.rows("table control.access_faults") == []


def test_status_is_not_ok_after_any_failed_run_until_a_good_one(site):
    [sources] = site.folder.glob("models/staging/roles/*sources.yml")
    profile = (site.folder / "profiles.yml").read_text()
    for file, broken, reason in (
        (sources, "sources: [", sources.name),
        (site.folder / "dbt_project.yml", "[", "Cannot read dbt_project.yml"),
        (site.folder / "profiles.yml", profile.replace("campus", "absent"), "OperationalError"),
        (site.folder / "models/warehouse/program.sql", "{{ ref('absent') }}", "did not publish"),
    ):
        sound = file.read_text()
        file.write_text(broken)
        site.quad("run", fails=True)
        file.write_text(sound)
        assert reason in status(site, ok=False)["failed_run"]["error"]
    assert re.search("`quad run` of .* failed", site.quad("status", fails=True))
    site.quad("run")
    assert status(site, ok=True)["failed_run"] is None


def test_verify_finds_a_damaged_archive(site):
    file = next(site.folder.glob("archive/*/raw/banner/000001/*.parquet"))
    file.write_bytes(file.read_bytes()[:-1])
    said = site.quad("verify", fails=True)
    assert re.findall(r"(?m)^  /\S+/(\S+ \w+ \w+)", said) == [f"{file.name} is damaged"]
    assert "Published" in said
    assert status(site, ok=False)["failed_run"]["error"].startswith("The archive is damaged")


def test_status_is_not_ok_once_the_last_whole_run_is_old(site):
    def age(hours):
        # The build stays young: by itself it is no whole run.
        site.rows(f"update control.loads set finished_at = now() - interval '{hours} hours'")

    site.edit("dbt_project.yml", "overdue_after_hours: 36", "# No limit is set.")
    age(35)
    assert status(site, ok=True)["whole_run_age_seconds"] // 3600 == 35
    age(37)
    assert status(site, ok=False)["is_overdue"]
    assert "last whole run was 37 h ago" in site.quad("status", fails=True)
    site.edit("dbt_project.yml", "# No limit is set.", "overdue_after_hours: 72")
    status(site, ok=True)
    site.edit("dbt_project.yml", "overdue_after_hours: 72", "overdue_after_hours: soon")
    assert "Set it to a number" in site.quad("status", fails=True)


def test_a_hold_shows_in_the_status_the_health_page_and_the_notice(site, monkeypatch):
    site.rows("""
        create table if not exists control.hold (edition integer, since timestamptz);
        insert into control.hold (edition, since) values (1, now())""")
    assert status(site, ok=False)["hold"]["edition"] == 1
    assert "until `quad edition resume`" in site.quad("status", fails=True)
    site.quad("docs", "--health")
    assert "quad edition resume" in (site.folder / "site/health.html").read_text()
    monkeypatch.chdir(site.folder)
    assert "until `quad edition resume`" in notice_of_run(None, False, None, 1).text
