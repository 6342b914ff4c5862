"""Each check fails on a planted fault and says where; a known difference can be accepted."""

import re

ACCEPTED = "seeds/site/accepted_differences.csv"
ACCEPTED_HEADER = "check_name,source_system,record_key,amount,reason,author\n"
# As a failing disk would: with that setting, nothing records these writes.
UNRECORDED = "set quad.writing = on;"
DAMAGED_LINE = """
    update store.fct_financial_detail set budget_amount = budget_amount + 1
    where _retired is null
        and line_id = (select min(line_id) from store.fct_financial_detail where measure = 'budget')
    returning line_id, document_number
"""
DAMAGED_BALANCE = """
    update store.fct_financial_balance set line_count = line_count + 1
    where _retired is null and (time_month_key, cost_collector_key, gl_account_key, audit_key) = (
        select time_month_key, cost_collector_key, gl_account_key, audit_key
        from store.fct_financial_balance where actual_amount > 0 limit 1
    )
    returning time_month_key, cost_collector_key
"""
TOTALS = "select sum(line_count), sum(budget_amount) from warehouse.financial_balance"


def test_verify_finds_faults_in_rows_that_no_night_would_touch(site):
    totals = site.rows(TOTALS)
    [(line, document)] = site.rows(UNRECORDED + DAMAGED_LINE)
    [(month, collector)] = site.rows(UNRECORDED + DAMAGED_BALANCE)
    checks = ("--select", "line_differences+", "balance_differences+")
    output = site.build("--full-refresh", *checks, fails=True)
    assert f"star_equals_raw: banner ledger document {document} line {line}" in output
    assert f"balances_equal_detail: banner ledger {month} cost_collector_key {collector} " in output

    site.rows("""
        set quad.writing = on;
        update raw_banner.fgbtrnd set fgbtrnd_trans_amt = 1 where fgbtrnd_surrogate_id = 11000
    """)
    output = site.quad("verify", fails=True)
    assert "fgbtrnd: in raw, the sum of fgbtrnd_trans_amt was not the source's" in output
    assert "A star differed from its whole recomputation" in output
    assert site.rows(
        "select table_name from control.error_events where rule ~ 'its_sql' order by 1 desc"
    ) == [
        ("fct_financial_detail",),
        ("fct_financial_balance",),
    ]
    assert site.rows(TOTALS) == totals

    assert "compared whole (quad verify)" in site.quad("verify")
    assert site.value("select count(*) from control.error_events where resolved_at is null") == 0


def test_a_difference_in_the_erp_is_accepted_for_just_its_amount_and_stays_visible(site):
    lose_a_line = """
        delete from fimsmgr.fgbtrnd where fgbtrnd_surrogate_id = (
            select min(fgbtrnd_surrogate_id) from fimsmgr.fgbtrnd
            where fgbtrnd_ledger_ind = %s and fgbtrnd_acct_code = %s
                and fgbtrnd_field_code = %s and fgbtrnd_fsyr_code = '25'
                and fgbtrnd_fund_code = '110000' and fgbtrnd_trans_amt > 0
        )
        returning fgbtrnd_posting_period, fgbtrnd_orgn_code, fgbtrnd_trans_amt
    """
    [(period, unit, amount)] = site.erp(lose_a_line, "O", "7110", "03")
    [(repeat_period, _, repeat_amount)] = site.erp(lose_a_line, "G", "3110", "01")
    differences = [
        ("star_equals_summary_ledgers", f"2025{period} U-110000-{unit} U-7110 actual", -amount),
        ("funds_balance", f"2025{period} U-110000", -amount),
        ("repeats_equal_summary_ledgers", f"U 25 110000 {repeat_period} 3110 G-01", -repeat_amount),
    ]
    output = site.quad("run", fails=True)
    for check, place, _ in differences:
        assert f"Fault in {check}: banner ledger {place}" in output
    for check in (
        "line_differences",
        "ledger_differences",
        "unbalanced_funds",
        "repeat_differences",
    ):
        assert re.search(check + r" \.+ \[compared \d\d? slices", output)

    def accept(error):
        rows = (
            f"{c},banner,{p},{a + error},Lost in 2025,demo_controller\n" for c, p, a in differences
        )
        site.write(ACCEPTED, ACCEPTED_HEADER + "".join(rows))

    accept(error=1)
    site.build(fails=True)
    accept(error=0)
    with (site.folder / ".quad/demo_roles/authorizations.csv").open("a") as grants:
        grants.write("demo_fund,finance,banner,cost_collector,U-110000,,\n")
    site.quad("demo", "advance")
    site.quad("run")
    shown = (
        "select check_name, record_key, difference, status, reason from warehouse.reconciliation"
    )
    assert set(site.rows(shown, user="demo_controller")) == {
        (*each, "Accepted", "Lost in 2025") for each in differences
    }
    assert site.rows(shown + " where check_name = 'funds_balance'", user="demo_fund") == []
    counts = "select sum(differences_accepted) from warehouse.integrity_check"
    assert site.value(counts, user="demo_former_staff") == 3

    site.write(ACCEPTED, ACCEPTED_HEADER + "funds_balance,banner,x,1,,someone\n")
    assert "funds_balance, banner, x needs all of" in site.dbt("seed", "-s", ACCEPTED, fails=True)


def test_a_change_to_the_chart_or_the_calendar_has_only_its_own_slices_checked(site):
    site.erp("""
        insert into fimsmgr.ftvfsyr (
            ftvfsyr_fsyr_code, ftvfsyr_start_date, ftvfsyr_end_date, ftvfsyr_activity_date
        ) values ('27', '2026-07-01', '2027-06-30', now());
        update fimsmgr.ftvfsyr set ftvfsyr_end_date = '2024-06-29' where ftvfsyr_fsyr_code = '24';
        update fimsmgr.ftvacct set ftvacct_normal_bal = 'C' where ftvacct_acct_code = '7110'
    """)
    assert "compared whole (raw_banner.ftv" not in site.quad("run", fails=True)
    site.erp("update fimsmgr.ftvacct set ftvacct_normal_bal = 'D' where ftvacct_acct_code = '7110'")
    site.quad("run")
    site.assert_equals_whole_comparison()

    # It becomes a control account, so a fault that was the star's is now the repeats'.
    [(account,)] = site.erp("""
        update fimsmgr.fgbgenl set fgbgenl_sum_periodic_dr = fgbgenl_sum_periodic_dr + 1
        where ctid = (select min(ctid) from fimsmgr.fgbgenl where fgbgenl_acct_code like '2%')
        returning fgbgenl_acct_code
    """)
    site.quad("run", fails=True)
    found = """
        select array(select warehouse_amount - source_amount from quality.ledger_differences),
            array(select difference from staging.banner_repeat_differences)
    """
    assert site.rows(found) == [([-1], [])]
    site.erp(f"""
        update fimsmgr.ftvacct set ftvacct_atyp_code = (
            select min(ftvatyp_atyp_code) from fimsmgr.ftvatyp
            where ftvatyp_internal_atyp_code = '30'
        )
        where ftvacct_acct_code = '{account}'
    """)
    assert "compared whole (raw_banner.ftv" not in site.quad("run", fails=True)
    assert site.rows(found) == [([], [-1])]


BY_GROUP = """
{{ config(unique_key=['time_month_key', 'account_group']) }}
select time_month_key, account_group, sum(actual_amount) as actual_amount
from {{ ref('fct_financial_balance') }} join {{ ref('dim_gl_account') }} using (gl_account_key)
group by 1, 2
"""


BY_GRANT = """
{{ config(unique_key='grant_code') }}
select coalesce(grant_code, 'None') as grant_code, count(description) as described
from {{ ref('fct_financial_detail') }}
join {{ ref('dim_cost_collector') }} using (cost_collector_key)
group by 1
"""


def test_an_aggregate_is_recomputed_only_for_an_attribute_that_it_groups_by(site):
    site.write("models/stars/finance/by_group.sql", BY_GROUP)
    site.write("models/stars/finance/by_grant.sql", BY_GRANT)
    site.build()
    site.erp("update fimsmgr.ftvacct set ftvacct_title = 'Paper' where ftvacct_acct_code = '7110'")
    assert re.search(r"by_group \.+ \[unchanged", site.quad("run"))

    site.erp("update fimsmgr.ftvacct set ftvacct_atyp_code = '72' where ftvacct_acct_code = '7110'")
    output = site.quad("run")
    months = site.value("""
        select count(distinct time_month_key) from warehouse.financial_balance
        join warehouse.gl_account using (gl_account_key) where gl_account_code = 'U-7110'
    """)
    assert re.search(rf"by_group \.+ \[compared {2 * months} slices", output)
    assert re.search(r"fct_financial_balance \.+ \[unchanged", output)

    site.quad("demo", "advance")
    site.quad("run")
    site.assert_equals_whole_comparison()
