"""A ledger line is masked because it is pay, whatever its text."""

READER = "demo_controller"
LINES = """
    select description, document_number, line_id
    from warehouse.financial_detail inner join warehouse.gl_account using (gl_account_key)
    where gl_account_code ~ %s
"""
# A copy of a line, which only the first edition has.
DELETED_LINE = """
    insert into store.fct_financial_detail
    select (jsonb_populate_record(line, jsonb_build_object('line_id', '0', '_retired', tick + 1))).*
    from store.fct_financial_detail as line, control.editions
    where edition = 1 and _added <= tick and gl_account_key in (
        select gl_account_key from warehouse.gl_account where gl_account_code = 'U-7310'
    )
    order by line_id limit 1
"""


def test_no_text_masks_a_line_or_unmasks_one(site):
    site.erp("""update fimsmgr.fgbtrnh set fgbtrnh_trans_desc = 'Payroll'
        where fgbtrnh_acct_code in ('7110', '7310')""")
    site.quad("run")
    ordinary = set(site.rows(LINES, "U-7110"))
    assert "Payroll" in {description for description, *_ in ordinary}
    assert set(site.rows(LINES, "U-7110", user=READER)) == ordinary

    # `spoil` classes the account 7310 as labour.
    site.quad("edition", "name", 2, "before")
    site.rows(DELETED_LINE)
    site.quad("demo", "spoil")
    site.edit("models/stars/finance/fct_financial_detail.sql", "then 'Payroll'", "then 'Salary'")
    site.quad("run")
    for query, of_its_day in (
        (LINES, "Salary"),
        (f"set quad.edition = 1; {LINES}", "Payroll"),
        (LINES.replace("warehouse.", "edition_before."), "Payroll"),
    ):
        for accounts, placeholder in (("U-6", of_its_day), ("U-7310", "Salary")):
            whole, masked = site.rows(query, accounts), site.rows(query, accounts, user=READER)
            assert len(masked) == len(whole)
            assert {line[:2] for line in masked} == {(placeholder, None)}
            assert not {line[2] for line in masked} & {line[2] for line in whole}
