"""Schedules, backups and upkeep."""

import shutil
import subprocess
from functools import partial

import pytest
from disposable import disposable_server
from harness import Site
from recipes import cron_command, follow, recipe, unpack_backup

SEEN = "select count(*), sum(actual_amount) from financial_detail"
READERS = ("demo_physics_admin", "demo_science_dean", "demo_former_staff")
UNITS = ("quad-db.service", "quad-run.service", "quad-run.timer")


def units(site):
    return {name: recipe(f"# /etc/systemd/system/{name}\n", site) for name in UNITS}


def test_cron_tells_of_a_run_that_cannot_start(tmp_path):
    site = Site(tmp_path)
    assert "no dbt_project.yml" in follow(cron_command(site), site, shell="sh", fails=True)


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_accepts_the_units(tmp_path):
    for name, text in units(Site(tmp_path)).items():
        (tmp_path / name).write_text(text)
    command = ["systemd-analyze", "verify", *(tmp_path / name for name in UNITS)]
    verified = subprocess.run(command, capture_output=True, text=True)
    assert (verified.returncode, "quad-" in verified.stderr) == (0, False), verified.stderr


@pytest.fixture
def elsewhere(server):
    with disposable_server(programs=server.programs) as other:
        yield other


@pytest.mark.also_on_18
def test_a_backup_comes_back_on_another_server(site, elsewhere, tmp_path):
    backup, reader = str(tmp_path / "backup"), READERS[0]
    run = partial(follow, programs=elsewhere.programs, BACKUP=backup)
    site.rows(f"alter role {reader} password 'synthetic'")
    own_table = "create table mine (n int, restored_by text generated always as (who()) stored)"
    who = "create function who() returns text immutable language sql return session_user::text"
    site.rows(f"{who}; {own_table}; insert into mine values (1)", user=reader)
    run(recipe("# Back up", site), site)

    restored = unpack_backup(backup, site, elsewhere, tmp_path / "restored")
    run(recipe("# Restore\n", restored), restored)
    assert restored.value("select to_regclass(%s)", f"{reader}.mine") is None
    run(recipe("# Restore a reader", restored), restored, READER=reader)
    assert restored.rows("table mine", user=reader) == [(1, reader)]

    seen = [site.rows(SEEN, user=name) for name in READERS]
    assert seen[1] > seen[0] > seen[2] == [(0, None)]
    assert [restored.rows(SEEN, user=name) for name in READERS] == seen
    password = f"select rolpassword from pg_authid where rolname = '{reader}'"
    assert restored.value(password, user="postgres") == site.value(password, user="postgres")
    assert "already exists" in run(recipe("# Restore\n", restored), restored, fails=True)

    # It takes the next night, from cron, and that build prunes and vacuums by itself.
    restored.edit("dbt_project.yml", "keep_edition_days: 90", "keep_edition_days: 0")
    restored.edit("dbt_project.yml", "keep_editions: 30", "keep_editions: 1")
    restored.rows("""
        create table control.churned with (autovacuum_enabled = off)
        as select generate_series(1, 5000); delete from control.churned""")
    site.quad("demo", "advance", "--changes", 300)
    assert follow(cron_command(restored), restored, shell="sh") == ""
    assert restored.rows("select edition, status from control.editions order by 1") == [
        (1, "pruned"),
        (2, "readable"),
    ]
    assert restored.rows("select from store.fct_financial_detail where _retired > 0") == []
    assert restored.value("select pg_stat_get_vacuum_count('control.churned'::regclass)") == 1
    assert seen[1] != restored.rows(SEEN, user=READERS[1]) > restored.rows(SEEN, user=reader)


class Nights:
    """Writes and publishes as a build does, without the time that one takes."""

    TABLE = "store.fct_financial_detail"

    def __init__(self, site):
        self.site = site

    def publish(self, share=200):
        with self.site.connect() as cursor:
            cursor.execute("begin; select control.become_writer('build')")
            cursor.execute("select control.begin_write('build')")
            [(tick,)] = cursor.fetchall()
            cursor.execute(f"""
                create temp table changed as
                with retired as (
                    update {self.TABLE} set _retired = {tick}
                    where _retired is null and abs(hashtext(line_id || ({tick} / 4))) % {share} = 0
                    returning *
                ) table retired;
                update changed set _added = {tick}, _retired = null, actual_amount = {tick};
                insert into {self.TABLE} table changed;
                insert into control.writes (relation, tick, rows_added, rows_removed)
                select '{self.TABLE}', {tick}, count(*), count(*) from changed;
                update control.models set built_at_tick = {tick};
                select control.publish('build'); commit""")

    def age(self, days):
        self.site.rows(
            "update control.editions set published_at = published_at - %s * interval '1 day'", days
        )

    def maintain(self, keep=1, days=90, token="build"):
        return self.site.value("select control.maintain(%s, %s, %s)", token, keep, days)

    def readable(self):
        editions = self.site.rows("select edition from control.editions where status = 'readable'")
        query = "set search_path = warehouse; set quad.edition = {};" + SEEN
        return {edition: self.site.rows(query.format(edition)) for (edition,) in editions}


def test_editions_go_once_long_replaced_and_leave_no_row_behind(site):
    nights, published = Nights(site), {}
    for edition in range(2, 9):
        nights.age(40)
        nights.publish()
        if edition == 3:
            site.rows("select control.name_edition('3', 'Census')")
        published = nights.readable() | published
        readable = nights.readable()
        assert nights.maintain(days=None) is nights.maintain(keep=30) is None
        assert nights.maintain(token="superseded") is None
        assert nights.readable() == readable
        nights.maintain()
        # Edition n - 3 is 120 days old, but was replaced only 80 days ago.
        kept = {n for n in published if n >= edition - 3 or n == 3}
        assert nights.readable() == {n: published[n] for n in kept}
        assert site.value("table control.writer") == "build"
    assert site.rows("select from control.models where fingerprint is null") == []
    assert site.rows("select * from control.prune(30)") == [(0, 0)]
    [(editions, rows)] = site.rows("select * from control.prune(0)")
    assert editions == 3 and rows > 0
    assert nights.readable() == {n: published[n] for n in (3, 8)}


def test_a_failure_to_prune_is_a_warning_and_is_tried_again(site):
    nights = Nights(site)
    nights.publish()
    site.rows("update control.builds set invocation_id = 'build'")
    site.rows("alter table control.editions add constraint no check (status <> 'pruned')")
    assert nights.maintain(days=0) in site.value("select warnings from control.builds")
    site.rows("alter table control.editions drop constraint no")
    assert nights.maintain(days=0).startswith("Pruned 1 editions")


def test_a_partitioned_table_is_analyzed_once_small_changes_add_up(site):
    nights = Nights(site)
    analyses = f"select pg_stat_get_analyze_count('{Nights.TABLE}'::regclass)"
    site.rows(f"analyze {Nights.TABLE}")
    counts = [site.value(analyses)]
    for _ in range(3):
        nights.publish(share=30)
        nights.maintain()
        counts.append(site.value(analyses))
    assert [count - counts[0] for count in counts] == [0, 0, 1, 1]


def test_old_logs_go_but_what_the_next_run_needs_stays(site):
    nights = Nights(site)
    for _ in range(3):
        nights.publish()
    site.rows("""
        insert into control.loads
        select nextval('control.ticks'), 'banner', '', now(), now(), error
        from unnest(array[null, 'down']) as error;
        update control.models set built_at_tick = 1
        where relation = 'store.fct_financial_balance'""")

    def logs_after(days):
        site.rows(f"""
            update control.builds set finished_at = now() - interval '{days} days';
            update control.loads set finished_at = now() - interval '{days} days';
            update control.writes set written_at = now() - interval '{days} days'""")
        nights.maintain()
        return site.rows(f"""
            select
                (select count(*) from control.builds),
                (select count(*) from control.loads where source_system = 'banner'),
                (select count(*) from control.writes where relation = '{Nights.TABLE}'),
                array(select relation from control.models where fingerprint is null)""")

    assert logs_after(399) == [(1, 3, 4, [])]
    assert logs_after(401) == [(0, 2, 2, ["store.fct_financial_balance"])]
    edition = site.edition
    assert site.value("select control.publish('build')") == edition


def test_retention_is_checked_first_and_can_be_turned_off(site):
    site.edit("dbt_project.yml", "keep_edition_days: 90", "keep_edition_days: -1")
    assert "a whole number or forever" in site.build(fails=True)
    site.edit("dbt_project.yml", "keep_edition_days: -1", "keep_edition_days: forever")
    site.edit("dbt_project.yml", "keep_editions: 30", "keep_editions: 0")
    Nights(site).age(1000)
    site.quad("demo", "advance")
    follow(recipe("# Upgrade", site), site)
    assert set(Nights(site).readable()) == {1, 2}
