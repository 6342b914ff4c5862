"""Banner and a Kuali ledger in pounds, on one tree, with common labels, at the ECB's rates."""

import csv
import io
import zipfile
from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal

from harness import Site, outside_data

CONVERTED = """
    select transaction_date, original_amount, value_status,
        actual_amount + budget_amount + commitment_amount + opening_actual_amount + memo_amount
        + opening_commitment_amount + inception_actual_amount + inception_budget_amount
        + base_budget_amount
    from warehouse.financial_detail join warehouse.audit using (audit_key)
    where original_currency = 'GBP'
"""
UNMAPPED = """
    select record_key from control.error_events
    where rule = 'department_is_in_the_common_tree' and resolved_at is null
"""


def ecb_rates():
    with zipfile.ZipFile(next(outside_data("ecb-rates").glob("*.zip"))) as archive:
        rows = csv.DictReader(io.TextIOWrapper(archive.open(archive.namelist()[0])))
        return {date.fromisoformat(row["Date"]): row for row in rows}


def write_rates(site, rates):
    lines = (f"{d},,EUR,{unit},{rates[d][unit]}\n" for d in rates for unit in ("GBP", "USD"))
    units = "2026-01-01,2026-01-31,semester_hour,quarter_hour,1.5\n"
    site.write("rates.csv", "starts_on,ends_on,base_unit,unit,rate\n" + units + "".join(lines))


def assert_converted(site, rates):
    """Returns how many lines are waiting for a rate."""
    lines = site.rows(CONVERTED)
    assert len(lines) == 22_264
    for day, pounds, status, dollars in lines:
        days = (day - timedelta(days=back) for back in range(7))
        if rate := next((rates[each] for each in days if each in rates), None):
            exact = pounds * Decimal(rate["USD"]) / Decimal(rate["GBP"])
            assert (dollars, status) == (exact.quantize(Decimal("0.01"), ROUND_HALF_UP), "Normal")
        else:
            assert (dollars, status) == (None, "Not yet available")
    return sum(dollars is None for *_, dollars in lines)


def test_two_systems_conform(server, new_database, tmp_path):
    rates = ecb_rates()
    database = new_database().partition("@/")[2].partition("?")[0]
    site = Site.on_server(
        tmp_path / "project", server, database, ["banner", "kuali", "roles", "rates"]
    )
    site.environment = {
        "SOURCES__KUALI__URL": str(outside_data("kuali")),
        "SOURCES__RATES__URL": str(site.folder),
    }
    site.edit("dbt_project.yml", "ledger_currencies: {}", "ledger_currencies: {kuali: GBP}")
    site.edit("dbt_project.yml", "common_units: []", "common_units: [semester_hour, EUR]")
    for seed, rows in {
        "common_departments": "ALL,University,\nSCI,Sciences,ALL\nHUM,Humanities,ALL\n",
        "department_crosswalk": "banner,U-210000,SCI\nbanner,U-210100,HUM\nkuali,BL-PSY,SCI\n",
        "labels": "banner,account_group,Travel,Travel and subsistence\n",
    }.items():
        with (site.folder / f"seeds/site/{seed}.csv").open("a") as file:
            file.write(rows)
    early = {day: rates[day] for day in rates if day < date(2003, 8, 1)}
    write_rates(site, early)
    site.quad("demo", "--lines", 12_000)
    waiting = assert_converted(site, early)

    write_rates(site, rates)
    output = site.quad("run")
    assert assert_converted(site, rates) < waiting < 22_264
    assert site.value("select count(*) from warehouse.conversion where common_unit = 'EUR'")
    assert "every_department_is_in_the_common_tree" in output
    assert site.rows(
        "select count(*), min(factor * 3)::integer from warehouse.conversion where unit ~ 'hour'"
    ) == [(31, 2)]

    write_rates(site, {day: rates[day] for day in rates if day.year != 2003})
    site.quad("run")
    assert assert_converted(site, {day: rates[day] for day in rates if day.year != 2003}) > waiting

    in_common = """
        select source_system, count(*) from warehouse.financial_detail
        join warehouse.common_department_rollup using (cost_collector_key)
        where common_department_code = %s group by 1
    """
    in_banner = """
        select count(*) from warehouse.financial_detail
        join warehouse.department_rollup using (cost_collector_key) where department_code = %s
    """
    school, physics = (site.value(in_banner, code) for code in ("U-210000", "U-210100"))
    assert dict(site.rows(in_common, "SCI")) == {"banner": school - physics, "kuali": 17_140}
    assert dict(site.rows(in_common, "ALL")) == {"banner": school, "kuali": 17_140}
    unmapped = {code for (code,) in site.rows(UNMAPPED)}
    assert "U-230100" in unmapped
    assert not unmapped & {"U-210100", "BL-PSY"}
    assert (
        site.value(
            "select account_group from warehouse.gl_account where gl_account_code = 'U-7310'"
        )
        == "Travel and subsistence"
    )

    site.edit("seeds/site/department_crosswalk.csv", "U-210100,HUM", "U-210100,HUMM")
    assert "crosswalk_leads_to" in site.dbt("build", "-s", "department_crosswalk", fails=True)
