"""The demo university is repeatable, keeps Banner's rules, and is as awkward as Banner."""

import csv
from contextlib import closing
from datetime import date

import psycopg2
import pytest
from banner_rules import LINES, RULES

from quad import demo

SMALL = 5_000


def rows(url, query):
    with closing(psycopg2.connect(url)) as connection, connection, connection.cursor() as cursor:
        cursor.execute(query)
        return cursor.fetchall() if cursor.description else None


def value(url, query):
    return rows(url, query)[0][0]


def broken_rules(url):
    offenders = {name: rows(url, f"{LINES} {query} limit 3") for name, query in RULES.items()}
    return {name: found for name, found in offenders.items() if found}


def fingerprint(url):
    tables = rows(
        url,
        "select schemaname || '.' || tablename from pg_tables"
        " where schemaname in ('fimsmgr', 'saturn')",
    )
    return {
        table: value(url, f"select md5(string_agg(t::text, '' order by t::text)) from {table} t")
        for (table,) in tables
    }


def rows_by_id(url, table):
    query = f"select {table}_surrogate_id, {table}_activity_date, t::text from fimsmgr.{table} t"
    return {key: (activity_date, text) for key, activity_date, text in rows(url, query)}


@pytest.fixture(scope="module")
def university(new_database):
    """The default demo. Tests only read it."""
    url = new_database()
    demo.build(url)
    return url


@pytest.fixture
def small(new_database):
    def build(**options):
        url = new_database()
        demo.build(url, lines=SMALL, **options)
        return url

    return build


def test_the_same_arguments_give_the_same_data(small):
    first, second, other = small(), small(), small(seed=2)
    assert fingerprint(first) == fingerprint(second) != fingerprint(other)
    assert [demo.advance(first) for _ in range(9)] == [demo.advance(second) for _ in range(9)]
    assert fingerprint(first) == fingerprint(second)


@pytest.mark.parametrize(
    ("lines", "today"),
    [
        (SMALL, date(2026, 3, 16)),
        (SMALL, date(2025, 7, 1)),
        (8_000, date(2024, 2, 29)),
        (20_000, date(2000, 6, 30)),
    ],
)
def test_the_ledger_has_the_size_asked_for(new_database, lines, today):
    url = new_database()
    demo.build(url, lines=lines, today=today)
    assert value(url, "select count(*) from fimsmgr.fgbtrnd") == pytest.approx(lines, rel=0.02)
    assert value(url, "select max(fgbtrnh_trans_date)::date from fimsmgr.fgbtrnh") <= today


def test_a_new_university_keeps_the_rules(university):
    assert broken_rules(university) == {}


def test_the_rules_notice_a_wrong_amount(small):
    url = small()
    rows(
        url,
        "update fimsmgr.fgbtrnd set fgbtrnd_trans_amt = fgbtrnd_trans_amt + 1"
        " where fgbtrnd_field_code = '03' and fgbtrnd_rucl_code = 'HGRS'",
    )
    assert set(broken_rules(url)) == {
        "actuals and the balance sheet balance",
        "FGBOPAL is the running total of ledger O",
        "lines and headers match",
    }


def test_opening_balances_carry_the_balance_sheet_forward(university):
    differences = rows(
        university,
        f"""{LINES}
        select fund, case when ledger = 'O' then '4110' else acct end
        from line
        where (year = '25' or (year, period) = ('26', '00'))
            and ((ledger, field) = ('O', '03') or (ledger = 'G' and type <> '30'))
        group by 1, 2
        having sum(case when year = '25' then debit else -debit end) <> 0""",
    )
    assert differences == []


def test_departments_have_credible_statements(university):
    statements = rows(
        university,
        """select sum(fgbopal_14_ytd_actv) / sum(fgbopal_14_adopt_bud + fgbopal_14_bud_adjt),
            sum(fgbopal_14_encumb + fgbopal_14_bud_rsrv)
        from fimsmgr.fgbopal
        where fgbopal_fsyr_code = '26' and fgbopal_acct_code >= '6' group by fgbopal_orgn_code""",
    )
    assert len(statements) >= 40
    assert all(0.4 < spent < 0.9 for spent, _ in statements)
    assert sum(committed > 0 for _, committed in statements) > len(statements) / 2


@pytest.mark.parametrize(
    "query",
    [
        "fimsmgr.fgbtrnh group by fgbtrnh_doc_code having count(distinct fgbtrnh_doc_seq_code) > 1",
        "fimsmgr.fgbtrnh where fgbtrnh_posting_period = '14' and fgbtrnh_trans_date = '2025-06-30'",
        "fimsmgr.fgbtrnd where fgbtrnd_posting_period = '00' and fgbtrnd_field_code = '04'",
        "fimsmgr.fgbtrnd where fgbtrnd_ledger_ind = 'E' and fgbtrnd_field_code = '03'",
        "fimsmgr.fgbtrnd where fgbtrnd_ledger_ind = 'O' and fgbtrnd_field_code = '02'",
        "fimsmgr.fgbtrnd where fgbtrnd_actv_code is not null",
        "fimsmgr.fgbtrnd where fgbtrnd_locn_code is not null",
        "fimsmgr.ftvorgn where ftvorgn_eff_date > '2026-03-16'",
        "fimsmgr.ftvorgn where ftvorgn_term_date is not null",
        "fimsmgr.ftvacct where ftvacct_nchg_date < '2026-03-16'",
        "saturn.spriden where spriden_change_ind = 'N'",
    ],
)
def test_banners_traps_are_present(university, query):
    assert value(university, f"select exists (select from {query})")


def test_nothing_helps_a_loader_to_find_changes(university):
    assert rows(university, "select tgname from pg_trigger") == []
    assert rows(university, "select 1 from pg_indexes where indexdef like '%activity_date%'") == []


def test_a_day_reports_what_it_changed_and_some_edits_are_silent(small):
    url = small()
    before, headers_before = rows_by_id(url, "fgbtrnd"), rows_by_id(url, "fgbtrnh")
    day = demo.advance(url)
    after, headers_after = rows_by_id(url, "fgbtrnd"), rows_by_id(url, "fgbtrnh")

    edited = [key for key in before.keys() & after.keys() if before[key] != after[key]]
    assert day.date == date(2026, 3, 17)
    assert day.posted == len(after.keys() - before.keys())
    assert day.deleted == len(before.keys() - after.keys()) > 0
    assert day.edited == len(edited)
    assert day.posted + day.edited + day.deleted == pytest.approx(100, rel=0.2)
    assert {before[key][0] == after[key][0] for key in edited} == {True, False}
    reworded = [key for key, (_, text) in headers_after.items() if "Corrected per memo" in text]
    assert day.reworded == len(reworded) > 0
    assert all(headers_before[key][0] == headers_after[key][0] for key in reworded)
    assert f"{day.posted} posted" in day.summary()


def test_a_day_without_changes_changes_nothing(small):
    url = small()
    before = fingerprint(url)
    day = demo.advance(url, changes=0, reorganise=False)
    assert day == demo.Day(date(2026, 3, 17), 0, 0, 0, None, None)
    assert fingerprint(url) == before


def test_a_reorganisation_adds_effective_dated_rows(small):
    url = small()
    day = demo.advance(url)

    def versions(code, column):
        return rows(
            url,
            f"select ftvorgn_{column}, ftvorgn_eff_date::date = '{day.date}'"
            f" from fimsmgr.ftvorgn where ftvorgn_orgn_code = '{code}' order by ftvorgn_eff_date",
        )[-2:]

    renamed, moved = day.renamed, day.moved
    assert renamed.old_title != renamed.new_title
    assert moved.old_parent != moved.new_parent
    assert versions(renamed.code, "title") == [
        (renamed.old_title, False),
        (renamed.new_title, True),
    ]
    assert versions(moved.code, "orgn_code_pred") == [
        (moved.old_parent, False),
        (moved.new_parent, True),
    ]


def test_the_rules_hold_across_a_year_end(small):
    url = small(today=date(2026, 6, 24))
    grants = value(url, "select count(*) from fimsmgr.frbgrnt")
    days = [demo.advance(url, changes=changes) for changes in [None, 1, 600, None] * 10]

    assert days[-1].date == date(2026, 8, 3)
    assert broken_rules(url) == {}
    periods = rows(url, f"{LINES} select distinct year, period from line")
    assert {("26", "14"), ("27", "00"), ("27", "01"), ("27", "02")} <= set(periods)
    assert value(url, "select count(*) from fimsmgr.frbgrnt") > grants
    reorganised = {f"U-{change.code}" for day in days for change in (day.renamed, day.moved)}
    assert not reorganised & {demo.PHYSICS_DEPARTMENT, demo.HISTORY_DEPARTMENT}


def test_authorizations_name_codes_that_have_postings(small, tmp_path):
    url = small()
    demo.write_authorizations(url, tmp_path / "roles")
    with (tmp_path / "roles" / "authorizations.csv").open(newline="") as file:
        readers = {row["username"]: row for row in csv.DictReader(file)}

    posted = rows(url, f"{LINES} select distinct fund, orgn from line where field = '03'")
    collectors = {f"U-{fund}-{orgn}" for fund, orgn in posted}
    titles = dict(rows(url, "select 'U-' || ftvorgn_orgn_code, ftvorgn_title from fimsmgr.ftvorgn"))
    assert list(readers["demo_controller"].values())[1:] == ["finance", "banner", "all", "", "", ""]
    assert titles[readers["demo_science_dean"]["code"]] == "School of Science"
    assert titles[readers["demo_physics_admin"]["code"]] == "Physics"
    assert titles[readers["demo_history_admin"]["code"]] == "History"
    assert readers["demo_investigator"]["code"] in collectors
    assert readers["demo_former_staff"]["code"] in collectors
    assert readers["demo_former_staff"]["ends_on"] == "2024-06-30"


def test_a_database_is_built_only_once(university):
    assert demo.is_built(university)
    with pytest.raises(demo.DemoError, match="already holds"):
        demo.build(university)


def test_somebody_elses_banner_is_left_alone(new_database):
    url = new_database()
    rows(url, "create schema fimsmgr")
    with pytest.raises(demo.DemoError, match="already has a schema fimsmgr"):
        demo.build(url)
    with pytest.raises(demo.DemoError, match="no demo university"):
        demo.advance(url)


def test_an_interrupted_build_leaves_the_database_empty(new_database):
    def interrupt(message):
        if message.startswith("Indexing"):
            raise KeyboardInterrupt

    url = new_database()
    with pytest.raises(KeyboardInterrupt):
        demo.build(url, lines=SMALL, progress=interrupt)
    assert not demo.is_built(url)


def test_numbers_out_of_range_are_refused(university):
    with pytest.raises(demo.DemoError, match="not 4,999"):
        demo.build(university, lines=4_999)
    with pytest.raises(demo.DemoError, match="64 bits"):
        demo.build(university, seed=2**63)
    with pytest.raises(demo.DemoError, match="0 or more"):
        demo.advance(university, changes=-1)
