"""Balances for every period, against Banner's own cumulative summary."""

import re

SUMMARY = """
    with cells as (
        select
            concat_ws('-', 'U', fgbopal_fund_code, fgbopal_orgn_code) as collector,
            'U-' || fgbopal_acct_code as account,
            (2000 + fgbopal_fsyr_code::integer) * 100 + substr(key, 9, 2)::integer as period,
            substr(key, 12) as bucket,
            value::numeric
        from fimsmgr.fgbopal, jsonb_each_text(to_jsonb(fgbopal))
        where key ~ '^fgbopal_[0-9]' and left(fgbopal_acct_code, 1) in ('6', '7')
    )
    select
        collector, account, period,
        sum(value) filter (where bucket = 'ytd_actv'),
        sum(value) filter (where bucket = 'acctd_bud'),
        sum(value) filter (where bucket in ('encumb', 'bud_rsrv'))
    from cells group by 1, 2, 3
"""
BALANCES = """
    select
        cost_collector_code, gl_account_code, time_month_key, month_amount, year_to_date_amount,
        since_inception_amount, budget, committed, available
    from warehouse.period_balance join warehouse.gl_account using (gl_account_key)
    where account_category = 'Expense' and period_balance.source_system = 'banner'
    order by 1, 2, 3
"""


def test_every_period_has_banners_figures_quiet_ones_too(university):
    summary = {tuple(row[:3]): row[3:] for row in university.erp(SUMMARY)}
    so_far, found = {}, set()
    for *cell, month, to_date, since, budget, committed, available in university.rows(BALANCES):
        collector, account, _ = cell
        found.add(tuple(cell))
        so_far[collector, account] = so_far.get((collector, account), 0) + month
        assert (to_date, budget, committed) == summary.get(tuple(cell), (0, 0, 0)), cell
        assert (since, available) == (so_far[collector, account], budget - to_date - committed)
    last = max(period for *_, period in found)
    assert found >= {
        cell
        for cell, amounts in summary.items()
        if any(amounts) and cell[2] <= last and 1 <= cell[2] % 100 <= 12
    }


def test_an_opening_balance_is_not_added_to_the_years_that_it_repeats(university):
    balances = university.rows("""
        select fiscal_year, since_inception_amount
        from warehouse.period_balance join warehouse.gl_account using (gl_account_key)
        where (cost_collector_code, gl_account_code, fiscal_period) = ('U-110000', 'U-1110', 3)
        order by 1
    """)
    assert len(balances) > 1
    assert balances == university.erp("""
        select
            2000 + fgbgenl_fsyr_code::integer,
            sum(fgbgenl_sum_periodic_dr - fgbgenl_sum_periodic_cr)
        from fimsmgr.fgbgenl
        where (fgbgenl_fund_code, fgbgenl_acct_code) = ('110000', '1110') and fgbgenl_period <= '03'
        group by 1 order by 1
    """)


def test_a_filter_decides_which_collectors_and_years_are_worked_out(university):
    def times_worked_out(condition):
        plan = university.rows(
            f"explain analyze select * from warehouse.period_balance where {condition}",
            user="demo_provost",
        )
        return int(re.findall(r"WindowAgg.*loops=(\d+)", "\n".join(line for (line,) in plan))[0])

    one_year = "fiscal_year = 2025 and source_system = 'banner'"
    assert times_worked_out(f"cost_collector_code = 'U-500001-210100' and {one_year}") == 1
    in_department = "department_code = 'U-210100'"
    assert times_worked_out(f"{in_department} and {one_year}") == university.value(
        f"select count(*) from warehouse.cost_collector where is_current and {in_department}"
    )
