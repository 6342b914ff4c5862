"""A project, a warehouse and an archive that the first release made, under today's code."""

import shutil
import subprocess

import pytest
from harness import Site
from published import OF_EDITIONS, VIEWS, read_with_set, schema_of, seen_by

from quad.scaffold import TEMPLATE

RELEASE = "b9be5b3"
NAME = "FY2026 close"
READERS = ("quad", "demo_controller", "demo_science_dean", "demo_former_staff")
MODEL = "models/warehouse/gl_account.sql"
OWN_MODEL = "select count(*) as accounts from {{ ref('dim_gl_account') }}"
# The first release kept neither of these with an edition.
OF_RUNS = (*OF_EDITIONS, "integrity_check", "dictionary_table", "dictionary_column")
# This has new columns.
OF_RUNS += ("my_access",)
LEDGER = "select count(*), sum(hashtext(ctid::text)) filter (where description <> 'Payroll')"
LEDGER += " from store.fct_financial_detail"
OVERHEAD = """
    select cost_collector_key, time_month_key, gl_account_key, calculated_amount
    from warehouse.unposted_overhead order by 1, 2, 3
"""
PAY = """
    select count(document_number), count(*) filter (where line_id ~ '^[0-9]{1,9}$'), count(*) > 0
    from warehouse.financial_detail where description = 'Salary'
"""
# As that release's manual had it.
OWN_FACT = """
{{ config(
    unique_key=['line_id', 'source_system'],
    meta={'find_by': 'document_number', 'not_compared': ['audit_key', '_tick']},
) }}

{{ stale_when(ref('ledger_line_changes')) }}
{{ audited_by(ref('dim_audit')) }}

select lines.source_system, line_id, document_number, amount, audits.audit_key, lines._tick
from {{ ref('ledger_lines') }} as lines {{ join_audit('lines') }}
"""
HISTORY = """
    select schemaname, tablename from pg_tables
    where schemaname in ('keys', 'snapshots') and tablename <> 'replayed_from'
"""


@pytest.fixture
def released(tmp_path):
    folder = tmp_path / "released"
    folder.mkdir()
    export = subprocess.run(["git", "archive", RELEASE], cwd=TEMPLATE, capture_output=True)
    assert export.returncode == 0, f"This test needs a clone that has the commit {RELEASE}."
    subprocess.run(["tar", "-x"], cwd=folder, input=export.stdout, check=True)
    return folder


def figures(seen):
    return but_names({key: digest for key, (*_, digest) in seen.items()})


def but_names(seen):
    """The first release named every person to every reader."""
    return {key: each for key, each in seen.items() if key[1] != "person" or key[0] == "quad"}


def keys_and_history(site):
    # That column is new, and is filled in throughout.
    rows = "select (to_jsonb(each) - 'is_flag_stated')::text from {}.{} as each order by 1"
    return {table: site.rows(rows.format(*table)) for table in site.rows(HISTORY)}


def differences(one, other):
    """Some rows of each table that differs. pytest would take minutes to compare them whole."""
    rows = {table: set(one.get(table, ())) ^ set(other.get(table, ())) for table in one | other}
    return {table: sorted(rows[table])[:4] for table in rows if one.get(table) != other.get(table)}


def site_on(database_url, server, folder):
    database = database_url.partition("@/")[2].partition("?")[0]
    return Site.on_server(folder, server, database, ["banner", "roles"])


def test_the_first_release_opens_whole(released, server, new_database, tmp_path):
    today = site_on(new_database(), server, tmp_path / "today")
    site = Site(tmp_path / "project", server.data, today.database)
    site.folder.mkdir()
    site.environment = {"PYTHONPATH": str(released)}
    site.quad("init", ".", "--system", "banner", "--system", "roles", "--subject", "payroll")
    assert not (site.folder / "macros/control/definitions.sql").exists()
    shutil.copy(today.folder / "profiles.yml", site.folder)
    site.edit(MODEL, "    gl_account_name,", "    'ours' as gl_account_name,")
    site.write("models/stars/own.sql", "{{ config(materialized='table') }} " + OWN_MODEL)
    site.write("models/stars/fct_own.sql", OWN_FACT)
    site.quad("demo", "--lines", 5000)
    site.quad("edition", "name", 1, NAME)
    first = seen_by(site, READERS, but=OF_RUNS)
    site.quad("demo", "advance")
    site.quad("run")
    published, history = seen_by(site, READERS, but=OF_RUNS), keys_and_history(site)
    named = but_names(read_with_set(site, NAME, published))
    assert figures(published) != named
    assert any(table[0] == "snapshots" and rows for table, rows in history.items())
    site.rows("create view mine as select * from financial_detail", user="demo_science_dean")

    # Today's program, with the project's SQL as it was.
    site.environment = {}
    assert "Run `quad upgrade`" in site.quad("status")
    count = "select count(*) from warehouse.financial_detail"
    lines = named["quad", "financial_detail"][0]
    assert site.quad("sql", count, "--edition", NAME).split() == ["count", str(lines)]

    ledger, overhead = site.rows(LEDGER), site.rows(OVERHEAD)
    site.quad("upgrade")
    # The first build after it fails, and has a bad view.
    bad = ("lines.actual_amount,", "100 * lines.actual_amount as actual_amount,")
    site.edit("models/warehouse/financial_detail.sql", *bad)
    site.write("tests/dbt/fails.sql", "select 1 as fault")
    site.build(fails=True)
    assert seen_by(site, READERS, but=OF_RUNS) == published
    site.edit("models/warehouse/financial_detail.sql", *reversed(bad))
    (site.folder / "tests/dbt/fails.sql").unlink()

    assert "quad upgrade" not in site.quad("verify")
    # No line was added again, and only pay lines were written to.
    assert site.rows(LEDGER) == ledger
    schema = schema_of(site, NAME)
    # The overhead's logic has a new version, and so a new audit row. Its amounts are the same.
    upgraded, before = figures(seen_by(site, READERS, but=OF_RUNS)), figures(published)
    differing = {key[1] for key in upgraded | before if upgraded.get(key) != before.get(key)}
    assert differing == {"audit", "audit_totals", "unposted_overhead"}
    assert site.rows(OVERHEAD) == overhead
    assert figures(seen_by(site, READERS, schema, but=OF_RUNS)) == named
    assert but_names(read_with_set(site, NAME, published)) == named
    for each in ("warehouse", schema):
        names = f"select count(*), count(person_name) from {each}.person where person_key > 0"
        [(people, _)] = site.rows(names)
        assert site.rows(names, user="demo_former_staff") == [(people, 0)]
        assert site.rows(names, user="demo_provost")[0][1] > 0
    audit_keys = keys_and_history(site)["keys", "dim_audit"]
    assert set(history["keys", "dim_audit"]) < set(audit_keys)
    history["keys", "dim_audit"] = audit_keys
    assert not differences(keys_and_history(site), history)
    assert site.rows("select distinct gl_account_name from warehouse.gl_account") == [("ours",)]
    assert site.value("table stars.own") > 0
    assert "_when" not in (site.folder / "models/stars/fct_own.sql").read_text()
    assert site.value("select min(audit_key) from stars.fct_own") > 0
    mine = site.value("select count(*) from mine", user="demo_science_dean")
    assert mine == published["demo_science_dean", "financial_detail"][2][0]
    listed = site.rows(f"select table_name from {schema}.dictionary_table")
    assert sorted(listed) == sorted(row[:1] for row in site.rows(VIEWS, schema))

    # The department tree goes back too, and with it what a dean's grant covers.
    site.quad("edition", "rollback", NAME)
    assert figures(seen_by(site, READERS, but=OF_RUNS)) == figures(first)
    # The first release's view, now back, masks by the flag too. Undone, with the transaction.
    with site.connect() as cursor:
        cursor.execute(f"""begin;
            update store.fct_financial_detail set description = 'Salary' where is_payroll;
            set local role demo_controller; {PAY}""")
        assert cursor.fetchall() == [(0, 0, True)]

    # The archive, which both releases have written to, gives the same warehouse again.
    again = site_on(new_database(), server, tmp_path / "again")
    shutil.copy(again.folder / "profiles.yml", site.folder)
    site.quad("replay")
    assert figures(seen_by(again, READERS, but=OF_RUNS)) == upgraded
    assert not differences(keys_and_history(again), history)
