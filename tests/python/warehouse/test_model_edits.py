"""An analyst edits SQL and runs `dbt build`. Nothing else needs remembering."""

import re

import pytest

STAR = "models/stars/finance/fct_financial_detail.sql"
FRONT_ROOM = "models/warehouse/financial_detail.sql"
READER = "demo_physics_admin"


def all_keys(site):
    maps = site.rows(
        "select tablename from pg_tables where schemaname = 'keys' and tablename ~ '^dim'"
    )
    facts = "select line_id, cost_collector_key, gl_account_key from stars.fct_financial_detail"
    return [set(site.rows(f"select * from keys.{name}")) for (name,) in maps], set(site.rows(facts))


def add_column(site, expression):
    site.edit(STAR, "    lines.line_id,\n", f"    lines.line_id,\n    {expression} as extra,\n")
    site.edit(FRONT_ROOM, "    lines.line_id,\n", "    lines.line_id,\n    lines.extra,\n")
    definition = "      - {name: extra, description: Something more.}\n"
    site.edit("models/warehouse/_finance.yml", "    columns:\n", f"    columns:\n{definition}")


def test_an_edit_and_a_new_column_reach_all_history_and_spare_a_readers_view(site):
    site.quad("demo", "advance")
    site.quad("run")
    site.rows(
        """
        create view mine as select document_type, sum(actual_amount) as spent
        from warehouse.financial_detail group by 1;
        create view on_mine with (security_barrier) as select * from mine;
        comment on column mine.spent is 'Kept';
        grant select on mine to demo_history_admin
        """,
        user=READER,
    )
    keys, totals = all_keys(site), set(site.rows("select * from on_mine", user=READER))

    site.edit(STAR, "    lines.document_type,", "    lower(lines.document_type) as document_type,")
    add_column(site, "left(lines.document_number, 1)")
    site.dbt("build")

    wrong = "extra is distinct from left(document_number, 1) or document_type ~ '[A-Z]'"
    assert site.value(f"select count(*) from warehouse.financial_detail where {wrong}") == 0
    assert all_keys(site) == keys
    mine = set(site.rows("select * from on_mine", user=READER))
    assert mine == {(kind.lower(), spent) for kind, spent in totals}
    assert site.rows(
        """select pg_get_userbyid(relowner), col_description(oid, 2),
            has_table_privilege('demo_history_admin', oid, 'select'),
            (select reloptions from pg_class where relname = 'on_mine')
        from pg_class where relname = 'mine'"""
    ) == [(READER, "Kept", True, ["security_barrier=true"])]
    old = "set quad.edition = 2; select * from on_mine"
    assert set(site.rows(old, user=READER)) == totals


def test_a_new_or_reworded_dimension_attribute_starts_no_version(site):
    # An edit in place gives the snapshot a closed record, which must be restated too.
    site.erp("update fimsmgr.ftvfund set ftvfund_title = ftvfund_title || '.'")
    site.quad("run")
    others = "select cost_collector_key from stars.dim_cost_collector where fund_type_code <> '22'"
    keys = set(site.rows(others))

    staging = "models/staging/banner/stg_banner__cost_collectors.sql"
    site.edit(staging, "fund_types.ftvftyp_title as", "upper(fund_types.ftvftyp_title) as")
    site.edit(
        staging,
        "    funds.ftvfund_grnt_code as",
        "    collectors.chart_code,\n    funds.ftvfund_grnt_code as",
    )
    assert "which the contract cost_collectors lacks" in site.build(fails=True)

    site.edit(
        "models/conform/_chart_of_accounts.yml",
        "      - name: grant_code\n",
        "      - {name: chart_code, data_type: text}\n      - name: grant_code\n",
    )
    dimension = "models/stars/dimensions/dim_cost_collector.sql"
    site.edit(dimension, "collectors.grant_code,", "collectors.grant_code, collectors.chart_code,")
    site.edit(dimension, "'fund_type',", "'fund_type', 'chart_code',")
    site.edit(dimension, "versions.grant_code,", "versions.grant_code, chart_code,")
    # The source changes on the same night, and only that is history.
    [(title,)] = site.erp("""
        update fimsmgr.ftvftyp set ftvftyp_title = ftvftyp_title || ' now'
        where ftvftyp_ftyp_code = '22' returning upper(ftvftyp_title)
    """)
    site.quad("run")

    versions = """select fund_type, is_current from stars.dim_cost_collector
                  where fund_type_code = '22' group by 1, 2"""
    assert set(site.rows(versions)) == {(title, True), (title.removesuffix(" NOW"), False)}
    assert set(site.rows(others)) == keys
    assert site.rows("""
        select distinct chart_code, fund_type = upper(fund_type) from stars.dim_cost_collector
        where cost_collector_key > 0
    """) == [("U", True)]


def test_a_change_to_a_seed_variable_or_macro_is_noticed_and_a_comment_is_not(site):
    site.edit(STAR, "with dated as", "-- Only a comment.\nwith dated as")
    site.edit("dbt_project.yml", "school_level: 2", "school_level: 1")
    assert re.search(r"fct_financial_detail \.+ \[unchanged", site.build())
    assert site.value("select count(distinct school_code) from warehouse.cost_collector") == 1

    site.write("macros/marker.sql", "{% macro marker() %}1{% endmacro %}")
    add_column(site, "{{ marker() }}")
    site.build()
    altered = """select distinct altered_status
                 from warehouse.financial_detail join warehouse.audit using (audit_key)"""
    assert site.rows(altered) == [("Not altered",)]
    site.edit("macros/marker.sql", "1", "2")
    site.build()
    assert site.rows(altered) == [("Restated",)]
    assert site.rows("select distinct extra from warehouse.financial_detail") == [(2,)]

    site.edit("seeds/banner/banner_ledger_fields.csv", "Reservation,commitment", "Reservation,memo")
    assert "star_equals_summary_ledgers" in site.build(fails=True)
    assert site.value("select count(*) from stars.fct_financial_detail where memo_amount <> 0") > 0


def test_added_columns_stay_right_on_later_nights(site):
    """One is taken from a dimension, and one reads across the aggregate's slices."""
    add_column(site, "accounts.gl_account_name || collectors.department_name")
    site.edit(
        "models/stars/finance/fct_financial_balance.sql",
        "    count(*) as line_count",
        "    count(*) as line_count,\n"
        "    sum(count(*)) over (partition by gl_account_key order by time_month_key) as so_far",
    )
    site.build()
    site.erp("update fimsmgr.ftvacct set ftvacct_title = 'Fares' where ftvacct_title ~ 'Travel'")
    site.quad("demo", "advance", "--changes", 300)
    assert re.search(r"fct_financial_balance \.+ \[compared \d+ slices", site.quad("run"))
    site.assert_equals_whole_comparison()


def test_a_retyped_column_keeps_its_history_or_is_refused(site):
    add_column(site, "7")
    site.build()
    site.rows(
        "create view mine as select distinct extra from warehouse.financial_detail", user=READER
    )

    site.edit(STAR, "7 as extra", "7.5 as extra")
    site.build()
    assert site.rows("select * from mine", user=READER) == [(7.5,)]
    assert site.rows("set quad.edition = 2; select * from mine", user=READER) == [(7,)]

    site.edit(STAR, "7.5 as extra", "8 as extra")
    assert "history that would be lost" in site.build(fails=True)
    assert site.rows("select * from mine", user=READER) == [(7.5,)]


def test_dropping_a_column_that_a_reader_uses_is_refused_by_name(site):
    site.rows(
        "create view mine as select activity_code from warehouse.financial_detail", user=READER
    )
    published = site.front_room()
    site.edit(STAR, "    lines.activity_code,\n", "")
    assert "activity_code does not exist" in site.build(fails=True)

    site.edit(FRONT_ROOM, "    lines.activity_code,\n", "")
    assert f"would break {READER}.mine" in site.build(fails=True)
    assert site.front_room() == published

    site.rows("drop view mine", user=READER)
    assert "Published" in site.build()


@pytest.mark.parametrize(
    ("rows", "fault"), [("(1), (1)", "repeats its key"), ("(1), (null)", "has a null in its key")]
)
def test_a_bad_key_is_refused(site, rows, fault):
    model = "{{ config(unique_key='id') }} select * from (values (1)) as t (id)"
    site.write("models/stars/small.sql", model)
    site.dbt("run", "--select", "small")
    site.edit("models/stars/small.sql", "(1)", rows)
    assert fault in site.dbt("run", "--select", "small", fails=True)
    assert site.rows("select * from stars.small") == [(1,)]


def test_indexes_follow_the_config(site):
    indexes = "select indexdef from pg_indexes where tablename = 'fct_financial_detail'"
    site.edit(STAR, "['gl_account_key']", "['document_number']")
    site.dbt("run", "--select", "fct_financial_detail")
    once = site.rows(indexes)
    site.dbt("run", "--select", "fct_financial_detail")
    assert site.rows(indexes) == once
    assert "(document_number)" in str(once)
    assert "(gl_account_key)" not in str(once)
