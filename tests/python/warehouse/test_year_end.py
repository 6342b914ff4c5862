"""The demo closes a fiscal year."""

from datetime import date

TOTALS = """
    select
        sum(actual_amount) filter (where time_month_key = 202614 and account_category = 'Expense'),
        sum(opening_actual_amount + actual_amount)
            filter (where fiscal_year = 2026 and account_category = 'Liability'),
        sum(opening_actual_amount)
            filter (where fiscal_year = 2027 and account_category = 'Liability'),
        sum(opening_commitment_amount + commitment_amount) filter (where fiscal_year = 2026),
        sum(opening_commitment_amount) filter (where fiscal_year = 2027)
    from warehouse.financial_balance
    join warehouse.time_month using (time_month_key)
    join warehouse.gl_account using (gl_account_key)
"""
OPEN_YEARS = """
    select ftvfspd_fsyr_code from fimsmgr.ftvfspd where ftvfspd_prd_status_ind = 'O'
    union select ftvfsyr_fsyr_code from fimsmgr.ftvfsyr where ftvfsyr_eoy_accr_status_ind = 'O'
    order by 1
"""
AUDIT_ADJUSTMENT = 48250


def run_on(site, day, in_steps):
    """A run exits 0 only if it reconciled and published."""
    days = (day - site.erp("select today from simulator.state")[0][0]).days
    weeks, rest = divmod(days, 7)
    for step in [7] * weeks + [1] * rest if in_steps else [days]:
        site.quad("demo", "advance", "--days", step, "--changes", 20, "--no-reorganise")
        site.quad("run")
    return site.rows(TOTALS)[0]


def test_a_year_closes_and_its_named_edition_never_changes(site, is_long):
    if is_long:
        run_on(site, date(2026, 6, 29), in_steps=False)
    accrued, owed, owed_forward, committed, rolled = run_on(site, date(2026, 7, 1), is_long)
    assert site.erp(OPEN_YEARS) == [("26",), ("27",)]
    assert accrued > 0 > owed == owed_forward
    assert 0 < committed == rolled

    adjusted = run_on(site, date(2026, 8, 10), is_long)
    more_owed = owed - AUDIT_ADJUSTMENT
    assert adjusted == (accrued + AUDIT_ADJUSTMENT, more_owed, more_owed, committed, rolled)
    site.quad("edition", "name", site.edition, "FY2026 close")
    closed = site.front_room("FY2026 close")

    site.edit(
        "models/staging/banner/stg_banner__ledger_lines.sql", "history.fgbtrnh_trans_desc", "'x'"
    )
    run_on(site, date(2026, 8, 15), is_long)
    assert site.erp(OPEN_YEARS) == [("27",)]
    assert "deleted 0 rows" not in site.quad("edition", "prune", "--keep", 0)
    assert site.front_room("FY2026 close") == closed != site.front_room()
