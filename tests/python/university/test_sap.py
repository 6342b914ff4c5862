"""The medical school's SAP, against what its simulator knows to be true."""

from collections import Counter
from datetime import date

from harness import Site

from quad.demo import sap as simulator

SCHOOL = "university_demo_sap"
OPEN_FAULTS = """
    select rule, record_key from control.error_events
    where source_system = 'sap' and record_key <> '' and resolved_at is null
"""


def test_each_posted_line_is_on_its_real_collector_in_euros_and_dollars(university):
    true = """
        select belnr, simulator.fiscal_year(posted_on) * 100 + period,
            coalesce(collector, 'CO-1000'), department, euros, round(euros * dollars_to_a_euro, 2)
        from simulator.movement
        join simulator.rate on month = date_trunc('month', posted_on)
        left join simulator.assignment using (assignment)
        where belnr is not null
    """
    found = university.rows("""
        select document_number, time_month_key, cost_collector_code, department_code,
            original_amount, actual_amount
        from warehouse.financial_detail join warehouse.cost_collector using (cost_collector_key)
        where original_currency = 'EUR' and actual_amount <> 0
    """)
    assert Counter(found) == Counter(university.rows(true, database=SCHOOL))
    assert {row[2].split("-")[0] for row in found} == {"CC", "OR", "WBS", "CO"}
    assert 13 in {row[1] % 100 for row in found}
    assert university.rows(OPEN_FAULTS) == []


def test_the_bank_balance_includes_what_was_brought_forward(university):
    true = "select sum(euros) from simulator.movement where account = 113100"
    assert university.value(true, database=SCHOOL) == university.value("""
        select sum(original_amount) from warehouse.financial_detail
        join warehouse.gl_account using (gl_account_key)
        where gl_account_code = 'UNIV-113100' and time_month_key / 100 = 2026
    """)


def test_just_the_documents_that_name_an_employee_are_payrolls(university):
    naming = "select count(*) from bseg where mandt = '100' and sgtxt ~ 'Employee'"
    lines = """
        select count(*) filter (where description = 'Payroll'),
            count(*) filter (where description ~ 'Employee')
        from stars.fct_financial_detail where source_system = 'sap'
    """
    assert university.rows(lines) == [(university.value(naming, database=SCHOOL), 0)]


def test_pharmacy_keeps_one_history_across_both_erps(university):
    spending = """
        select lines.source_system, min(transaction_date), sum(actual_amount)
        from warehouse.financial_detail as lines
        join warehouse.gl_account using (gl_account_key)
        join warehouse.{} using (cost_collector_key)
        where account_category = 'Expense' and actual_amount <> 0 and {}
        group by 1 order by 1
    """
    banner, sap = university.rows(
        spending.format("common_department_rollup", "common_department_code = 'PHARMACY'")
    )
    assert [banner, sap] == university.rows(
        spending.format("department_rollup", "department_code in ('U-260300', 'PHARMACY')")
    )
    assert banner[1] < date(2024, 7, 1) < date(2025, 7, 1) <= sap[1]
    assert not university.rows(
        "select * from control.error_events where rule = 'department_is_in_the_common_tree'"
    )


def test_sap_alone_builds_and_stops_on_what_does_not_fit(server, tmp_path):
    site = Site.on_server(tmp_path / "project", server, "school", ["sap"], ["purchasing"])
    for name in ("school", "school_erp"):
        site.rows(f"create database {name}", database="quad")
    url = f"postgresql://quad@/school_erp?host={site.host}"
    simulator.build(url, campus_lines=5_000, seed=1, today=date(2026, 3, 16))
    site.environment = {"SOURCES__SAP__URL": url}

    def erp(statement):
        site.rows(statement, database="school_erp")

    assert "1000 is kept in EUR, not USD" in site.quad("run", fails=True)

    site.edit("dbt_project.yml", "  currency: USD", "  currency: EUR")
    site.quad("run")
    # With no account ranges, any line could be a salary.
    assert site.rows(
        "select distinct description from stars.fct_financial_detail where actual_amount <> 0"
    ) == [("Payroll",)]

    erp("update aufk set astkz = ' ' where aufnr = '000000004101'")
    erp("update ekkn set kostl = '0000005200' where kostl = '0000005100'")
    erp("update prps set posid = 'RENAMED' where pspnr = '00004100'")
    erp("update setleaf set valto = '0000004109' where setname = 'ANATOMY'")
    erp("""
        insert into setleaf (setname, lineid, valoption, valfrom)
        values ('SURGERY', '0000000002', 'EQ', '0000004110');
        update csks set datbi = '20251231' where kostl = '0000005300'
    """)
    site.quad("run")
    site.assert_equals_whole_comparison()
    assert site.rows("""
        select department_code, is_active from warehouse.cost_collector
        where cost_collector_code in ('CC-4110', 'CC-5300') order by cost_collector_code, valid_from
    """) == [("ANATOMY", True), ("SURGERY", True), ("ONCOLOGY", False)]

    edition = site.edition
    erp("""
        update bseg set dmbtr = dmbtr + 1 where kostl = '0000005100' and gjahr = '2024';
        update setleaf set valto = '0000004200' where setname = 'ANATOMY';
        insert into setleaf (setname, lineid, valoption) values ('BASIC', '0000000001', 'CP');
        update ekbe set dmbtr = dmbtr + 1 where gjahr = '2024' and right(belnr, 2) < '10';
        update ska1 set xbilk = 'X' where saknr = '0000400000'
    """)
    with (site.folder / "seeds/site/sap_account_ranges.csv").open("a") as ranges:
        ranges.write("400000,499999,Expense,,false\n")
    site.edit("dbt_project.yml", 'sap_company_codes: ["1000"]', 'sap_company_codes: ["1000", "9"]')
    site.edit("dbt_project.yml", "fiscal_year_start_month: 7", "fiscal_year_start_month: 1")
    site.quad("run", fails=True)
    assert site.edition == edition
    assert {rule for rule, _ in site.rows(OPEN_FAULTS)} >= {
        "star_equals_summary_ledgers",
        "cost_centre_is_in_one_set",
        "set_has_only_values_and_ranges",
        "account_is_in_one_range_of_its_kind",
        "company_code_exists",
        "purchasing_reconciles",
        "fiscal_year_is_the_warehouses",
    }
