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

from quad.scaffold import fill_site_seeds, write_project

READER = "demo_science_dean"
AT_A_GLANCE = """
    select detail.*, balances.*, (select count(*) from warehouse.cost_collector)
    from (select count(*), sum(abs(actual_amount)) from warehouse.financial_detail) as detail,
        (select sum(line_count), sum(actual_amount) from warehouse.financial_balance) as balances
"""


@pytest.fixture
def victim(site):
    """A second project on the same sources, with a server of its own to kill."""
    folder = Path(tempfile.mkdtemp(prefix="quad-"))
    write_project(folder, ["banner", "roles"], ["finance"])
    fill_site_seeds(folder)
    victim = Site(folder)
    victim.environment = {
        "SOURCES__BANNER__URL": f"postgresql://quad@/campus_demo_banner?host={site.host}",
        "SOURCES__ROLES__URL": str(site.folder / ".quad/demo_roles"),
    }
    yield victim
    victim.quad("db", "stop")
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


@pytest.mark.long
@pytest.mark.parametrize("series", [1, 2])
def test_readers_see_whole_editions_and_the_next_run_catches_up(site, victim, series):
    chance = random.Random(series)
    # Killing `quad` alone leaves its dbt running, so two runs then overlap.
    kinds = ["run"] * 20 + ["quad alone"] * 5 + ["server"] * 5
    kinds = chance.sample(kinds, len(kinds))
    victim.quad("run")
    whole = set(site.rows(AT_A_GLANCE, user=READER))
    with polling(victim) as seen:
        for kind in kinds:
            site.quad("demo", "advance", "--changes", 100)
            started = time.monotonic()
            site.quad("run")
            whole.update(site.rows(AT_A_GLANCE, user=READER))

            run = victim.start("quad", "run")
            time.sleep(chance.uniform(0.05, 0.95) * (time.monotonic() - started))
            if kind == "server":
                pid = int(Path(victim.host, "postmaster.pid").read_text().split()[0])
                kill(pid, *children(pid))
            kill(run.pid, *([] if kind == "quad alone" else children(run.pid)))
            run.wait()

            victim.quad("run")
            run.communicate()
            assert victim.front_room() == site.front_room(), kind
    assert len(seen) > 1
    assert seen <= whole
    victim.quad("verify")


def test_the_build_of_a_killed_run_does_not_oust_a_newer_run(site):
    writer = site.rows("table control.writer")
    site.environment = {"QUAD_WRITER": "the token of the killed run"}
    assert "superseded" in site.build(fails=True)
    assert site.rows("table control.writer") == writer
