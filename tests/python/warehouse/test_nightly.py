"""Only the change is worked on, and the result equals a whole recomputation."""

import re

from quad import demo

# What the star should hold, worked out in the ERP's own database.
ERP_ACTUALS = """
    with accounts as (
        select distinct on (ftvacct_acct_code) ftvacct_acct_code, ftvacct_normal_bal,
            (select max(ftvatyp_internal_atyp_code) from fimsmgr.ftvatyp
                where ftvatyp_atyp_code = ftvacct_atyp_code) as type
        from fimsmgr.ftvacct order by ftvacct_acct_code, ftvacct_eff_date desc
    )
    select fgbtrnd_surrogate_id::text,
        concat_ws('-', 'U', fgbtrnd_fund_code, fgbtrnd_orgn_code), 'U-' || fgbtrnd_acct_code,
        case when fgbtrnd_dr_cr_ind = 'C' or (fgbtrnd_ledger_ind = 'O' and ftvacct_normal_bal = 'C')
            then -fgbtrnd_trans_amt else fgbtrnd_trans_amt end
    from fimsmgr.fgbtrnd join accounts on ftvacct_acct_code = fgbtrnd_acct_code
    where fgbtrnd_posting_period <> '00' and fgbtrnd_trans_amt <> 0 and (
        (fgbtrnd_ledger_ind, fgbtrnd_field_code) = ('O', '03')
        or fgbtrnd_ledger_ind = 'G' and type <> '30'
    )
"""
WAREHOUSE_ACTUALS = """
    select line_id, cost_collector_code, gl_account_code, actual_amount
    from warehouse.financial_detail
    join warehouse.cost_collector using (cost_collector_key)
    join warehouse.gl_account using (gl_account_key)
    where actual_amount <> 0
"""
LINES = "select line_id, detail::text from stars.fct_financial_detail as detail"


def assert_mirrors_erp(site):
    expected = sorted(site.erp(ERP_ACTUALS))
    assert len(expected) > 1000
    assert sorted(site.rows(WAREHOUSE_ACTUALS)) == expected


def test_a_night_with_no_change_writes_no_row(site):
    before = site.row_versions()
    output = site.quad("run")
    assert site.row_versions() == before
    assert re.search(r"fct_financial_detail \.+ \[unchanged", output)
    assert site.edition == 1
    site.quad("status")


def test_a_day_writes_only_the_rows_that_changed(site):
    before = set(site.rows(LINES))
    tick = site.value("select max(tick) from control.writes")
    site.quad("demo", "advance", "--changes", 300)
    output = site.quad("run")
    after = set(site.rows(LINES))

    for model in ("fct_financial_detail", "fct_financial_balance"):
        assert re.search(model + r" \.+ \[compared \d+ slices", output)
    written = site.rows(
        """select count(*) filter (where _added > %s), count(*) filter (where _retired > %s)
        from store.fct_financial_detail""",
        tick,
        tick,
    )
    assert written == [(len(after - before), len(before - after))]
    assert before - after, "the day should have edited or deleted something"
    touched = site.value("select count(*) from raw_banner.fgbtrnd where _tick > %s", tick)
    assert 0 < touched < 400
    assert_mirrors_erp(site)
    site.assert_equals_whole_comparison()


def test_changes_pile_up_safely_over_loads_and_partial_builds(site):
    """The aggregate sees neither draft that came and went, and must keep nothing of them."""
    for _ in range(2):
        site.quad("demo", "advance", "--changes", 300)
        site.quad("load", "banner")
        # Without the dimensions, lines of new collectors get the unknown key for now.
        assert "Not published" in site.build(
            "--select", "fct_financial_detail", "--resource-type=model"
        )
    site.quad("demo", "advance", "--changes", 300)
    site.quad("run")
    assert (
        site.value("select count(*) from warehouse.financial_detail where cost_collector_key = 0")
        == 0
    )
    assert_mirrors_erp(site)
    site.assert_equals_whole_comparison()


def test_a_new_fiscal_year_gets_a_partition_and_opening_balances_stay_apart(site):
    url = f"postgresql://quad@/campus_demo_banner?host={site.host}"
    while demo.advance(url, changes=20, reorganise=False).date.month != 7:
        pass
    site.quad("run")

    assert site.value("select count(*) from store.fct_financial_detail_fy2027") > 0
    assert_mirrors_erp(site)
    opening = site.rows("""
        select
            sum(abs(opening_actual_amount)) > 0, sum(opening_commitment_amount) > 0,
            sum(abs(actual_amount) + abs(commitment_amount))
        from warehouse.financial_detail where time_month_key = 202700
    """)
    assert opening == [(True, True, 0)]


def test_a_change_to_an_accounts_side_or_a_lines_text_reaches_its_lines(site):
    site.erp(
        "update fimsmgr.fgbtrnh set fgbtrnh_trans_desc = 'Reworded' where fgbtrnh_doc_seq_code = 3"
    )
    # A balance-sheet account becomes a control account: its lines must leave the star.
    [(control_type,)] = site.erp(
        "select min(ftvatyp_atyp_code) from fimsmgr.ftvatyp where ftvatyp_internal_atyp_code = '30'"
    )
    code = site.value("""
        select min(gl_account_code) from warehouse.financial_detail
        join warehouse.gl_account using (gl_account_key) where account_category = 'Liability'
    """)
    site.erp(
        "update fimsmgr.ftvacct set ftvacct_atyp_code = %s where ftvacct_acct_code = %s",
        control_type,
        code[2:],
    )
    output = site.quad("run", fails=True)

    assert re.search(r"fct_financial_detail \.+ \[compared \d+ slices", output)
    assert re.search(r"FAIL \d+ funds_balance", output)
    draft = """
        select count(*) from stars.fct_financial_detail
        join stars.dim_gl_account using (gl_account_key)
    """
    assert site.value(draft + " where gl_account_code = %s", code) == 0
    assert site.value(draft + " where description = 'Reworded'") > 0


def test_a_system_that_fails_to_load_is_stale_and_the_rest_is_published(site):
    (site.folder / ".quad/demo_roles/authorizations.csv").unlink()
    site.quad("demo", "advance")
    output = site.quad("run", fails=True)

    assert "authorizations.csv" in output
    assert site.edition == 2
    assert (
        site.value("select count(*) from warehouse.financial_detail", user="demo_physics_admin") > 0
    )
    assert re.search(r"roles .* stale", site.quad("status", fails=True))


def test_every_line_says_what_loaded_it(site):
    assert site.rows("""
        select distinct audit.source_system, extract_software ~ 'dlt 1', value_status
        from warehouse.financial_detail left join warehouse.audit using (audit_key)
    """) == [("banner", True, "Normal")]

    # A newer loader gets a row of its own, and is no reason to rewrite a line.
    lines = site.rows(LINES + " order by 1")
    site.rows("update raw_banner.fgbtrnd set _tick = 1000000")
    site.rows("""
        insert into control.loads (tick, source_system, software, started_at)
        values (1000000, 'banner', 'newer', now())
    """)
    site.build()
    assert site.value("select count(*) from warehouse.audit where extract_software = 'newer'") > 0
    assert site.rows(LINES + " order by 1") == lines
