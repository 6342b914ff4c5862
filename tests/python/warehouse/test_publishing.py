"""Readers see one whole, checked edition."""

import threading
import time

import psycopg2
import pytest

pytestmark = pytest.mark.also_on_18

PLANT = """
    update raw_banner.fgbtrnd set fgbtrnd_trans_amt = fgbtrnd_trans_amt + 0.01
    where fgbtrnd_surrogate_id = (
        select min(fgbtrnd_surrogate_id) from staging.base_banner__postings where {}
    )
"""


@pytest.mark.parametrize(
    ("line", "check"),
    [
        ("measure = 'actual' and not is_repeat", "star_equals_summary_ledgers"),
        ("fgbtrnd_ledger_ind = 'G' and is_repeat", "repeats_equal_summary_ledgers"),
    ],
)
def test_a_wrong_amount_in_raw_blocks_publishing_until_a_load_mends_it(site, line, check):
    published = site.front_room()
    site.quad("demo", "advance")
    site.quad("load")
    site.rows(PLANT.format(line))

    output = site.build(fails=True)
    assert f"Fault in {check}: banner ledger" in output
    assert "Not published" in output
    assert site.front_room() == published
    assert check in site.quad("status", fails=True)

    site.quad("run")
    assert site.edition == 2
    assert site.front_room(edition=1) == published


def test_a_damaged_aggregate_blocks_publishing(site):
    site.rows("update store.fct_financial_balance set line_count = line_count + 1")
    assert "Failure in test balances_equal_detail" in site.build(fails=True)
    assert "Published" in site.build("--full-refresh")


def test_only_a_whole_build_publishes(site):
    published = site.front_room()
    site.quad("demo", "advance")
    site.quad("load")
    assert "has not been published" in site.quad("status", fails=True)

    site.dbt("snapshot")
    site.dbt("run")
    assert "only part" in site.build("--exclude", "funds_balance")
    writer = site.value("select token from control.writer")
    site.dbt("test")
    site.dbt("docs", "generate")
    assert site.value("select token from control.writer") == writer
    assert site.front_room() == published

    output = site.dbt("build")
    assert "Published: readers see edition 2" in output
    assert "deprecat" not in output.lower()
    assert site.front_room() != published


def test_empty_and_sample_are_refused(site):
    before = site.row_versions()
    for flags in (["build", "--empty"], ["build", "--sample", "3 days"], ["snapshot", "--empty"]):
        assert "are refused" in site.dbt(*flags, fails=True)
    assert site.row_versions() == before


def test_a_superseded_build_cannot_publish(site):
    site.quad("demo", "advance")
    site.quad("load")
    # The last thing that the build does is wait for us, so the second writer comes in between.
    site.write(
        "tests/dbt/waits.sql",
        "-- {{ ref('ledger_differences') }}\nselect 1 where pg_advisory_lock(7)::text <> ''",
    )
    with site.connect() as holder:
        holder.execute("select pg_advisory_lock(7)")
        build = site.start("dbt", "build", "--exclude-resource-type=unit_test")
        while not site.rows("select from pg_locks where objid = 7 and not granted"):
            assert build.poll() is None
            time.sleep(0.1)
        site.quad("load", "roles")
    output = build.communicate()[0]
    assert build.returncode != 0
    assert "superseded" in output
    assert site.edition == 1


def test_a_reader_never_waits_fails_or_sees_half_a_run(site):
    question = """
        select (select count(*) from warehouse.financial_detail),
            (select sum(line_count) from warehouse.financial_balance)
    """
    answers, errors, is_done = set(), [], threading.Event()

    def poll():
        with site.connect("demo_controller") as cursor:
            cursor.execute("set lock_timeout = '200ms'")
            while not is_done.wait(0.05):
                try:
                    cursor.execute(question)
                    answers.add(cursor.fetchone())
                except psycopg2.Error as error:
                    errors.append(error)

    site.quad("demo", "advance")
    reader = threading.Thread(target=poll)
    with site.connect("demo_physics_admin") as slow:
        # An open transaction holds its locks, so any needless DDL would wait behind it.
        slow.execute(
            "begin; select from warehouse.financial_detail, warehouse.department_statement limit 1"
        )
        reader.start()
        try:
            site.quad("run")
            time.sleep(0.5)
        finally:
            is_done.set()
            reader.join()
    assert errors == []
    assert len(answers) == 2
    assert all(detail == balance for detail, balance in answers)


def test_editions_are_named_read_rolled_back_and_pruned(site):
    seen = {1: site.front_room()}
    site.quad("edition", "name", 1, "June's close")
    for edition in (2, 3, 4):
        site.quad("demo", "advance", "--changes", 300)
        site.quad("run")
        seen[edition] = site.front_room()
    assert all(site.front_room(edition) == rows for edition, rows in seen.items())
    assert "June's close" in site.quad("edition", "list")
    assert "already named" in site.quad("edition", "name", 2, "June's close", fails=True)
    assert "number" in site.quad("edition", "name", 2, "3", fails=True)

    site.quad("edition", "rollback")
    assert site.front_room() == seen[3]
    with pytest.raises(psycopg2.Error, match="Edition 4 has been withdrawn"):
        site.front_room(4)

    stored = site.value("select count(*) from store.fct_financial_balance")
    site.quad("edition", "prune", "--keep", 0)
    assert site.value("select count(*) from store.fct_financial_balance") < stored
    assert site.front_room() == seen[3]
    assert site.front_room("June''s close") == seen[1]
    assert "pruned" in site.quad("edition", "rollback", 2, fails=True)
    assert "no edition" in site.quad("sql", "select 1", "--edition", "July", fails=True)

    site.quad("edition", "resume")
    site.build()
    assert (site.edition, site.front_room()) == (5, seen[4])


def test_pruning_under_an_unfinished_draft_loses_nothing(site):
    site.quad("demo", "advance", "--changes", 300)
    site.quad("load")
    site.build("--select", "+fct_financial_balance")
    # These lines are in no edition, and the aggregate has counted them.
    site.rows(
        "delete from raw_banner.fgbtrnd where _tick > (select min(_tick) from raw_banner.fgbtrnd)"
    )
    site.dbt("run", "--select", "fct_financial_detail")
    site.quad("edition", "prune")
    site.dbt("run", "--select", "fct_financial_balance")
    site.dbt("run", "--select", "balance_differences", "--full-refresh")
    assert site.rows("select * from quality.balance_differences") == []
