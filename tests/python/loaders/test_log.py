"""Finding changes in a PostgreSQL source's log."""

import pytest
from loading_site import LARGE, counts, query
from random_changes import COLUMNS, LEDGER, RandomChanges, ledger

from loaders.sources import postgres_log

LOGGED = ledger({"log": True})
SLOT = "from pg_replication_slots where database = current_database()"


@pytest.fixture
def site(site):
    """Loads as a role that may only read the table and the log."""
    site.source(LEDGER + "; alter table t add primary key (id)", LARGE)
    site.source("create publication quad_erp for table t")
    as_admin(
        site,
        """do $$ begin create role log_reader login replication;
           exception when duplicate_object then end $$;
           alter default privileges for role quad grant select on tables to log_reader;
           grant select on t to log_reader""",
    )
    site.reader = "log_reader"
    yield site
    as_admin(site, f"select pg_drop_replication_slot(slot_name) {SLOT}")


def as_admin(site, statement):
    return query(site.source_url.replace("quad@", "postgres@"), statement)


def assert_mirrors_source(site):
    assert site.live(COLUMNS) == site.source(f"select {COLUMNS} from t order by {COLUMNS}")


@pytest.mark.parametrize("key", [("id",), ("period", "id"), ()], ids=["one", "two", "none"])
def test_raw_equals_the_source_after_one_run(site, seed, key):
    declared = ledger({"log": True}, key)
    site.load(declared)
    source = RandomChanges(site, seed)
    for _ in range(3):
        with source.late_commit():
            source.play()
            counts(site.load(declared))
            assert_mirrors_source(site)


def test_only_what_the_log_names_is_read_and_the_slot_moves_on(site):
    site.load(LOGGED)
    site.source("update t set note = 'new' where id = 5; delete from t where id = 6")
    [(written,)] = site.source("select pg_current_wal_flush_lsn()")
    site.wait_until_source_is_idle()
    reads = "select seq_tup_read + idx_tup_fetch from pg_stat_user_tables where relname = 't'"
    [(before,)] = site.source(reads)
    assert counts(site.load(LOGGED)) == (0, 1, 1)
    site.wait_until_source_is_idle()
    assert site.source(reads)[0][0] - before < 20
    assert site.source(f"select confirmed_flush_lsn >= %s {SLOT}", written) == [(True,)]


def test_a_large_value_that_the_log_leaves_out_is_kept(site):
    large = "(select string_agg(md5(n::text), '') from generate_series(1, 5000) as n)"
    site.source(f"update t set note = {large} where id = 1")
    site.load(LOGGED)
    site.source("update t set amount = 0 where id = 1")
    assert counts(site.load(LOGGED)) == (0, 1, 0)
    assert site.warehouse("select length(note), amount from raw.t where id = 1") == [(160_000, 0)]


@pytest.mark.parametrize(
    "change",
    [
        "insert into bin table t; truncate t; insert into t select * from bin where id > 9",
        "alter table t alter amount type numeric(9, 2) using amount + 1",
        """alter publication quad_erp drop table t; commit; update t set note = 'unseen';
           commit; alter publication quad_erp add table t""",
        "alter table t replica identity full; update t set id = -id where id < 5",
        "set synchronous_commit = off; update t set note = 'unflushed' where id = 1",
    ],
    ids=["truncate", "rewrite", "unpublished", "new identity", "asynchronous"],
)
def test_a_change_that_the_log_hides_still_arrives(site, change):
    site.load(LOGGED)
    site.source(change)
    assert any(counts(site.load(LOGGED)))
    assert_mirrors_source(site)


@pytest.mark.parametrize("through_root", [True, False])
def test_a_partitioned_table(site, through_root):
    site.source(
        f"""alter table t rename to plain;
            create table t (like plain, primary key (id)) partition by hash (id);
            create table t0 partition of t for values with (modulus 2, remainder 0);
            create table t1 partition of t for values with (modulus 2, remainder 1);
            insert into t table plain;
            alter publication quad_erp set table t;
            alter publication quad_erp set (publish_via_partition_root = {through_root})"""
    )
    site.load(LOGGED)
    site.source("update t set id = -id where id < 9")
    assert counts(site.load(LOGGED)) == (8, 0, 8)


@pytest.mark.parametrize(
    "mishap",
    ["pg_drop_replication_slot(slot_name)", "pg_replication_slot_advance(slot_name, 'FFF/0')"],
    ids=["dropped", "consumed"],
)
def test_a_gap_in_the_log_is_closed_by_comparing_whole(site, mishap):
    site.load(LOGGED)
    site.source("update t set note = 'in the gap' where id = 1")
    as_admin(site, f"select {mishap} {SLOT}")
    assert counts(site.load(LOGGED)) == (0, 1, 0)
    site.source("update t set note = 'after it' where id = 2")
    assert counts(site.load(LOGGED)) == (0, 1, 0)


def test_a_slot_that_outgrew_its_limit_is_made_again(site):
    site.load(LOGGED)
    site.source("update t set note = 'in the gap' where id = 1")
    with site.server_setting("max_slot_wal_keep_size", "1MB"):
        for _ in range(3):
            as_admin(site, "select pg_logical_emit_message(false, '', ''), pg_switch_wal()")
        as_admin(site, "checkpoint")
    assert site.source(f"select wal_status {SLOT}") == [("lost",)]
    assert counts(site.load(LOGGED)) == (0, 1, 0)
    assert site.source(f"select wal_status {SLOT}") == [("reserved",)]


def test_no_slot_is_made_that_could_fill_the_sources_disk(site):
    with site.server_setting("max_slot_wal_keep_size", "-1"):
        assert "max_slot_wal_keep_size" in site.load(LOGGED).error
    assert site.source(f"select {SLOT}") == []


def test_a_failed_load_leaves_the_log_for_the_next(site):
    site.load(LOGGED)
    site.source("delete from t where id > 100")
    assert "--confirm" in site.load(LOGGED).error
    assert counts(site.load(LOGGED, confirmed=["t"])) == (0, 0, LARGE - 100)


def test_more_changes_than_are_worth_listing(site, monkeypatch):
    monkeypatch.setattr(postgres_log, "MOST_CHANGES", 10)
    site.load(LOGGED)
    site.source("update t set note = 'many' where id <= 50")
    assert counts(site.load(LOGGED)) == (0, 50, 0)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("drop publication quad_erp", "create publication quad_erp"),
        ("alter publication quad_erp drop table t", "must have every"),
        ("alter publication quad_erp set (publish = 'insert')", "must have every"),
        ("alter publication quad_erp set table t where (id > 5)", "no row filter"),
    ],
)
def test_a_publication_that_would_hide_changes_is_refused(site, change, message):
    site.source(change)
    assert message in site.load(LOGGED).error


def test_a_key_of_two_columns_is_checked_by_totals_and_a_fault_still_found(site):
    declared = ledger({"log": True}, ("period", "id"))
    site.source("alter table t replica identity full")
    site.load(declared)
    site.warehouse(
        """create function rounding() returns trigger language plpgsql
           as 'begin new.amount = round(new.amount); return new; end';
           create trigger rounding before update on raw.t
           for each row execute function rounding()"""
    )
    site.source("update t set amount = -7 where id <= 100")
    counts(site.load(declared))
    assert site.warehouse("select rows_checked, is_whole from control.load_checks") == [
        (100, False)
    ]
    site.source("update t set amount = 1.5 where id <= 100")
    assert "the sum of amount is not the source's" in site.load(declared).error
