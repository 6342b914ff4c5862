"""A run, or PostgreSQL under it, is killed at random. A twin warehouse is never disturbed."""

import os
import random
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg2
import pytest
from harness import Site
from recipes import follow, recipe

from quad.server import PrivateServer

# Killing `quad` alone leaves its dbt running, so two runs then overlap.
KINDS = ("run", "quad alone", "server")
READER = "demo_science_dean"
AT_A_GLANCE = """
    select detail.*, balances.*, (select count(*) from warehouse.cost_collector)
    from (select count(*), sum(abs(actual_amount)) from warehouse.financial_detail) as detail,
        (select sum(line_count), sum(actual_amount) from warehouse.financial_balance) as balances
"""


@pytest.fixture
def victim(site, tmp_path):
    """A copy of the project and its warehouse, on the same sources, with a server to kill."""
    folder = Path(tempfile.mkdtemp(prefix="quad-"))
    shutil.copytree(site.folder, folder, dirs_exist_ok=True)
    victim = Site(folder, database=site.database)
    victim.edit("profiles.yml", site.host, victim.host)
    victim.environment = {"SOURCES__ROLES__URL": str(site.folder / ".quad/demo_roles")}
    server = PrivateServer(folder)
    server.start()
    try:
        victim.rows(f"create database {site.database}", database="quad")
        follow(recipe("# Back up", site), site, BACKUP=str(tmp_path / "backup"))
        follow(recipe("# Restore\n", victim), victim, BACKUP=str(tmp_path / "backup"))
        yield victim
    finally:
        server.stop()
        shutil.rmtree(folder)


@contextmanager
def polling(site):
    """Gives a set that fills with what a reader sees, and with any error but a lost connection."""
    seen, stop = set(), threading.Event()

    def poll():
        while not stop.wait(0.2):
            try:
                seen.update(site.rows(AT_A_GLANCE, user=READER))
            except psycopg2.Error as error:
                is_lost = error.pgcode is None or error.pgcode.startswith("57P")
                if not (isinstance(error, psycopg2.OperationalError) and is_lost):
                    seen.add(repr(error))

    reader = threading.Thread(target=poll)
    reader.start()
    try:
        yield seen
    finally:
        stop.set()
        reader.join()


def children(pid):
    found = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True, text=True)
    return list(map(int, found.stdout.split()))


def kill(*pids):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


def interrupted_run(victim, kind, seconds):
    """Kills a run that long after it starts; or `quad` alone, once its dbt is writing too."""
    # dbt's token is its invocation's id.
    dbts_token = "select token from control.writer where token ~ '-'"
    earlier = victim.rows(dbts_token)
    run = victim.start("quad", "run")
    with suppress(subprocess.TimeoutExpired):
        run.wait(seconds)
    while kind == "quad alone" and run.poll() is None and victim.rows(dbts_token) in (earlier, []):
        time.sleep(0.1)
    if kind == "server":
        pid = int(Path(victim.host, "postmaster.pid").read_text().split()[0])
        kill(pid, *children(pid))
    if run.poll() is None:
        kill(run.pid, *([] if kind == "quad alone" else children(run.pid)))
    run.wait()
    if kind == "server":
        victim.quad("db", "start")
    return run


def test_readers_see_whole_editions_and_the_next_run_catches_up(site, victim, is_long):
    chance = random.Random(1)
    whole = set(site.rows(AT_A_GLANCE, user=READER))
    with polling(victim) as seen:
        for _ in range(3 if is_long else 1):
            site.quad("demo", "advance", "--changes", 100)
            started = time.monotonic()
            # Not from a warm start, since it times the runs that are killed.
            site.run("quad", "run")
            seconds = time.monotonic() - started
            whole.update(site.rows(AT_A_GLANCE, user=READER))

            # Each run goes on from the last one's wreck, and gets further.
            runs = [
                interrupted_run(victim, kind, seconds * (place + chance.uniform(0.1, 0.9)) / 3)
                for place, kind in enumerate(chance.sample(KINDS, len(KINDS)))
            ]
            victim.quad("run")
            said = [run.communicate()[0] for run in runs]
            assert not any("Another run" in each for each in said), said
            assert any(run.returncode == -signal.SIGKILL for run in runs), said
            assert victim.front_room() == site.front_room()
            victim.quad("status")
    assert len(seen) > 1
    assert seen <= whole
    victim.quad("verify")


def test_the_build_of_a_killed_run_does_not_oust_a_newer_run(site):
    writer = site.rows("table control.writer")
    site.environment = {"QUAD_WRITER": "the token of the killed run"}
    assert "superseded" in site.build(fails=True)
    assert site.rows("table control.writer") == writer
