"""The subjects together: drilled across, secured, and with each system by itself."""

import json
import re

import pytest
from harness import Site, outside_data
from probing import COLUMNS, STORED_COLUMNS, probe

from quad.scaffold import TEMPLATE

OWN_TOTALS = """
    select
        (
            select sum(actual_amount) from financial_detail join gl_account using (gl_account_key)
            where account_category = 'Expense' and time_month_key / 100 = 2026
        ),
        (select sum(pay_amount) from pay_distribution where time_month_key / 100 = 2026),
        (select sum(headcount) from month_end_staff where time_month_key = 202608),
        (select sum(credit_hours) from registration where time_month_key / 100 = 2026),
        (select sum(charge_amount) from telephone_charge where time_month_key / 100 = 2026)
"""
UNDER_PHYSICS = """
    with recursive under (code) as (
        select '210100'::varchar union all
        select ftvorgn_orgn_code from fimsmgr.ftvorgn, under
        where ftvorgn_orgn_code_pred = code and now() between ftvorgn_eff_date and ftvorgn_nchg_date
    )
    select 'U-' || code from under
"""
DIGEST = "select count(*), sum(hashtextextended(v::text, 0)) from warehouse.{} as v"
# Dimensions that are secured only in that they have masks.
MASKED_DIMENSIONS = {"person", "vendor", "my_access"}


@pytest.mark.parametrize("reader", ["demo_provost", "demo_physics_chair"])
def test_the_manuals_query_drills_across_five_subjects(university, reader):
    [query] = re.findall(r"(?s)```sql\n(.*?)```", (TEMPLATE / "docs/subjects.md").read_text())
    rows = university.rows(query, user=reader)
    totals = tuple(sum(row[place] or 0 for row in rows) for place in range(-5, 0))
    assert [totals] == university.rows(OWN_TOTALS, user=reader)
    assert all(totals)
    assert any(all(row[-5:]) for row in rows)


def test_a_departments_reader_sees_just_its_rows_of_every_view(university):
    nodes = json.loads((university.folder / "target/manifest.json").read_text())["nodes"]
    departments = [code for (code,) in university.erp(UNDER_PHYSICS)]
    columns = set(university.rows(COLUMNS))
    checked = set()
    # Every reader has news of the open tables.
    for view in sorted({view for view, _ in columns} - MASKED_DIMENSIONS - {"news"}):
        if nodes[f"model.quad.{view}"]["config"]["meta"]["access"] == "open":
            continue
        assert university.rows(f"select from {view} limit 1", user="demo_former_staff") == [], view
        by = next(
            (d for d in ("cost_collector", "department") if (view, f"{d}_key") in columns), ""
        )
        if by and "reports" not in nodes[f"model.quad.{view}"]["fqn"]:
            own = f"""where {by}_key in (
                select {by}_key from warehouse.{by} where department_code = any(%s))"""
            expected = university.rows(f"{DIGEST.format(view)} {own}", departments)
            assert university.rows(DIGEST.format(view), user="demo_physics_chair") == expected, view
            checked.add(view)
    assert {"pay_distribution", "registration", "month_end_staff", "telephone_charge"} < checked


def test_no_hidden_text_reaches_a_readers_cast_or_function(university):
    texts = university.rows(f"{STORED_COLUMNS} and data_type = 'text'")
    # The second has a finance grant alone.
    for reader in ("demo_physics_chair", "demo_physics_admin"):
        with university.connect(reader) as cursor:
            assert probe(cursor, texts)


SYSTEMS = sorted(path.name for path in (TEMPLATE / "models/staging").iterdir())


@pytest.mark.parametrize("systems", [*([name] for name in SYSTEMS), SYSTEMS], ids="+".join)
def test_any_set_of_systems_builds(university, server, new_database, tmp_path, systems):
    database = new_database().partition("@/")[2].partition("?")[0]
    site = Site.on_server(tmp_path / "project", server, database, systems, subjects=())
    site.edit("dbt_project.yml", "ledger_currencies: {}", "ledger_currencies: {sap: EUR}")
    (tmp_path / "rates.csv").write_text("starts_on,ends_on,base_unit,unit,rate\n")
    site.environment = {
        f"SOURCES__{name.upper()}__URL": str(place)
        for name, place in {
            "banner": f"postgresql://quad@/university_demo_banner?host={site.host}",
            "sap": f"postgresql://quad@/university_demo_sap?host={site.host}",
            "kuali": outside_data("kuali"),
            "telephone": university.folder / ".quad/demo_feeds/telephone",
            "spending": outside_data("uk-national-college-spend"),
            "rates": tmp_path,
        }.items()
    }
    site.quad("run")
    views = {view for view, _ in site.rows(COLUMNS)}
    assert ("financial_detail" in views) == bool({"banner", "kuali", "sap"} & set(systems))
    assert ("registration" in views) == ("banner" in systems)
    assert ("telephone_charge" in views) == ("telephone" in systems)
