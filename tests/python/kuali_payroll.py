"""Kuali's labour balances, checked in a site that has run with the payroll subject."""

from collections import Counter
from decimal import Decimal

from harness import kuali_records

AMOUNTS = {0: ("fin_beg_bal_ln_amt", "contr_gr_bb_ac_amt")} | {
    month: (f"mo{month}_acct_ln_amt",) for month in range(1, 14)
}
CELLS = """
    select
        document_number, cost_collector_code, gl_account_code, person_code,
        fiscal_year, fiscal_period,
        sum(pay_amount + unposted_pay_amount + committed_pay_amount + other_amount)
    from warehouse.pay_distribution as pay
    join warehouse.time_month using (time_month_key)
    join warehouse.cost_collector using (cost_collector_key)
    join warehouse.gl_account using (gl_account_key)
    join warehouse.person using (person_key)
    where pay.source_system = 'kuali'
    group by 1, 2, 3, 4, 5, 6
"""
TOTALS = """
    select count(distinct document_number), sum(pay_amount), sum(committed_pay_amount)
    from warehouse.pay_distribution where source_system = 'kuali'
"""


def check(site):
    balances = kuali_records("ld_ldgr_bal_t")
    assert len(balances) == 8_839

    # Every balance in the file is an expense, so its sign is already debit positive.
    expected, years = {}, Counter()
    for balance in balances:
        chart, year = balance["fin_coa_cd"], Decimal(balance["acln_annl_bal_amt"])
        key = (
            balance["obj_id"],
            f"{chart}-{balance['account_nbr']}",
            f"{chart}-{balance['fin_object_cd']}",
            balance["emplid"] if balance["emplid"].strip("- ") else "Not applicable",
            int(Decimal(balance["univ_fiscal_yr"])),
        )
        cells = {
            period: sum(Decimal(balance[column]) for column in columns)
            for period, columns in AMOUNTS.items()
        }
        cells[14] = year - sum(cells[month] for month in range(1, 14))
        expected |= {(*key, period): amount for period, amount in cells.items() if amount}
        years[balance["fin_balance_typ_cd"]] += year

    assert site.rows(TOTALS) == [(len(balances), years["AC"], years["IE"])]
    assert {tuple(key): amount for *key, amount in site.rows(CELLS) if amount} == expected
